"""The Tower of Hanoi, made physical."""
