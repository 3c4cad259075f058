"""Divides a text's moves and states into games, and gives each its number of disks."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from hanoi_exhibit.puzzle.movelist import refusals, words
from hanoi_exhibit.puzzle.movelist.reading import (
    MOST_REMARKS,
    Reading,
    Remark,
    first_lines,
    line_at,
    line_finder,
)
from hanoi_exhibit.puzzle.movelist.replay import Replay, is_one_move
from hanoi_exhibit.puzzle.movelist.states import PrintedStates, State, padding
from hanoi_exhibit.puzzle.movelist.titles import Title, headings, is_a_trace, titles_in
from hanoi_exhibit.puzzle.movelist.written import Solves
from hanoi_exhibit.puzzle.position import Position

MOST_GAMES = 1_000
MOST_UNTITLED_MOVES = 70_000  # in a longer list, no one looks for games without titles

_SEPARATOR = re.compile(r"\n[^\w\n]*\n")  # an empty line, or a rule


def of_moves(text: str, written: Reading, solves: Solves) -> list[Reading]:
    """The games in a text that prints no states."""
    titles = titles_in(written.remarks)
    openings = headings(titles, written.starts)
    if not openings:
        whole = _with_disk_count(written, titles)
        _check_for_untitled_games(text, whole, solves)
        return [whole]
    games = []
    for start, end in _spans([title.start for title in openings], text):
        own = [title for title in titles if start <= title.start < end]
        opening = next(title for title in own if title in openings)
        game = _part(text, written, start, end)
        if game and opening.disks:
            games.append(replace(game, stated_disks=opening.disks))
        elif game:
            games.append(_with_disk_count(game, own))
        elif opening.disks != 0:
            raise refusals.game_without_moves(line_at(text, opening.start))
    return _numbered(games)


def of_states(
    printed: PrintedStates, written: Reading | None, start: Position | None
) -> list[Reading]:
    """The games in a text that prints states, with or without their moves."""
    text = printed.rest
    states = _without_setting_up(_as_disks(printed.states))
    states = _without_the_goal(states, written, text)
    remarks = written.remarks if written else _remarks_in(text)
    titles = titles_in(remarks)
    events = sorted([*(written.starts if written else ()), *(state.start for state in states)])
    openings = [title.start for title in headings(titles, events)]

    games = []
    for begin, end in _spans(openings or _restarts(states, written), text):
        own_states = [state for state in states if begin <= state.start < end]
        own_titles = [title for title in titles if begin <= title.start < end]
        moves = _part(text, written, begin, end) if written else None
        if not own_states and not moves:
            raise refusals.game_without_moves(line_at(text, begin))
        if moves and not own_states:
            games.append(_with_disk_count(moves, own_titles))
            continue
        replay = Replay(own_states, text)
        if moves:
            game = replay.checked(moves, start, labelled=bool(printed.naming))
        else:
            game = replace(
                replay.found_moves(start),
                naming=printed.naming,
                skipped=first_lines(text, remarks),
                skipped_count=len(remarks),
            )
        stated = _with_disk_count(replace(game, stated_disks=None), own_titles).stated_disks
        if stated and game.stated_disks and stated != game.stated_disks and not game.false_state:
            raise refusals.two_disk_counts(stated, game.stated_disks)
        games.append(game)
    return _numbered(games)


def _spans(openings: Sequence[int], text: str) -> list[tuple[int, int]]:
    """Where each game begins and ends. The first takes in whatever comes before it."""
    if len(openings) > MOST_GAMES:
        raise refusals.too_many_games(MOST_GAMES)
    return list(pairwise([0, *openings[1:], len(text)]))


def _part(text: str, written: Reading, start: int, end: int) -> Reading | None:
    """The moves between two places in the text, if there are any."""
    first = bisect_left(written.starts, start)
    last = bisect_left(written.starts, end)
    if first == last:
        return None
    starts = written.starts[first:last]
    false_support = written.false_support
    if false_support is not None:
        false_support = false_support - first if first <= false_support < last else None
    return replace(
        written,
        sources=written.sources[first:last],
        targets=written.targets[first:last],
        disks=written.disks[first:last],
        starts=starts,
        line_of=line_finder(text, starts),
        false_support=false_support,
    )


def _numbered(games: list[Reading]) -> list[Reading]:
    return [
        replace(game, game=number, game_count=len(games))
        for number, game in enumerate(games, start=1)
    ]


def _with_disk_count(game: Reading, titles: list[Title]) -> Reading:
    counted = [title for title in titles if title.disks]
    if is_a_trace(counted, game.starts):
        return replace(game, hinted_disks=max(title.disks or 0 for title in counted))
    before = [title for title in counted if title.start < game.starts[0]]
    after = [title for title in counted if title.start > game.starts[-1]]
    stated = [title.disks for title in before + after if title.is_sure and title.disks]
    hinted = [title.disks for title in before if title.disks]
    return replace(
        game, stated_disks=max(stated, default=None), hinted_disks=max(hinted, default=0)
    )


def _check_for_untitled_games(text: str, whole: Reading, solves: Solves) -> None:
    """Right games in a row must not be called one wrong game. Nor can they be called right."""
    count = len(whole.starts)
    if count > MOST_UNTITLED_MOVES:
        return
    breaks = [remark.start for remark in whole.remarks]
    breaks += [found.end() - 1 for found in _SEPARATOR.finditer(text)]
    firsts = sorted({bisect_left(whole.starts, offset) for offset in breaks} - {0, count})
    if not firsts or 3 * len(firsts) > count or solves(whole):
        return
    uncounted = replace(whole, stated_disks=None, hinted_disks=0)
    openings = [whole.starts[first] for first in (0, *firsts)]
    parts = [_part(text, uncounted, *span) for span in _spans(openings[:MOST_GAMES], text)]
    games = [part for part in parts if part]
    begin_alike = len({game.sources[0] for game in games}) == 1
    if not begin_alike or len(games[-1].sources) < 3:
        return
    if any(len(game.sources) >= 3 and solves(game) for game in games):
        raise refusals.untitled_games(line_at(text, openings[1]))


def _remarks_in(text: str) -> list[Remark]:
    lines = islice(re.finditer(r"(?m)^[^\w\n]*+\w.*", text), MOST_REMARKS)
    return [Remark(line.start(), " ".join(line[0].split())) for line in lines]


def _as_disks(states: list[State]) -> list[State]:
    """Without the numbers that only pad a peg, and with `321` as three disks."""
    whole = [state for state in states if None not in state.stacks] or states
    filler = padding(whole[0].stacks)
    piles = [pile for state in whole[:50] for pile in state.stacks if pile]
    are_joined = all(len(pile) == 1 for pile in piles) and len({*piles}) > 1
    are_joined = are_joined and any(pile[0] > 11 and pile[0] % 10 for pile in piles)
    if filler is None and not are_joined:
        return states
    tidied = []
    for state in states:
        stacks = []
        for pile in state.stacks:
            if pile and are_joined:
                pile = tuple(int(digit) for number in pile for digit in str(abs(number)))
            stacks.append(pile and tuple(disk for disk in pile if disk != filler))
        tidied.append(State(state.start, tuple(stacks)))
    return tidied


def _without_setting_up(states: list[State]) -> list[State]:
    """A program may print the towers as it stacks the disks, one by one."""
    first = 0
    for before, after in pairwise(states):
        piles = [[pile for pile in state.stacks if pile] for state in (before, after)]
        had, has = (set(pile[0]) if pile else set() for pile in piles)
        if max(map(len, piles)) > 1 or not had < has or (first == 0 and len(had) > 1):
            break
        first += 1
    return states[first:]


def _without_the_goal(states: list[State], written: Reading | None, text: str) -> list[State]:
    """A program may print the towers that it aims at, before it makes any move."""
    if written is None and len(states) < 3:
        return states
    first_move = written.starts[0] if written else states[2].start
    kept = []
    label_start = 0
    for state in states[:2]:
        label = text[label_start : state.start].rstrip().rpartition("\n")[2]
        is_named_goal = bool(words.ROLES[2].intersection(words.tokens(label)))
        is_one_tower = sum(map(bool, state.stacks)) == 1 and not state.stacks[0]
        if not (is_named_goal and is_one_tower and state.start < first_move):
            kept.append(state)
        label_start = state.start
    return kept + states[2:] or states


def _restarts(states: list[State], written: Reading | None) -> list[int]:
    """Where each game begins, if the towers go back to the first peg once they are solved."""
    whole = [state for state in states if None not in state.stacks]
    openings = [0]
    if not whole:
        return openings
    home = _tallest(whole[0])
    for before, after in pairwise(whole):
        old = tuple(pile or () for pile in before.stacks)
        new = tuple(pile or () for pile in after.stacks)
        was_solved = sum(map(bool, old)) == 1 and not old[home]
        if not was_solved or not new[home] or is_one_move(old, new):
            continue
        elsewhere = sum(map(len, new)) - len(new[home])
        if elsewhere == 0:
            openings.append(after.start)
        elif elsewhere == 1:  # its first move has been made, and may have been printed
            openings.append(before.start + 1 if written else after.start)
    return openings


def _tallest(state: State) -> int:
    piles = [pile or () for pile in state.stacks]
    return max(range(len(piles)), key=lambda peg: len(piles[peg]))
