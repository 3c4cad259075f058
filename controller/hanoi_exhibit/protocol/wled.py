"""Frames of red, green and blue, as WLED reads them: Adalight on serial, and DDP on UDP."""

import struct
from collections.abc import Iterator
from itertools import count, cycle

DDP_PORT = 4048
DDP_MOST_DATA = 1440

# Outside a frame WLED obeys these bytes, and one lost byte leaves a whole frame outside.
COMMANDS = bytes([*b"AILOlov{", *range(0xB0, 0xB8), 0xC9])
_HARMLESS = bytes(
    next(lower for lower in range(value, -1, -1) if lower not in COMMANDS) for value in range(256)
)


def adalight(pixels: bytes) -> bytes:
    """No byte after the first is a command: values are rounded down, and dark pixels added."""
    size = next(n for n in count(len(pixels) // 3) if not set(_count(n)) & set(COMMANDS))
    header = _count(size)
    data = pixels.translate(_HARMLESS).ljust(3 * size, b"\0")
    # If a byte of the count is lost and the first value equals it, the checksum still passes, and
    # WLED may wait for 65,000 pixels. A count's high byte and a dark pixel are both often zero.
    first = next(v for v in (*range(data[0], 256), 254, 253) if v not in header + COMMANDS)
    return b"Ada" + header + bytes([first]) + data[1:]


def _count(pixels: int) -> bytes:
    high, low = divmod(pixels - 1, 256)
    return bytes([high, low, high ^ low ^ 0x55])


class Ddp:
    """This class cuts frames into DDP packets, and numbers them."""

    def __init__(self) -> None:
        self._sequence = cycle(range(1, 16))

    def packets(self, pixels: bytes) -> Iterator[bytes]:
        for offset in range(0, len(pixels), DDP_MOST_DATA):
            data = pixels[offset : offset + DDP_MOST_DATA]
            flags = 0x41 if offset + len(data) == len(pixels) else 0x40  # version 1; show it now
            rgb_bytes = 0x0B
            display = 1
            header = (flags, next(self._sequence), rgb_bytes, display, offset, len(data))
            yield struct.pack(">BBBBIH", *header) + data
