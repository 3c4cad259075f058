"""What a visitor's hand can do to the disks, between two moves."""

from collections.abc import Iterator
from itertools import combinations, permutations
from random import Random

from hanoi_exhibit.sim.robot_world import RobotWorld

Stacks = list[list[int]]


def meddle(fault: str, world: RobotWorld, random: Random) -> bool:
    """Returns False if the disks, as they stand, leave no way to do it."""
    if world.sight().carried:
        return False
    outcomes = list(_WAYS[fault](world.verdict()["position"]))
    if not outcomes:
        return False
    world.restack(random.choice(outcomes))
    return True


def _moves(stacks: Stacks) -> Iterator[Stacks]:
    for source, target in permutations(range(len(stacks)), 2):
        if stacks[source] and _fits(stacks[source][-1], stacks[target]):
            after = _copy(stacks)
            after[target].append(after[source].pop())
            yield after


def _removals(stacks: Stacks) -> Iterator[Stacks]:
    for peg, stack in enumerate(stacks):
        if stack:
            after = _copy(stacks)
            after[peg].pop()
            yield after


def _swaps(stacks: Stacks) -> Iterator[Stacks]:
    occupied = [peg for peg, stack in enumerate(stacks) if stack]
    for left, right in combinations(occupied, 2):
        after = _copy(stacks)
        from_left = after[left].pop()
        from_right = after[right].pop()
        if _fits(from_left, after[right]) and _fits(from_right, after[left]):
            after[right].append(from_left)
            after[left].append(from_right)
            yield after


def _fits(disk: int, stack: list[int]) -> bool:
    return not stack or disk < stack[-1]


def _copy(stacks: Stacks) -> Stacks:
    return [list(stack) for stack in stacks]


_WAYS = {"moved-disk": _moves, "removed-disk": _removals, "swapped-disks": _swaps}
