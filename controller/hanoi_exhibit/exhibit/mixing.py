"""A visitor mixes the disks up by hand, and the robot solves from there."""

from enum import StrEnum
from math import inf

from hanoi_exhibit.control.reading import Reading
from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

CLEAR_S = 3  # after the press, for which the camera must read one position
BETWEEN_LOOKS_S = 0.25


class Stage(StrEnum):
    """A stage is how far a mix has got."""

    OFF = "off"
    PARKING = "parking"
    OPEN = "open"  # hands may be at the disks
    STARTING = "starting"  # someone has pressed start


class Mixing:
    """Mixing decides when the robot may move again. The exhibit parks it, and looks."""

    def __init__(self) -> None:
        self.stage = Stage.OFF
        self.reading: Reading | None = None
        self._looked_at = -inf
        self._clear_since: float | None = None  # the first look after the press

    @property
    def position(self) -> Position | None:
        return self.reading.position if self.reading else None

    @property
    def is_on(self) -> bool:
        return self.stage is not Stage.OFF

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.STARTING)

    def ask(self) -> None:
        if not self.is_on:
            self.stage = Stage.PARKING

    def open(self) -> None:
        self.stage = Stage.OPEN

    def press_start(self) -> None:
        if not self.is_open or not self.position:
            raise RefusedError("not-ready", _("The camera must first see every disk on a peg."))
        if self.stage is Stage.OPEN:
            self.stage = Stage.STARTING
            self._clear_since = None

    def end(self) -> None:
        self.stage = Stage.OFF
        self.reading = None

    def look_is_due(self, now: float) -> bool:
        return now >= self._looked_at + BETWEEN_LOOKS_S

    def notice(self, reading: Reading | None, now: float) -> None:
        """A press that was saved up would start the robot by surprise, so any change undoes it."""
        was_watched = now <= self._looked_at + CLEAR_S
        if reading != self.reading or not was_watched:
            self.stage = Stage.OPEN
        elif self._clear_since is None:
            self._clear_since = now
        self.reading = reading
        self._looked_at = now

    @property
    def may_start(self) -> bool:
        if self.stage is not Stage.STARTING or self._clear_since is None:
            return False
        is_live = self.reading is not None and not self.reading.is_repeat
        return is_live and self._looked_at >= self._clear_since + CLEAR_S


def describe_reading(reading: Reading | None) -> dict[str, object] | None:
    if not reading:
        return None
    position = reading.position and reading.position.stacks
    return {"position": position, "trouble": reading.trouble, "disks": reading.disks}
