"""Printable parts, made from a rig file. Needs the `parts` extra."""
