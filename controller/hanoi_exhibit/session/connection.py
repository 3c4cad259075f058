"""The one place where bytes pass between a script and a port."""

from math import inf
from typing import Protocol

from hanoi_exhibit.session.ports.port import Port
from hanoi_exhibit.session.ports.serial_log import SerialLog


class Talker(Protocol):
    """A talker runs scripts: it is a controller, a follower or a bare script runner."""

    @property
    def deadline(self) -> float | None:
        """Until when to wait for bytes. None if it is not waiting."""

    def step(self, received: bytes, now: float) -> bytes:
        """Take the bytes that have come, and return those to send."""


class Connection:
    """A connection carries bytes between a talker and a port, and logs them."""

    def __init__(self, talker: Talker, port: Port, log: SerialLog | None = None) -> None:
        self._talker = talker
        self._port = port
        self._log = log
        self._received = b""

    def turn(self, until: float = inf) -> None:
        """Let the talker step, send what it says, and wait for a reply. The port may raise."""
        received = self._received
        self._received = b""
        now = self._port.now()
        if outgoing := self._talker.step(received, now):
            self._port.write(outgoing)
            if self._log:
                self._log.record(">", outgoing)
        deadline = self._talker.deadline
        if deadline is None:
            return
        self._received = self._port.read(max(now, min(until, deadline)))
        if self._log and self._received:
            self._log.record("<", self._received)
