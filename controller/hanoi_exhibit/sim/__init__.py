"""The firmware on a virtual board, in a world that judges it."""
