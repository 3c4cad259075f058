"""One picture for each kind of robot, made from its rig file."""
