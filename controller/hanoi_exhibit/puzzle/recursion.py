"""The classic solution."""

from collections.abc import Iterator

from hanoi_exhibit.puzzle.position import Move


def hanoi(n: int, source: str, target: str, spare: str) -> Iterator[Move]:
    """The moves that carry a tower of `n` disks from `source` to `target`, one at a time."""
    if n == 0:
        return  # No disks: nothing to do.
    yield from hanoi(n - 1, source, spare, target)  # Clear the smaller disks out of the way,
    yield Move(n, source, target)  # move the largest,
    yield from hanoi(n - 1, spare, target, source)  # and put the smaller ones back on top.
