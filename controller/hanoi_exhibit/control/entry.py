"""What the journal keeps: enough to carry on, whenever the program ended.

These fields are the journal's format. See docs/recovery.md before changing one.
"""

from dataclasses import dataclass
from enum import StrEnum

from hanoi_exhibit.puzzle.planner import Plan
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _

NO_ROBOT = "panel"  # an entry's `firmware`, when only panels play


@dataclass(frozen=True)
class Game:
    """A game is a number of rounds, there and back between two positions."""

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
    """A doubt says what must be checked before the next disk is carried."""

    NONE = "none"
    DISKS = "disks"  # hands may have moved any of them
    ARM = "arm"  # that, and someone has been asked to park the arm


@dataclass(frozen=True)
class Entry:
    """An entry is one record of the journal. The latest is all that a later run needs."""

    firmware: str
    position: Position
    game: Game | None = None  # None when a program chooses the moves
    carrying: Move | None = None  # it may have been made, or not
    aloft: bool = False  # a halted robot may be holding that disk in the air
    doubt: Doubt = Doubt.NONE
    axes: tuple[int, ...] | None = None  # at rest; None if a motion may have begun
    busy_s: float = 0  # the longest that this motion takes
    parked: bool = False
    geometry: str | None = None  # a fingerprint of the robot's; older journals have none
    let_go: bool = False  # that disk has left the jaws, so any hub in them is only being felt

    @property
    def has_robot(self) -> bool:
        return self.firmware != NO_ROBOT

    @property
    def candidates(self) -> list[Position]:
        """The position, and the one after any move that may have been made."""
        if not self.carrying:
            return [self.position]
        return [self.position, self.position.after(self.carrying.source, self.carrying.target)]

    @property
    def finished(self) -> bool:
        return self.parked and (self.game is None or self.game.over_at(self.position))

    def in_words(self) -> str:
        """Where a person should find the disks."""
        stacks = _("The disks should stand, from the bottom up, as {stacks}.")
        stacks = stacks.format(stacks=self.position.in_words())
        if not self.carrying:
            return stacks
        if self.aloft:
            disk = _("Disk {disk} should be in the jaws, on its way from {source} to {target}.")
        else:
            disk = _("Disk {disk} was on its way from {source} to {target}.")
        return f"{stacks} {disk.format(**self.carrying._asdict())}"
