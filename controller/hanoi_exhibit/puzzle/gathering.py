"""Gathers scattered disks into one tower on four pegs or more, as Frame and Stewart move one.

The smaller disks are gathered on a spare peg. The larger are gathered on the target without that
peg, and the smaller follow them. From any position on a tower's plan, this is no longer than it.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, permutations
from typing import NamedTuple

from hanoi_exhibit.puzzle.position import FEWEST_PEGS, PEGS, Move
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.puzzle.transfer import Step, Transfer, best_top, frame_stewart

# These keep planning under a second.
MOST_RUNS = 100  # of disks that follow one another in size, and lie on the same peg
MOST_DISKS_FOR_EVERY_SPLIT = 20
MOST_DISKS_FOR_OPENINGS = 11  # with more, a few extra moves are a small part of the plan
MOST_OPENINGS = 100

Places = bytes  # the peg of each disk, counted from 0; the smallest disk comes first


class _Split(NamedTuple):
    """A split sends the `top` smallest disks to a spare peg, and takes `moves` in all."""

    moves: int
    top: int
    spare: int


def is_within_reach(places: Places) -> bool:
    return sum(1 for _run in groupby(places)) <= MOST_RUNS


def gather(places: Places, target: int, pegs: int) -> list[Step]:
    """After a few stray moves, it can be shorter to undo some of them first."""
    places = _not_yet_home(places, target)
    openings: dict[Places, list[Step]] = {places: []}
    if len(places) <= MOST_DISKS_FOR_OPENINGS:
        openings = _openings(places, pegs)

    def moves_in_all(then: Places) -> int:
        return len(openings[then]) + _moves_to_gather(then, target, pegs)

    best = min(openings, key=moves_in_all)
    return openings[best] + _steps(best, target, tuple(range(pegs)))


def _openings(start: Places, pegs: int) -> dict[Places, list[Step]]:
    """The nearest positions, each with the moves that lead to it."""
    openings: dict[Places, list[Step]] = {start: []}
    waiting = deque([start])
    while waiting and len(openings) < MOST_OPENINGS:
        here = waiting.popleft()
        tops = [here.find(peg) if peg in here else len(here) for peg in range(pegs)]
        for source, target in permutations(range(pegs), 2):
            disk = tops[source]
            there = here[:disk] + bytes([target]) + here[disk + 1 :]
            if disk < tops[target] and there not in openings:
                openings[there] = [*openings[here], Move(disk + 1, PEGS[source], PEGS[target])]
                waiting.append(there)
    return openings


def _steps(places: Places, target: int, pegs: tuple[int, ...], aside: int = 0) -> list[Step]:
    """`aside` smaller disks are out of the way, on other pegs than these."""
    places = _not_yet_home(places, target)
    if not places:
        return []
    if len(places) == 1:
        return [Move(aside + 1, PEGS[places[0]], PEGS[target])]
    if len(set(places)) == 1:
        return [Transfer(len(places), places[0], target, pegs, Rule.CLASSIC, aside)]
    _moves, top, spare = min(_splits(places, target, pegs))
    others = tuple(peg for peg in pegs if peg != spare)
    return [
        *_steps(places[:top], spare, pegs, aside),
        *_steps(places[top:], target, others, aside + top),
        Transfer(top, spare, target, pegs, Rule.CLASSIC, aside),
    ]


def _moves_to_gather(places: Places, target: int, pegs: int) -> int:
    """Only the pattern matters, so the pegs are renumbered to find more in the cache."""
    places = _not_yet_home(places, target)
    if len(places) <= 1:
        return len(places)
    in_order = bytes(dict.fromkeys((target, *reversed(places))))
    renumbering = bytes.maketrans(in_order, bytes(range(len(in_order))))
    return _moves_to_gather_on_the_first(places.translate(renumbering), pegs)


@lru_cache(100_000)
def _moves_to_gather_on_the_first(places: Places, pegs: int) -> int:
    if len(set(places)) == 1:
        return frame_stewart(pegs)[len(places)]
    return min(_splits(places, 0, tuple(range(pegs)))).moves


def _not_yet_home(places: Places, target: int) -> Places:
    """The largest disks need not move if they are on the target."""
    return places.rstrip(bytes([target]))


def _splits(places: Places, target: int, pegs: tuple[int, ...]) -> Iterator[_Split]:
    spares = [peg for peg in pegs if peg not in (target, places[-1])]
    empty = [peg for peg in spares if peg not in places]
    for spare in [peg for peg in spares if peg in places] + empty[:1]:
        for top in _tops(places, spare, len(pegs)):
            moves = _moves_to_gather(places[:top], spare, len(pegs))
            moves += _moves_to_gather(places[top:], target, len(pegs) - 1)
            yield _Split(moves + frame_stewart(len(pegs))[top], top, spare)


def _tops(places: Places, spare: int, pegs: int) -> set[int]:
    """How many disks to try on the spare peg. Those that are on it already must be among them."""
    size = len(places)
    if pegs == FEWEST_PEGS:
        return {size - 1}
    fewest = max(1, places.rfind(spare) + 1)
    if size <= MOST_DISKS_FOR_EVERY_SPLIT:
        return set(range(fewest, size))
    return {fewest, max(fewest, best_top(size, pegs))}
