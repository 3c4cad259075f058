"""The loop that joins the controller to a port, a journal and a keyboard."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from hanoi_exhibit.control.controller import Controller
from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.run_state import Reopen, Save
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.session.ports.serial_log import SerialLog
from hanoi_exhibit.system.keyboard import keys_in

T = TypeVar("T")

STOP_KEYS = set(" sS\x1b")
PAUSE_KEYS = set("pP")


class Port(Protocol):
    """A serial line and the clock that it runs by."""

    def now(self) -> float: ...

    def write(self, data: bytes) -> None: ...

    def read(self, deadline: float) -> bytes:
        """Wait for bytes until about `deadline`. It may return sooner with none."""


@dataclass
class Driver:
    controller: Controller
    port: Port
    reopen: Callable[[bool], bool]
    save: Callable[[Entry], str | None] = lambda entry: None
    tell: Callable[[str], None] = lambda news: None
    log: SerialLog | None = None
    keyboard: Callable[[], AbstractContextManager[Callable[[], str]]] = lambda: nullcontext(str)
    each_turn: Callable[[], None] = lambda: None
    stop_wanted: threading.Event = field(default_factory=threading.Event)  # from any thread

    def run(self, begin: Callable[[], T], presses_to_stop: int = 2) -> T:
        """Call `begin`, which gives the controller a job, and run until it rests or calls someone.

        Ctrl-C is raised only then. Pressing it `presses_to_stop` times stops the rig where it is,
        and once more gives up on the board. With 0, for jobs that move nothing, that is at once.
        """
        controller, received, presses_seen = self.controller, b"", 0
        with _interrupts_deferred() as presses, self.keyboard() as typed:
            result = begin()
            while True:
                if presses:
                    if len(presses) > presses_to_stop:
                        controller.fail(fault("abandoned"))
                    elif presses_seen < presses_to_stop == len(presses):
                        self.stop_wanted.set()
                    presses_seen = len(presses)
                self.each_turn()
                self._obey(keys_in(typed()))
                if presses:
                    controller.wind_up()
                if not controller.busy or controller.call:
                    break
                received = self._turn(received)
                self._pass_on_news()
            self._pass_on_news()
        if presses:
            raise KeyboardInterrupt
        if controller.fault:
            raise controller.fault
        return result

    def _obey(self, keys: list[str]) -> None:
        if self.controller.call:  # a stop waits to overtake the answer
            return
        if any(key in STOP_KEYS for key in keys) or self.stop_wanted.is_set():
            self.stop_wanted.clear()
            self.controller.stop()
        elif any(key in PAUSE_KEYS for key in keys):
            self.controller.pause(not self.controller.status.paused)

    def _turn(self, received: bytes) -> bytes:
        controller, port = self.controller, self.port
        try:
            if outgoing := controller.step(received, port.now()):
                port.write(outgoing)
                if self.log:
                    self.log.record(port.now(), ">", outgoing)
            match controller.chore:
                case Save(entry):
                    controller.resume(self.save(entry))
                case Reopen(stranger):
                    controller.resume(self.reopen(stranger))
                case None if controller.busy:
                    received = port.read(controller.deadline)
                    if self.log and received:
                        self.log.record(port.now(), "<", received)
                    return received
        except RigError as error:
            controller.resume(error)
        return b""

    def _pass_on_news(self) -> None:
        news = self.controller.ledger.news
        # Not while a stop is on its way: telling takes time.
        while news and not self.controller.stopping:
            self.tell(news.popleft())


@contextmanager
def _interrupts_deferred() -> Iterator[list[int]]:
    """Collect Ctrl-C presses, unless the program has a handler of its own."""
    interrupts: list[int] = []
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield interrupts
        return

    signal.signal(signal.SIGINT, lambda number, frame: interrupts.append(number))
    try:
        yield interrupts
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
