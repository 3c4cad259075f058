"""A list as it was understood."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from hanoi_exhibit.puzzle.movelist.naming import Naming
from hanoi_exhibit.puzzle.position import Position

UNSAID = -(2**31)
MOST_REMARKS = 20_000


class Remark(NamedTuple):
    """A remark is a piece of the text that is neither a move nor a state."""

    start: int
    text: str


class Falsehood(NamedTuple):
    """A falsehood is something untrue that the text says of a move, or of the towers after it."""

    move: int  # the move that is blamed, counted from 0
    facts: dict[str, object]  # the rule, and what its sentence needs


@dataclass
class Reading:
    """A reading holds the moves of one game, and what else the text says of that game."""

    sources: bytes  # pegs count from 0
    targets: bytes
    disks: "array[int]"  # as the list numbers them, or UNSAID
    called_disk: bool  # or else `disks` comes from a column that only looks like disks
    line_of: Callable[[int], int]  # a move, counted from 0
    shape: str = ""  # empty if the moves were found from states
    naming: Naming = field(default_factory=dict)
    starts: "array[int]" = field(default_factory=lambda: array("i"))  # of each move in the text
    remarks: list[Remark] = field(default_factory=list)  # no more than MOST_REMARKS
    skipped: list[tuple[int, str]] = field(default_factory=list)  # the first few lines
    skipped_count: int = 0
    stated_disks: int | None = None  # by a title, or by the states
    hinted_disks: int = 0  # by a trace or a call; there are at least so many
    false_support: int | None = None  # the first move that is wrong about what a disk lies on
    state_count: int = 0
    shown_start: Position | None = None  # where the states say that the game begins
    false_state: Falsehood | None = None
    game: int = 1
    game_count: int = 1


def line_at(text: str, offset: int) -> int:
    return 1 + text.count("\n", 0, offset)


def line_finder(text: str, starts: "array[int]") -> Callable[[int], int]:
    """Lines are counted only on demand, since a list may have millions."""
    return lambda move: line_at(text, starts[move])


def first_lines(text: str, remarks: list[Remark]) -> list[tuple[int, str]]:
    """The few skipped lines that the author is shown."""
    return [(line_at(text, remark.start), remark.text) for remark in remarks[:5]]
