"""WLED as a panel: our own firmware draws on a virtual board, and its frames are sent on."""

import socket
from collections.abc import Callable
from math import inf
from typing import Protocol
from urllib.parse import urlsplit

from hanoi_exhibit.adapters.driver import Port
from hanoi_exhibit.board_limits import BAUD
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.link.wled import DDP_PORT, Ddp, adalight

POLL_S = 0.01
DDP_FRAME_S = 1 / 60
KEEP_ALIVE_S = 0.25  # WLED goes back to its own effect after 2.5 s, and frames can be lost


class Outlet(Protocol):
    def send(self, pixels: bytes) -> float:
        """Returns the seconds until it can take another frame."""

    def close(self) -> None: ...


class AdalightOutlet:
    def __init__(self, write: Callable[[bytes], None], close: Callable[[], None]) -> None:
        self._write, self._close = write, close

    def send(self, pixels: bytes) -> float:
        frame = adalight(pixels)
        self._write(frame)
        # Nothing is acknowledged, so sending any faster would only fill buffers with old frames.
        return len(frame) * 10 / BAUD

    def close(self) -> None:
        self._close()


def ddp_address(port: str) -> tuple[str, int] | None:
    """None if the port is of another kind."""
    if not port.lower().startswith("ddp:"):
        return None
    try:
        url = urlsplit(port)
        if url.hostname and url.port != 0 and url.path in ("", "/") and not url.username:
            return url.hostname, url.port or DDP_PORT
    except ValueError:
        pass
    raise InputError(f"{port!r} is not an address. Write ddp://HOST or ddp://HOST:PORT.")


class DdpOutlet:
    def __init__(self, host: str, port: int) -> None:
        self._name, self._ddp = f"ddp://{host}:{port}", Ddp()
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)
            found.sort(key=lambda each: each[0] != socket.AF_INET)  # WLED listens on IPv4
            self._address = found[0][4]
            self._socket = socket.socket(found[0][0], socket.SOCK_DGRAM)
        except (OSError, UnicodeError):
            raise RigError(
                "port", f"Cannot find {host}. Give the IP address that the WLED app shows."
            ) from None

    def send(self, pixels: bytes) -> float:
        try:
            for packet in self._ddp.packets(pixels):
                self._socket.sendto(packet, self._address)
        except OSError as error:
            raise RigError(
                "port-lost", f"Cannot send to {self._name}: {error.strerror}. Check the network."
            ) from None
        return DDP_FRAME_S

    def close(self) -> None:
        self._socket.close()


class WledBridge:
    """A port to the virtual board, whose LEDs' state is `frame`."""

    def __init__(self, board: Port, frame: Callable[[], bytes], outlet: Outlet) -> None:
        self._board, self._frame, self._outlet = board, frame, outlet
        self._sent, self._sent_at, self._free_at = b"", -inf, -inf

    def now(self) -> float:
        return self._board.now()

    def write(self, data: bytes) -> None:
        self._board.write(data)

    def read(self, deadline: float) -> bytes:
        now = self.now()
        data = self._board.read(
            min(deadline, self._free_at if self._free_at > now else now + POLL_S)
        )
        now, frame = self.now(), self._frame()
        if now >= self._free_at and (frame != self._sent or now >= self._sent_at + KEEP_ALIVE_S):
            self._free_at = now + self._outlet.send(frame)
            self._sent, self._sent_at = frame, now
        return data

    def close(self) -> None:
        try:
            if self._sent:
                self._outlet.send(self._frame())
        finally:
            self._outlet.close()
