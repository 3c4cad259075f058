"""A game with no robot: a move is finished when the first panel has shown it."""

from collections.abc import Iterable

from hanoi_exhibit.control.controller import Controller
from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.follower import Follower
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import PORT_BUSY_S, RETURN_S, for_a_panel
from hanoi_exhibit.protocol.frame_channel import Command
from hanoi_exhibit.protocol.script import Script, Wait
from hanoi_exhibit.puzzle.position import Move, Position

POLL_S = 0.02


class PanelController(Controller):
    """The follower rejoins by itself, so there is nothing to recover: only patience to run out."""

    def __init__(self, first: Follower, position: Position, move_time: float) -> None:
        super().__init__(Status(position, seconds=move_time), Entry("panel", position))
        self._first, self._move_time = first, move_time

    @property
    def move_seconds(self) -> float:
        return self._move_time

    @property
    def wire(self) -> list[str]:
        return self._first.wire

    def connect(self) -> None:
        self._runner.begin(self._until_shown(patience=0))

    def present(self, errand: Iterable[Command]) -> None:
        """Have the panel run `errand` instead of showing the game."""
        self.ledger.show(errand=tuple(errand))
        self._runner.begin(self._until_shown())

    def believe(self, position: Position) -> None:
        self.ledger.settle(position)

    def _carry_out(self, move: Move) -> Script:
        self.ledger.note(carrying=move, parked=False)
        seconds = self._move_time / self.status.pace
        self.ledger.show(move=move, holding=True, cheering=False, errand=(), seconds=seconds)
        yield Wait(0)  # until the move has been given its starting time
        yield from self._until_shown()
        self.ledger.settle(self.ledger.entry.candidates[1])

    def _park(self) -> Script:
        return self._until_shown()

    def _respond(self, error: RigError, times: int) -> Script:
        self.believe(self.status.position)
        if stated := (yield from self.ledger.ask(for_a_panel(error))):
            self.believe(stated)

    def _restore(self) -> Script:
        return self._until_shown()

    def _until_shown(self, patience: float = RETURN_S) -> Script:
        missing_s = 0.0  # counted, not timed, so that a laptop's sleep does not use it up
        while not self._first.shows(self.status):
            if error := self._first.fault:
                if missing_s >= max(patience, PORT_BUSY_S * (error.code == "port-busy")):
                    raise error
                missing_s += POLL_S
            yield Wait(POLL_S)

    def _keep_status_current(self, now: float) -> None:
        if self.status.move and self.status.began is None:
            self.ledger.show(began=now)
        if self._first.command != self.status.command:
            self.ledger.show(command=self._first.command)
