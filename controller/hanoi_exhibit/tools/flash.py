"""Writes a program through an Uno's or a Nano's bootloader."""

from collections.abc import Iterator
from typing import Protocol

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol import stk500
from hanoi_exhibit.session.ports.port import Port
from hanoi_exhibit.system.language import _

# A bootloader listens for about a second, after blinking for half of one. While it blinks it can
# keep only one request, and any rubbish makes it leave.
SETTLE_S = 0.1
SYNC_S = 0.5
SYNCS = 3
ANSWER_S = 2

# Boards that USB alone shows to have another chip. Clones with a CH340 all look alike.
_ARDUINO = (0x2341, 0x2A03)
_OTHER_ARDUINOS = {
    "Mega": (0x0010, 0x0042, 0x0210, 0x0242, 0x003F, 0x0044),
    "Leonardo": (0x0036, 0x8036),
    "Micro": (0x0037, 0x8037, 0x0237, 0x8237),
    "Uno R4": (0x0069, 0x0369, 0x1002, 0x006D),
}
_OTHER_MAKERS = {0x2E8A: "Raspberry Pi Pico", 0x303A: "ESP32"}


def refuse_another_board(name: str, maker: int, product: int) -> None:
    board = _OTHER_MAKERS.get(maker)
    for arduino, products in _OTHER_ARDUINOS.items():
        if maker in _ARDUINO and product in products:
            board = arduino
    if board:
        advice = _(
            "The board on {port} ({board}) cannot run this firmware, which is for an Uno R3 or a "
            "classic Nano. Nothing was written."
        ).format(port=name, board=board)
        raise RigError("wrong-chip", f"{advice} {_sketch_advice()}")


def _sketch_advice() -> str:
    return _("For an LED panel on another board, `hanoi sketch` writes an Arduino sketch.")


class UploadPort(Port, Protocol):
    """An upload port can be opened at any rate, and can restart its board."""

    baud: int

    def open(self, name: str) -> None: ...

    def reset_board(self) -> None: ...

    def close(self) -> None: ...


class Flasher:
    """A flasher wakes a board's bootloader, checks its chip, and writes pages through it."""

    def __init__(self, port: UploadPort, name: str) -> None:
        self._port = port
        if not any(self._wakes(name, baud) for baud in 2 * stk500.BAUDS):
            advice = _(
                "No bootloader answers on {port}. Check that it is an Uno or a Nano with nothing "
                "on pins 0 and 1, and try again, pressing its reset button as you do."
            )
            raise RigError("no-bootloader", f"{advice.format(port=name)} {_sketch_advice()}")
        signature = self._ask(stk500.SIGNATURE)
        if signature not in stk500.SIGNATURES:
            advice = _(
                "The chip's signature is {signature}, which is not an ATmega328P's. "
                "Nothing was written. Use an Uno R3 or a classic Nano."
            ).format(signature=signature.hex(" "))
            raise RigError("wrong-chip", f"{advice} {_sketch_advice()}")

    def write(self, pages: list[tuple[int, bytes]]) -> Iterator[None]:
        """Each page is read back before the next. It yields after each."""
        for address, data in pages:
            for request in (stk500.seek(address), stk500.write_page(data), stk500.seek(address)):
                self._ask(request)
            if self._ask(stk500.READ_PAGE) != data:
                advice = _(
                    "What was read back at {address:#x} is not what was written. "
                    "Check the cable, and run the same command again."
                )
                raise RigError("flash-failed", advice.format(address=address))
            yield
        self._exchange(stk500.LEAVE, SYNC_S)

    def _wakes(self, name: str, baud: int) -> bool:
        self._port.close()
        self._port.baud = baud
        self._port.open(name)
        self._port.reset_board()
        self._hear(SETTLE_S)
        if all(self._exchange(stk500.SYNC, SYNC_S) is None for _try in range(SYNCS)):
            return False
        self._hear(SETTLE_S)  # the answer to an earlier try
        return self._exchange(stk500.SYNC, SYNC_S) is not None

    def _ask(self, request: stk500.Request) -> bytes:
        answer = self._exchange(request, ANSWER_S)
        if answer is None:
            advice = _(
                "The bootloader stopped answering. Check the cable, and run the same command again."
            )
            raise RigError("flash-failed", advice)
        return answer

    def _exchange(self, request: stk500.Request, seconds: float) -> bytes | None:
        self._port.write(request.encode())
        heard = b""
        until = self._port.now() + seconds
        while request.answer(heard) is None and self._port.now() < until:
            heard += self._port.read(until)
        return request.answer(heard)

    def _hear(self, seconds: float) -> None:
        until = self._port.now() + seconds
        while self._port.now() < until:
            self._port.read(until)
