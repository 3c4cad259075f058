"""A way between any two positions: the shortest, wherever that is known."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle import gathering, search
from hanoi_exhibit.puzzle.position import FEWEST_PEGS, PEGS, Move, Place, Position, read_ends
from hanoi_exhibit.puzzle.rules import Rule, read_rule
from hanoi_exhibit.puzzle.transfer import (
    Step,
    Transfer,
    carry,
    length,
    moving,
    refuge,
    undoing,
    unfold,
)
from hanoi_exhibit.system.language import _

SHORT = 2_048  # moves: a transfer of no more is worked out once, and reused


@dataclass(frozen=True)
class Plan:
    """Iterating makes its moves a few at a time, so any size fits in memory."""

    start: Position
    goal: Position
    rule: Rule = Rule.CLASSIC

    @cached_property
    def count(self) -> int:
        return sum(map(length, self._steps))

    @property
    def proven_optimal(self) -> bool:
        if self.start == self.goal or self._searched:
            return True
        if len(self.start.stacks) == 3:
            return self.rule is Rule.CLASSIC or self._between_towers
        # Bousch proved it for four pegs in 2014. For more, it is Frame and Stewart's conjecture.
        return len(self.start.stacks) == 4 and self.rule is Rule.CLASSIC and self._between_towers

    def __iter__(self) -> Iterator[Move]:
        for step in short_steps(self):
            yield from moves_of(step)

    def move(self, number: int) -> Move:
        """Counting from 1, and without making the earlier ones."""
        step = self._up_to(number, least=1)[-1]
        while isinstance(step, Transfer):
            step = unfold(step)[-1]
        return step

    def position_after(self, number: int) -> Position:
        peg_of = _pegs_by_disk(self.start)
        for step in self._up_to(number, least=0):
            if isinstance(step, Move):
                peg_of[step.disk] = PEGS.index(step.target)
            else:
                peg_of[step.aside + 1 : step.aside + step.size + 1] = [step.target] * step.size
        disks, pegs = range(self.start.disks, 0, -1), range(len(self.start.stacks))
        return Position(tuple(tuple(d for d in disks if peg_of[d] == peg) for peg in pegs))

    def _up_to(self, number: int, least: int) -> list[Step]:
        """Whole steps that make exactly so many moves."""
        if not isinstance(number, int) or not least <= number <= self.count:
            raise InputError(
                _("There is no such move. This plan has {count}, counted from 1.").format(
                    count=self.count
                )
            )
        made, ahead = [], list(reversed(self._steps))
        while number:
            step = ahead.pop()
            if isinstance(step, Transfer) and length(step) > number:
                ahead += reversed(unfold(step))
            else:
                made.append(step)
                number -= length(step)
        return made

    @property
    def _between_towers(self) -> bool:
        return bool(self.start.whole_on and self.goal.whole_on)

    @property
    def _searched(self) -> bool:
        classic, three = self.rule is Rule.CLASSIC, len(self.start.stacks) == 3
        has_formula = (classic and three) or (self._between_towers and (classic or three))
        return not has_formula and search.is_small(self.start)

    @cached_property
    def _steps(self) -> list[Step]:
        if self.start == self.goal:
            return []
        if self._searched:
            return list(search.shortest(self.start, self.goal, self.rule))
        here, there = _pegs_by_disk(self.start), _pegs_by_disk(self.goal)
        largest = max(disk for disk in range(len(here)) if here[disk] != there[disk])
        source, target, pegs = here[largest], there[largest], tuple(range(len(self.start.stacks)))
        tower = Transfer(largest, source, target, pegs, self.rule)
        if len({*here[1 : largest + 1]}) == len({*there[1 : largest + 1]}) == 1:
            return [tower]
        paths = [self.rule.path(source, target, len(pegs))]
        if self.rule is Rule.CLASSIC:
            # Two moves of the largest disk can be shorter, if the rest are nearly in place.
            paths.append([source, refuge([source, target], pegs), target])
        plans = [_by_way_of(path, tower, here, there) for path in paths]
        if self.rule is Rule.CLASSIC and len(pegs) > FEWEST_PEGS:
            plans += _by_way_of_a_tower(here[1 : largest + 1], there[1 : largest + 1], len(pegs))
        return min(plans, key=lambda steps: sum(map(length, steps)))


def solve(
    disks: int | None = None,
    start: Place = "A",
    goal: Place | None = None,
    *,
    pegs: int | None = None,
    rule: str = "classic",
) -> Plan:
    """Plan from `start` to `goal`: positions such as "3/2,1/", or pegs. The last is the default."""
    return Plan(*read_ends(disks, start, goal, pegs), read_rule(rule))


def prepare_for(goal: Position, rule: Rule) -> None:
    """After this, any plan for that goal comes at once."""
    if search.is_small(goal) and (len(goal.stacks), rule) != (3, Rule.CLASSIC):
        search.distances_to(goal, rule)


def short_steps(plan: Plan) -> Iterator[Step]:
    ahead = list(reversed(plan._steps))
    while ahead:
        step = ahead.pop()
        if isinstance(step, Transfer) and length(step) > SHORT:
            ahead += reversed(unfold(step))
        else:
            yield step


@lru_cache(512)
def moves_of(step: Step) -> tuple[Move, ...]:
    if isinstance(step, Move):
        return (step,)
    return tuple(move for part in unfold(step) for move in moves_of(part))


def _by_way_of(path: list[int], tower: Transfer, here: list[int], there: list[int]) -> list[Step]:
    """Gather the smaller disks, take the largest along `path`, and deal the rest out."""
    at = refuge(path, tower.pegs)
    steps = list(_gather(tower._replace(size=tower.size - 1, target=at), here))
    for disk in range(tower.size, 0, -1):
        way = path if disk == tower.size else tower.rule.path(at, there[disk], len(tower.pegs))
        carried, at = carry(tower._replace(size=disk - 1, source=at), way)
        steps += carried
    return steps


def _by_way_of_a_tower(here: list[int], there: list[int], pegs: int) -> Iterator[list[Step]]:
    """Gather every disk where the largest begins or ends, and deal them out again."""
    start, goal = bytes(here), bytes(there)
    if not gathering.is_within_reach(start) or not gathering.is_within_reach(goal):
        return
    towers = [places[-1] for places in (goal, start) if len(set(places)) == 1]
    for peg in towers or (goal[-1], start[-1]):
        dealing = map(undoing, reversed(gathering.gather(goal, peg, pegs)))
        yield [*gathering.gather(start, peg, pegs), *dealing]


def _gather(tower: Transfer, here: list[int]) -> Iterable[Step]:
    """Each disk needs the smaller ones gathered out of its way first, so it is planned backward."""
    stages, target = [], tower.target
    for disk in range(tower.size, 0, -1):
        if here[disk] != target:
            path = tower.rule.path(here[disk], target, len(tower.pegs))
            smaller = tower._replace(size=disk - 1, source=refuge(path, tower.pegs))
            steps, at = carry(smaller, path)
            stages.append([*steps, *moving(smaller, at, target)])
            target = smaller.source
    return (step for stage in reversed(stages) for step in stage)


def _pegs_by_disk(position: Position) -> list[int]:
    peg_of = [0] * (position.disks + 1)
    for peg, stack in enumerate(position.stacks):
        for disk in stack:
            peg_of[disk] = peg
    return peg_of
