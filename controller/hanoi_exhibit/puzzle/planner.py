"""The shortest way between any two positions on three pegs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hanoi_exhibit.puzzle.position import PEGS, Move, Place, Position, read_ends
from hanoi_exhibit.puzzle.recursion import hanoi


class _Transfer(NamedTuple):
    """Disks 1 to `size`, carried together as a tower."""

    size: int
    source: str
    target: str


_Step = Move | _Transfer


@dataclass(frozen=True)
class Plan:
    """A shortest solution. Iterating makes its moves one at a time, so any size fits in memory."""

    start: Position
    goal: Position

    @property
    def count(self) -> int:
        return _length(_shortest(self.start, self.goal))

    def __iter__(self) -> Iterator[Move]:
        for step in _shortest(self.start, self.goal):
            if isinstance(step, Move):
                yield step
            else:
                yield from hanoi(*step, spare=_third(step.source, step.target))


def solve(disks: int | None = None, start: Place = "A", goal: Place = "C") -> Plan:
    """Plan the fewest moves from `start` to `goal`: positions such as "3/2,1/", or pegs."""
    return Plan(*read_ends(disks, start, goal))


def _shortest(start: Position, goal: Position) -> list[_Step]:
    here, there = _pegs_by_disk(start), _pegs_by_disk(goal)
    misplaced = [disk for disk in here if here[disk] != there[disk]]
    if not misplaced:
        return []
    largest = max(misplaced)
    source, target = here[largest], there[largest]
    spare, rest = _third(source, target), largest - 1
    directly = [
        *_gather(here, rest, spare),
        Move(largest, source, target),
        *_reversed(_gather(there, rest, spare)),
    ]
    # Two moves of the largest disk can be shorter, when the rest are nearly in place for them.
    by_the_spare_peg = [
        *_gather(here, rest, target),
        Move(largest, source, spare),
        _Transfer(rest, target, source),
        Move(largest, spare, target),
        *_reversed(_gather(there, rest, source)),
    ]
    return min(directly, by_the_spare_peg, key=_length)


def _gather(peg_of: dict[int, str], size: int, target: str) -> list[_Step]:
    """Collect disks 1 to `size`, wherever they are, into a tower on `target`."""
    if size == 0:
        return []
    source = peg_of[size]
    if source == target:
        return _gather(peg_of, size - 1, target)
    spare = _third(source, target)
    return [
        *_gather(peg_of, size - 1, spare),
        Move(size, source, target),
        _Transfer(size - 1, spare, target),
    ]


def _reversed(steps: list[_Step]) -> list[_Step]:
    return [step._replace(source=step.target, target=step.source) for step in reversed(steps)]


def _length(steps: list[_Step]) -> int:
    return sum(1 if isinstance(step, Move) else 2**step.size - 1 for step in steps)


def _pegs_by_disk(position: Position) -> dict[int, str]:
    return {disk: peg for peg in PEGS for disk in position.on(peg)}


def _third(one: str, other: str) -> str:
    return next(peg for peg in PEGS if peg not in (one, other))
