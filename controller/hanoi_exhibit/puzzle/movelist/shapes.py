"""A shape is a wording with its pegs blanked too. This finds what each of its blanks means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from hanoi_exhibit.puzzle.movelist import words
from hanoi_exhibit.puzzle.movelist.naming import Value
from hanoi_exhibit.puzzle.movelist.records import Wording

NUMBER, NAME = "#", "@"
SAMPLE = 300  # records of each wording


class UnclearColumnsError(Exception):
    """More than one pair of a shape's blanks could be the pegs. The reader says which line."""


class Meaning(NamedTuple):
    """The places of a move's parts among a shape's tokens."""

    source: int
    target: int
    disk: int | None
    called_disk: bool  # or else that column is only a guess

    def shifted(self, by: int) -> "Meaning":
        disk = None if self.disk is None else self.disk + by
        return Meaning(self.source + by, self.target + by, disk, self.called_disk)


@dataclass
class Shape:
    """A shape stands for the records that differ only in their numbers and their pegs."""

    tokens: tuple[str, ...]
    members: list[tuple[Wording, list[str]]] = field(default_factory=list)

    @cached_property
    def size(self) -> int:
        return sum(len(wording.records) for wording, _ in self.members)

    @cached_property
    def span(self) -> tuple[int, int]:
        ends = [wording.records[end] for wording, _ in self.members for end in (0, -1)]
        return min(ends), max(ends)

    @cached_property
    def rows(self) -> list[list[Value]]:
        """A sample of its records, in order, with the blanks filled in."""
        rows = []
        for wording, tokens in self.members:
            numbers = iter(wording.numbers)
            for record in wording.records[:SAMPLE]:
                rows.append((record, [next(numbers) if t == NUMBER else t for t in tokens]))
        return [row for _, row in sorted(rows)]

    @cached_property
    def punctuation(self) -> str:
        return re.sub(r"[\w\s#]", "", self.members[0][0].text)

    @property
    def has_brackets(self) -> bool:
        return "[" in self.punctuation

    @property
    def blank_count(self) -> int:
        return self.tokens.count(NUMBER) + self.tokens.count(NAME)

    def blanks(self, kind: str) -> list[int]:
        return [place for place, token in enumerate(self.tokens) if token == kind]

    def variety(self, place: int) -> int:
        return len({row[place] for row in self.rows})

    def find(self, tokens: tuple[str, ...]) -> int | None:
        starts = range(len(self.tokens) - len(tokens) + 1)
        return next((at for at in starts if self.tokens[at : at + len(tokens)] == tokens), None)

    @property
    def counts_disks(self) -> bool:
        """As "3 disks" does in a title or a trace, and never in a move."""
        pairs = pairwise(self.tokens)
        return any(a in words.HEIGHT or (a == NUMBER and b in words.DISKS) for a, b in pairs)


def shapes_of(wordings: Iterable[Wording]) -> list[Shape]:
    """Commonest first."""
    shapes: dict[tuple[object, ...], Shape] = {}
    known = words.PEG_WORDS
    for wording in wordings:
        if tokens := words.tokens(wording.text):
            is_name = [t in known or (len(t) == 1 and t.isascii() and t.isalpha()) for t in tokens]
            key = tuple(NAME if name else t for t, name in zip(tokens, is_name, strict=True))
            # `Source: A` is not in the shape of `B -> A`.
            kinds = tuple(token in known for token in tokens)
            shapes.setdefault((key, kinds), Shape(key)).members.append((wording, tokens))
    return sorted(shapes.values(), key=lambda shape: -shape.size)


def meaning_of(shape: Shape, pegs: int, header: Sequence[str] = ()) -> Meaning | None:
    """None if it has no two pegs. It never asks whether the moves solve the puzzle."""
    labels = _labels(shape, header)
    pair = _named_pegs(shape, labels) or _numbered_pegs(shape, labels, pegs)
    if not pair:
        return None
    first, second = pair
    backward = "←" in shape.tokens[first:second]
    # As in `C gets a disk from A`. With an arrow or a "to", the word may be the "of" of a name.
    has_a_direction = ">" in shape.punctuation or not words.TO.isdisjoint(shape.tokens)
    ends_with_the_source = labels[second] == "from" and labels[first] != "from"
    if backward or (ends_with_the_source and (labels[first] == "to" or not has_a_direction)):
        first, second = second, first
    others = [place for place in shape.blanks(NUMBER) if place not in pair]
    called = [place for place in others if labels[place] == "disk"]
    rows = len(shape.rows)
    unnamed = [place for place in others if 1 < shape.variety(place) <= 0.8 * rows]
    # Printing n for every disk is a common slip.
    unnamed += [
        p for p in others if shape.variety(p) == 1 < rows and shape.rows[0][p] not in (0, 1)
    ]
    return Meaning(first, second, next(iter(called or unnamed), None), bool(called))


