"""Plays a list as it was read, and mends nothing."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from hanoi_exhibit.errors import IllegalMoveError
from hanoi_exhibit.puzzle.movelist import refusals
from hanoi_exhibit.puzzle.movelist.reading import UNSAID, Falsehood, Reading
from hanoi_exhibit.puzzle.planner import Plan
from hanoi_exhibit.puzzle.position import (
    MAX_DISKS,
    PEGS,
    Move,
    Place,
    Position,
    is_written,
    read_ends,
)
from hanoi_exhibit.puzzle.rules import Rule

SAMPLE = 1_000


@dataclass(frozen=True)
class Task:
    """What the list is meant to do. Whatever is None is taken from the list."""

    disks: int | None
    start: Place
    goal: Place | None
    pegs: int
    rule: Rule


@dataclass
class Verdict:
    """A verdict says how far a list was legal, and how well it solved the puzzle."""

    start: Position
    end: Position  # just before any illegal move
    moves: list[Move]  # a disk that cannot be told is 0, and a peg "?"
    broken: dict[str, object] = field(default_factory=dict)  # the rule, and its facts
    made: int = 0  # legal moves
    solved: bool = False
    best: Plan | None = None
    detour: int | None = None  # the first, counted from 1
    disks_guessed: bool = False  # neither the task nor the text gives their number

    @property
    def optimal(self) -> bool:
        return bool(self.best and self.best.proven_optimal and self.made == self.best.count)


class _Played(NamedTuple):
    """A played list has every move with its disk, and the position after the legal ones."""

    moves: list[Move]
    made: int
    end: Position


def judge(reading: Reading, task: Task, in_full: bool = True) -> Verdict:
    """`in_full` also compares it with the best, and refuses a text that contradicts the task."""
    if reading.game_count > 1 and reading.stated_disks and not _has_positions(task):
        task = replace(task, disks=None)  # each game has its own number
    if task.disks is not None:
        verdict = _judge_with(task.disks, reading, task)
    elif reading.stated_disks is not None:
        verdict = _judge_with(reading.stated_disks, reading, task)
    else:
        disks = max(_guess_disks(reading, task), reading.hinted_disks)
        verdict = _judge_with(disks, reading, task)
        verdict.disks_guessed = disks != reading.hinted_disks
    if not in_full:
        return verdict
    if reading.shown_start:
        _check_shown_start(reading.shown_start, verdict)
    elif task.disks is None and reading.stated_disks is not None and not verdict.solved:
        _check_stated_disks(reading.stated_disks, reading, task)
    if verdict.solved:
        verdict.best = Plan(verdict.start, verdict.end, task.rule)
        verdict.detour = _first_detour(verdict.moves, verdict.best)
    return verdict


def _has_positions(task: Task) -> bool:
    return is_written(task.start) or is_written(task.goal)


def _judge_with(disks: int, reading: Reading, task: Task) -> Verdict:
    start, goal = read_ends(disks, task.start, task.goal, task.pegs)
    moves, made, end = _play(reading, start, task.rule)
    falsehood = _first_falsehood(reading, moves, made, disks)
    if falsehood:
        before = _play(reading, start, task.rule, limit=falsehood.move)
        return Verdict(start, before.end, moves, falsehood.facts, before.made)
    if made < len(moves):
        return Verdict(start, end, moves, _rule_broken(end, moves[made], task.rule), made)
    is_elsewhere = end.whole_on not in (None, start.whole_on)
    solved = is_elsewhere if task.goal is None else end == goal
    return Verdict(start, end, moves, made=made, solved=solved)


def _check_shown_start(shown: Position, verdict: Verdict) -> None:
    """The states must be those of the game that was asked for."""
    if shown.disks != verdict.start.disks:
        if verdict.solved:
            raise refusals.other_disk_count(shown.disks, verdict.start.disks)
    elif shown != verdict.start:
        raise refusals.other_start(shown.whole_on or str(shown))


def _check_stated_disks(stated: int, reading: Reading, task: Task) -> None:
    """Refuse a whole solution whose title may not mean what it seems to."""
    moved = _guess_disks(reading, task)
    # After a question whose answer is not echoed, the number may be a count of the moves.
    may_count_moves = stated == len(reading.sources) > 3
    if (moved > stated or may_count_moves) and _judge_with(moved, reading, task).solved:
        raise refusals.two_disk_counts(stated, moved)


def _guess_disks(reading: Reading, task: Task) -> int:
    """As many as it digs out of the first peg; or if it goes wrong, as its length suggests."""
    tall = Position.tower(MAX_DISKS, str(task.start), task.pegs)
    moves, made, _ = _play(reading, tall, task.rule)
    dug = max(islice(moves, made + 1)).disk
    said = Counter(reading.disks)
    del said[UNSAID]
    if reading.called_disk and said and said.most_common(1)[0][0] == max(said) > min(said):
        # The disk that moves most has the highest number, so they count from the largest.
        numbered = max(said) + 1 if 0 in said else max(said)
        return max(dug, min(MAX_DISKS, numbered))
    if made == len(moves) or task.rule is not Rule.CLASSIC or task.pegs > 3:
        return max(1, dug)
    by_length = (len(moves) + 2).bit_length() - 1
    about_optimal = len(moves) <= 2**by_length
    return by_length if about_optimal else max(dug, by_length if len(said) >= by_length else 1)


@cache
def _move(disk: int, source: int, target: int) -> Move:
    return Move(disk, *(PEGS[peg] if peg < len(PEGS) else "?" for peg in (source, target)))


def _play(reading: Reading, start: Position, rule: Rule, limit: int | None = None) -> _Played:
    stacks = [list(stack) for stack in start.stacks]
    pegs = len(stacks)
    hops = {(a, b) for a, b in product(range(pegs), repeat=2) if rule.allows(a, b, pegs)}
    moves = []
    made = 0
    end = None
    for hop in islice(zip(reading.sources, reading.targets, strict=True), limit):
        source, target = hop
        disk = stacks[source][-1] if source < pegs and stacks[source] else 0
        moves.append(_move(disk, source, target))
        if end is None:
            if disk and hop in hops and not (stacks[target] and stacks[target][-1] < disk):
                made += 1
            else:
                end = Position(tuple(map(tuple, stacks)))
        if disk and target < pegs:  # even so, to tell which disks the later moves mean
            stacks[target].append(stacks[source].pop())
    return _Played(moves, made, end or Position(tuple(map(tuple, stacks))))


def _first_falsehood(
    reading: Reading, moves: list[Move], made: int, disks: int
) -> Falsehood | None:
    """The first thing that the text gets wrong, unless a move has broken a rule by then."""
    found = []
    if reading.false_support is not None and reading.false_support < made:
        found.append(Falsehood(reading.false_support, {"rule": "wrong-support", "said": None}))
    if wrong_number := _first_wrong_number(reading, moves, made, disks):
        found.append(wrong_number)
    if state := reading.false_state:
        # A broken rule says more than that the towers differ, but less than the other falsehoods.
        last = made - 1 if state.facts["rule"] == "state-differs" else made
        if state.move <= last:
            found.append(state)
    return min(found, key=lambda falsehood: falsehood.move, default=None)


def _first_wrong_number(
    reading: Reading, moves: list[Move], made: int, disks: int
) -> Falsehood | None:
    """The first legal move that gives its disk the wrong number."""
    sample = islice(zip(reading.disks, moves, strict=True), min(made, SAMPLE))
    pairs = [(said, move.disk) for said, move in sample if said != UNSAID]
    # Disk = first + step * its number: from 1, from 0, or with the largest first.
    numberings = [(0, 1), (1, 1)]
    if len(pairs) > 2:
        numberings += [(disks + 1, -1), (disks, -1)]

    def fit(numbering: tuple[int, int]) -> int:
        first, step = numbering
        return sum(first + step * said == disk for said, disk in pairs)

    first, step = max(numberings, key=fit)
    if pairs and not reading.called_disk and 2 * fit((first, step)) <= len(pairs):
        if made == len(moves) and all(0 <= said <= disks for said, _ in pairs):
            raise refusals.unclear_disk_column()
        return None
    for index, (said, move) in enumerate(islice(zip(reading.disks, moves, strict=True), made)):
        if said != UNSAID and first + step * said != move.disk:
            return Falsehood(index, {"rule": "wrong-disk", "said": first + step * said})
    return None


def _rule_broken(position: Position, move: Move, rule: Rule) -> dict[str, object]:
    if {move.source, move.target} <= set(position.pegs):
        try:
            position.legal_move(move.source, move.target, rule)
        except IllegalMoveError as error:
            return error.facts
    return {"rule": "no-peg", "pegs": ", ".join(position.pegs)}


def _first_detour(moves: list[Move], best: Plan) -> int | None:
    if len(moves) <= best.count:
        return None
    plan = best
    planned = iter(plan)
    plan_began = 0
    for index, move in enumerate(moves):
        if move == next(planned, None):
            continue
        if not plan.proven_optimal:
            return None
        # There may be several shortest ways, so plan again from where this move leads.
        followed = index - plan_began
        left = plan.count - followed - 1
        here = plan.position_after(followed).after(move.source, move.target)
        plan = Plan(here, best.goal, best.rule)
        if not plan.proven_optimal:
            return None
        if plan.count > left:
            return index + 1
        planned = iter(plan)
        plan_began = index + 1
    return None
