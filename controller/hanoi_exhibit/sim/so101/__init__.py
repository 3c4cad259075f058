"""A simulated SO-101: its bus of servos, and the arm that they move."""
