"""A job is a script: a generator that yields each effect, and gets its outcome.

A fault is raised inside the script, at whichever effect is under way.
"""

from collections.abc import Generator
from math import inf
from typing import Any, NamedTuple, Protocol, TypeVar

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import rejection
from hanoi_exhibit.protocol.frame_channel import Channel, Command
from hanoi_exhibit.protocol.frames import Frame
from hanoi_exhibit.protocol.words import LEVEL, Reply, Verb


class Wait(NamedTuple):
    seconds: float


class Chore:
    """Something that needs I/O. The script stands still until it is resumed with the outcome."""


T = TypeVar("T")
Effect = Command | Wait | Chore  # a command's outcome is its last reply
Task = Generator[Effect, Any, T]
Script = Task[None]


class Line(Protocol):
    """One command at a time, by some protocol. See `Channel`."""

    retries: int

    @property
    def boot(self) -> int | None: ...

    @property
    def accepted_at(self) -> float | None: ...

    @property
    def deadline(self) -> float: ...

    @property
    def wire(self) -> list[str]: ...

    def forget_board(self) -> None: ...

    def begin(self, command: Command) -> None: ...

    def cancel(self) -> None: ...

    def transmit(self, now: float) -> bytes: ...

    def receive(self, data: bytes, now: float) -> Frame | None: ...


class ScriptRunner:
    def __init__(self, channel: Line | None = None) -> None:
        self.channel = channel or Channel()
        self.effect: Effect | None = None
        self._script: Script | None = None
        self._wake_at: float | None = None

    @property
    def busy(self) -> bool:
        return self._script is not None

    @property
    def command(self) -> str:
        return str(self.effect.text) if isinstance(self.effect, Command) else ""

    @property
    def deadline(self) -> float:
        if not isinstance(self.effect, Wait):
            return self.channel.deadline
        return -inf if self._wake_at is None else self._wake_at

    def begin(self, script: Script) -> None:
        self._script = script
        self.resume(None)

    def abandon(self) -> None:
        self._script = self.effect = self._wake_at = None
        self.channel.cancel()

    def resume(self, outcome: object) -> None:
        """An error that the script does not catch is raised here."""
        script = self._script
        self.abandon()
        if script is None:
            assert isinstance(outcome, RigError)
            raise outcome
        try:
            if isinstance(outcome, RigError):
                effect = script.throw(outcome)
            else:
                effect = script.send(outcome)
        except StopIteration:
            return
        self._script, self.effect = script, effect
        if isinstance(effect, Command):
            self.channel.begin(effect)

    def receive(self, data: bytes, now: float) -> None:
        outcome: Frame | RigError | None
        try:
            outcome = self.channel.receive(data, now)
        except RigError as error:
            outcome = error
        if outcome or (self._wake_at is not None and now >= self._wake_at):
            self.resume(outcome)
        self._time_a_new_wait(now)

    def transmit(self, now: float) -> bytes:
        try:
            return self.channel.transmit(now)
        except RigError as error:
            self.resume(error)
            self._time_a_new_wait(now)
            return b""

    def _time_a_new_wait(self, now: float) -> None:
        if isinstance(self.effect, Wait) and self._wake_at is None:
            self._wake_at = now + self.effect.seconds


def greet(firmware: str, rig_name: str) -> Script:
    greeting = yield Command(Verb.HELLO)
    wanted, level = f"hanoi-{firmware}", greeting.fields.get("level")
    if (greeting.word, level) != (wanted, str(LEVEL)):
        rig = f'"{rig_name}"' if " " in rig_name else rig_name
        raise RigError(
            "wrong-firmware",
            f"The board runs {greeting.word} at protocol level {level}, and this rig needs "
            f"{wanted} at level {LEVEL}. Run `hanoi flash --rig {rig} --port PORT`.",
        )


def check(command: Command, reply: Frame) -> None:
    if reply.verb in (Reply.ERR, Reply.FAIL):
        raise rejection(command.text, reply.word)
