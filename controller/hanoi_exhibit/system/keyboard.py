"""Single keys, as they are pressed."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from hanoi_exhibit.system.console import is_nul

ReadKeys = Callable[[], list[str]]
"""It returns the keys that have been pressed since it was last called, and never waits.

A key is a character, or a name such as "up", "escape", "enter" or "tab".
"""

Keyboard = Callable[[], AbstractContextManager[ReadKeys]]

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab"}


def person_present() -> bool:
    streams = (sys.stdin, sys.stderr)
    return all(stream and stream.isatty() and not is_nul(stream) for stream in streams)


@contextmanager
def no_keyboard() -> Iterator[ReadKeys]:
    yield list


@contextmanager
def terminal_keyboard() -> Iterator[ReadKeys]:
    """Take keys from the terminal as they are pressed, without showing them."""
    if not _terminal_is_ours():
        yield list
        return
    from prompt_toolkit.input import create_input

    with closing(create_input()) as terminal, terminal.raw_mode():

        def read_keys() -> list[str]:
            # Flushing tells a lone Esc from the start of an arrow key.
            presses = [*terminal.read_keys(), *terminal.flush_keys()]
            keys = [str(getattr(press.key, "value", press.key)) for press in presses]
            for key in keys:
                _send_its_signal(key)
            return [_NAMES.get(key, key) for key in keys]

        yield read_keys


def discard_keys() -> None:
    """Keys that were hit in a hurry, before a question, are no answer to it."""
    with terminal_keyboard() as read_keys:
        while read_keys():
            pass


def _send_its_signal(key: str) -> None:
    """In raw mode, the terminal no longer does that itself."""
    if key == "c-c":
        signal.raise_signal(signal.SIGINT)
    elif key == "c-z" and sys.platform != "win32":
        signal.raise_signal(signal.SIGTSTP)


def _terminal_is_ours() -> bool:
    """Whether there is a terminal to read. A shell suspends a background job that tries."""
    try:
        descriptor = sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):
        return False
    if not os.isatty(descriptor) or is_nul(sys.stdin):
        return False
    if sys.platform == "win32":
        return True
    try:
        return os.tcgetpgrp(descriptor) == os.getpgrp()
    except OSError:  # a terminal that an editor lends has no jobs
        return True
