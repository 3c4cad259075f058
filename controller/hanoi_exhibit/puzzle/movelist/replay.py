"""Follows one game through its printed states: to find its moves, or to check written ones."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from hanoi_exhibit.puzzle.movelist import refusals, words
from hanoi_exhibit.puzzle.movelist.layouts import Pile
from hanoi_exhibit.puzzle.movelist.naming import NOWHERE
from hanoi_exhibit.puzzle.movelist.reading import UNSAID, Falsehood, Reading, line_at, line_finder
from hanoi_exhibit.puzzle.movelist.states import State
from hanoi_exhibit.puzzle.position import MAX_DISKS, Position

Stacks = tuple[Pile, ...]
STRANGER = 0  # a disk that the first state does not have


class _Step(NamedTuple):
    """A step is what changed between two states. It has `facts` if that is not one move."""

    source: int
    target: int
    facts: dict[str, object] | None = None


class Replay:
    """A replay holds a game's states with the disks numbered from 1, and each bottom first."""

    def __init__(self, states: list[State], text: str) -> None:
        self._text = text
        first = next((state for state in states if None not in state.stacks), None)
        if first is None:
            raise refusals.unclear_state(line_at(text, states[0].start))
        sizes = sorted({size for pile in first.stacks for size in pile or ()})
        if not 0 < len(sizes) <= MAX_DISKS:
            raise refusals.unclear_state(line_at(text, first.start))
        self._disk_of = {size: disk for disk, size in enumerate(sizes, start=1)}
        self._is_top_first = _is_top_first(states)
        self._states = [self._renumbered(state) for state in states]
        self._whole = [(state.start, _shown(state)) for state in self._states if _is_whole(state)]

    def found_moves(self, start: Position | None) -> Reading:
        """The moves that lead from each state to the next."""
        # The same state may be printed twice, as before one move and after the last.
        changes = [next(same) for _, same in groupby(self._whole, lambda each: each[1])]
        self._check_partial_states()
        steps = [_step(before, after) for (_, before), (_, after) in pairwise(changes)]
        if not steps or (len(steps) == 1 and steps[0].facts):
            raise refusals.states_without_moves(line_at(self._text, changes[0][0]))
        self._check_doubts()

        offsets = [offset for offset, _ in changes[1:]]
        first_offset, first = changes[0]
        start = self._start(start, first)
        if first != start.stacks:  # the first state is printed after the first move
            steps.insert(0, _step(start.stacks, first))
            offsets.insert(0, first_offset)
        false_state = None
        for index, step in enumerate(steps):
            if step.facts:
                false_state = Falsehood(index, step.facts)
                del steps[index + 1 :]
                break
        starts = array("i", offsets[: len(steps)])
        return Reading(
            sources=bytes(step.source for step in steps),
            targets=bytes(step.target for step in steps),
            disks=array("i", [UNSAID]) * len(steps),
            called_disk=False,
            line_of=line_finder(self._text, starts),
            starts=starts,
            stated_disks=start.disks,
            state_count=len(self._states),
            shown_start=start,
            false_state=false_state,
        )

    def checked(self, written: Reading, start: Position | None, labelled: bool) -> Reading:
        """The written moves, with the first state that does not agree with them."""
        self._check_doubts()
        first_offset, first = self._whole[0]
        pegs = len(first)
        if first_offset < written.starts[0]:
            start = self._start(start, first)
        elif start is None:
            source = written.sources[0] if written.sources[0] < pegs else 0
            start = Position.tower(len(self._disk_of), source + 1, pegs)

        orders = [list(range(pegs))]
        if not labelled and pegs == 3 and words.ROLES[2] & set(written.naming):
            orders.append([0, 2, 1])  # nothing says whether the spare peg is printed second or last
        mismatches = [
            self._first_mismatch(written, start, moves_made, order)
            for moves_made in self._timings(written)
            for order in orders
        ]
        found = [mismatch for mismatch in mismatches if mismatch]
        return replace(
            written,
            disks=self._renumbered_disks(written.disks),
            stated_disks=len(self._disk_of),
            state_count=len(self._states),
            shown_start=start,
            false_state=found[0] if len(found) == len(mismatches) else None,
        )

    def _timings(self, written: Reading) -> list[list[int]]:
        """The ways to say how many moves have been made at each state, likeliest first."""
        count = len(written.starts)
        printed = [bisect_right(written.starts, state.start) for state in self._states]
        timings = [printed]
        if count >= 3 and len(set(printed)) >= count:
            # A move may be printed after the state that it leads to, or before the one it leaves.
            early = [min(made + 1, count) for made in printed]
            if printed[:2] == [0, 0]:
                early[0] = 0
            late = [max(made - 1, 0) for made in printed]
            if printed[-2:] == [count, count]:
                late[-1] = count
            timings += [early, late]
        elif len(set(printed)) == 1 and len(printed) >= count:
            # The moves and the states are two lists, one after the other.
            for first in (0, 1):
                in_turn = list(range(first, first + len(printed)))
                if in_turn[-1] == count:
                    timings.insert(0, in_turn)
        return timings

    def _first_mismatch(
        self, written: Reading, start: Position, moves_made: list[int], order: list[int]
    ) -> Falsehood | None:
        stacks = [list(stack) for stack in start.stacks]
        made = 0
        for state, due in zip(self._states, moves_made, strict=True):
            for source, target in zip(
                written.sources[made:due], written.targets[made:due], strict=True
            ):
                if max(source, target) >= len(stacks) or not stacks[source]:
                    return None  # the judge will stop at this move
                stacks[target].append(stacks[source].pop())
            made = due
            for peg, pile in zip(order, state.stacks, strict=True):
                if pile is not None and list(pile) != stacks[peg]:
                    return Falsehood(max(0, due - 1), _differs(state.stacks))
        return None

    def _start(self, given: Position | None, first: Stacks) -> Position:
        """Where the game begins, which is the first state or the one before it."""
        if given and (first == given.stacks or not _step(given.stacks, first).facts):
            return given
        disks = len(self._disk_of)
        tallest = max(range(len(first)), key=lambda peg: (len(first[peg]), disks in first[peg]))
        tower = Position.tower(disks, tallest + 1, len(first))
        if len(first[tallest]) >= disks - 1 and first[tallest] == _in_order(first[tallest]):
            return tower
        if sum(map(len, first)) == disks and all(pile == _in_order(pile) for pile in first):
            return Position(first)
        raise refusals.unclear_state(line_at(self._text, self._whole[0][0]))

    def _check_partial_states(self) -> None:
        """With no written moves, a state that leaves out a peg can only repeat the last one."""
        last: State | None = None
        for state in self._states:
            if _is_whole(state):
                last = state
            elif last is None or any(
                pile not in (None, known)
                for pile, known in zip(state.stacks, last.stacks, strict=True)
            ):
                raise refusals.unclear_state(line_at(self._text, state.start))

    def _check_doubts(self) -> None:
        """Refuse states that are wrong as they stand, but right if they mean something else."""
        changes = [
            (offset, before, after)
            for (_, before), (offset, after) in pairwise(self._whole)
            if before != after
        ]
        false = [change for change in changes if _step(*change[1:]).facts]
        if len(false) < 2:
            return
        line = line_at(self._text, false[0][0])
        mirrored = (
            _step(self._mirrored(before), self._mirrored(after)) for _, before, after in changes
        )
        if not any(step.facts for step in mirrored):
            raise refusals.largest_moves_first(line)
        if all(_is_a_move_in_any_order(before, after) for _, before, after in changes):
            raise refusals.pegs_change_places(line)

    def _mirrored(self, stacks: Stacks) -> Stacks:
        """As they would be if the disks were numbered from the largest."""
        beyond = len(self._disk_of) + 1
        return tuple(tuple(beyond - disk for disk in reversed(pile)) for pile in stacks)

    def _renumbered(self, state: State) -> State:
        stacks: list[Pile | None] = []
        for pile in state.stacks:
            if pile:
                sizes = reversed(pile) if self._is_top_first else pile
                pile = tuple([self._disk_of.get(size, STRANGER) for size in sizes])
            stacks.append(pile)
        return State(state.start, tuple(stacks))

    def _renumbered_disks(self, said: "array[int]") -> "array[int]":
        """Moves may name their disks by the sizes that the states use, such as 10, 20 and 30."""
        if not set(said) <= set(self._disk_of):
            return said
        return array("i", map(self._disk_of.__getitem__, said))


