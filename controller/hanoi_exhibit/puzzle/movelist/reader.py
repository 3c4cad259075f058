"""Reads a program's output: its moves, the states that it prints, and the games that they form."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hanoi_exhibit.puzzle.movelist import explicit, games, programs, refusals, states
from hanoi_exhibit.puzzle.movelist.heading import with_a_plain_heading
from hanoi_exhibit.puzzle.movelist.judge import Task, Verdict, judge
from hanoi_exhibit.puzzle.movelist.reading import Reading
from hanoi_exhibit.puzzle.movelist.refusals import NoMovesError, UnreadableError
from hanoi_exhibit.puzzle.movelist.states import PrintedStates
from hanoi_exhibit.puzzle.movelist.written import Solves, read_moves
from hanoi_exhibit.puzzle.position import PEGS, Position, is_written, read_ends

SAMPLE = 20_000

_YEAR = r"(?:19|20)\d\d"
_TIME = r"[T ]\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?"
_DATE = re.compile(rf"\b(?:{_YEAR}[-/]\d\d[-/]\d\d|\d\d?[-/.]\d\d?[-/.]{_YEAR}\b)(?:{_TIME})?")


def read_and_judge(
    text: str, task: Task, names: Sequence[str] = (), shape: str | None = None
) -> tuple[Reading, Verdict]:
    """Of several games, it gives the first wrong one; else a roundabout one; else the last."""

    def solves(reading: Reading) -> bool:
        return judge(reading, task, in_full=False).solved

    start = read_ends(None, task.start, None, task.pegs)[0] if is_written(task.start) else None
    judged = []
    for reading in _read_games(text, task.pegs, names, shape, solves, start):
        verdict = judge(reading, task)
        if not verdict.solved:
            return reading, verdict
        judged.append((reading, verdict))

    asked = [
        (game, verdict) for game, verdict in judged if task.disks in (None, verdict.start.disks)
    ]
    if not asked:
        raise refusals.other_disk_count(verdict.start.disks, task.disks or 0)
    roundabout = [(game, verdict) for game, verdict in asked if not verdict.optimal]
    return roundabout[0] if roundabout else asked[-1]


def _read_games(
    text: str,
    pegs: int,
    names: Sequence[str],
    shape: str | None,
    solves: Solves,
    start: Position | None,
) -> list[Reading]:
    text = _renamed(_tidied(text), names)
    if shape is not None:
        return games.of_moves(text, explicit.by_shape(text, shape, pegs), solves)
    if programs.has_crashed(text):
        raise refusals.program_crashed()
    if explicit.is_pddl(text):
        return games.of_moves(text, explicit.by_supports(text, pegs), solves)

    text = with_a_plain_heading(_without_decimal_commas(text))
    printed = states.find(text, pegs)
    if not printed.states:
        return games.of_moves(text, read_moves(printed.rest, pegs, solves), solves)
    if printed.own_names and not names:  # the moves will use those names too
        readings = _read_games(text, pegs, printed.own_names, shape, solves, start)
        return [replace(reading, naming=printed.naming) for reading in readings]
    return games.of_states(printed, _moves_beside(printed, pegs, solves), start)


def _moves_beside(printed: PrintedStates, pegs: int, solves: Solves) -> Reading | None:
    """The moves that are written out as well as the states, if any are."""
    # Where the states tell the whole game, a title outside them must not be taken for its moves.
    only_titles = len({state.stacks for state in printed.states}) > 2
    if only_titles:
        between = printed.rest[printed.states[0].start : printed.states[-1].start]
        only_titles = not _has_moves(between, pegs)
    try:
        reading = read_moves(printed.rest, pegs, solves)
    except UnreadableError as refusal:
        if only_titles or isinstance(refusal, NoMovesError):
            return None
        raise
    return None if only_titles and len(reading.sources) < 3 else reading


def _has_moves(text: str, pegs: int) -> bool:
    try:
        read_moves(text[:SAMPLE], pegs, lambda reading: True)
    except UnreadableError as refusal:
        return not isinstance(refusal, NoMovesError)
    return True


def _tidied(text: str) -> str:
    """Without a terminal's colours, without dates, and with line feeds."""
    if _DATE.search(text[:SAMPLE]):  # the 03 of 2026-03-24 would pass for a peg
        text = _DATE.sub("", text)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*[mHJK]", "", text)
    return text if "\n" in text else text.replace("\r", "\n")


def _renamed(text: str, names: Sequence[str]) -> str:
    """With each peg's letter in place of its name."""
    if not names:
        return text
    longest_first = sorted(zip(names, PEGS, strict=False), key=lambda each: -len(each[0]))
    any_name = "|".join(f"(?P<{peg}>{re.escape(name)})" for name, peg in longest_first)
    pattern = f"(?i)(?<![A-Za-z0-9])(?:{any_name})(?![A-Za-z0-9])"
    return re.sub(pattern, lambda found: found.lastgroup or "", text)


def _without_decimal_commas(text: str) -> str:
    """A French spreadsheet saves 1 as `1,00`. But `1,0` alone on a line is a move."""
    head = text[:SAMPLE]
    if re.search(r"\d,0*[1-9]|\d,0+,0+,", head):
        return text
    if not re.search(r'\d,00|\d,0"|\d,0 *[;\t|]|[;\t|] *\d+,0', head):
        return text
    return re.sub(r"(?<=\d),0+\b", "", text)
