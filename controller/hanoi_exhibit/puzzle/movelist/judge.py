"""Plays a list as it was read, and mends nothing."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, product

from hanoi_exhibit.errors import IllegalMoveError
from hanoi_exhibit.puzzle.movelist import refusals
from hanoi_exhibit.puzzle.movelist.reading import UNSAID, Reading
from hanoi_exhibit.puzzle.planner import Plan
from hanoi_exhibit.puzzle.position import MAX_DISKS, PEGS, Move, Place, Position, read_ends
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
    start: Position
    end: Position  # just before any illegal move
    moves: list[Move]  # a disk that cannot be told is 0, and a peg "?"
    broken: dict[str, object] = field(default_factory=dict)  # the rule, and its facts
    made: int = 0  # legal moves
    solved: bool = False
    best: Plan | None = None
    detour: int | None = None  # the first, counted from 1

    @property
    def optimal(self) -> bool:
        return bool(self.best and self.best.proven_optimal and self.made == self.best.count)


def judge(reading: Reading, task: Task, in_full: bool = True) -> Verdict:
    disks = task.disks if task.disks is not None else _count_disks(reading, task)
    start, goal = read_ends(disks, task.start, task.goal, task.pegs)
    moves, made, stacks = _play(reading, start, task.rule)
    wrong, said = _first_wrong_number(reading, moves, made, start.disks)
    if wrong is not None and wrong < made:
        made, stacks = wrong, _play(reading, start, task.rule, wrong)[2]
    verdict = Verdict(start, Position(tuple(map(tuple, stacks))), moves, made=made)
    if made < len(moves):
        verdict.broken = _rule_broken(verdict.end, moves[made], task.rule, said)
        return verdict
    elsewhere = verdict.end.whole_on not in (None, start.whole_on)
    verdict.solved = elsewhere if task.goal is None else verdict.end == goal
    if verdict.solved and in_full:
        stated = reading.stated_disks
        if task.disks is None and stated is not None and stated != disks:
            raise refusals.two_disk_counts(stated, disks)
        verdict.best = Plan(start, verdict.end, task.rule)
        verdict.detour = _first_detour(moves, verdict.best)
    return verdict


def _count_disks(reading: Reading, task: Task) -> int:
    """As many as it digs out of the first peg; or if it goes wrong, as its length suggests."""
    tall = Position.tower(MAX_DISKS, str(task.start), task.pegs)
    moves, made, _ = _play(reading, tall, task.rule)
    dug, said = max(islice(moves, made + 1)).disk, Counter(reading.disks)
    del said[UNSAID]
    if reading.called_disk and said and said.most_common(1)[0][0] == max(said) > min(said):
        return max(dug, min(MAX_DISKS, max(said) + (0 in said)))  # the largest is numbered first
    if made == len(moves) or task.rule is not Rule.CLASSIC or task.pegs > 3:
        return max(1, dug)
    by_length = (len(moves) + 2).bit_length() - 1
    about_optimal = len(moves) <= 2**by_length
    return by_length if about_optimal else max(dug, by_length if len(said) >= by_length else 1)


@cache
def _move(disk: int, source: int, target: int) -> Move:
    return Move(disk, *(PEGS[peg] if peg < len(PEGS) else "?" for peg in (source, target)))


def _play(
    reading: Reading, start: Position, rule: Rule, limit: int | None = None
) -> tuple[list[Move], int, list[list[int]]]:
    """Every move, how many are legal, and the stacks after those."""
    stacks, moves, made, end = [list(stack) for stack in start.stacks], [], 0, None
    pegs = len(stacks)
    hops = {(a, b) for a, b in product(range(pegs), repeat=2) if rule.allows(a, b, pegs)}
    for hop in islice(zip(reading.sources, reading.targets, strict=True), limit):
        source, target = hop
        disk = stacks[source][-1] if source < pegs and stacks[source] else 0
        moves.append(_move(disk, source, target))
        if end is None:
            if disk and hop in hops and not (stacks[target] and stacks[target][-1] < disk):
                made += 1
            else:
                end = [list(stack) for stack in stacks]
        if disk and target < pegs:  # even so, to tell which disks the later moves mean
            stacks[target].append(stacks[source].pop())
    return moves, made, end or stacks


def _first_wrong_number(
    reading: Reading, moves: list[Move], made: int, disks: int
) -> tuple[int | None, int | None]:
    """The first move that says something false of its disk, and the number that it gives."""
    pairs = [
        (s, m.disk) for s, m in islice(zip(reading.disks, moves, strict=True), min(made, SAMPLE))
    ]
    pairs = [(said, disk) for said, disk in pairs if said != UNSAID]
    # Disk = first + step * its number: from 1, from 0, or with the largest first.
    numberings = [(0, 1), (1, 1), *([(disks + 1, -1), (disks, -1)] if len(pairs) > 2 else [])]

    def fit(numbering: tuple[int, int]) -> int:
        return sum(numbering[0] + numbering[1] * said == disk for said, disk in pairs)

    first, step = max(numberings, key=fit)
    if pairs and not reading.called_disk and 2 * fit((first, step)) <= len(pairs):
        if made == len(moves) and all(0 <= said <= disks for said, _ in pairs):
            raise refusals.unclear_disk_column()
        return reading.false_support, None
    for index, (said, move) in enumerate(islice(zip(reading.disks, moves, strict=True), made)):
        if index == reading.false_support:
            break
        if said != UNSAID and first + step * said != move.disk:
            return index, first + step * said
    return reading.false_support, None


def _rule_broken(position: Position, move: Move, rule: Rule, said: int | None) -> dict[str, object]:
    if not {move.source, move.target} <= set(position.pegs):
        return {"rule": "no-peg", "pegs": ", ".join(position.pegs)}
    try:
        position.legal_move(move.source, move.target, rule)
    except IllegalMoveError as error:
        return error.facts
    return {"rule": "wrong-support" if said is None else "wrong-disk", "said": said}


def _first_detour(moves: list[Move], best: Plan) -> int | None:
    if len(moves) <= best.count:
        return None
    plan, planned, since = best, iter(best), 0
    for index, move in enumerate(moves):
        if move != next(planned, None):
            # There may be several shortest ways.
            here = plan.position_after(index - since).after(move.source, move.target)
            left, since = plan.count - (index - since) - 1, index + 1
            if (
                not plan.proven_optimal
                or not (plan := Plan(here, best.goal, best.rule)).proven_optimal
            ):
                return None
            if plan.count > left:
                return index + 1
            planned = iter(plan)
    return None
