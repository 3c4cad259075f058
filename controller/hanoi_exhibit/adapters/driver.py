"""The loop that joins the controller to a port."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from hanoi_exhibit.adapters.serial_log import SerialLog
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.show.controller import Controller

T = TypeVar("T")


class Port(Protocol):
    """A serial line and the clock that it runs by."""

    def now(self) -> float: ...

    def write(self, data: bytes) -> None: ...

    def read(self, deadline: float) -> bytes:
        """Wait for bytes until about `deadline`. It may return sooner with none."""


def drive(
    controller: Controller,
    begin: Callable[[], T],
    port: Port,
    log: SerialLog | None = None,
    presses_to_stop: int = 2,
) -> T:
    """Call `begin`, which gives the controller a job, and run until it is at rest.

    Ctrl-C is raised only then. Pressing it `presses_to_stop` times stops the rig where it is, and
    once more gives up on the board. With 0, for jobs that move nothing, it gives up at once.
    """
    received, stopping = b"", False
    with _interrupts_deferred() as interrupts:
        result = begin()
        try:
            while True:
                if len(interrupts) > presses_to_stop:
                    raise RigError("abandoned", "Interrupted before the board answered.")
                if interrupts and len(interrupts) == presses_to_stop and not stopping:
                    controller.stop()
                    stopping = True
                if outgoing := controller.step(received, port.now()):
                    port.write(outgoing)
                    if log:
                        log.record(port.now(), ">", outgoing)
                if not controller.busy:
                    break
                received = port.read(controller.deadline)
                if log and received:
                    log.record(port.now(), "<", received)
        except RigError as error:
            controller.fail(error)
    if interrupts:
        raise KeyboardInterrupt
    if controller.fault:
        raise controller.fault
    return result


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
