"""What is kept of a student's program once it has been run: enough to mark it, and to play it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.system.language import Language, spoken


class Outcome(StrEnum):
    """An outcome is the `verdict` of `hanoi mark --json`."""

    OPTIMAL = "optimal"
    SOLVED = "solved"
    ILLEGAL = "illegal"
    UNFINISHED = "unfinished"
    ERROR = "error"
    LIMIT = "limit"
    UNREADABLE = "unreadable"

    @property
    def is_right(self) -> bool:
        return self in (Outcome.OPTIMAL, Outcome.SOLVED)


class Call(NamedTuple):
    """A call is one of the student's functions that is under way."""

    text: str  # such as hanoi(3, 'A', 'C', 'B'); it is empty for the top level of the file
    line: int  # that it has reached, counted from 1


CallStack = tuple[Call, ...]
"""The outermost call comes first. The last has the line that makes the move."""


@dataclass(frozen=True)
class Program:
    """A program is a student's source, the moves that it made, and the verdict on them."""

    name: str  # of its file, with no folder
    source: str
    outcome: Outcome
    messages: Mapping[Language, str] = field(default_factory=dict)  # the verdict, in words
    line: int | None = None  # of the source, where it went wrong
    start: Position | None = None  # None if no moves were found
    moves: Sequence[Move] = ()  # as far as they are legal
    refused: Move | None = None  # the next; a disk that cannot be told is 0, and a peg "?"
    stacks: Sequence[CallStack] = ()  # for each of those; empty or missing where it is not known

    @property
    def message(self) -> str:
        return self.messages[spoken()]

    @property
    def end(self) -> Position | None:
        """After the legal moves."""
        if not self.start:
            return None
        stacks = dict(zip(self.start.pegs, map(list, self.start.stacks), strict=True))
        for move in self.moves:
            stacks[move.target].append(stacks[move.source].pop())
        return Position(tuple(map(tuple, stacks.values())))
