"""What the lines around the moves say: how many disks there are, and where a game begins."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from hanoi_exhibit.puzzle.movelist import words
from hanoi_exhibit.puzzle.movelist.reading import Remark
from hanoi_exhibit.puzzle.position import MAX_DISKS

_DISKS = "|".join(sorted(words.DISKS))
_DISK = "|".join(sorted(words.DISK))
_SIZE = "|".join(sorted(words.DISKS | words.HEIGHT | {"size", "taille"}))
_COUNT = r"(\d{1,4})(?!\d|[.,]\d)"

_STATED = re.compile(
    rf"(?<![\d.-]){_COUNT}(?: ?(?:{_DISKS})|-(?:{_DISK})|(?<=\b1) (?:{_DISK})(?! ?\d))\b"
)
_ANSWERED = re.compile(
    rf"(?<![a-z])(?:{_SIZE}|(?:of|de|nb|num)[ _](?:{_DISK}))\b"
    rf"(?P<between>[^\d:=?]{{0,40}}?)[\s:=?>\"']*{_COUNT}(?! ?\d| ?-)"
)
_HINTED = re.compile(rf"\bn ?[=:] ?{_COUNT}|hanoi\w* ?\( ?{_COUNT}")
_NUMBERED_GAME = re.compile(rf"\W*(?:{'|'.join(sorted(words.GAMES))})\b\D{{0,8}}\d+\W*")
_RANGE = re.compile(r"\([^()]*\d[^()]*\)(?=\s*[:?])")


class Title(NamedTuple):
    """A title is a remark that gives the number of disks, or numbers a game."""

    start: int
    wording: str  # the same for the titles of each game
    disks: int | None
    is_sure: bool  # `3 disks` is, but the 3 of `n = 3` or `hanoi(3, ...)` may be something else


def titles_in(remarks: Iterable[Remark]) -> list[Title]:
    titles = (_title(remark) for remark in remarks)
    return [title for title in titles if title]


def _title(remark: Remark) -> Title | None:
    text = words.plain(remark.text[:200]).replace("(s)", "s")
    text = _RANGE.sub("", text)  # as in `How many disks (1-9)? 3`
    # The first letters are enough, and do not change with a plural or with the pegs.
    wording = re.sub(r"[\W\d_]", "", text)[:4]
    disks = _stated_count(text)
    is_sure = disks is not None
    if disks is None and (hint := _HINTED.search(text)):
        disks = int(hint[1] or hint[2])
    if disks is not None and disks <= MAX_DISKS:
        return Title(remark.start, wording, disks, is_sure)
    if _NUMBERED_GAME.fullmatch(text):
        return Title(remark.start, wording, None, False)
    return None


def _stated_count(text: str) -> int | None:
    if words.NOT_A_SIZE.intersection(re.findall(r"\w+", text)):
        return None
    if stated := _STATED.search(text):
        return int(stated[1])
    answered = _ANSWERED.search(text)
    if answered is None:
        return None
    between = set(re.findall(r"\w+", answered["between"]))
    names_a_peg = between & (words.PEG_NOUNS | words.PEG_WORDS | {"a", "b", "c", "on", "sur"})
    is_a_question = re.search(r"use|util|jou|play|\?", answered[0])
    is_a_height = re.match("|".join(words.HEIGHT), answered[0])
    if names_a_peg and not is_a_question and not is_a_height:
        return None  # as in `Disks on peg 3`
    if between & (words.TITLE | words.STEPS) or (not re.search("[:=?>]", answered[0]) and between):
        return None
    return int(answered[2])


def headings(titles: list[Title], starts: Sequence[int]) -> list[Title]:
    """The titles that each begin a game, if there are several. `starts` are those of the moves."""
    for opening in titles:
        if opening.start > starts[0]:
            break
        alike = [title for title in titles if title.wording == opening.wording]
        is_repeated_at_the_end = alike[-1].start > starts[-1] and alike[-1].disks == alike[-2].disks
        if is_repeated_at_the_end and opening.disks is not None:
            alike.pop()
        if alike[-1].start > starts[0] and not is_a_trace(alike, starts):
            return alike
    return []


def is_a_trace(titles: list[Title], starts: Sequence[int]) -> bool:
    """Whether they follow the calls of one recursion, or come with nearly every move."""
    counts = [title.disks for title in titles if title.disks is not None]
    if len(counts) < 2:
        return False
    for outer, inner in pairwise(titles):
        no_move_between = bisect_right(starts, outer.start) == bisect_right(starts, inner.start)
        if no_move_between and outer.disks and inner.disks == outer.disks - 1:
            return True
    come_again = len(set(counts)) < len(counts) and max(counts) > 1
    return come_again and len(counts) > 2 and 2 * len(counts) + 1 >= len(starts)
