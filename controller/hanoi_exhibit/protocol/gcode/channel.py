"""What the channels to grbl and Marlin share: one line of text at a time, and its reply."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.gcode.envelope import Envelope
from hanoi_exhibit.system.language import _

ANSWER_S = 0.5
MAX_TRIES = 24
LONGEST_LINE = 400  # Marlin's answer to M115 is about 300 characters
MOST_LINES = 400  # of one reply
LONGEST_QUOTE = 120
# Waits and questions. They take most of the time, and would hide the lines that do something.
NOT_SHOWN = ("G4", "?", "$G", "M105", "M114", "M119", "M400")

Reply = tuple[str, ...]
"""A reply is every line that came while a command was waiting, asked for or not."""


class TextChannel(ABC):
    """A text channel sends one line of G-code at a time. A command's outcome is a `Reply`."""

    boot = None  # these boards do not count their starts

    def __init__(self, on_reset: Callable[[], None]) -> None:
        self.retries = 0
        self.wire = ["", ""]
        self.accepted_at: float | None = None
        self.envelope: Envelope | None = None  # None until the machine has been homed
        self.greeted = False
        self._on_reset = on_reset
        self._command: Command | None = None
        self._send_at = inf
        self._tries = 0
        self._heard: list[str] = []
        self._partial = b""
        self._shows_reply = False

    @property
    def deadline(self) -> float:
        return self._send_at

    def forget_board(self) -> None:
        self.greeted = False
        self._partial = b""

    def begin(self, command: Command) -> None:
        self._command = command
        self._send_at = -inf
        self._tries = 0
        self._heard = []

    def cancel(self) -> None:
        self._command = None

    def transmit(self, now: float) -> bytes:
        command = self._command
        if not command or now < self._send_at:
            return b""
        if self._tries == MAX_TRIES:
            raise self._no_answer()
        again = self._tries > 0
        if again and self.greeted:
            self.retries += 1
        line = self._line(command, again)
        self._send_at = now + ANSWER_S + self._time_for(line, command.seconds or 0)
        self._tries += 1
        if self.accepted_at is None and " F" in line:
            self.accepted_at = now
        self._shows_reply = bool(command.text) and not command.text.startswith(NOT_SHOWN)
        if self._shows_reply:
            self.wire = [line.strip(), ""]
        return line.encode("ascii")

    def receive(self, data: bytes, now: float) -> Reply | None:
        *lines, partial = (self._partial + data).split(b"\n")
        self._partial = partial[:LONGEST_LINE]
        reply = None
        texts = (each.decode("ascii", "replace").strip() for each in lines)
        for line in filter(None, texts):
            if self._command:
                self._heard.append(line)
                del self._heard[:-MOST_LINES]
            if self._ends(line, now) and self._command:
                reply = tuple(self._heard)
                self._command = None
            if self._shows_reply and not self.wire[1] and not line.startswith("<"):
                self.wire = [self.wire[0], line]
        return reply

    def watch(self, data: bytes, now: float) -> bytes:
        """A machine with no hold button has nothing to say at rest."""
        return b""

    def note_reset(self) -> None:
        """The machine has lost its queue and its outputs, and perhaps its position."""
        self.envelope = None
        self._on_reset()

    def _no_answer(self) -> RigError:
        error = fault("silent" if self.greeted else "no-machine")
        readable = [line for line in self._heard if line.isascii() and line.isprintable()]
        return quoting(error, *readable[-1:])

    @abstractmethod
    def _line(self, command: Command, again: bool) -> str: ...

    @abstractmethod
    def _time_for(self, line: str, seconds: float) -> float:
        """How much of the command's time to allow this line."""

    @abstractmethod
    def _ends(self, line: str, now: float) -> bool:
        """Whether this line ends the exchange. Raises if it tells of a fault."""


def quote(*lines: str) -> str:
    """A machine's own words, made safe for a terminal."""
    text = " / ".join(dict.fromkeys(lines))[:LONGEST_QUOTE]
    return "".join(each if each.isascii() and each.isprintable() else "?" for each in text)


def quoting(error: RigError, *lines: str) -> RigError:
    """The same error, with what the machine said, if it said anything."""
    if not lines:
        return error
    sentences = _("The machine said `{words}`. {advice}")
    return RigError(error.code, sentences.format(words=quote(*lines), advice=error))
