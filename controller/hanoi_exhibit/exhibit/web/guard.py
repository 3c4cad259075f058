"""Who may ask, and how often. A page can move a machine."""

import hmac
import secrets
import socket
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.system.language import _

MOST_LISTENERS = 400
MOST_FROM_ONE_ADDRESS = 250
SPARE_CONNECTIONS = 8  # at the least, that listeners leave for requests
# For each address: requests a second, and at once. A whole school may share an address, and each
# page loads about 35 files.
READS = (300, 8_000)
WRITES = (50, 400)
MOST_ADDRESSES = 4_096


class Guard:
    """A guard decides which requests are let in, and which of them are the operator's."""

    def __init__(self, token: str | None, listen_name: str, room: int) -> None:
        machine = socket.gethostname().lower()
        names = {"localhost", "127.0.0.1", "::1", listen_name.lower(), machine}
        names -= {"0.0.0.0", "::"}
        names.add(f"{machine.partition('.')[0]}.local")
        self._names = names
        self.token = token
        # A screen that the operator has locked keeps this one, which can only stop the rig.
        self.stop_token = token and hmac.new(token.encode(), b"stop", "sha256").hexdigest()[:24]
        self.listening_peers: set[object] = set()
        self._most_listeners = min(MOST_LISTENERS, room - SPARE_CONNECTIONS)
        self._listeners: Counter[str] = Counter()
        self._spent: OrderedDict[tuple[str, bool], tuple[float, float]] = OrderedDict()

    def admit(self, request: HTTPConnection) -> None:
        """The operator has no limit, so that no crowd can stand between them and stop."""
        host = request.headers.get("host", "")
        name = None
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname
        # Any other name may be a web site's, which has been pointed at this machine.
        if "@" in host or name not in (*self._names, request.scope["server"][0]):
            raise RefusedError("wrong-host", _("Open this page by the machine's own address."))
        own_origin = f"http://{host}"
        if request.headers.get("origin", own_origin).lower() != own_origin.lower():
            raise RefusedError("wrong-origin", _("Another site's page may not use this exhibit."))
        if not self.may_stop(request):
            self._spend(address_of(request), request.scope["method"] not in ("GET", "HEAD"))

    def is_operator(self, request: HTTPConnection) -> bool:
        return _bears(request, self.token)

    def may_stop(self, request: HTTPConnection) -> bool:
        return self.is_operator(request) or _bears(request, self.stop_token)

    @contextmanager
    def listening(self, request: HTTPConnection) -> Iterator[None]:
        address = address_of(request)
        listeners = self._listeners
        full = (
            listeners.total() >= self._most_listeners or listeners[address] >= MOST_FROM_ONE_ADDRESS
        )
        if full and not self.is_operator(request):
            raise RefusedError("crowded", _("Too many pages are open. Try again in a while."))
        listeners[address] += 1
        self.listening_peers.add(request.client)
        try:
            yield
        finally:
            listeners -= Counter([address])
            self.listening_peers.discard(request.client)

    def _spend(self, address: str, writes: bool) -> None:
        rate, burst = WRITES if writes else READS
        now = time.monotonic()
        spent, then = self._spent.pop((address, writes), (0, now))
        spent = max(0, spent - (now - then) * rate)
        allowed = spent + 1 <= burst
        if allowed:
            spent += 1
        self._spent[address, writes] = (spent, now)
        if len(self._spent) > MOST_ADDRESSES:
            self._spent.popitem(last=False)
        if not allowed:
            raise RefusedError("too-many", _("Too many requests. Slow down."))


def _bears(request: HTTPConnection, token: str | None) -> bool:
    given = request.headers.get("authorization", "").encode()
    return bool(token) and secrets.compare_digest(given, f"Bearer {token}".encode())


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""
