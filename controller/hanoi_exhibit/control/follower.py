"""Keeps one panel showing the game, whatever it has missed."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol import firmware, panel
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault, for_a_panel
from hanoi_exhibit.protocol.frame_channel import FrameChannel
from hanoi_exhibit.protocol.presses import Presses
from hanoi_exhibit.protocol.script import Script, ScriptRunner
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.panel_spec import PanelSpec

REJOIN_S = 0.5


class _Picture(NamedTuple):
    """A picture is what a panel shows once its commands have ended."""

    position: Position
    cheering: bool
    commands: tuple[Command, ...]


class Follower:
    """A follower compares its panel with the game's status, and sends whatever is missing.

    It is never told of moves, so nothing queues up. One thread calls `step`. Others may read
    `fault` and `detected`, which are replaced and never changed, and take the `presses`.
    """

    def __init__(
        self,
        spec: PanelSpec,
        rig_name: str,
        game_status: Callable[[], Status],
        game_clock: Callable[[], float],
    ) -> None:
        self.spec = spec
        self.fault: RigError | None = None  # until it has rejoined
        self.detected: Counter[str] = Counter()
        self.presses = Presses()
        self._rig_name = rig_name
        self._game_status = game_status
        self._game_clock = game_clock
        self._pegs = 0  # that the panel is laid out for
        self._runner = ScriptRunner(FrameChannel(self.presses.hear))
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

    def step(self, received: bytes, now: float) -> bytes:
        """Take the bytes that have come, and return those to send. `now` is the panel's time."""
        status = self._game_status()
        pegs = len(status.position.stacks)
        if pegs != self._pegs:  # at first, and when a mirror's exhibit changes
            self._pegs = pegs
            self._shown = None
            self._join_at = -inf
        try:
            if self._join_at is not None:
                if now < self._join_at:
                    return b""
                self._join_at = None
                self._runner.begin(self._join())
            self._runner.receive(received, now)
            if not self._runner.busy and not self.shows(status):
                self._runner.begin(self._show(status))
            return self._runner.transmit(now)
        except RigError as error:
            self.lose(error, now + REJOIN_S)
            return b""

    def lose(self, error: RigError, join_at: float = -inf) -> None:
        """The panel is missing. Start the conversation again at `join_at`."""
        if not self.fault:
            self.detected = self.detected + Counter([error.code])
        self.fault = for_a_panel(error)
        self._shown = None
        self._join_at = join_at
        self._earlier_retries = self.retries
        self._runner = ScriptRunner(FrameChannel(self.presses.hear))

    def give_up(self, status: Status) -> None:
        """The game is over: a panel that has not caught up counts as missing."""
        if not self.shows(status) and not self.fault:
            self.fault = for_a_panel(fault("silent"))

    def _join(self) -> Script:
        self.presses.ignore()
        yield from firmware.greet(self.spec.renderer, self._rig_name)
        yield from _send(panel.describe(self.spec, self._pegs))
        self.presses.expect()
        yield panel.REPORT_BUTTONS  # firmware that has no buttons refuses this, and plays on

    def _show(self, status: Status) -> Script:
        commands = self._commands_to_show(status)
        if status.cheering:
            commands.append(panel.CHEER)
        self._shown = None
        yield from _send(commands)
        self._shown = _wanted(status)
        self.fault = None

    def _commands_to_show(self, status: Status) -> list[Command]:
        shown = self._shown
        on_panel = shown.position if shown and not shown.commands else None
        move = status.move_under_way
        count = status.moves - status.round_began
        if move:
            count += 1
        if move and status.began is not None and on_panel == status.position:
            seconds_left = status.began + status.seconds - self._game_clock()
            return [panel.slide(move, count, seconds_left)]
        if status.panel_commands:
            return list(status.panel_commands)
        position = _wanted(status).position
        return [] if on_panel == position else [panel.show(position, count)]


def _wanted(status: Status) -> _Picture:
    position = status.position
    if move := status.move_under_way:
        position = position.after(move.source, move.target)
    return _Picture(position, status.cheering, status.panel_commands)


def _send(commands: Iterable[Command]) -> Script:
    for command in commands:
        reply = yield command
        firmware.check_reply(command, reply)
