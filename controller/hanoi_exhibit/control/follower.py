"""Keeps one panel showing the game, whatever it has missed."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol import panel
from hanoi_exhibit.protocol.faults import fault, for_a_panel
from hanoi_exhibit.protocol.frame_channel import Command
from hanoi_exhibit.protocol.script import Script, ScriptRunner, check, greet
from hanoi_exhibit.puzzle.position import FEWEST_PEGS, Position
from hanoi_exhibit.rig.panel_spec import PanelSpec

REJOIN_S = 0.5


class _Picture(NamedTuple):
    position: Position
    cheering: bool
    errand: tuple[Command, ...]


def _wanted(status: Status) -> _Picture:
    move, position = status.flying, status.position
    landed = position.after(move.source, move.target) if move else position
    return _Picture(landed, status.cheering, status.errand)


class Follower:
    """It compares the panel with the status, and is never told of moves, so nothing queues up."""

    def __init__(self, spec: PanelSpec, rig_name: str) -> None:
        self.fault: RigError | None = None  # until it has rejoined
        self.pegs = FEWEST_PEGS  # that the panel is laid out for
        self.detected: Counter[str] = Counter()
        self._spec, self._rig_name = spec, rig_name
        self._runner = ScriptRunner()
        self._earlier_retries = 0
        self._shown: _Picture | None = None
        self._join_at: float | None = -inf

    @property
    def retries(self) -> int:
        return self._earlier_retries + self._runner.channel.retries

    @property
    def command(self) -> str:
        return self._runner.command

    @property
    def wire(self) -> list[str]:
        return self._runner.channel.wire

    @property
    def deadline(self) -> float:
        return self._runner.channel.deadline if self._join_at is None else self._join_at

    def shows(self, status: Status) -> bool:
        return self._shown == _wanted(status)

    def step(self, received: bytes, now: float, status: Status, status_now: float) -> bytes:
        """`now` is on the panel's clock, and `status_now` on the controller's."""
        if len(status.position.stacks) != self.pegs:  # only a mirror's game can change so
            self.pegs, self._shown, self._join_at = len(status.position.stacks), None, -inf
        try:
            if self._join_at is not None:
                if now < self._join_at:
                    return b""
                self._join_at = None
                self._runner.begin(self._join())
            self._runner.receive(received, now)
            if not self._runner.busy and not self.shows(status):
                self._runner.begin(self._show(status, status_now))
            return self._runner.transmit(now)
        except RigError as error:
            self.lose(error, now + REJOIN_S)
            return b""

    def lose(self, error: RigError, join_at: float = -inf) -> None:
        if not self.fault:
            self.detected[error.code] += 1
        self.fault, self._shown, self._join_at = for_a_panel(error), None, join_at
        self._earlier_retries, self._runner = self.retries, ScriptRunner()

    def give_up(self, status: Status) -> None:
        """The game is over: a panel that has not caught up counts as missing."""
        if not self.shows(status):
            self.fault = self.fault or for_a_panel(fault("silent"))

    def _join(self) -> Script:
        yield from greet(self._spec.firmware, self._rig_name)
        yield from _run(panel.describe(self._spec, self.pegs))

    def _show(self, status: Status, now: float) -> Script:
        wanted, move = _wanted(status), status.flying
        on_panel = self._shown.position if self._shown and not self._shown.errand else None
        count = status.moves - status.round_began + bool(move)
        commands = list(wanted.errand)
        if move and status.began is not None and on_panel == status.position:
            commands = [panel.slide(move, count, status.began + status.seconds - now)]
        elif not commands and on_panel != wanted.position:
            commands = [panel.show(wanted.position, count)]
        if wanted.cheering:
            commands.append(panel.CHEER)
        self._shown = None
        yield from _run(commands)
        self._shown, self.fault = wanted, None


def _run(commands: Iterable[Command]) -> Script:
    for command in commands:
        check(command, (yield command))
