"""Joins a host to its state folder, its bus, its page and its pins."""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.buttons import Buttons
from hanoi_exhibit.exhibit.exhibit import Host
from hanoi_exhibit.exhibit.gpio import Gpio
from hanoi_exhibit.exhibit.scores_file import ScoresFile
from hanoi_exhibit.exhibit.web.app import Controls
from hanoi_exhibit.exhibit.web.server import Address, serving
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Books, folder_for
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.system.output_file import unwritable
from hanoi_exhibit.system.state_folder import Lock

ADDRESS_S = 5  # a Pi may start before its network does
SHORTEST_TOKEN = 12


class Show(NamedTuple):
    host: Host
    url: str
    token: str


@contextmanager
def open_show(
    lineup: Lineup,
    options: Options,
    listen: str | None = None,
    redis_url: str | None = None,
    tell: Callable[[str], None] = lambda news: None,
) -> Iterator[Show]:
    """The page is up, and no rig has been touched until `host.run()`."""
    with ExitStack() as cleanup:
        clients = [bus.connect(url) for url in (None, *filter(None, [redis_url]))]
        address = cleanup.enter_context(closing(Address(listen)))
        folder = _own_folder(lineup, options, cleanup, tell)
        options = replace(options, state_dir=folder, journal=True)
        with ExitStack() as reading:
            last = Books(lineup, options, reading).last
        cut_off = last and not last.finished and lineup.robot and lineup.robot.port_name
        if last and (options.resume or (cut_off and options.remember)):
            lineup.set_up(
                Position.tower(max(1, last.position.disks), "A", len(last.position.stacks))
            )

        host, token = Host(lineup, options, ScoresFile(folder / "scores.json")), _token(folder)
        host.tell = tell
        if pins := next(filter(None, (rig.spec.pins for rig in lineup.rigs)), None):
            host.buttons = Buttons(Gpio(pins, host.stop_wanted.set, cleanup), host.desk)

        desk = host.desk
        controls = Controls(
            desk.operator_actions,
            desk.visitor_actions,
            host.inbox.post,
            host.stop_wanted.set,
            host.notice_operator,
        )
        to_pages = cleanup.enter_context(serving(address, token, controls))
        # The exhibit's own pages always use the embedded server, so they outlive any other.
        publishers = [cleanup.enter_context(closing(bus.Publisher(each))) for each in clients]
        own = bus.Subscriber(clients[0], lambda data: to_pages(json.loads(data)))
        cleanup.enter_context(closing(own))
        host.publish, host.extras = [to_pages], _Surroundings(address, publishers[-1], tell).state
        host.tell_the_bus()  # so that the first request finds a state
        host.publish = [publisher.publish for publisher in publishers]
        yield Show(host, address.own_url, token)


class _Surroundings:
    def __init__(self, address: Address, redis: bus.Publisher, tell: Callable[[str], None]) -> None:
        self._address, self._redis, self._tell = address, redis, tell
        self._url: str | None = None
        self._look_at, self._redis_down = 0.0, False

    def state(self) -> bus.State:
        if time.monotonic() >= self._look_at:
            self._look_at = time.monotonic() + ADDRESS_S
            url, self._url = self._url, self._address.url_for_phones()
            if self._url and self._url != url:
                self._tell(f"Phones can join at {self._url}")
        if bool(trouble := self._redis.trouble) != self._redis_down:
            self._redis_down = bool(trouble)
            self._tell(f"Playing on without Redis: {trouble}" if trouble else "Redis is back.")
        return {"join_url": self._url, "redis_down": self._redis_down}


def _own_folder(
    lineup: Lineup, options: Options, cleanup: ExitStack, tell: Callable[[str], None]
) -> Path:
    folder = folder_for(lineup, options.state_dir)
    refusal = f"Another hanoi is using {folder}. End it, or give this one its own --state-dir."
    try:
        cleanup.enter_context(closing(Lock(folder / "show.lock", refusal)))
        Lock(folder / "lock", refusal).close()
    except OSError as error:
        raise unwritable(folder, error) from None
    except RigError:
        if lineup.lead.port_name or options.state_dir or options.resume:
            raise
        tell("Another simulation of this rig is running, so this one keeps no scores.")
        return Path(cleanup.enter_context(TemporaryDirectory()))
    return folder


def _token(folder: Path) -> str:
    """It is kept, so that the operator's phone still works after a restart."""
    path = folder / "operator-token"
    try:
        path.touch(0o600)
        token = path.read_bytes()[:200].decode("ascii", "ignore").strip()
        if len(token) < SHORTEST_TOKEN or not token.isalnum():
            path.write_text(token := secrets.token_hex(SHORTEST_TOKEN))
    except OSError as error:
        raise unwritable(path, error) from None
    return token
