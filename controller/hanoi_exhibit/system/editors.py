"""Recognising a notebook, IDLE and Thonny, without importing any of them."""

import sys
from typing import Any, TextIO

EDITORS = ("idlelib", "thonny")


def notebook_shell() -> Any:
    """IPython's shell, if this is a notebook's kernel, or else None. In a terminal it has none."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return shell if getattr(shell, "kernel", None) else None


def is_editors_window(stream: TextIO) -> bool:
    """Whether a stream leads to the shell of IDLE or Thonny, which only claims to be a terminal.

    Each puts an object of its own in `sys.stdout`. Thonny's environment variables would not do,
    since a program that is started from it, with its output piped, inherits them.
    """
    return type(stream).__module__.partition(".")[0] in EDITORS
