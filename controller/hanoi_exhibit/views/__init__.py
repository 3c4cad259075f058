"""A simulated run as an animated picture."""
