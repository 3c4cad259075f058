"""Telling a Windows console from `NUL`."""

import sys
from typing import TextIO


def is_nul(stream: TextIO) -> bool:
    """Windows calls any character device a terminal, but only a console has a mode."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes.wintypes import DWORD, HANDLE

        try:
            handle = HANDLE(msvcrt.get_osfhandle(stream.fileno()))
        except (AttributeError, OSError, ValueError):  # an editor's own window, such as IDLE's
            return False
        has_a_mode = ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(DWORD()))
        return stream.isatty() and not has_a_mode
    return False
