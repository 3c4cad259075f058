"""Ctrl-C, and the other ways in which the program is asked to end."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

# Each system has only some of these.
_NAMES = ("SIGTERM", "SIGHUP", "SIGBREAK")
ENDING_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
CTRL_CLOSE_EVENT = 2
CONSOLE_GRACE_S = 5  # for which Windows lets a program outlive its console

_jobs: list[Callable[[], None]] = []  # how to interrupt the one that the main thread is running


@contextmanager
def counting_ctrl_c(is_ending: bool) -> Iterator[list[int]]:
    """Collect the presses in a list, unless the program has a handler of its own.

    A request to end counts as a first press, but never as the second, which would stop the rig.
    """
    presses: list[int] = []
    if not _on_main_thread():
        yield presses
        return

    def press_first() -> None:
        if not presses and not is_ending:
            presses.append(signal.SIGINT)

    ctrl_c_is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ctrl_c_is_ours:
        signal.signal(signal.SIGINT, lambda number, frame: presses.append(number))
    _jobs.append(press_first)
    try:
        yield presses
    finally:
        _jobs.pop()
        if ctrl_c_is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _act_as_ctrl_c() -> None:
    if not _jobs:
        raise KeyboardInterrupt
    _jobs[-1]()


@contextmanager
def ending_gently(end: Callable[[], None] = _act_as_ctrl_c) -> Iterator[None]:
    """Call `end` at the first request to end, where that would have killed the program.

    A signal that is ignored, as under nohup, or that already has a handler, is left alone.
    """
    numbers = [each for each in ENDING_SIGNALS if signal.getsignal(each) is signal.SIG_DFL]
    if not numbers or not _on_main_thread():
        yield
        return
    terminals = [descriptor for descriptor in (0, 1, 2) if os.isatty(descriptor)]
    was_asked = False
    is_over = threading.Event()

    def handle(number: int, _frame: FrameType | None) -> None:
        nonlocal was_asked
        if is_over.is_set():  # the block ended on another thread, which cannot remove a handler
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        _let_go_of_closed(terminals)
        if not was_asked:  # a closing terminal sends its signal twice
            was_asked = True
            end()

    for number in numbers:
        signal.signal(number, handle)
    try:
        with _outliving_the_console(is_over):
            yield
    finally:
        is_over.set()
        for number in numbers:
            if _on_main_thread() and signal.getsignal(number) is handle:
                signal.signal(number, signal.SIG_DFL)


def _on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _let_go_of_closed(terminals: list[int]) -> None:
    """Using a terminal that has gone would raise, wherever the program happened to be."""
    for descriptor in terminals:
        if not os.isatty(descriptor):
            nowhere = os.open(os.devnull, os.O_RDWR)
            os.dup2(nowhere, descriptor)
            os.close(nowhere)


@contextmanager
def _outliving_the_console(is_over: threading.Event) -> Iterator[None]:
    """Windows ends a program as soon as its handler for a closed console returns, so ours waits."""
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event != CTRL_CLOSE_EVENT:
                return False
            signal.raise_signal(signal.SIGBREAK)
            is_over.wait(CONSOLE_GRACE_S)
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            is_over.set()  # first, since removing a handler waits for it to return
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
