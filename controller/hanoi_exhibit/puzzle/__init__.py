"""Positions, rules and planners."""
