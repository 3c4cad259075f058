"""The core: it takes requests, bytes and the time, and gives back bytes and a deadline."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, NamedTuple

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.puzzle.position import Move
from hanoi_exhibit.show.status import Status


class MoveRequest(NamedTuple):
    source: int | str
    target: int | str


class Controller(ABC):
    """Call `step` with what arrived, by `deadline` at the latest, for as long as it is `busy`."""

    def __init__(self, status: Status) -> None:
        self.status = status
        self.fault: RigError | None = None

    @property
    @abstractmethod
    def busy(self) -> bool: ...

    @property
    @abstractmethod
    def deadline(self) -> float: ...

    @property
    @abstractmethod
    def move_seconds(self) -> float:
        """What a move typically takes."""

    @property
    def retries(self) -> int:
        """On its own link. Each follower counts its panel's."""
        return 0

    @abstractmethod
    def step(self, received: bytes, now: float) -> bytes: ...

    @abstractmethod
    def stop(self) -> None:
        """Overtakes whatever is running."""

    def request(self, request: MoveRequest) -> Move:
        """The one gate: an illegal move raises here, and nothing is sent."""
        if self.fault:
            raise self.fault
        move = self.status.position.legal_move(*request)
        self._carry_out(move)
        return move

    def begin_round(self) -> None:
        self._update(round_began=self.status.moves)

    def cheer(self) -> None:
        self._update(cheering=True)

    def fail(self, error: RigError) -> None:
        """Give up and call for a person: the disks may no longer be where `status` says."""
        self.fault = error

    @abstractmethod
    def _carry_out(self, move: Move) -> None: ...

    def _update(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def _finish(self, move: Move, **changes: Any) -> None:
        self._update(
            position=self.status.position.after(move.source, move.target),
            moves=self.status.moves + 1,
            move=None,
            holding=False,
            began=None,
            **changes,
        )
