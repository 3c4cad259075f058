"""Builds an exhibit from its parts: its state folder, its pins, its page and its bus."""

import json
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.pause import StopAndPause
from hanoi_exhibit.control.start import OfferLast, Resume
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.announcer import Announcer
from hanoi_exhibit.exhibit.buttons import Buttons
from hanoi_exhibit.exhibit.exhibit import Exhibit
from hanoi_exhibit.exhibit.gpio import Gpio
from hanoi_exhibit.exhibit.inbox import Inbox
from hanoi_exhibit.exhibit.operator import ExhibitOperator
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.exhibit.score_keeper import ScoreKeeper
from hanoi_exhibit.exhibit.scores_file import ScoresFile
from hanoi_exhibit.exhibit.visitor_actions import VisitorActions
from hanoi_exhibit.exhibit.web.app import Controls
from hanoi_exhibit.exhibit.web.server import Address, serving
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.session.computer import THIS_COMPUTER, Computer
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Records, folder_for, open_records
from hanoi_exhibit.session.rigs import FilePath, RigSet
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.output_file import unwritable

SHORTEST_TOKEN = 12


class Places(NamedTuple):
    """These say where an exhibit keeps its files, serves its page, and publishes its state."""

    state_dir: FilePath | None = None
    listen: str | None = None
    redis_url: str | None = None


class OpenExhibit(NamedTuple):
    """An open exhibit serves its page at `url`. The `token` unlocks the operator's actions."""

    exhibit: Exhibit
    url: str
    token: str


@contextmanager
def open_exhibit(
    rigs: RigSet,
    options: Options,
    places: Places,
    tell: Callable[[str], None] = lambda news: None,
    computer: Computer = THIS_COMPUTER,
) -> Iterator[OpenExhibit]:
    """The page is up, and no rig has been touched until `exhibit.run()`."""
    clock = computer.clock
    with ExitStack() as cleanup:
        # The exhibit's own pages always use the embedded server, so they outlive any other.
        clients = [bus.connect(None)]
        if places.redis_url:
            clients.append(bus.connect(places.redis_url))
        address = cleanup.enter_context(closing(Address(places.listen)))
        folder, records = _open_folder(rigs, options, places, tell, computer, cleanup)
        options = _sized_for_the_last_run(rigs, options, records.last)
        score_keeper = ScoreKeeper(ScoresFile(folder / "scores.json"), tell, clock)
        token = _token(folder)

        stop_and_pause = StopAndPause()
        pins = next((rig.spec.pins for rig in rigs.all if rig.spec.pins), None)
        gpio = Gpio(pins, stop_and_pause.stop, cleanup) if pins else None
        actions = OperatorActions(
            rigs,
            options,
            Schedule(score_keeper.scores, options.rule),
            stop_and_pause,
            stop_button_is_down=lambda: gpio is not None and "stop" in gpio.buttons_down(),
            clock=clock,
        )
        buttons = Buttons(gpio, actions) if gpio else None

        inbox = Inbox()
        publishers = [cleanup.enter_context(closing(bus.Publisher(each))) for each in clients]
        announcer = Announcer(actions, buttons, address, publishers, tell, clock)
        operator = ExhibitOperator(
            actions, inbox, buttons, announcer, score_keeper, threading.Event(), tell, clock
        )
        exhibit = Exhibit(rigs, options, records, operator, computer)

        controls = Controls(
            operator=actions.routes,
            visitor=VisitorActions(actions).routes,
            post=inbox.post,
            stop=stop_and_pause.stop,
            operator_seen=actions.notice_operator,
        )
        to_pages = cleanup.enter_context(serving(address, token, controls))
        score_keeper.count(exhibit.session)
        to_pages(announcer.state_of(exhibit.session))  # so that the first request finds a state
        subscriber = bus.Subscriber(clients[0], lambda data: to_pages(json.loads(data)))
        cleanup.enter_context(closing(subscriber))
        yield OpenExhibit(exhibit, address.own_url, token)


def _open_folder(
    rigs: RigSet,
    options: Options,
    places: Places,
    tell: Callable[[str], None],
    computer: Computer,
    cleanup: ExitStack,
) -> tuple[Path, Records]:
    folder = folder_for(rigs.lead, places.state_dir)
    try:
        return folder, cleanup.enter_context(open_records(rigs.lead, folder, computer))
    except RigError:  # it is in use
        if options.needs_journal(rigs, places.state_dir):
            raise
    tell(_("Another simulation of this rig is running, so this one keeps no scores."))
    return Path(cleanup.enter_context(TemporaryDirectory())), Records()


def _sized_for_the_last_run(rigs: RigSet, options: Options, last: Entry | None) -> Options:
    """An exhibit that carries on with a run takes that run's numbers of disks and pegs."""
    if not last:
        return options
    resumed = isinstance(options.start, Resume)
    offered = isinstance(options.start, OfferLast) and rigs.has_real_robot and not last.finished
    if not resumed and not offered:
        return options
    tower = Position.tower(max(1, last.position.disks), "A", len(last.position.stacks))
    return replace(options, position=tower)


def _token(folder: Path) -> str:
    """It is kept, so that the operator's phone still works after a restart."""
    path = folder / "operator-token"
    try:
        path.touch(0o600)
        token = path.read_bytes()[:200].decode("ascii", "ignore").strip()
        if len(token) < SHORTEST_TOKEN or not token.isalnum():
            token = secrets.token_hex(SHORTEST_TOKEN)
            path.write_text(token)
    except OSError as error:
        raise unwritable(path, error) from None
    return token
