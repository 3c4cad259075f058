"""Both sides of the conversation, a line at a time, for a person to read."""

from collections.abc import Callable

HEADING = "# seconds, then > for a line to a board or < for a line from it\n"
LONGEST_LINE = 200  # a port that never sends a line ending is still logged


class SerialLog:
    def __init__(self, write: Callable[[str], object], rig: str = "") -> None:
        self._write, self._rig = write, rig and f" {rig}"
        self._partial = {">": b"", "<": b""}

    def note(self, text: str) -> None:
        self._write(f"# {text}\n")

    def record(self, now: float, direction: str, data: bytes) -> None:
        *lines, partial = (self._partial[direction] + data).split(b"\n")
        if len(partial) > LONGEST_LINE:
            lines, partial = [*lines, partial], b""
        self._partial[direction] = partial
        for line in filter(None, lines):
            printable = line.decode("latin-1").encode("unicode_escape").decode("ascii")
            self._write(f"{now:9.3f}{self._rig} {direction} {printable}\n")
