"""The `hanoi` command, in this process or in its own."""

import json
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper
from typing import NamedTuple
from unittest.mock import patch

from hanoi_exhibit.cli.main import main

HANOI = (sys.executable, "-m", "hanoi_exhibit")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def hanoi(line, *paths):
    """`line` is split at spaces; `paths` follow it whole."""
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        status = main([*line.split(), *map(str, paths)])
    return Outcome(status, out.getvalue(), err.getvalue())


def checked(content, *flags):
    """`hanoi check --json` of a text, or of bytes, on standard input."""
    data = content if isinstance(content, bytes) else content.encode()
    with patch("sys.stdin", TextIOWrapper(BytesIO(data))):
        return hanoi("check - --json", *flags)


class _Terminal(StringIO):
    def isatty(self):
        return True


@contextmanager
def a_person_types(*lines):
    """Yields what they are shown."""
    typed = _Terminal("".join(f"{line}\n" for line in lines))
    with patch("sys.stdin", typed), redirect_stderr(_Terminal()) as screen:
        yield screen


@contextmanager
def started(line, *paths, **options):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*HANOI, *line.split(), *paths], text=True, **streams | options) as child:
        try:
            yield child
        finally:
            child.kill()


@contextmanager
def virtual_board(line, *paths):
    """Yields the port of a `hanoi board`."""
    with started(f"board --speed 5 {line}", *paths) as child:
        yield child.stdout.readline().rstrip("\n")
