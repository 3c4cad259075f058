"""Lists whose shape need not be found: it has been given, or it is PDDL's."""

import re
from array import array
from collections.abc import Sequence
from itertools import islice

from hanoi_exhibit.puzzle.movelist import refusals, words
from hanoi_exhibit.puzzle.movelist.naming import NOWHERE, naming_of
from hanoi_exhibit.puzzle.movelist.reading import UNSAID, Reading
from hanoi_exhibit.puzzle.movelist.records import LINES, LONGEST_RECORD, MOST_RECORDS
from hanoi_exhibit.puzzle.movelist.shapes import Value

MOST_NAMES, SAMPLE, SHOWN = 2_000, 1_000, 5

_DISK = r"d(?:is[kc])?[-_]?(\d{1,4})"
_PDDL = re.compile(
    rf"\(\s*move\S*\s+(?P<disk>{_DISK})\s+(?P<from>[\w-]+)\s+(?P<to>[\w-]+)\s*\)", re.I
)
_BLANKS = {"{from}": r"(?P<from>-?\w+)", "{to}": r"(?P<to>-?\w+)", "{disk}": r"(?P<disk>\d{1,9})"}
_BLANKS["{}"] = r"[\w.:]*"


class _Matches:
    """The moves that fit a pattern. Each distinct name is kept once."""

    def __init__(self, text: str, pattern: re.Pattern[str]) -> None:
        self.names: dict[str, int] = {}
        self.ends, self.disks, self._starts = array("H"), array("i"), array("i")
        self._text, self.left_count = text, 0
        self.left_out: list[re.Match[str]] = []
        for count, line in enumerate(LINES.finditer(text)):
            if max(count, len(self.disks)) >= MOST_RECORDS or len(self.names) > MOST_NAMES:
                raise refusals.too_many_entries(MOST_RECORDS, MOST_NAMES)
            if len(line[0]) > LONGEST_RECORD:
                raise refusals.long_line(self._line(line.start()), LONGEST_RECORD)
            found = None
            for found in pattern.finditer(line[0]):
                self.ends.extend(
                    self.names.setdefault(found[e], len(self.names)) for e in ("from", "to")
                )
                disk = found.groupdict().get("disk")
                self.disks.append(int(re.sub(r"\D", "", disk)) if disk else UNSAID)
                self._starts.append(line.start())
            if not found and line[0].strip():
                self.left_count += 1
                self.left_out += [line][: SHOWN - len(self.left_out)]
        if not self.disks:
            raise refusals.unmatched_shape()

    def reading(self, pegs: Sequence[int], shape: str, naming: dict[Value, int]) -> Reading:
        naming = {name: peg for name, peg in naming.items() if name in map(_value, self.names)}
        skipped = [(self._line(line.start()), line[0].strip()) for line in self.left_out]
        ends = bytes(pegs[::2]), bytes(pegs[1::2])
        return Reading(
            *ends, self.disks, True, self.line_of, shape, naming, skipped, self.left_count
        )

    def line_of(self, move: int) -> int:
        return self._line(self._starts[move])

    def _line(self, start: int) -> int:
        return 1 + self._text.count("\n", 0, start)


def by_shape(text: str, shape: str, pegs: int) -> Reading:
    parts = re.split(r"(\{(?:from|to|disk|)\}|\s+)", shape.strip())
    counts = [parts.count(blank) for blank in ("{from}", "{to}", "{disk}", "{}")]
    if counts[:2] != [1, 1] or counts[2] > 1 or counts[3] > 4 or len(shape) > 200:
        raise refusals.bad_shape()
    pattern = "".join(r"\s+" if p.isspace() else _BLANKS.get(p) or re.escape(p) for p in parts)
    matches = _Matches(text, re.compile(rf"(?<!\w){pattern}"))
    values = [_value(name) for name in matches.names]
    naming = naming_of([values[end] for end in matches.ends[:SAMPLE]], pegs)
    return matches.reading(
        bytes(naming.get(values[e], NOWHERE) for e in matches.ends), shape, naming
    )


def is_pddl(text: str) -> bool:
    return bool(_PDDL.search(text, 0, 20_000))


def by_supports(text: str, pegs: int) -> Reading:
    """PDDL may say what a disk leaves and lands on, which is a peg or another disk."""
    matches = _Matches(text, _PDDL)
    for found in islice(re.finditer(r"(?im)^[^;\n]*?\(\s*(?!:)\w", text), MOST_RECORDS):
        line = text[found.start() : found.end() + LONGEST_RECORD].partition("\n")[0]
        if (
            matches.left_count
            and re.search(r"(?i)\(\s*mo|\bd\w*\d.*peg", line)
            and not _PDDL.search(line)
        ):
            number = 1 + text.count("\n", 0, found.start())
            raise refusals.doubtful_line(number, line.strip()[:80])
    disk_named = [int(m[1]) if (m := re.fullmatch(_DISK, n, re.I)) else None for n in matches.names]
    values = [_value(re.sub(r"(?i)^(peg|p|rod|tower|t)[-_]?(?=\w$)", "", n)) for n in matches.names]
    on_pegs = [value for value, disk in zip(values, disk_named, strict=True) if disk is None]
    naming = naming_of(sorted(on_pegs, key=str) or [1], pegs)
    largest = max(*matches.disks, *filter(None, disk_named), 0)
    stacks: dict[int, list[int]] = {0: list(range(largest, min(min(matches.disks), 1) - 1, -1))}
    peg_of, ends, false_at = dict.fromkeys(stacks[0], 0), bytearray(), None
    supports = any(disk is not None for disk in disk_named)
    for move, disk in enumerate(matches.disks):
        said = [(disk_named[end], values[end]) for end in matches.ends[2 * move : 2 * move + 2]]
        source, target = (
            naming.get(v, NOWHERE) if d is None else peg_of.get(d, NOWHERE) for d, v in said
        )
        ends += bytes((source, target))
        if stacks.get(source, [])[-1:] == [disk]:
            stacks[source].pop()
            under = [next(reversed(stacks.setdefault(peg, [])), None) for peg in (source, target)]
            if supports and false_at is None and under != [d for d, _ in said]:
                false_at = move
            stacks[target].append(disk)
            peg_of[disk] = target
    reading = matches.reading(ends, "(move {disk} {from} {to})", naming)
    reading.false_support = false_at
    return reading


def _value(name: str) -> Value:
    return int(name) if re.fullmatch(r"-?[0-9]{1,9}", name) else words.plain(name)
