"""A move as paths for a mechanism."""
