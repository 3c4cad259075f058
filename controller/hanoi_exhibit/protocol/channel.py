"""What every wire protocol offers: one command at a time, as bytes in and bytes out."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Command:
    """A command is one thing that a board is told to do.

    A protocol of binary packets makes a subclass to hold them, and `text` only describes them.
    """

    text: str
    seconds: float | None = None  # for a motion, which is accepted first and finished later
    urgent: bool = False  # a stop


class Channel(Protocol):
    """A channel turns a command into bytes, repeats it if it must, and recognises its reply.

    It is given bytes and the time. It never reads, writes or waits.
    """

    retries: int

    @property
    def boot(self) -> int | None:
        """How often the board has been started, if it counts that."""

    @property
    def accepted_at(self) -> float | None:
        """When the running motion began."""

    @property
    def deadline(self) -> float:
        """When it must next be called, if no bytes come sooner."""

    @property
    def wire(self) -> list[str]:
        """The latest command and its latest reply, for a person to read."""

    def forget_board(self) -> None:
        """Start a new conversation."""

    def begin(self, command: Command) -> None:
        """Start an exchange, in place of any unfinished one."""

    def cancel(self) -> None:
        """Give the exchange up."""

    def transmit(self, now: float) -> bytes:
        """The bytes to send now, if any. Raises RigError when it has tried for long enough."""

    def receive(self, data: bytes, now: float) -> object | None:
        """The reply, once it has ended the exchange. Raises RigError if `data` tells of a fault."""

    def watch(self, data: bytes, now: float) -> bytes:
        """Take `data` while the rig is at rest, and return any bytes that ask how it is.

        Raises the `stopped` fault if someone has stopped the rig with its own switch.
        """
