"""What LEDs do with the bytes that they latch. A state is bytes, to be cheap to keep."""

from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.palette import Rgb


class Ws2812:
    """Each pixel keeps the first bytes that reach it, and passes the rest on."""

    def __init__(self, pixels: int, colour_order: str) -> None:
        self._pixels, self._order = pixels, colour_order.upper()
        self.state = bytes(pixels * len(colour_order))

    def latch(self, data: bytes) -> None:
        self.state = data[: len(self.state)] + self.state[len(data) :]

    def lights(self, state: bytes) -> list[Rgb]:
        channel = {letter: state[n :: len(self._order)] for n, letter in enumerate(self._order)}
        colours = zip(channel["R"], channel["G"], channel["B"], strict=True)
        if "W" not in channel:
            return list(colours)
        return [
            tuple(min(255, part + white) for part in colour)
            for colour, white in zip(colours, channel["W"], strict=True)
        ]

    def milliamps(self) -> float:
        lit = sum(self.state) / 255 * limits.WS2812_CHANNEL_MA
        return self._pixels * limits.WS2812_DARK_MA + lit


class Max7219:
    """A chain of chips, each with 16 registers. They power up shut down."""

    _DECODE, _INTENSITY, _SCAN_LIMIT, _AWAKE, _TEST = 9, 10, 11, 12, 15

    def __init__(self, pixels: int) -> None:
        self._chips = pixels // 64
        self._shift_register = bytes(2 * self._chips)
        self.state = bytes(16 * self._chips)

    def latch(self, data: bytes) -> None:
        self._shift_register = words = (self._shift_register + data)[-2 * self._chips :]
        registers = bytearray(self.state)
        for chip in range(self._chips):  # the last word sent stays in the first chip
            at = len(words) - 2 * chip - 2
            registers[16 * chip + words[at] % 16] = words[at + 1]
        self.state = bytes(registers)

    def lights(self, state: bytes) -> list[Rgb]:
        return [(round(255 * duty), 0, 0) for duty in self._duties(state)]

    def milliamps(self) -> float:
        lit = sum(self._duties(self.state)) * limits.MAX7219_SEGMENT_MA / 8
        return self._chips * limits.MAX7219_IDLE_MA + lit

    def _duties(self, state: bytes) -> list[float]:
        duties = []
        for registers in (state[at : at + 16] for at in range(0, len(state), 16)):
            duty = (registers[self._INTENSITY] % 16 * 2 + 1) / 32 * (registers[self._AWAKE] % 2)
            for row in range(8):
                bits = registers[1 + row] if row <= registers[self._SCAN_LIMIT] % 8 else 0
                if registers[self._DECODE] >> row & 1:
                    bits = 0x7E  # some digit's segments, instead of the row
                if registers[self._TEST] % 2:
                    bits, duty = 0xFF, 31 / 32
                duties += [duty * (bits >> bit & 1) for bit in range(7, -1, -1)]
        return duties