def is_one_move(before: Stacks, after: Stacks) -> bool:
    """Whether just one disk has changed pegs, legally or not."""
    return sum(len(set(new) - set(old)) for old, new in zip(before, after, strict=True)) == 1 and (
        sorted(sum(before, ())) == sorted(sum(after, ()))
    )


def _is_top_first(states: list[State]) -> bool:
    """The first pile of two disks or more settles it, as no wrong move comes before that."""
    piles = (pile for state in states for pile in state.stacks if pile and len(pile) > 1)
    first = next(piles, (0, 0))
    return first[0] < first[-1]


def _is_whole(state: State) -> bool:
    return None not in state.stacks


def _shown(state: State) -> Stacks:
    return tuple(pile or () for pile in state.stacks)


def _in_order(pile: Pile) -> Pile:
    return tuple(sorted(set(pile), reverse=True))


def _step(before: Stacks, after: Stacks) -> _Step:
    changed = [peg for peg, pile in enumerate(before) if pile != after[peg]]
    if len(changed) == 2:
        source, target = sorted(changed, key=lambda peg: len(after[peg]) - len(before[peg]))
        top = before[source][-1:]
        if top and after[source] + top == before[source] and after[target] == before[target] + top:
            return _Step(source, target)
    return _false_step(before, after)


def _false_step(before: Stacks, after: Stacks) -> _Step:
    had = Counter(disk for pile in before for disk in pile)
    has = Counter(disk for pile in after for disk in pile)
    if had - has:
        return _Step(NOWHERE, NOWHERE, {"rule": "lost-disk", "said": min(had - has)})
    if has - had:
        return _Step(NOWHERE, NOWHERE, {"rule": "extra-disk"})
    was_on = {disk: peg for peg, pile in enumerate(before) for disk in pile}
    moved = [(disk, peg) for peg, pile in enumerate(after) for disk in pile if was_on[disk] != peg]
    if len(moved) != 1:
        return _Step(NOWHERE, NOWHERE, {"rule": "several-disks"})
    disk, target = moved[0]
    source = was_on[disk]
    if before[source][-1] != disk:
        return _Step(source, target, {"rule": "buried-disk", "said": disk})
    return _Step(source, target, _differs(after))


def _differs(stacks: Sequence[Pile | None]) -> dict[str, object]:
    piles = (
        "..." if pile is None else ",".join(str(disk or "?") for disk in pile) for pile in stacks
    )
    return {"rule": "state-differs", "shown": "/".join(piles)}


def _is_a_move_in_any_order(before: Stacks, after: Stacks) -> bool:
    """Whether at most one top disk has moved, if the pegs may have changed places."""
    wanted = sorted(after)
    for source, taken in enumerate(before):
        for target in range(len(before)):
            stacks = list(before)
            stacks[source] = taken[:-1]
            stacks[target] += taken[-1:]
            if sorted(stacks) == wanted:
                return True
    return False
