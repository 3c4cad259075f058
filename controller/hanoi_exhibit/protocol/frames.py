"""Lines on the wire: `<sequence> <text>*<length>:<CRC>`."""

from binascii import crc_hqx
from collections.abc import Iterator
from typing import NamedTuple

from hanoi_exhibit.protocol.words import MAX_LINE


class Frame(NamedTuple):
    sequence: int
    text: str

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0]

    @property
    def word(self) -> str:
        """What follows the verb: a reason, a state or a firmware's name."""
        return self.text.partition(" ")[2].partition(" ")[0]

    @property
    def fields(self) -> dict[str, str]:
        return dict(part.split("=", 1) for part in self.text.split() if "=" in part)

    def encode(self) -> bytes:
        body = f"{self.sequence} {self.text}".encode("ascii")
        return b"%s*%02d:%04X\n" % (body, len(body), crc_hqx(body, 0xFFFF))


class FrameReader:
    """Finds frames in a stream of bytes, however it is cut up or damaged."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> Iterator[Frame | None]:
        """Each finished line as a frame, or as None if it is damaged."""
        *lines, partial = (self._partial + data).split(b"\n")
        self._partial = partial[: MAX_LINE + 2]  # enough to stay too long
        return (_decode(line.removesuffix(b"\r")) for line in lines if line.strip(b"\r"))


def _decode(line: bytes) -> Frame | None:
    sequence, _, text = line.rpartition(b"*")[0].partition(b" ")
    if len(line) > MAX_LINE or not (line.isascii() and sequence.isdigit()):
        return None
    frame = Frame(int(sequence), text.decode("ascii"))
    return frame if frame.encode() == line + b"\n" else None
