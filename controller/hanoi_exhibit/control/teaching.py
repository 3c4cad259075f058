"""The moves with which a robot teaches a camera, and where it stops for a picture."""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi_exhibit.puzzle.planner import Plan
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule


class TeachingMove(NamedTuple):
    """A teaching move says whether the position after it is worth a picture."""

    move: Move
    shows_something_new: bool


def teaching_moves(start: Position) -> list[TeachingMove]:
    """They end where they began. Each disk comes to lie alone, and each peg to be empty."""
    steps = []
    shown: set[object] = set()
    position = start
    for move in _round_trip(start):
        position = position.after(move.source, move.target)
        features = {*_features(position), ("robot", move.target, len(position.on(move.target)))}
        steps.append(TeachingMove(move, not features <= shown))
        shown |= features
    return steps


def _round_trip(start: Position) -> Iterator[Move]:
    position = start
    for stop in [*_stops(start), start]:
        yield from Plan(position, stop, Rule.CLASSIC)
        position = stop


def _stops(start: Position) -> list[Position]:
    """The largest disk must leave its peg once. Any further peg gets a visit from the smallest."""
    pegs = len(start.stacks)
    largest, *others = range(start.disks, 0, -1)
    home = next(peg for peg, stack in enumerate(start.stacks) if largest in stack)
    spares = [peg for peg in range(pegs) if peg != home]

    def arranged(stacks: dict[int, list[int]]) -> Position:
        return Position(tuple(tuple(stacks.get(peg, ())) for peg in range(pegs)))

    tower = arranged({home: [largest, *others]})
    visits = [arranged({home: [largest, *others][:-1], peg: [1]}) for peg in spares]
    if start.disks > 2:
        visits = visits[2:]  # the way to the last stop takes in two pegs
    return [tower, *visits, arranged({spares[0]: others, spares[1]: [largest]})]


def _features(position: Position) -> Iterator[object]:
    for peg, stack in enumerate(position.stacks):
        if not stack:
            yield "empty", peg
        elif len(stack) == 1:
            yield "alone", stack[0]
