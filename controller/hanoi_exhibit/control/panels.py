"""The controller of a game with no robot."""

from collections.abc import Iterable

from hanoi_exhibit.control.controller import FATAL, Controller
from hanoi_exhibit.control.follower import Follower
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.start import Beginning
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import PORT_BUSY_S, RETURN_S, for_a_panel
from hanoi_exhibit.protocol.frame_channel import FrameChannel
from hanoi_exhibit.protocol.script import Script, Wait
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule

POLL_S = 0.02


class PanelController(Controller):
    """A panel's controller announces each move, and waits until the first panel has shown it.

    It sends nothing itself. The panel's follower does that, and also rejoins after any fault.
    """

    def __init__(self, state: RunState, first: Follower, rule: Rule) -> None:
        super().__init__(state, _NoBoard(), rule)
        self._first = first

    @property
    def wire(self) -> list[str]:
        return self._first.wire

    def send(self, commands: Iterable[Command]) -> None:
        """Have the panel run `commands` instead of showing the game."""
        self.state.give_panel_commands(commands)
        self._runner.begin(self._until_shown())

    def believe(self, position: Position) -> None:
        self.state.settle(position)

    def _connect(self, beginning: Beginning) -> Script:
        return self._until_shown(patience_s=0)

    def _carry_out(self, move: Move) -> Script:
        self.state.begin_slide(move, self._first.spec.panel.move_time / self.status.pace)
        yield Wait(0)  # until the move has been given its starting time
        yield from self._until_shown()
        self.state.settle(self.status.position.after(move.source, move.target))

    def _verify(self) -> Script:
        """A panel has no disks, and no sensor to see what it shows."""
        yield from ()

    def _park(self) -> Script:
        return self._until_shown()

    def _respond(self, error: RigError, times: int) -> Script:
        self.believe(self.status.position)
        stated = yield from self.state.call_for_help(for_a_panel(error))
        if stated:
            self.believe(stated)

    def _restore(self) -> Script:
        return self._until_shown()

    def _until_shown(self, patience_s: float = RETURN_S) -> Script:
        missing_s = 0.0  # counted, not timed, so that a laptop's sleep does not use it up
        while not self._first.shows(self.status):
            if error := self._first.fault:
                if missing_s >= _time_to_mend(error, patience_s):
                    raise error
                missing_s += POLL_S
            yield Wait(POLL_S)

    def _keep_status_current(self, now: float) -> None:
        began = self.status.began
        if self.status.move and began is None:
            began = now
        self.state.follow_board(self._first.command, began)


class _NoBoard(FrameChannel):
    """This channel has nobody to send a heartbeat to."""

    def watch(self, data: bytes, now: float) -> bytes:
        return b""


def _time_to_mend(error: RigError, patience_s: float) -> float:
    if error.code in FATAL:
        return 0
    if error.code == "port-busy":
        return max(patience_s, PORT_BUSY_S)
    return patience_s
