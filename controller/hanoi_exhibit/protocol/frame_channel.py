"""One command at a time over a lossy line: numbering, retries and the heartbeat."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.frames import Frame, FrameReader
from hanoi_exhibit.protocol.words import LAST_SEQUENCE, Reason, Reply, State, Verb

RETRY_S = 0.1
QUICK_RETRY_S = 0.02  # after a damaged line: time for the rest of it to pass
HEARTBEAT_S = 0.5
# Counted, not timed, so that a laptop's sleep is not taken for a dead board. On a silent line it
# comes to 12 s, which outlasts a bootloader and ModemManager's probe.
MAX_TRIES = 120

_PING = Frame(0, Verb.PING).encode()


@dataclass
class _Exchange:
    """An exchange is one command that is being sent, until its last reply has come."""

    frame: Frame
    seconds: float | None
    send_at: float = -inf
    tries: int = 0  # since the last answer
    accepted_at: float | None = None


class FrameChannel:
    """This is the `Channel` to a board that runs our own firmware."""

    def __init__(self, overhear: Callable[[Frame], None] = lambda frame: None) -> None:
        """`overhear` is given each line that `receive` reads, asked for or not."""
        self.retries = 0
        self._overhear = overhear
        self._sent: Frame | None = None
        self._heard: Frame | None = None
        self._exchange: _Exchange | None = None
        self.forget_board()

    def forget_board(self) -> None:
        """The next greeting starts a new conversation."""
        self.boot: int | None = None
        self._reader = FrameReader()
        self._sequence = 0
        self._instructed = False  # the board has answered a numbered command
        self._last_sent = -inf

    @property
    def accepted_at(self) -> float | None:
        """When the running motion began."""
        return self._exchange.accepted_at if self._exchange else None

    @property
    def wire(self) -> list[str]:
        """The latest command and its latest reply, as they were on the line."""
        return [
            line.encode().decode().strip() if line else "" for line in (self._sent, self._heard)
        ]

    @property
    def deadline(self) -> float:
        """When `transmit` will next have something to send."""
        heartbeat = self._last_sent + HEARTBEAT_S
        return min(heartbeat, self._exchange.send_at) if self._exchange else heartbeat

    def begin(self, command: Command) -> None:
        """Start an exchange, in place of any unfinished one."""
        sequence = 0
        if command.text not in (Verb.HELLO, Verb.STOP):
            self._sequence = self._sequence % LAST_SEQUENCE + 1
            sequence = self._sequence
        self._exchange = _Exchange(Frame(sequence, command.text), command.seconds)

    def cancel(self) -> None:
        self._exchange = None

    def transmit(self, now: float) -> bytes:
        if now < self.deadline:
            return b""
        self._last_sent = now
        exchange = self._exchange
        if not exchange or now < exchange.send_at:
            return _PING
        if exchange.tries == MAX_TRIES:
            raise fault("no-greeting" if self.boot is None else "silent")
        if self.boot is not None and exchange.send_at != -inf:
            self.retries += 1
        if exchange.frame != self._sent:
            self._sent = exchange.frame
            self._heard = None
        exchange.tries += 1
        exchange.send_at = now + RETRY_S
        line = exchange.frame.encode()
        if exchange.frame.sequence:
            return line
        # Unnumbered lines may follow rubbish, and a line ending parts them from it.
        return b"\n" + line

    def receive(self, data: bytes, now: float) -> Frame | None:
        """The reply that ends the exchange, if it is in `data`."""
        final = None
        for frame in self._reader.feed(data):
            if frame:
                self._overhear(frame)
            if frame and _is_greeting(frame):
                self._note_greeting(frame)
            if self._exchange and self._ends(self._exchange, frame, now):
                self._exchange = None
                self._heard = frame
                final = frame
        return final

    def watch(self, data: bytes, now: float) -> bytes:
        """The board announces a stop, and each heartbeat's answer repeats it."""
        if any(frame and _says_stopped(frame) for frame in self._reader.feed(data)):
            raise fault(Reason.STOPPED)
        return self.transmit(now)

    def _note_greeting(self, greeting: Frame) -> None:
        boot = int(greeting.fields["boot"])
        last = greeting.fields.get("last", "")
        if boot == self.boot:
            return
        if self._instructed:
            raise fault("reset")
        # Until then nothing is lost: the first greeting may be from before the port's own reset.
        self.boot = boot
        self._sequence = int(last) if last.isdigit() else 0
        waiting = self._exchange
        if waiting and waiting.frame.sequence:
            self.begin(Command(waiting.frame.text, waiting.seconds))

    def _ends(self, exchange: _Exchange, reply: Frame | None, now: float) -> bool:
        if reply is None or reply == Frame(0, f"{Reply.ERR} {Reason.DAMAGED}"):
            if exchange.accepted_at is None and self.boot is not None:
                exchange.send_at = min(exchange.send_at, now + QUICK_RETRY_S)
            return False
        if exchange.frame.verb == Verb.HELLO:
            return _is_greeting(reply)
        if exchange.frame.verb == Verb.STOP:
            return _says_stopped(reply)
        if reply.sequence != exchange.frame.sequence:
            return False  # a heartbeat's answer, or a late copy
        if reply.text == f"{Reply.ERR} {Reason.BUSY}":
            return False  # with an earlier host's motion
        self._instructed = True
        if reply.verb == Reply.OK and exchange.seconds is not None:
            exchange.tries = 0
            if exchange.accepted_at is None:
                # If DONE is lost, repeating the command after it was due fetches it again.
                exchange.accepted_at = now
                self._heard = reply
                exchange.send_at = now + exchange.seconds + RETRY_S
            return False
        return reply.verb in (Reply.OK, Reply.DONE, Reply.ERR, Reply.FAIL)


def _says_stopped(frame: Frame) -> bool:
    return frame.verb == Reply.STATE and frame.word == State.STOPPED


def _is_greeting(frame: Frame) -> bool:
    """As opposed to our own HELLO, echoed."""
    return frame.verb == Reply.HELLO and frame.fields.get("boot", "").isdigit()
