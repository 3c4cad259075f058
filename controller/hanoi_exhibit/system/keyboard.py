"""Single keys, as they are pressed."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


def person_present() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def keys_in(typed: str) -> list[str]:
    """Characters, and the names of the arrows. Other keys that begin as Esc does are left out."""
    arrows = {"A": "up", "B": "down", "C": "right", "D": "left"}
    found = re.findall(r"\x1b[\[O][0-9;]*(.)|(.)", typed, re.DOTALL)
    return [plain or arrows[final] for final, plain in found if plain or final in arrows]


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[Callable[[], str]]:
        """Yields a function that returns what has been typed, and never waits."""

        def typed() -> str:
            keys = ""
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                if key in "\0\xe0" and msvcrt.kbhit():  # spelt as other terminals do
                    key = "\x1b[" + dict(zip("HPMK", "ABCD", strict=True)).get(msvcrt.getwch(), "~")
                keys += key
            return keys

        yield typed

else:
    import select
    import termios
    import tty

    def _in_the_background(terminal: int) -> bool:
        """The shell suspends such a job if it touches the terminal."""
        try:
            return os.tcgetpgrp(terminal) != os.getpgrp()
        except OSError:  # one that an editor lends has no jobs
            return False

    @contextmanager
    def keyboard() -> Iterator[Callable[[], str]]:
        """Yields a function that returns what has been typed, and never waits."""
        try:
            keys = sys.stdin.fileno()
            before = None if _in_the_background(keys) else termios.tcgetattr(keys)
        except (OSError, termios.error):
            before = None
        if before is None:
            yield str
            return

        def typed() -> str:
            try:
                ready = select.select([keys], [], [], 0)[0]
                return os.read(keys, 64).decode(errors="ignore") if ready else ""
            except OSError:  # the window has been closed
                return ""

        tty.setcbreak(keys, termios.TCSANOW)
        try:
            yield typed
        finally:
            with suppress(termios.error):
                termios.tcsetattr(keys, termios.TCSANOW, before)
