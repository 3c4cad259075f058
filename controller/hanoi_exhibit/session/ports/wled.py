"""WLED as a panel: our own firmware draws on a virtual board, and its frames are sent on."""

import socket
from collections.abc import Callable
from contextlib import suppress
from math import inf
from urllib.parse import urlsplit

from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.protocol.wled import DDP_PORT, Ddp, adalight
from hanoi_exhibit.session.ports.port import Openable, Port
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated

POLL_S = 0.01
DDP_FRAME_S = 1 / 60
DDP_PACKET_S = 1 / 270  # which spares the Wi-Fi, and gives 64 by 64 pixels 30 frames a second
KEEP_ALIVE_S = 0.25  # WLED goes back to its own effect after 2.5 s, and frames can be lost


def send_adalight(write: Callable[[bytes], None], baud: int, pixels: bytes) -> float:
    """Returns the seconds until it can take another frame."""
    frame = adalight(pixels)
    write(frame)
    # Nothing is acknowledged, so sending any faster would only fill buffers with old frames.
    return len(frame) * 10 / baud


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
    advice = _("{port!r} is not an address. Write ddp://HOST or ddp://HOST:PORT.")
    raise InputError(advice.format(port=port))


class DdpOutlet:
    """A DDP outlet sends frames to a WLED controller over the network."""

    def __init__(self) -> None:
        self._ddp = Ddp()
        self._socket: socket.socket | None = None

    @property
    def is_open(self) -> bool:
        return self._socket is not None

    def scan(self) -> dict[str, object]:
        return {}

    def open(self, name: str) -> None:
        address = ddp_address(name)
        assert address is not None
        try:
            found = socket.getaddrinfo(*address, type=socket.SOCK_DGRAM)
            found.sort(key=lambda each: each[0] != socket.AF_INET)  # WLED listens on IPv4
            self._name = name
            self._address = found[0][4]
            self._socket = socket.socket(found[0][0], socket.SOCK_DGRAM)
        except (OSError, UnicodeError):
            advice = _("Cannot find {host}. Give the IP address that the WLED app shows.")
            raise RigError("port", advice.format(host=address[0])) from None

    def send(self, pixels: bytes) -> float:
        assert self._socket is not None
        packets = list(self._ddp.packets(pixels))
        try:
            for packet in packets:
                self._socket.sendto(packet, self._address)
        except OSError as error:
            self.close()
            advice = _("Cannot send to {port}: {cause}. Check the network.")
            raise RigError(
                "port-lost", advice.format(port=self._name, cause=translated(error.strerror))
            ) from None
        return max(DDP_FRAME_S, len(packets) * DDP_PACKET_S)

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None


class WledBridge:
    """A WLED bridge is a port to the virtual board. It sends on each `frame` of its LEDs."""

    def __init__(
        self,
        board: Port,
        frame: Callable[[], bytes],
        outlet: Openable,
        send: Callable[[bytes], float],
        passed: Callable[[float], object] = lambda seconds: None,
    ) -> None:
        self._board = board
        self._frame = frame
        self._outlet = outlet
        self._send = send
        self._passed = passed
        self._sent = b""
        self._sent_at = -inf
        self._free_at = -inf

    def now(self) -> float:
        return self._board.now()

    def write(self, data: bytes) -> None:
        self._board.write(data)

    def read(self, deadline: float) -> bytes:
        began = self.now()
        look_again_at = self._free_at if self._free_at > began else began + POLL_S
        data = self._board.read(min(deadline, look_again_at))
        now = self.now()
        frame = self._frame()
        self._passed(now - began)
        due = frame != self._sent or now >= self._sent_at + KEEP_ALIVE_S
        if due and now >= self._free_at and self._outlet.is_open:
            self._free_at = now + self._send(frame)
            self._sent = frame
            self._sent_at = now
        return data

    def flush(self) -> None:
        if self._sent and self._outlet.is_open:
            with suppress(RigError):
                # After a lost byte, WLED takes the first for the last one's end.
                for _copy in range(2):
                    self._send(self._frame())
