"""The description of a rig, and the files that hold it."""
