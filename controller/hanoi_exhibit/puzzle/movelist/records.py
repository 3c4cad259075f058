"""Cuts text into records, one for each move, and files them by their wording."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from hanoi_exhibit.puzzle.movelist import refusals
from hanoi_exhibit.puzzle.movelist.reading import line_at

MOST_RECORDS = 2_200_000
MOST_WORDINGS = 20_000
LONGEST_RECORD = 2_000
DEEPEST = 32

# A dash after a word or an arrow is no sign. Starting with a class makes the search twice as fast.
_NUMBER = re.compile(r"([-\d](?:(?<!-)\d{0,8}|(?<![\w>-]-)\d{1,9}))(?:\.0+\b)?")
_GROUP = r"[\[({][^][(){}]*[])}]"
LINES = re.compile(r"[^\r\n]+")
GROUPS = re.compile(rf"{_GROUP}|\w[^][(){{}}\r\n]*")
PHRASES = re.compile(r"[^,;|\r\n]+")
WORDS = re.compile(r"\S+")


@dataclass
class Wording:
    """The records that differ only in their numbers."""

    text: str  # with # for each number
    records: "array[int]" = field(default_factory=lambda: array("i"))
    numbers: "array[int]" = field(default_factory=lambda: array("i"))

    def column(self, index: int) -> "array[int]":
        return self.numbers[index :: self.text.count("#")]


class Records:
    """The records are the pieces that a text is cut into, each of which may be a move."""

    def __init__(self, text: str, cut: re.Pattern[str]) -> None:
        self.whole_text = text
        self.starts = array("i")
        self._cut = cut
        known: dict[tuple[str, ...], Wording] = {}
        for number, found in enumerate(cut.finditer(text)):
            start, end = found.span()
            self.starts.append(start)
            if number >= MOST_RECORDS or len(known) > MOST_WORDINGS:
                raise refusals.too_many_entries(MOST_RECORDS, MOST_WORDINGS)
            if end - start > LONGEST_RECORD:
                raise refusals.long_line(self.line(number), LONGEST_RECORD)
            parts = _NUMBER.split(found[0])
            key = tuple(parts[::2])
            wording = known.get(key)
            if wording is None:
                wording = known[key] = Wording("#".join(part.replace("#", " ") for part in key))
            wording.records.append(number)
            wording.numbers.extend(map(int, parts[1::2]))
        self.wordings = list(known.values())

    def __len__(self) -> int:
        return len(self.starts)

    def line(self, record: int) -> int:
        return line_at(self.whole_text, self.starts[record])

    def text(self, record: int) -> str:
        found = self._cut.match(self.whole_text, self.starts[record])
        return " ".join(found[0][:LONGEST_RECORD].split()) if found else ""


def cuts(text: str) -> Iterator[re.Pattern[str]]:
    """The ways to cut it, likeliest first."""
    if re.search(rf"(?:[\[({{][^][(){{}}]{{0,200}}){{{DEEPEST}}}", text[:100_000]):
        raise refusals.deep_brackets(DEEPEST)
    groups = list(re.finditer(_GROUP, text[:20_000]))
    bare = [not re.search(r"\w", text[a.end() : b.start()]) for a, b in pairwise(groups)]
    is_data = sum(bare) > 0.7 * len(bare)
    yield from (GROUPS, LINES) if is_data else (LINES, GROUPS)
    yield from (PHRASES, WORDS)
