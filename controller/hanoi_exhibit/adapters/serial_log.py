"""Both sides of the conversation, a line at a time, for a person to read."""

from collections.abc import Callable

LONGEST_LINE = 200  # a port that never sends a line ending is still logged


class SerialLog:
    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._partial = {">": b"", "<": b""}
        write("# seconds, then > for a line to the board or < for a line from it\n")

    def note(self, text: str) -> None:
        self._write(f"# {text}\n")

    def record(self, now: float, direction: str, data: bytes) -> None:
        *lines, partial = (self._partial[direction] + data).split(b"\n")
        if len(partial) > LONGEST_LINE:
            lines, partial = [*lines, partial], b""
        self._partial[direction] = partial
        for line in filter(None, lines):
            printable = line.decode("latin-1").encode("unicode_escape").decode("ascii")
            self._write(f"{now:9.3f} {direction} {printable}\n")
