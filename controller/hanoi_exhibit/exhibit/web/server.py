"""The web server, on a thread of its own, and the addresses that lead to it."""

import asyncio
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from ipaddress import ip_address
from typing import cast
from urllib.parse import urlsplit

import ifaddr
import uvicorn

from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.exhibit.bus import State
from hanoi_exhibit.exhibit.web.acceptor import Acceptor, room_for_connections
from hanoi_exhibit.exhibit.web.app import App, Controls
from hanoi_exhibit.exhibit.web.feed import Feed
from hanoi_exhibit.exhibit.web.guard import Guard
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated

USUAL_PORT = 8000
_VIRTUAL = ("docker", "br-", "veth", "vir", "vbox", "vmnet", "vmware", "hyper-v", "tun", "tail")


class Address:
    """An address is the socket on which the page is served, and the URLs that lead to it.

    Making one takes the port. With no `listen`, any free one on loopback will do.
    """

    def __init__(self, listen: str | None) -> None:
        if listen is None:
            self.name = "127.0.0.1"
            port = USUAL_PORT
        else:
            self.name, port = _read(listen)
        family = socket.AF_INET6 if ":" in self.name else socket.AF_INET
        try:
            self.socket = socket.create_server((self.name, port), family=family, backlog=1024)
        except (OSError, UnicodeError, TypeError) as error:
            if listen is not None:
                cause = translated(str(getattr(error, "strerror", error)).partition(" (while")[0])
                advice = _("Cannot listen on {address}: {cause}. Give another --listen.")
                raise RigError("no-listen", advice.format(address=listen, cause=cause)) from None
            self.socket = socket.create_server((self.name, 0), backlog=1024)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        bound, self._port = self.socket.getsockname()[:2]
        self._bound = ip_address(bound)

    @property
    def own_url(self) -> str:
        loopback = "127.0.0.1" if self._bound.version == 4 else "::1"
        return self._url(loopback if self._bound.is_unspecified else str(self._bound))

    def url_for_phones(self) -> str | None:
        """From the machine's interfaces as they are now. No host is contacted."""
        if not self._bound.is_unspecified:
            return None if self._bound.is_loopback else self.own_url
        found = [
            (any(word in card.nice_name.lower() for word in _VIRTUAL), ip_address(str(each.ip)))
            for card in ifaddr.get_adapters()
            for each in card.ips
            if each.is_IPv4 and self._bound.version == 4
        ]
        ranked = sorted(
            (ip.is_link_local, virtual, not str(ip).startswith("192.168."), str(ip))
            for virtual, ip in found
            if not ip.is_loopback
        )
        return self._url(ranked[0][-1]) if ranked else None

    def close(self) -> None:
        self.socket.close()

    def _url(self, host: str) -> str:
        if ":" in host:
            host = f"[{host}]"
        return f"http://{host}:{self._port}/"


def _read(listen: str) -> tuple[str, int]:
    with suppress(ValueError):
        url = urlsplit(f"//{listen}")
        if url.hostname and url.port is not None and not url.path:
            return url.hostname, url.port
    advice = _("{address!r} is no address. Write --listen 0.0.0.0:{port} for phones.")
    raise InputError(advice.format(address=listen, port=USUAL_PORT))


@contextmanager
def serving(
    address: Address, token: str | None, controls: Controls | None
) -> Iterator[Callable[[State], None]]:
    """Yields a function, for any thread, that gives the pages a state."""
    feed = Feed()
    room = room_for_connections()
    guard = Guard(token, address.name, room)
    loop = asyncio.new_event_loop()
    config = uvicorn.Config(
        App(feed, guard, controls),
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_level="critical",
        proxy_headers=False,  # which would let a visitor choose their own address
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    config.load()
    make_protocol = partial(
        cast(Callable[..., asyncio.Protocol], config.http_protocol_class),
        config=config,
        server_state=server.server_state,
        app_state={},
    )
    acceptor = Acceptor(address.socket, make_protocol, room, guard.listening_peers)

    async def serve() -> None:
        accepting = asyncio.create_task(acceptor.run())
        await server.serve(sockets=[])
        accepting.cancel()
        await asyncio.wait([accepting])

    thread = threading.Thread(target=loop.run_until_complete, args=(serve(),), daemon=True)
    thread.start()

    def give_state(state: State) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(feed.add, state)

    try:
        yield give_state
    finally:
        loop.call_soon_threadsafe(feed.close)
        server.should_exit = True
        thread.join(3)
        if not thread.is_alive():
            loop.close()
