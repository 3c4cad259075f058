"""Correcting a robot's rig file from what a person can see."""
