"""A virtual board in this process, as a port."""

from contextlib import suppress
from math import inf
from typing import Protocol

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import _

SLICE_S = 0.02  # of wall-clock time: smooth enough to watch, and to answer Ctrl-C
MAX_CATCH_UP_S = 0.25
MAX_WAIT_S = 2
MIN_SPEED = 0.01


def read_speed(written: str | float) -> float:
    text = str(written).replace(",", ".")
    with suppress(ValueError):
        speed = inf if text == "max" else float(text)
        if speed >= MIN_SPEED:
            return speed
    raise InputError(
        _("The speed must be max, or a number from {least} up, not {written!r}.").format(
            least=MIN_SPEED, written=written
        )
    )


class Board(Protocol):
    @property
    def now(self) -> float: ...

    def write(self, data: bytes) -> None: ...

    def read(self, until: float) -> bytes: ...


class NoBoard:
    """This stands in for a board in a game with no robot, where only time has to pass."""

    now = 0.0

    def write(self, data: bytes) -> None:
        pass

    def read(self, until: float) -> bytes:
        self.now = max(self.now, until)
        return b""


class Pacer:
    """A pacer compares a simulation's time with the wall clock's, run `speed` times as fast."""

    def __init__(self, speed: float, clock: Clock, now: float = 0) -> None:
        self._speed = speed
        self._clock = clock
        self._origin = clock.now() - now / speed

    def lead(self, virtual: float) -> float:
        """The wall-clock seconds by which `virtual` is ahead.

        A long pause is not made up for, and nobody has to sit through a simulated freeze.
        """
        lead = virtual / self._speed - (self._clock.now() - self._origin)
        if not -MAX_CATCH_UP_S <= lead <= MAX_WAIT_S:
            self._origin -= lead
            return 0
        return lead


class SimulatedPort:
    """A simulated port runs its board at `speed` times the wall clock's pace."""

    def __init__(self, board: Board, speed: float, clock: Clock) -> None:
        self._board = board
        self._clock = clock
        self.set_speed(speed)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._pacer = Pacer(speed, self._clock, self._board.now)

    def now(self) -> float:
        return self._board.now

    def write(self, data: bytes) -> None:
        self._board.write(data)

    def read(self, deadline: float) -> bytes:
        data = self._board.read(min(deadline, self.now() + SLICE_S * self.speed))
        if (lead := self._pacer.lead(self.now())) > 0:
            self._clock.sleep(lead)
        return data
