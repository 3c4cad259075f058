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
            raise RigError("no-bootloader", advice.format(port=name))
        signature = self._ask(stk500.SIGNATURE)
        if signature not in stk500.SIGNATURES:
            advice = _(
                "The chip's signature is {signature}, which is not an ATmega328P's. "
                "Nothing was written. Use an Uno R3 or a classic Nano."
            )
            raise RigError("wrong-chip", advice.format(signature=signature.hex(" ")))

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
