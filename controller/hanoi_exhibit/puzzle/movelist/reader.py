"""Finds the shape that repeats, reads the moves from it, and accounts for every other record."""

import re
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from heapq import merge
from itertools import compress, islice, pairwise

from hanoi_exhibit.puzzle.movelist import explicit, refusals, words
from hanoi_exhibit.puzzle.movelist.naming import NOWHERE, Naming, lowered, naming_of
from hanoi_exhibit.puzzle.movelist.reading import UNSAID, Reading
from hanoi_exhibit.puzzle.movelist.records import PHRASES, WORDS, Records, Wording, cuts
from hanoi_exhibit.puzzle.movelist.refusals import NoMovesError, UnreadableError
from hanoi_exhibit.puzzle.movelist.shapes import (
    NUMBER,
    Meaning,
    Shape,
    UnclearColumnsError,
    meaning_of,
    names_three_pegs,
    shapes_of,
)
from hanoi_exhibit.puzzle.movelist.strays import Kind, Strays
from hanoi_exhibit.puzzle.position import PEGS

MOST_SHAPES = 50  # that are looked at as the moves' own
SHOWN = 5

Read = list[tuple[Shape, Meaning]]


def read(
    text: str, pegs: int, names: Sequence[str], shape: str | None, solves: Callable[[Reading], bool]
) -> Reading:
    """`solves` only ever adds lines to the moves. No line is left out to make a list pass."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text
    text = text if "\n" in text else text.replace("\r", "\n")
    if names:
        longest_first = sorted(zip(names, PEGS, strict=False), key=lambda each: -len(each[0]))
        any_name = "|".join(f"(?P<{peg}>{re.escape(name)})" for name, peg in longest_first)
        pattern = f"(?i)(?<![A-Za-z0-9])(?:{any_name})(?![A-Za-z0-9])"
        text = re.sub(pattern, lambda found: found.lastgroup or "", text)
    if shape is not None:
        return explicit.by_shape(text, shape, pegs)
    if "Traceback (most recent call last)" in text:
        raise refusals.program_crashed()
    if explicit.is_pddl(text):
        return explicit.by_supports(text, pegs)
    refused = []
    for cut in cuts(text):
        try:
            reading = _Reader(Records(text, cut), pegs).read(solves)
            # Only a list that has no lines of its own is cut so finely.
            if cut not in (PHRASES, WORDS) or len(reading.sources) > max(2, reading.skipped_count):
                return reading
        except UnreadableError as refusal:
            if refusal.final:
                raise
            refused.append(refusal.with_traceback(None))
    raise min(refused, key=lambda refusal: isinstance(refusal, NoMovesError))


class _Reader:
    def __init__(self, records: Records, pegs: int) -> None:
        self._records, self._pegs, self._shapes = records, pegs, shapes_of(records.wordings)
        self._likely = [each for each in self._shapes if sum(map(each.tokens.count, "#@")) > 1]
        self._main, self._meaning = self._find_the_moves()

    def read(self, solves: Callable[[Reading], bool]) -> Reading:
        main = self._main
        moves: Read = [(main, self._meaning)]
        strays, heading = (
            Strays(main, self._meaning, self._naming(moves), self._pegs),
            main.span[0] - 1,
        )
        prompted: Read = []
        doubts = []
        for shape in self._shapes:
            kind, meaning = strays.sort(shape)
            if kind is Kind.OVERFULL:
                raise self._doubtful(shape, final=shape is not main or main.size > 1)
            if shape is main or (shape.span == (heading, heading) and self._header(main)):
                continue
            if kind is Kind.DOUBTFUL:
                doubts.append(shape)
                with suppress(UnclearColumnsError):
                    meaning = meaning or meaning_of(shape, self._pegs)
                if not meaning:
                    raise self._doubtful(shape, final=True)
            if meaning:
                (prompted if kind is Kind.PROMPTED else moves).append((shape, meaning))
        reading = self._reading(moves)
        rival = next((each for each in self._likely if each is not main), None)
        if rival and len(reading.sources) == 1:  # nothing repeats to tell moves from the rest
            raise self._doubtful(rival)
        if doubts and not solves(reading):
            raise self._doubtful(min(doubts, key=lambda shape: shape.span), final=True)
        if NOWHERE in (reading.sources[0], reading.targets[0]) and main.size - 1 in main.rows[0]:
            raise self._doubtful(main, final=True)  # it may be a count of the moves
        if (
            prompted
            and not solves(reading)
            and solves(more := self._reading(moves + prompted[-1:]))
        ):
            return more
        return reading

    def _doubtful(self, shape: Shape, final: bool = False) -> UnreadableError:
        line, text = self._first_line(shape)
        return refusals.doubtful_line(line, text, final)

    def _first_line(self, shape: Shape) -> tuple[int, str]:
        """The number and the start of the first line that has this shape."""
        record = shape.span[0]
        return self._records.line(record), self._records.text(record)[:80]

    def _find_the_moves(self) -> tuple[Shape, Meaning]:
        worded = any(set(each.tokens) - {NUMBER} for each in self._shapes[:3] if each.size > 1)
        unbracketed = any(not each.has_brackets and each.size > 2 for each in self._shapes[:9])

        def is_other(shape: Shape) -> tuple[bool, bool]:
            """A title or a trace; and a picture of the stacks."""
            title = shape.size == 1 and bool(words.TITLE & set(shape.tokens))
            trace = shape.counts_disks or names_three_pegs(shape, self._pegs)
            return trace or title, shape.has_brackets and (worded or unbracketed)

        ranked = sorted(self._likely[:MOST_SHAPES], key=is_other)
        for shape in ranked:
            if is_other(shape)[0] and shape is not ranked[0] and shape.size <= ranked[0].size:
                break  # a title must not stand in for moves that could not be read
            try:
                if meaning := meaning_of(shape, self._pegs, self._header(shape)):
                    return shape, meaning
            except UnclearColumnsError:
                line, text = self._first_line(shape)
                raise refusals.unclear_columns(line, text) from None
        raise refusals.no_moves()

    def _header(self, shape: Shape) -> list[str]:
        above = self._records.text(shape.span[0] - 1) if shape.span[0] else ""
        cells = [] if re.search(r"\d|\b[A-Z]\b", above) else re.split(r"[,;|]", above)
        names = [words.tokens(cell) for cell in (cells if cells[1:] else "".join(cells).split())]
        known = words.FROM | words.TO | words.DISK
        header = [next((word for word in name if word in known), "") for name in names if name]
        fits = len(header) == sum(map(shape.tokens.count, "#@"))
        return header if fits and set(header) & words.FROM and set(header) & words.TO else []

    def _naming(self, moves: Read) -> Naming:
        ordered = sorted(moves, key=lambda each: each[0].span)
        ends = [row[end] for shape, meaning in ordered for row in shape.rows for end in meaning[:2]]
        return naming_of(ends, self._pegs)

    def _reading(self, moves: Read) -> Reading:
        records, size, naming = self._records, len(self._records), self._naming(moves)
        sources, targets, used = bytearray(size), bytearray(size), bytearray(size)
        disks = array("i", [UNSAID]) * size
        for shape, meaning in moves:
            for wording, tokens in shape.members:
                ends = (_column(wording, tokens, place) for place in meaning[:2])
                for record, source, target in zip(wording.records, *ends, strict=True):
                    sources[record] = naming.get(source, NOWHERE)
                    targets[record], used[record] = naming.get(target, NOWHERE), 1
                if meaning.disk is not None:
                    numbers = wording.column(tokens[: meaning.disk].count(NUMBER))
                    for record, disk in zip(wording.records, numbers, strict=True):
                        disks[record] = disk
        left = [shape for shape in self._shapes if all(shape is not each for each, _ in moves)]
        first = islice(merge(*(w.records for shape in left for w, _ in shape.members)), SHOWN)
        named = (lowered(row[end]) for row in self._main.rows for end in self._meaning[:2])
        titles = (shape.rows[0] for shape in left if shape.size == 1)
        return Reading(
            bytes(compress(sources, used)),
            bytes(compress(targets, used)),
            array("i", compress(disks, used)),
            self._meaning.called_disk,
            lambda move: records.line(next(islice(compress(range(size), used), move, None))),
            self._describe(),
            {name: naming[name] for name in named if name in naming},
            [(records.line(record), records.text(record)) for record in first],
            sum(shape.size for shape in left),
            max(
                (
                    a
                    for row in titles
                    for a, b in pairwise(row)
                    if isinstance(a, int) and b in words.DISKS
                ),
                default=None,
            ),
        )

    def _describe(self) -> str:
        """The first move, with each part replaced by what it was taken for."""
        main, meaning = self._main, self._meaning
        text, at = self._records.text(main.span[0]), 0
        roles = {meaning.source: "{from}", meaning.target: "{to}", meaning.disk: "{disk}"}
        for place, value in enumerate(main.rows[0]):
            start = words.plain(text).find(str(lowered(value)), at)
            if start < 0 or len(words.plain(text)) != len(text):
                continue
            role = roles.get(place, "{}" if main.tokens[place] == NUMBER else "")
            text = text[:start] + role + text[start + len(str(value)) :] if role else text
            at = start + len(role or str(value))
        return text


def _column(wording: Wording, tokens: list[str], place: int) -> Sequence[int | str]:
    if tokens[place] == NUMBER:
        return wording.column(tokens[:place].count(NUMBER))
    return [lowered(tokens[place])] * len(wording.records)
