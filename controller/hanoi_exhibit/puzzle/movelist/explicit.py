"""Lists whose shape need not be found: it has been given, or it is PDDL's."""

import re
from array import array
from collections.abc import Sequence
from itertools import islice

from hanoi_exhibit.puzzle.movelist import refusals, words
from hanoi_exhibit.puzzle.movelist.naming import NOWHERE, Value, naming_of
from hanoi_exhibit.puzzle.movelist.reading import (
    MOST_REMARKS,
    UNSAID,
    Reading,
    Remark,
    first_lines,
    line_at,
    line_finder,
)
from hanoi_exhibit.puzzle.movelist.records import LINES, LONGEST_RECORD, MOST_RECORDS

MOST_NAMES = 2_000
SAMPLE = 1_000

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
        self.ends = array("H")  # each move's source and then its target, as places in `names`
        self.disks = array("i")
        self.left_count = 0
        self._text = text
        self._starts = array("i")
        self._remarks: list[Remark] = []
        for count, line in enumerate(LINES.finditer(text)):
            if max(count, len(self.disks)) >= MOST_RECORDS or len(self.names) > MOST_NAMES:
                raise refusals.too_many_entries(MOST_RECORDS, MOST_NAMES)
            if len(line[0]) > LONGEST_RECORD:
                raise refusals.long_line(line_at(text, line.start()), LONGEST_RECORD)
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
                if self.left_count <= MOST_REMARKS:
                    self._remarks.append(Remark(line.start(), line[0].strip()))
        if not self.disks:
            raise refusals.unmatched_shape()

    def reading(self, pegs: Sequence[int], shape: str, naming: dict[Value, int]) -> Reading:
        naming = {name: peg for name, peg in naming.items() if name in map(_value, self.names)}
        return Reading(
            sources=bytes(pegs[::2]),
            targets=bytes(pegs[1::2]),
            disks=self.disks,
            called_disk=True,
            line_of=line_finder(self._text, self._starts),
            shape=shape,
            naming=naming,
            starts=self._starts,
            remarks=self._remarks,
            skipped=first_lines(self._text, self._remarks),
            skipped_count=self.left_count,
        )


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
            raise refusals.doubtful_line(line_at(text, found.start()), line.strip()[:80])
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
