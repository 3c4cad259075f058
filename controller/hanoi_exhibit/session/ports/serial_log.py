"""Both sides of the conversation, for a person to read."""

from collections.abc import Callable

HEADING = "# seconds, then > for a line to a board or < for a line from it\n"
LONGEST_LINE = 200  # a port that never sends a line ending is still logged


class SerialLog:
    """A serial log writes each line that passes to or from one rig, with the game's time."""

    def __init__(
        self, write: Callable[[str], object], clock: Callable[[], float], rig: str = ""
    ) -> None:
        self._write = write
        self._clock = clock
        self._rig = f" {rig}" if rig else ""
        self._partial = {">": b"", "<": b""}

    def note(self, text: str) -> None:
        self._write(f"# {text}\n")

    def record(self, direction: str, data: bytes) -> None:
        for line in self._lines(direction, data):
            self._write(f"{self._clock():9.3f}{self._rig} {direction} {line}\n")

    def _lines(self, direction: str, data: bytes) -> list[str]:
        *lines, partial = (self._partial[direction] + data).split(b"\n")
        if len(partial) > LONGEST_LINE:
            lines.append(partial)
            partial = b""
        self._partial[direction] = partial
        return [line.decode("latin-1").encode("unicode_escape").decode() for line in lines if line]


class BinaryLog(SerialLog):
    """This serial log is for packets, which it writes in hexadecimal as they come."""

    def _lines(self, direction: str, data: bytes) -> list[str]:
        return [data.hex(" ")]
