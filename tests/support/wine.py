"""Python for Windows, under Wine, as `.ci/windows` sets it up."""

import os
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from threading import Timer

from tests.support.commands import Outcome
from tests.support.terminal import at_a_terminal
from tests.support.tools import missing

PATIENCE_S = 300
CODE_PAGE = "cp1252"  # of pipes
HANOI = ("-m", "hanoi_exhibit")


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def windows_python():
    python = os.environ.get("HANOI_WINDOWS_PYTHON")
    if not python:
        missing("HANOI_WINDOWS_PYTHON, which is FOLDER/python after `bash .ci/windows FOLDER`")
    return Path(python).absolute()


@contextmanager
def piped(*command, seconds=PATIENCE_S, **options):
    """A program that hangs is killed in the end, so that its reader fails rather than waits."""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    text = {"encoding": CODE_PAGE, "errors": "replace"}
    with subprocess.Popen(command, **streams | text | options) as child:
        watchdog = Timer(seconds, child.kill)
        watchdog.start()
        try:
            yield child
        finally:
            watchdog.cancel()
            child.kill()


class Windows:
    """This runs programs in one folder. A `line` is split at spaces; `paths` follow it whole."""

    def __init__(self, python, folder):
        self.folder = folder
        self._python = python

    def python(self, *arguments, **options):
        return piped(self._python, *arguments, cwd=self.folder, **options)

    def started(self, line, *paths, **options):
        return self.python(*HANOI, *line.split(), *paths, **options)

    def hanoi(self, line, *paths, stdin=""):
        with self.started(line, *paths) as child:
            out, err = child.communicate(stdin)
        return Outcome(child.returncode, out, err)

    def console(self, line, *paths):
        return at_a_terminal(self._python, *HANOI, *line.split(), *paths, cwd=self.folder)

    @contextmanager
    def com_port(self, device):
        """Its number has two digits, which Windows spells in another way."""
        for number in count(40):  # the low ones are this computer's own
            link = self._python.parent / "prefix" / "dosdevices" / f"com{number}"
            try:
                link.symlink_to(device)
            except FileExistsError:
                continue
            break
        try:
            yield link.name.upper()
        finally:
            link.unlink()
