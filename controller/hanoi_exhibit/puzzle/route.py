"""A way that is being followed."""

from collections.abc import Iterable

from hanoi_exhibit.puzzle.planner import Plan
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.recursion import hanoi
from hanoi_exhibit.puzzle.rules import Rule


class Route:
    """A route gives the moves to a goal one by one, as the position follows them.

    It is planned again only after a surprise, since two unproven plans could undo each other.
    """

    def __init__(self, start: Position, goal: Position, rule: Rule) -> None:
        self.goal = goal
        self._rule = rule
        self._here: Position
        self._plan(start)

    def follow(self, moves: Iterable[Move], count: int) -> None:
        """Take these moves to the goal from here on."""
        self._moves = iter(moves)
        self._left = count
        self._next = next(self._moves, None)

    def next_move(self, position: Position) -> Move | None:
        self._catch_up(position)
        return self._next

    def moves_left(self, position: Position) -> int:
        self._catch_up(position)
        return self._left

    def _catch_up(self, position: Position) -> None:
        if position == self._here:
            return
        if self._next and position == self._here.after(self._next.source, self._next.target):
            self._here = position
            self._left -= 1
            self._next = next(self._moves, None)
        else:
            self._plan(position)

    def _plan(self, start: Position) -> None:
        self._here = start
        plan = Plan(start, self.goal, self._rule)
        self.follow(_moves_of(plan), plan.count)


def _moves_of(plan: Plan) -> Iterable[Move]:
    """The classic game is played by the recursion. Any other needs the general planner."""
    source = plan.start.whole_on
    target = plan.goal.whole_on
    spares = [peg for peg in plan.start.pegs if peg not in (source, target)]
    if source and target and len(spares) == 1 and plan.rule is Rule.CLASSIC:
        return hanoi(plan.start.disks, source, target, spares[0])
    return plan