def names_three_pegs(shape: Shape, pegs: int) -> bool:
    """As the trace of a recursive call does."""
    names = [place for place in shape.blanks(NAME) if shape.size < 3 or shape.variety(place) > 1]
    numbers = shape.blanks(NUMBER) if shape.size > 1 else []
    trios = [places[at : at + 3] for places in (names, numbers) for at in range(len(places) - 2)]

    def are_all_different(trio: list[int]) -> bool:
        sets = {frozenset(row[place] for place in trio) for row in shape.rows}
        return len(sets) == 1 and len(values := sets.pop()) == 3 and _alike(values, pegs)

    return any(map(are_all_different, trios))


def _alike(values: frozenset[Value], pegs: int) -> bool:
    if all(isinstance(value, int) for value in values):
        return all(value in range(pegs + 1) for value in values)
    return len({_family(value) for value in values}) == 1


def _family(value: Value) -> str:
    return "word" if len(str(value)) > 1 or not str(value).isascii() else str(str(value).isupper())


def _labels(shape: Shape, header: Sequence[str]) -> dict[int, str]:
    """What each blank is called: by a table's heading, or by the words just before it."""
    blanks = sorted(shape.blanks(NUMBER) + shape.blanks(NAME))
    labels, label = {}, ""
    for place, token in enumerate(shape.rows[0]):
        if place in blanks:
            labels[place] = label
        is_a_word = shape.tokens[place] == NAME and shape.variety(place) == 1
        if place in blanks and not is_a_word:
            label = ""
        elif token in words.DISK_AFTER and NUMBER in shape.tokens[max(0, place - 2) : place]:
            labels[max(blank for blank in blanks if blank < place)], label = "disk", ""
        elif new := _label(str(token)):
            label = new
        elif (label == "disk" and token not in words.NUMBERED) or (is_a_word and shape.size == 1):
            label = ""
    if len(header) == len(blanks):
        return dict(zip(blanks, map(_label, header), strict=True))
    return labels


def _label(word: str) -> str:
    kinds = {"from": words.FROM, "to": words.TO, "disk": words.DISK}
    return next((name for name, known in kinds.items() if word in known), "")


def _labelled_pair(places: list[int], labels: dict[int, str]) -> tuple[int, int] | None:
    sources, targets = ([p for p in places if labels[p] == end] for end in ("from", "to"))
    if len(sources) == len(targets) == 1:
        return min(sources[0], targets[0]), max(sources[0], targets[0])
    return None


def _named_pegs(shape: Shape, labels: dict[int, str]) -> tuple[int, int] | None:
    places = shape.blanks(NAME)
    varying = [place for place in places if shape.variety(place) > 1]
    if len(varying) < 2:  # a short list, or a wrong one; or those names are mere words
        family = Counter(_family(shape.rows[0][place]) for place in places)
        chosen = _family(shape.rows[0][varying[0]]) if varying else None
        chosen = chosen or next((f for f in ("True", "False", "word") if family[f] > 1), None)
        places = [place for place in places if _family(shape.rows[0][place]) == chosen]
        fixed = len({shape.rows[0][place] for place in places}) < 2
        numbers = shape.blanks(NUMBER)
        numbered = sum(shape.variety(place) > 1 for place in numbers) > 1
        if not varying and len(numbers) > 1 and (fixed or numbered or chosen == "word"):
            return None
    else:
        places = varying
    if len(places) < 2:
        return None
    if len(places) == 2:
        return places[0], places[1]
    if pair := _labelled_pair(places, labels):
        return pair
    raise UnclearColumnsError


def _numbered_pegs(shape: Shape, labels: dict[int, str], pegs: int) -> tuple[int, int] | None:
    places = [place for place in shape.blanks(NUMBER) if labels[place] != "disk"]
    if len(places) == 2 and len(shape.rows) < 3:
        return places[0], places[1]

    def fit(pair: tuple[int, int]) -> int:
        ends = ((row[pair[0]], row[pair[1]]) for row in shape.rows)
        return sum(a != b and _alike(frozenset((a, b)), pegs) for a, b in ends)

    if pair := _labelled_pair(places, labels):
        return pair
    best = max(map(fit, pairwise(places)), default=0)
    if 2 * best <= len(shape.rows):
        return None
    rivals = [pair for pair in pairwise(places) if fit(pair) >= best - 1]
    if len(rivals) > 1 and len(shape.rows) > 1:
        # Any list begins with the smallest disk, at step 0 or 1, leaving the first peg.
        first = shape.rows[0]
        rivals = [p for p in rivals if all(first[at] in (0, 1) for at in places if at != p[1])]
    if len(rivals) != 1 or len(places) > 5:
        raise UnclearColumnsError
    return rivals[0]
