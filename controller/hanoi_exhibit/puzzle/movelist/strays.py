"""What a record is, if it is not in the moves' own shape."""

import re
from difflib import SequenceMatcher
from enum import Enum, auto

from hanoi_exhibit.puzzle.movelist import words
from hanoi_exhibit.puzzle.movelist.naming import Naming, Value, lowered
from hanoi_exhibit.puzzle.movelist.shapes import (
    NAME,
    NUMBER,
    Meaning,
    Shape,
    names_three_pegs,
)
from hanoi_exhibit.puzzle.position import PEGS

YEARS = range(1900, 2200)


class Kind(Enum):
    MOVE = auto()  # with something before or after it
    PROMPTED = auto()  # a title, or else the first move behind a question
    DOUBTFUL = auto()
    OVERFULL = auto()  # a move, and then more pegs
    REMARK = auto()


class Strays:
    def __init__(self, main: Shape, meaning: Meaning, naming: Naming, pegs: int) -> None:
        self._main, self._meaning, self._naming, self._pegs = main, meaning, naming, pegs
        self._core = main.tokens[: 1 + max(place or 0 for place in meaning[:3])]
        self._worded = bool(set(self._core) - {NUMBER, NAME})

    def sort(self, shape: Shape) -> tuple[Kind, Meaning | None]:
        at, glued = shape.find(self._core), self._after_a_prompt(shape)
        if at is not None and self._worded and not (at and not glued and self._is_trace(shape)):
            overfull = self._goes_on(shape, at + len(self._core))
            return Kind.OVERFULL if overfull else Kind.MOVE, self._meaning.shifted(at)
        if glued and shape.counts_disks:
            return Kind.PROMPTED, glued
        if glued:
            return Kind.DOUBTFUL if self._titles(shape) - words.DISKS else Kind.MOVE, glued
        if not self._may_be_a_move(shape):
            return Kind.REMARK, None
        blanks = [sum(map(each.tokens.count, (NAME, NUMBER))) for each in (shape, self._main)]
        if at is not None and blanks[0] == blanks[1]:
            return Kind.DOUBTFUL, self._meaning.shifted(at)
        return Kind.DOUBTFUL, None

    def _goes_on(self, shape: Shape, end: int) -> bool:
        tail, core = shape.tokens[end:], self._core
        if Shape(tail).find(core) is not None or tail[:2] == core[-2:]:
            return True
        named = self._main.tokens[self._meaning.source] == NAME
        more = sum(self._is_a_peg(value) for value in shape.rows[0][end:])
        return named and shape is not self._main and 0 < more < 3 and not shape.has_brackets

    def _after_a_prompt(self, shape: Shape) -> Meaning | None:
        """A question that ends with no new line has the first move behind it."""
        main, prompt = self._main, len(shape.tokens) - len(self._main.tokens)
        if prompt <= 0 or shape.tokens[prompt:] != main.tokens or shape.span[1] > main.span[0]:
            return None
        asks = set(shape.tokens[:prompt]) - {NUMBER, NAME}
        is_a_call = shape.punctuation.endswith(")") and not main.punctuation.endswith(")")
        bare = not self._worded and len(main.blanks(NAME)) <= 2  # the T of `T A -->T B` is a word
        bare_trace = bare and names_three_pegs(shape, self._pegs)
        return self._meaning.shifted(prompt) if asks and not is_a_call and not bare_trace else None

    def _may_be_a_move(self, shape: Shape) -> bool:
        main, lone = self._main, shape.size == 1
        amid = shape.span[1] > main.span[0] and shape.span[0] < main.span[1]
        titles = self._titles(shape)
        prompted = titles <= words.DISKS and ("?" in shape.punctuation or shape.find(main.tokens))
        if shape.tokens == (NAME, NUMBER) and lowered(shape.rows[0][0]) == "n":
            return False  # as in `n = 4`
        is_a_sum = not amid and re.search(r"[\^*].*=|=.*[\^*]", shape.punctuation)
        if (shape.counts_disks and not (lone and amid)) or (titles and not amid and not prompted):
            return False
        listed = [value for value in shape.rows[0] if value in PEGS] == list(PEGS[: self._pegs])
        dated = shape.span[1] < main.span[0] and any(value in YEARS for value in shape.rows[0])
        if is_a_sum or dated or (listed and (not amid or set(shape.tokens) == {NAME})):
            return False  # or a legend, or the foot of a picture
        blanked = [[NAME if t == NUMBER else t for t in each.tokens] for each in (shape, main)]
        alike = SequenceMatcher(None, blanked[0], blanked[1]).ratio() >= 0.75
        if (lone and alike) or self._is_punctuated_like_a_move(shape):
            return True
        if names_three_pegs(shape, self._pegs) or (shape.has_brackets and not main.has_brackets):
            return False
        blanks = shape.blanks(main.tokens[self._meaning.source])
        named = min(sum(self._is_a_peg(row[place]) for place in blanks) for row in shape.rows)
        bare = len(blanks) == len(shape.tokens) and lone and (amid or shape.has_brackets)
        return named > 1 or (named == 1 and bare)

    def _is_punctuated_like_a_move(self, shape: Shape) -> bool:
        """As `A -> None` and `[3, null]` are."""
        marks = self._main.punctuation
        return shape.punctuation == marks and bool(re.search(r"[>\[(→]", marks))

    def _is_a_peg(self, value: Value) -> bool:
        example = str(self._main.rows[0][self._meaning.source])
        # A letter beyond the last peg counts too: in a move, it is an error.
        known = lowered(value) in self._naming or (example in PEGS and value in PEGS)
        return known and str(value).isupper() == example.isupper()

    def _is_trace(self, shape: Shape) -> bool:
        return shape.counts_disks or names_three_pegs(shape, self._pegs)

    def _titles(self, shape: Shape) -> frozenset[str]:
        own = {*shape.rows[0]} - {value for row in self._main.rows[:9] for value in row}
        return words.TITLE & own
