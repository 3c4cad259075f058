"""What the journal keeps: enough to carry on, whenever the program ended.

These fields are the journal's format. See docs/recovery.md before changing one.
"""

from dataclasses import dataclass
from enum import StrEnum

from hanoi_exhibit.puzzle.planner import Plan
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule


@dataclass(frozen=True)
class Game:
    goal: Position
    then: Position  # the goal of the round after
    rounds: int = 1  # with this one
    rule: Rule = Rule.CLASSIC

    def next_round(self) -> "Game":
        return Game(self.then, self.goal, self.rounds - 1, self.rule)

    def over_at(self, position: Position) -> bool:
        return self.rounds == 1 and position == self.goal

    @property
    def later_moves(self) -> int:
        """In the rounds after this one. By the cyclic rule, there and back differ."""
        ways = [
            (self.rounds // 2, self.goal, self.then),
            ((self.rounds - 1) // 2, self.then, self.goal),
        ]
        return sum(times * Plan(a, b, self.rule).count for times, a, b in ways if times)

    def moves_from(self, position: Position) -> int:
        return Plan(position, self.goal, self.rule).count + self.later_moves


class Doubt(StrEnum):
    NONE = "none"
    DISKS = "disks"  # hands may have moved any of them
    ARM = "arm"  # that, and someone has been asked to park the arm


@dataclass(frozen=True)
class Entry:
    firmware: str
    position: Position
    game: Game | None = None  # None when a program chooses the moves
    carrying: Move | None = None  # it may have been made, or not
    aloft: bool = False  # a halted robot may be holding that disk in the air
    doubt: Doubt = Doubt.NONE
    axes: tuple[int, ...] | None = None  # at rest; None if a motion may have begun
    busy_s: float = 0  # the longest that this motion takes
    parked: bool = False

    @property
    def candidates(self) -> list[Position]:
        move = self.carrying
        return [self.position, *([self.position.after(move.source, move.target)] if move else [])]

    @property
    def finished(self) -> bool:
        return self.parked and (self.game is None or self.game.over_at(self.position))

    def belief(self) -> str:
        words = f"The disks should stand, from the bottom up, as {self.position.in_words()}."
        if move := self.carrying:
            where = "should be in the jaws," if self.aloft else "was"
            words += f" Disk {move.disk} {where} on its way from {move.source} to {move.target}."
        return words
