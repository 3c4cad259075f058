"""The part of the marker that runs in the same process as a student's program."""
