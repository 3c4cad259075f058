"""Scripts, and the one class that runs them.

A script is a generator. It yields an effect, such as a command for the board, and is resumed with
the outcome. A fault is raised inside the script, at whichever effect is under way. So a script
reads from top to bottom as blocking code does, and yet it never blocks or does any I/O.
"""

from collections.abc import Generator
from dataclasses import dataclass
from math import inf
from typing import Any, TypeVar

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.channel import Channel, Command


@dataclass(frozen=True)
class Wait:
    """This effect lets time pass."""

    seconds: float


@dataclass(frozen=True)
class Rest:
    """This effect lets time pass at a rest point, while the channel watches for a stop."""

    seconds: float


class ReadClock:
    """This effect reads the rig's clock. Its outcome is the time, in seconds."""


class Request:
    """A request is an effect that the session carries out, such as saving the journal."""


T = TypeVar("T")
Effect = Command | Wait | Rest | ReadClock | Request  # a command's outcome is its last reply
Task = Generator[Effect, Any, T]  # a script that returns a T
Script = Task[None]


class ScriptRunner:
    """A script runner takes one script at a time through its effects, on one channel.

    An error that the script does not catch is raised by whichever method resumed it.
    """

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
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
    def deadline(self) -> float | None:
        """Until when to wait for bytes. None if it waits for neither bytes nor time."""
        if isinstance(self.effect, Command):
            return self.channel.deadline
        if isinstance(self.effect, Wait | Rest):
            return -inf if self._wake_at is None else self._wake_at
        return None

    def begin(self, script: Script) -> None:
        self._script = script
        self.resume(None)

    def abandon(self) -> None:
        self._script = None
        self.effect = None
        self._wake_at = None
        self.channel.cancel()

    def resume(self, outcome: object) -> None:
        """Give the script the outcome of its effect. An error is raised inside it."""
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
        self._script = script
        self.effect = effect
        if isinstance(effect, Command):
            self.channel.begin(effect)

    def step(self, received: bytes, now: float) -> bytes:
        """Take the bytes that have come, and return those to send."""
        if isinstance(self.effect, Rest):
            return self._rest(received, now)
        if not isinstance(self.effect, Request):
            self.receive(received, now)
        return self.transmit(now) if isinstance(self.effect, Command) else b""

    def receive(self, data: bytes, now: float) -> None:
        try:
            outcome = self.channel.receive(data, now)
        except RigError as error:
            outcome = error
        if outcome is not None:
            self.resume(outcome)
        elif self._wake_at is not None and now >= self._wake_at:
            self.resume(None)
        self._tell_the_time(now)

    def transmit(self, now: float) -> bytes:
        try:
            return self.channel.transmit(now)
        except RigError as error:
            self.resume(error)
            self._tell_the_time(now)
            return b""

    def _rest(self, received: bytes, now: float) -> bytes:
        self._tell_the_time(now)
        try:
            outgoing = self.channel.watch(received, now)
        except RigError as error:
            self.resume(error)
            return b""
        # The rest lasts until its bytes have gone, so that a failure to send them falls within it.
        if not outgoing and self._wake_at is not None and now >= self._wake_at:
            self.resume(None)
        return outgoing

    def _tell_the_time(self, now: float) -> None:
        while isinstance(self.effect, ReadClock):
            self.resume(now)
        if isinstance(self.effect, Wait | Rest) and self._wake_at is None:
            self._wake_at = now + self.effect.seconds
