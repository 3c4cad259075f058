"""Finds the shape that repeats, reads the moves from it, and accounts for every other record."""

import re
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from heapq import merge
from itertools import compress, islice

from hanoi_exhibit.puzzle.movelist import refusals, words
from hanoi_exhibit.puzzle.movelist.naming import NOWHERE, Naming, lowered, naming_of
from hanoi_exhibit.puzzle.movelist.reading import (
    MOST_REMARKS,
    UNSAID,
    Reading,
    Remark,
    first_lines,
    line_finder,
)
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

MOST_SHAPES = 50  # that are looked at as the moves' own

MoveShapes = list[tuple[Shape, Meaning]]
Solves = Callable[[Reading], bool]


def read_moves(text: str, pegs: int, solves: Solves) -> Reading:
    """`solves` only ever adds lines to the moves. No line is left out to make a list pass."""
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
    """A reader finds the moves among the records that one way of cutting the text gives."""

    def __init__(self, records: Records, pegs: int) -> None:
        self._records = records
        self._pegs = pegs
        self._shapes = shapes_of(records.wordings)
        self._likely = [shape for shape in self._shapes if shape.blank_count > 1]
        self._main, self._meaning = self._find_the_moves()

    def read(self, solves: Solves) -> Reading:
        main = self._main
        moves: MoveShapes = [(main, self._meaning)]
        strays = Strays(main, self._meaning, self._naming(moves), self._pegs)
        heading = self._record_above(main)
        prompted: MoveShapes = []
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
        if prompted and not solves(reading):
            longer = self._reading(moves + prompted[-1:])
            if solves(longer):
                return longer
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

    def _record_above(self, shape: Shape) -> int:
        """A table may have a rule under its heading."""
        above = shape.span[0] - 1
        is_a_rule = above > 0 and not re.search(r"\w", self._records.text(above))
        return above - 1 if is_a_rule else above

    def _header(self, shape: Shape) -> list[str]:
        above = self._records.text(self._record_above(shape)) if shape.span[0] else ""
        cells = [] if re.search(r"\d|\b[A-Z]\b", above) else re.split(r"[,;|]", above)
        names = [words.tokens(cell) for cell in (cells if cells[1:] else "".join(cells).split())]
        known = words.FROM | words.TO | words.DISK
        header = [next((word for word in name if word in known), "") for name in names if name]
        fits = len(header) == shape.blank_count
        return header if fits and set(header) & words.FROM and set(header) & words.TO else []

    def _naming(self, moves: MoveShapes) -> Naming:
        ordered = sorted(moves, key=lambda each: each[0].span)
        ends = [row[end] for shape, meaning in ordered for row in shape.rows for end in meaning[:2]]
        return naming_of(ends, self._pegs)

    def _reading(self, moves: MoveShapes) -> Reading:
        records = self._records
        naming = self._naming(moves)
        sources = bytearray(len(records))
        targets = bytearray(len(records))
        is_a_move = bytearray(len(records))
        disks = array("i", [UNSAID]) * len(records)
        for shape, meaning in moves:
            for wording, tokens in shape.members:
                ends = (_column(wording, tokens, place) for place in meaning[:2])
                for record, source, target in zip(wording.records, *ends, strict=True):
                    sources[record] = naming.get(source, NOWHERE)
                    targets[record] = naming.get(target, NOWHERE)
                    is_a_move[record] = True
                if meaning.disk is not None:
                    numbers = wording.column(tokens[: meaning.disk].count(NUMBER))
                    for record, disk in zip(wording.records, numbers, strict=True):
                        disks[record] = disk
        others = [shape for shape in self._shapes if all(shape is not each for each, _ in moves)]
        remarks = self._remarks(others)
        names = (lowered(row[end]) for row in self._main.rows for end in self._meaning[:2])
        starts = array("i", compress(records.starts, is_a_move))
        return Reading(
            sources=bytes(compress(sources, is_a_move)),
            targets=bytes(compress(targets, is_a_move)),
            disks=array("i", compress(disks, is_a_move)),
            called_disk=self._meaning.called_disk,
            line_of=line_finder(records.whole_text, starts),
            shape=self._describe(),
            naming={name: naming[name] for name in names if name in naming},
            starts=starts,
            remarks=remarks,
            skipped=first_lines(records.whole_text, remarks),
            skipped_count=sum(shape.size for shape in others),
        )

    def _remarks(self, shapes: list[Shape]) -> list[Remark]:
        in_order = merge(*(wording.records for shape in shapes for wording, _ in shape.members))
        return [
            Remark(self._records.starts[record], self._records.text(record))
            for record in islice(in_order, MOST_REMARKS)
        ]

    def _describe(self) -> str:
        """The first move, with each part replaced by what it was taken for."""
        main = self._main
        meaning = self._meaning
        text = self._records.text(main.span[0])
        at = 0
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
