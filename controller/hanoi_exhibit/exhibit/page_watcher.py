"""Shows a program's run on the exhibit's page, for an editor that has no terminal."""

import secrets
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

from hanoi_exhibit.errors import IllegalMoveError, InputError
from hanoi_exhibit.exhibit.announcer import HEARTBEAT_S, LOOK_S
from hanoi_exhibit.exhibit.bus import State
from hanoi_exhibit.exhibit.inbox import Inbox
from hanoi_exhibit.exhibit.memory import Memory, asked_by
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.exhibit.scores import Scores
from hanoi_exhibit.exhibit.snapshot import snapshot
from hanoi_exhibit.exhibit.turns import Turns, TurnsRecord
from hanoi_exhibit.exhibit.web.app import Controls
from hanoi_exhibit.exhibit.web.server import Address, serving
from hanoi_exhibit.puzzle.position import Move, peg_name
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.session.watcher import Ending, Watcher
from hanoi_exhibit.system.browser import open_browser
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import _

BROWSER_S = 8  # the longest that the first move waits for the page to open
LAST_STATE_S = 0.5  # for the page to get the ending, before the server closes


class PageWatcher(Watcher):
    """This watcher serves the page on loopback. The page can stop the rig, and do nothing else."""

    def __init__(self, options: Options) -> None:
        super().__init__(options.position)
        self._options = options
        self._actions: OperatorActions | None = None  # until the page is served
        self._to_pages: Callable[[State], None] = lambda state: None
        self._latest: State = {}
        self._made_at = 0.0
        self._sending = threading.Lock()
        self._remark = Ending("", "", is_wrong=False)
        self._refused: Move | None = None
        self._has_ended = False

    def begin(self, session: Session) -> None:
        options = self._options
        schedule = Schedule(Turns(TurnsRecord(), Scores()), options.rule)
        memory = Memory(asked_by(options), pages_may_play=False)
        self._actions = OperatorActions(
            session.rigs, options, memory, schedule, session.stop_and_pause, lambda: False, Clock()
        )
        page_has_opened = threading.Event()
        controls = Controls({}, {}, Inbox().post, session.stop_and_pause.stop, page_has_opened.set)
        token = secrets.token_hex()
        address = self._cleanup.enter_context(closing(Address(None)))
        self._to_pages = self._cleanup.enter_context(serving(address, token, controls))
        self._publish(session)
        self._start_the_heartbeat()
        print(_("The run is shown at {url}").format(url=address.own_url), file=sys.stderr)
        open_browser(f"{address.own_url}#token={token}")
        page_has_opened.wait(BROWSER_S)

    def attend(self, session: Session) -> None:
        if time.monotonic() >= self._made_at + LOOK_S:
            self._publish(session)

    def notice(self, session: Session) -> None:
        super().notice(session)
        self._publish(session)

    def refuse(
        self, session: Session, source: int | str, target: int | str, error: IllegalMoveError
    ) -> None:
        status = session.controller.status
        heading = _("Move {number} is refused.").format(number=status.moves + 1)
        self._remark = Ending(heading, str(error), is_wrong=True)
        with suppress(InputError):  # a peg that does not exist cannot be drawn
            source, target = (peg_name(peg, len(status.position.pegs)) for peg in (source, target))
            self._refused = Move(min(status.position.on(source), default=0), source, target)

    def _show_ending(self, session: Session, ending: Ending, error: BaseException | None) -> None:
        if not isinstance(error, IllegalMoveError):
            self._remark = ending
            self._refused = None
        self._has_ended = True
        self._publish(session)
        time.sleep(LAST_STATE_S)

    def _publish(self, session: Session) -> None:
        if not self._actions:
            return
        status = session.controller.status
        if status.move and not self._has_ended:  # the program has gone on after a refusal
            self._remark = Ending("", "", is_wrong=False)
            self._refused = None
        rigs = self._latest.get("rigs")
        state = snapshot(session, self._actions) | {
            "total": 0,  # which the program does not say
            "join_url": None,
            "redis_down": False,
            "rigs": rigs
            or [rig.for_the_page(len(status.position.pegs)) for rig in session.rigs.all],
            "buttons": None,
            "clock": round(session.seconds, 3),
            "watched": {
                **self._remark._asdict(),
                "refused": self._refused,
                "has_ended": self._has_ended,
            },
        }
        with self._sending:
            self._latest = state
            self._made_at = time.monotonic()
            self._to_pages(state)

    def _start_the_heartbeat(self) -> None:
        """Between two moves, the program may wait for as long as it likes."""
        closed = threading.Event()

        def beat() -> None:
            while not closed.wait(HEARTBEAT_S):
                with self._sending:
                    if time.monotonic() >= self._made_at + HEARTBEAT_S / 2:
                        self._to_pages(self._latest)

        threading.Thread(target=beat, daemon=True).start()
        self._cleanup.callback(closed.set)
