"""One exchange with the bus in each tick: some packets go out, and the replies are gathered."""

from dataclasses import dataclass
from math import inf

from hanoi_exhibit.motion.so101_ticks import TICK_S
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.feetech.packets import replies_in

MOST_BYTES = 4096


@dataclass(frozen=True)
class Packets(Command):
    """This command is packets to send. Its outcome is the list of replies that came in a tick."""

    data: bytes = b""


class BusChannel:
    """This is the `Channel` to a bus of servos. It repeats nothing, since each tick asks anew."""

    boot = None

    def __init__(self) -> None:
        self.retries = 0
        self.accepted_at: float | None = None
        self.deadline = -inf
        self._due = -inf  # the end of the latest tick
        self._command: Packets | None = None
        self._sent = b""
        self._heard = b""

    @property
    def wire(self) -> list[str]:
        return [self._sent[:20].hex(" "), self._heard[:20].hex(" ")]

    def forget_board(self) -> None:
        self.accepted_at = None

    def begin(self, command: Command) -> None:
        assert isinstance(command, Packets)
        self._command = command
        self.deadline = -inf

    def cancel(self) -> None:
        self._command = None

    def transmit(self, now: float) -> bytes:
        if not self._command or self.deadline != -inf:
            return b""
        # A port's reads end late, which the next tick makes up for.
        late_s = min(TICK_S / 2, max(0, now - self._due))
        self._due = round(now + TICK_S - late_s, 6)
        self.deadline = self._due
        self._sent = self._command.data
        self._heard = b""
        return self._sent

    def receive(self, data: bytes, now: float) -> object | None:
        if not self._command or self.deadline == -inf:
            return None
        self._heard = (self._heard + data)[-MOST_BYTES:]
        if now < self.deadline:
            return None
        return list(replies_in(self._heard))

    def watch(self, data: bytes, now: float) -> bytes:
        return b""  # it has no stop switch
