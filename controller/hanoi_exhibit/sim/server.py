"""A virtual board behind a port that other programs can open."""

import ctypes
import os
import select
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.port import Pacer
from hanoi_exhibit.system.clock import Clock

SLICE_S = 0.002
CHUNK = 256


class Endpoint(Protocol):
    name: str

    def poll(self, timeout: float, listening: bool) -> tuple[bool, bytes]:
        """Whether a client has just opened the port, and what it wrote."""

    def send(self, data: bytes) -> None:
        """As on a real line, bytes that nobody takes are lost."""

    def close(self) -> None: ...


class TcpEndpoint:
    """One client at a time, on loopback. A new one takes over."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def poll(self, timeout: float, listening: bool) -> tuple[bool, bytes]:
        watched = [self._listener, *([self._client] if self._client and listening else [])]
        ready = select.select(watched, [], [], timeout)[0]
        if self._listener in ready:
            self.hang_up()
            self._client = self._listener.accept()[0]
            self._client.setblocking(False)
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return True, b""
        if ready:
            with suppress(OSError):
                if data := ready[0].recv(CHUNK):
                    return False, data
            self.hang_up()
        return False, b""

    def send(self, data: bytes) -> None:
        if self._client:
            with suppress(OSError):
                self._client.send(data)

    def close(self) -> None:
        self.hang_up()
        self._listener.close()

    def hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client = None


if sys.platform == "linux":
    import termios
    import tty

    class PtyEndpoint:
        """A device that any serial program can open. It has no DTR, so inotify reports opens."""

        _OPENED, _CLOSED = 0x20, 0x18
        _EVENT = struct.Struct("iIII")  # watch, mask, cookie, and the length of a name that follows

        def __init__(self) -> None:
            self._master, self._device = os.openpty()
            tty.setraw(self._device)
            os.set_blocking(self._master, False)
            self.name = os.ttyname(self._device)
            self._clients = 0
            libc = ctypes.CDLL(None, use_errno=True)
            self._events = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
            # inotify merges equal events in a row. The folder's events keep the device's apart.
            for path in (self.name.rpartition("/")[0], self.name):
                mask = self._OPENED | self._CLOSED
                self._watch = libc.inotify_add_watch(self._events, path.encode(), mask)
                if self._watch < 0:
                    raise OSError(ctypes.get_errno(), "cannot watch the pty")

        def poll(self, timeout: float, listening: bool) -> tuple[bool, bytes]:
            watched = [self._events, *([self._master] if listening else [])]
            ready = select.select(watched, [], [], timeout)[0]
            if self._events in ready:
                return self._count_clients(), b""
            return False, os.read(self._master, CHUNK) if ready else b""

        def _count_clients(self) -> bool:
            """As with an Uno, only the first to open the port resets the board."""
            events, opened = os.read(self._events, 4096), False
            while events:
                watch, mask, _, name_length = self._EVENT.unpack_from(events)
                events = events[self._EVENT.size + name_length :]
                if watch == self._watch:
                    opened |= not self._clients
                    self._clients += 1 if mask & self._OPENED else -1
                    if not self._clients:  # what was not read is not for the next client
                        termios.tcflush(self._device, termios.TCIFLUSH)
            return opened

        def send(self, data: bytes) -> None:
            if self._clients:
                with suppress(BlockingIOError):
                    os.write(self._master, data)

        def close(self) -> None:
            for descriptor in (self._events, self._master, self._device):
                os.close(descriptor)


def open_endpoint(tcp: bool) -> Endpoint:
    if sys.platform == "linux" and not tcp:
        with suppress(OSError):
            return PtyEndpoint()
    return TcpEndpoint()


def serve(board: FaultInjector, endpoint: Endpoint, speed: float) -> Iterator[None]:
    """Serve for as long as this is iterated. It yields whenever the world may have changed."""
    pacer = Pacer(speed, Clock())
    while True:
        opened, data = endpoint.poll(max(0, pacer.lead(board.now)), board.backlog < CHUNK)
        if board.unplugged:
            assert isinstance(endpoint, TcpEndpoint), "a pty could not come back under its name"
            endpoint.hang_up()
        elif opened:
            board.port_opened()
        if data:
            board.write(data)
        if pacer.lead(board.now) <= 0:
            reply = board.read(board.now + SLICE_S * speed)
            yield  # first, so that a client who has the reply finds the truth up to date
            if reply:
                endpoint.send(reply)
