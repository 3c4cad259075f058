"""Builds an exhibit from its parts: its state folder, its pins, its page and its bus."""

import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.pause import Pause, StopAndPause
from hanoi_exhibit.control.start import Afresh, OfferLast, Resume
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.announcer import Announcer
from hanoi_exhibit.exhibit.buttons import Buttons
from hanoi_exhibit.exhibit.exhibit import Exhibit
from hanoi_exhibit.exhibit.gpio import Gpio
from hanoi_exhibit.exhibit.inbox import Inbox
from hanoi_exhibit.exhibit.json_file import JsonFile
from hanoi_exhibit.exhibit.keeper import Keeper
from hanoi_exhibit.exhibit.memory import Memory, asked_by, recall, same_puzzle
from hanoi_exhibit.exhibit.operator import ExhibitOperator
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.program_file import ProgramFile
from hanoi_exhibit.exhibit.program_schedule import ProgramSchedule
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.exhibit.scores import Scores
from hanoi_exhibit.exhibit.turns import Turns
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
    url_for_phones: str | None


@contextmanager
def open_exhibit(
    rigs: RigSet,
    options: Options,
    places: Places,
    tell: Callable[[str], None] = lambda news: None,
    computer: Computer = THIS_COMPUTER,
    program_file: ProgramFile | None = None,
) -> Iterator[OpenExhibit]:
    """The page is up, and no rig has been touched until `exhibit.run()`.

    Given a `program_file`, which the caller watches, it plays that instead of its own rounds.
    """
    clock = computer.clock
    with ExitStack() as cleanup:
        # The exhibit's own pages always use the embedded server, so they outlive any other.
        clients = [bus.connect(None)]
        if places.redis_url:
            clients.append(bus.connect(places.redis_url))
        address = cleanup.enter_context(closing(Address(places.listen)))
        folder, records = _open_folder(rigs, options, places, tell, computer, cleanup)
        scores_file = JsonFile(folder / "scores.json", Scores, tell)
        memory_file = JsonFile(folder / "exhibit.json", Memory, tell)
        saved = memory_file.read()
        memory = recall(saved, asked_by(options), clock.date_and_time())
        if program_file and not memory.turns.turn:  # an earlier round is not the program's
            memory.progress = None
        if memory.is_mixing and rigs.has_real_robot:  # only a person may start it again
            options = replace(options, start=OfferLast())
        first_position, disks = _where_to_begin(rigs, options, records.last, saved, memory)
        options = replace(options, position=first_position)
        turns = Turns(memory.turns, scores_file.read() or Scores())
        schedule = Schedule(turns, options.rule, memory.progress)
        if program_file:
            schedule = ProgramSchedule(turns, program_file, memory.progress)
        token = _token(folder)

        stop_and_pause = StopAndPause()
        if memory.paused:
            stop_and_pause.pause = Pause.ON
        pins = next((rig.spec.pins for rig in rigs.all if rig.spec.pins), None)
        gpio = Gpio(pins, stop_and_pause.stop, cleanup) if pins else None
        actions = OperatorActions(
            rigs,
            options,
            memory,
            schedule,
            stop_and_pause,
            stop_button_is_down=lambda: gpio is not None and "stop" in gpio.buttons_down(),
            clock=clock,
        )
        actions.disks = disks if rigs.has_real_robot else min(disks, actions.most_disks)
        buttons = Buttons(gpio, actions)

        inbox = Inbox()
        publishers = [cleanup.enter_context(closing(bus.Publisher(each))) for each in clients]
        announcer = Announcer(actions, buttons, address, publishers, tell, clock)
        keeper = Keeper(actions, memory, memory_file, scores_file, clock)
        operator = ExhibitOperator(actions, inbox, buttons, announcer, keeper, tell, clock)
        exhibit = Exhibit(rigs, options, records, operator, computer)
        if isinstance(schedule, ProgramSchedule):
            operator.introduce(schedule.program)

        controls = Controls(
            operator=actions.routes,
            visitor=VisitorActions(actions).routes,
            post=inbox.post,
            stop=stop_and_pause.stop,
            operator_seen=actions.notice_operator,
        )
        to_pages = cleanup.enter_context(serving(address, token, controls))
        keeper.count(exhibit.session)
        first_state = announcer.with_listing_if_due(announcer.state_of(exhibit.session))
        to_pages(first_state)  # so that the first request finds a state
        subscriber = bus.Subscriber(clients[0], lambda data: to_pages(json.loads(data)))
        cleanup.enter_context(closing(subscriber))
        yield OpenExhibit(exhibit, address.own_url, token, address.url_for_phones())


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


def _where_to_begin(
    rigs: RigSet, options: Options, last: Entry | None, saved: Memory | None, memory: Memory
) -> tuple[Position, int]:
    """The first session's position, and the number of disks that is wanted.

    If they differ, the operator is asked to restack, and can still choose what was there.
    """
    asked = options.position
    if last and isinstance(options.start, Resume):
        return last.position, max(1, last.position.disks)
    if not rigs.has_real_robot:
        position = memory.progress.position if memory.progress else asked
        if not _fits(rigs, position):
            return asked, asked.disks
        return position, memory.disks or position.disks
    if not last or not last.position.disks or isinstance(options.start, Afresh):
        return asked, asked.disks
    if not last.finished:
        return last.position, last.position.disks
    if len(last.position.stacks) != len(asked.stacks) or not _fits(rigs, last.position):
        return asked, asked.disks
    asked_before = saved is not None and same_puzzle(saved.asked, memory.asked)
    return last.position, last.position.disks if asked_before else asked.disks


def _fits(rigs: RigSet, position: Position) -> bool:
    try:
        rigs.check(position)
    except InputError:
        return False
    return True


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
