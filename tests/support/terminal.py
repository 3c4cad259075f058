"""A command at a real terminal device, for a test to read and to type at."""

import os
import re
import subprocess
import time
from contextlib import contextmanager, suppress
from select import select

RIGHT, LEFT, UP, DOWN = "\x1b[C", "\x1b[D", "\x1b[A", "\x1b[B"
_ESCAPE = re.compile(r"\x1b(\[[0-9;?]*[A-Za-z]|\][^\x07]*\x07)")


class Screen:
    def __init__(self, keys, child):
        self.child = child
        self._keys = keys
        self._data = b""
        self._seen = 0

    @property
    def text(self):
        """All that has been written, with each stretch of white space as one space."""
        return " ".join(_ESCAPE.sub("", self._data.decode(errors="replace")).split())

    def sees(self, pattern, seconds=90):
        """The next match, after the last one."""
        deadline = time.monotonic() + seconds
        while not (found := re.compile(pattern).search(self.text, self._seen)):
            assert time.monotonic() < deadline, f"no {pattern!r} in {self.text[-1500:]}"
            self._read()
        self._seen = found.end()
        return found

    def types(self, keys="\r"):
        os.write(self._keys, keys.encode())

    def answers(self, question, line=""):
        self.sees(question)
        self.types(f"{line}\r")

    def status(self, seconds=90):
        deadline = time.monotonic() + seconds
        while self.child.poll() is None:
            assert time.monotonic() < deadline, self.text[-1500:]
            self._read()
        self._read()
        return self.child.returncode

    def _read(self):
        wait = 0.05
        with suppress(OSError):
            while select([self._keys], [], [], wait)[0]:
                self._data += os.read(self._keys, 65_536)
                wait = 0


@contextmanager
def at_a_terminal(*command, env=(), **options):
    import termios

    keys, device = os.openpty()
    termios.tcsetwinsize(device, (30, 100))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1"} | dict(env)
    with subprocess.Popen(command, **streams, env=env, **options) as child:
        try:
            yield Screen(keys, child)
        finally:
            child.kill()
            os.close(device)
            os.close(keys)
