"""Carrying a whole tower. A transfer knows its length, and unfolds into smaller ones on demand."""

from functools import cache, lru_cache
from itertools import accumulate, count, islice, pairwise, permutations
from math import comb
from typing import NamedTuple

from hanoi_exhibit.puzzle.position import MAX_DISKS, PEGS, Move
from hanoi_exhibit.puzzle.rules import Rule


class Transfer(NamedTuple):
    size: int
    source: int  # pegs count from 0
    target: int
    pegs: tuple[int, ...]  # that it may use
    rule: Rule
    aside: int = 0  # so many smaller disks are out of its way, on the other pegs


Step = Move | Transfer


def length(step: Step) -> int:
    if isinstance(step, Move):
        return 1
    if step.rule is Rule.CLASSIC:
        return frame_stewart(len(step.pegs))[step.size]
    lengths = _restricted(step.pegs, step.rule)
    while len(lengths) <= step.size:  # from the bottom up, as 1,000 calls deep is too deep
        size = len(lengths)
        towers = (
            Transfer(size, *ends, step.pegs, step.rule) for ends in permutations(step.pegs, 2)
        )
        lengths.append({each[1:3]: sum(map(length, unfold(each))) for each in towers})
    return lengths[step.size][step.source, step.target]


@lru_cache(4096)
def unfold(tower: Transfer) -> tuple[Step, ...]:
    size, source, target, pegs, rule, aside = tower
    if rule is not Rule.CLASSIC:
        rest = tower._replace(size=size - 1)
        steps, at = carry(rest, rule.path(source, target, len(pegs)))
        return (*steps, *moving(rest, at, target))
    if size == 1:
        return (Move(aside + 1, PEGS[source], PEGS[target]),)
    # Frame and Stewart: some disks go aside, and the rest cross without their peg.
    spare = next(peg for peg in pegs if peg not in (source, target))
    top = size - 1 if len(pegs) == 3 else best_top(size, len(pegs))
    others = pegs if len(pegs) == 3 else tuple(peg for peg in pegs if peg != spare)
    return (
        tower._replace(size=top, target=spare),
        tower._replace(size=size - top, pegs=others, aside=aside + top),
        tower._replace(size=top, source=spare),
    )


def undoing(step: Step) -> Step:
    """Only the classic rule lets every step be taken backward."""
    if isinstance(step, Move):
        return Move(step.disk, step.target, step.source)
    return step._replace(source=step.target, target=step.source)


def carry(smaller: Transfer, path: list[int]) -> tuple[list[Step], int]:
    """Take the next disk along `path`, with the tower of `smaller` ones dodging. They end last."""
    steps: list[Step] = []
    at = smaller.source
    for hop, (here, there) in enumerate(pairwise(path)):
        if at in (here, there):
            before, at = at, refuge(path[hop:], smaller.pegs)
            steps += moving(smaller, before, at)
        steps.append(Move(smaller.size + 1, PEGS[here], PEGS[there]))
    return steps, at


def refuge(path: list[int], pegs: tuple[int, ...]) -> int:
    """The peg that stays out of a disk's way for longest."""
    return max(pegs, key=lambda peg: path.index(peg) if peg in path else len(path))


def moving(tower: Transfer, source: int, target: int) -> list[Step]:
    return [tower._replace(source=source, target=target)] if tower.size and source != target else []


@cache
def frame_stewart(pegs: int) -> list[int]:
    """By size. Each further disk adds a power of two, and each power serves for a few disks."""
    additions = (2**power for power in count() for _ in range(comb(power + pegs - 3, pegs - 3)))
    return list(accumulate(islice(additions, MAX_DISKS), initial=0))


@cache
def best_top(size: int, pegs: int) -> int:
    with_all, with_fewer = frame_stewart(pegs), frame_stewart(pegs - 1)
    return min(range(1, size), key=lambda top: 2 * with_all[top] + with_fewer[size - top])


@cache
def _restricted(pegs: tuple[int, ...], rule: Rule) -> list[dict[tuple[int, ...], int]]:
    """By size, then by source and target. `length` fills it in."""
    return [{}]
