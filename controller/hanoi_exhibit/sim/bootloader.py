"""An Uno's bootloader, modelled on Optiboot's source, for the commands that an upload uses."""

from collections.abc import Generator

from hanoi_exhibit.sim.port import SimulatedPort
from hanoi_exhibit.system.clock import Clock

FLASH_BYTES = 32 * 1024
SIGNATURE = b"\x1e\x95\x0f"
BAUD = 115_200
BITS_A_BYTE = 10
PAGE_WRITE_S = 0.009  # an erase and a write, by the ATmega328P's datasheet
_IN_SYNC = b"\x14"
_OK = b"\x10"

Reading = Generator[None, int, bytes]


class Bootloader:
    """A bootloader fills a flash memory, until it is told to leave or it hears rubbish."""

    def __init__(self) -> None:
        self.flash = bytearray(b"\xff" * FLASH_BYTES)
        self.now = 0.0
        self.reset()

    def reset(self) -> None:
        self._said = b""
        self._busy_until = self.now
        self._program = self._run()
        next(self._program)

    def write(self, data: bytes) -> None:
        self._take(len(data) * BITS_A_BYTE / BAUD)
        for byte in data:
            self._program.send(byte)

    def read(self, until: float) -> bytes:
        if not self._said or until < self._busy_until:
            self.now = max(self.now, until)
            return b""
        self.now = max(self.now, self._busy_until)
        said = self._said
        self._said = b""
        return said

    def _take(self, seconds: float) -> None:
        self._busy_until = max(self.now, self._busy_until) + seconds

    def _run(self) -> Generator[None, int, None]:
        address = 0
        command = b""
        while command != b"Q":
            command = yield from _bytes(1)
            answer = b""
            data = b""
            if command == b"U":
                address = 2 * int.from_bytes((yield from _bytes(2)), "little")
            elif command in (b"d", b"t"):
                _high, size, _memory = yield from _bytes(3)
                if command == b"d":
                    data = yield from _bytes(size)
                else:
                    answer = bytes(self.flash[address : address + size])
            elif command == b"u":
                answer = SIGNATURE
            if (yield from _bytes(1)) != b" ":
                break
            if data:
                self.flash[address : address + len(data)] = data
                self._take(PAGE_WRITE_S)
            self._take((len(answer) + 2) * BITS_A_BYTE / BAUD)
            self._said += _IN_SYNC + answer + _OK
        while True:  # the program runs, and takes no notice
            yield


def _bytes(count: int) -> Reading:
    taken = bytearray()
    while len(taken) < count:
        taken.append((yield))
    return bytes(taken)


class BootloaderPort(SimulatedPort):
    """This is the port of a simulated Uno, as far as an upload can tell."""

    def __init__(self, bootloader: Bootloader, speed: float, clock: Clock) -> None:
        super().__init__(bootloader, speed, clock)
        self.baud = BAUD
        self._bootloader = bootloader

    def open(self, name: str) -> None:
        self.reset_board()

    def reset_board(self) -> None:
        self._bootloader.reset()

    def write(self, data: bytes) -> None:
        if self.baud == BAUD:
            super().write(data)

    def close(self) -> None:
        pass
