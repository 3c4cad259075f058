"""Taking in connections, so that there is always room for the one that brings a stop."""

import asyncio
import socket
import sys
from collections.abc import Callable, Container
from contextlib import suppress

MOST_CONNECTIONS = 1_000
OTHER_FILES = 48  # the journal, the ports, Redis and so on
RETRY_S = 0.05


def room_for_connections() -> int:
    """macOS starts a program with 256 open files at most, but lets it ask for more."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_CONNECTIONS
    raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return soft - OTHER_FILES


class Acceptor:
    """The acceptor takes each new connection. If there is no room, it closes an old one.

    asyncio's own server would run out of files, and on Windows it closes the listening socket
    when a client gives up in mid-accept.
    """

    def __init__(
        self,
        listener: socket.socket,
        make_protocol: Callable[[], asyncio.Protocol],
        room: int,
        listening_peers: Container[object],
    ) -> None:
        self._listener = listener
        self._make_protocol = make_protocol
        self._room = room
        self._listening_peers = listening_peers  # pages that get the states, and are never closed
        self._open: list[asyncio.Transport] = []  # the oldest first

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        self._listener.setblocking(False)
        while True:
            try:
                connection, _peer = await loop.sock_accept(self._listener)
                transport, _protocol = await loop.connect_accepted_socket(
                    self._make_protocol, connection
                )
            except OSError:
                await asyncio.sleep(RETRY_S)
                continue
            self._open.append(transport)
            if len(self._open) >= self._room:
                self._make_room()

    def _make_room(self) -> None:
        self._open = [transport for transport in self._open if not transport.is_closing()]
        if len(self._open) < self._room:
            return
        for transport in self._open:
            peer = transport.get_extra_info("peername") or ()
            if tuple(peer[:2]) not in self._listening_peers:
                transport.abort()
                return
