"""A game with no robot: a move is finished when the first panel has shown it."""

from collections.abc import Iterable
from math import inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.link.channel import Command
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.show.controller import Controller
from hanoi_exhibit.show.follower import Follower
from hanoi_exhibit.show.status import Status

POLL_S = 0.02
PATIENCE_S = 30  # for a panel that was working to come back


class PanelController(Controller):
    def __init__(self, first: Follower, position: Position, move_time: float) -> None:
        super().__init__(Status(position, seconds=move_time))
        self._first = first
        self._waiting = False
        self._patience = 0  # none until the panel has worked once
        self._now, self._give_up_at = 0.0, inf

    @property
    def busy(self) -> bool:
        return self._waiting

    @property
    def deadline(self) -> float:
        return self._now + POLL_S

    @property
    def move_seconds(self) -> float:
        return self.status.seconds

    def present(self, errand: Iterable[Command] = ()) -> None:
        """Wait until the panel shows the position, or has run `errand`."""
        self._update(errand=tuple(errand))
        self._waiting = True

    def stop(self) -> None:
        self.fail(RigError("stopped", "The show was stopped."))

    def step(self, received: bytes, now: float) -> bytes:
        self._now, move = now, self.status.move
        if not self._waiting:
            return b""
        if move and self.status.began is None:
            self._update(began=now)
        if self._first.command != self.status.command:
            self._update(command=self._first.command)

        if self._first.shows(self.status):
            self._waiting, self._patience, self._give_up_at = False, PATIENCE_S, inf
            if move:
                self._finish(move)
        elif fault := self._first.fault:
            self._give_up_at = min(self._give_up_at, now + self._patience)
            if now >= self._give_up_at:
                self.fail(fault)
        return b""

    def fail(self, error: RigError) -> None:
        super().fail(error)
        self._waiting = False

    def _carry_out(self, move: Move) -> None:
        self._update(move=move, holding=True, cheering=False, errand=())
        self._waiting = True
