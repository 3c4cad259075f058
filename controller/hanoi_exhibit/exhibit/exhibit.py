"""The thread that owns the show: it plays, takes requests between effects, and tells the bus."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import count
from math import inf

from hanoi_exhibit.control.run_state import Call
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.exhibit.actions import Desk, Question
from hanoi_exhibit.exhibit.bus import State
from hanoi_exhibit.exhibit.buttons import Buttons
from hanoi_exhibit.exhibit.inbox import Inbox
from hanoi_exhibit.exhibit.schedule import Director
from hanoi_exhibit.exhibit.scores_file import ScoresFile
from hanoi_exhibit.exhibit.snapshot import snapshot
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.board_limits import MAX_PANEL_DISKS
from hanoi_exhibit.session import operators
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.faults import INJECTABLE, impossible
from hanoi_exhibit.views.page import scenery

TELL_S, HEARTBEAT_S = 0.04, 0.5
SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
# Before a simulation or a panel answers its own call: with nobody about, and with an operator.
ALONE_S, ATTENDED_S = 8, 120
SAVE_S, RETRY_S = 30, 5


class _RestartError(Exception):
    """The session has the wrong number of disks, or the show is over."""


class Host:
    def __init__(self, lineup: Lineup, options: Options, scores: ScoresFile) -> None:
        self.inbox, self.stop_wanted, self.closing = Inbox(), threading.Event(), threading.Event()
        self.buttons: Buttons | None = None
        self.publish: Sequence[Callable[[State], None]] = ()
        self.extras: Callable[[], State] = dict
        self.tell: Callable[[str], None] = lambda news: None
        self._operator_seen = -inf
        self._lineup, self._options, self._scores = lineup, options, scores
        self._session, self._ready = Session(lineup, options), False
        self._told: State = {}
        self._told_at = self._looked_at = self._saved_at = -inf
        self._counted: Counter[str] = Counter()
        self._saved_board = (0, 0)
        self._scenery = [scenery(r.name, r.spec, not r.port_name, lineup.pegs) for r in lineup.rigs]
        disks = lineup.controller.status.position.disks
        self.desk = Desk(
            Director(scores.scores, options.rule),
            disks,
            lineup.controller.status.position,
            most_disks=lineup.most_disks(max(disks, MAX_PANEL_DISKS)),
            speed=options.speed,
            speeds=tuple(each for each in SPEEDS if each <= lineup.top_speed),
            faults=(),
            pages_may_play=not (lineup.robot and lineup.robot.port_name),
        )
        if not lineup.simulated:
            self.desk.set_speed(options.speed)

    def run(self) -> None:
        """Until `closing` is set. Each number of disks has a session of its own."""
        try:
            for earlier_sessions in count():
                try:
                    with suppress(_RestartError):
                        self._play()
                except RigError as error:
                    if not earlier_sessions:
                        raise
                    self._wait_to_retry(error)
                if self.closing.is_set():
                    return
                self._next_session()
        finally:
            self._keep_scores(at_once=True)

    def notice_operator(self) -> None:
        self._operator_seen = time.monotonic()

    def _attend(self) -> None:
        """Called between any two effects, so it must be quick."""
        now, session, desk = time.monotonic(), self._session, self.desk
        desk.moving = session.controller.busy
        self.inbox.work()
        if self.buttons:
            self.buttons.attend()
        session.set_speed(desk.speed)
        while desk.injected and (mishaps := self._lineup.lead.mishaps):
            mishaps.inject(desk.injected.pop())
        moved = session.controller.status.position.stacks != self._told.get("position")
        if moved or now >= self._looked_at + TELL_S:
            self.tell_the_bus()

    def tell_the_bus(self) -> None:
        now, scores, detected = time.monotonic(), self._scores.scores, self._lineup.detected
        scores.turn_to(date.today().isoformat())
        scores.day.faults = dict(Counter(scores.day.faults) + (detected - self._counted))
        self._counted, self._looked_at = detected, now

        state = snapshot(self._session, self.desk, self._ready, now) | self.extras()
        state |= {"rigs": self._scenery, "buttons": self.buttons and self.buttons.state()}
        if state != self._told or now >= self._told_at + HEARTBEAT_S:
            self._told, self._told_at = state, now
            for publish in self.publish:
                publish(state | {"clock": round(self._session.seconds, 3)})

    def _play(self) -> None:
        session, desk = self._session, self.desk
        session.operator, session.confirm = self._ask_for_help, self._ask_to_confirm
        session.stop_wanted, session.each_turn = self.stop_wanted, self._attend
        session.on_news = self.tell
        with session:
            ledger, board = session.controller.ledger, self._lineup.lead.board
            ledger.note(game=None)
            session.controller.rule = desk.director.rule
            desk.faults = tuple(f for f in INJECTABLE if board and f not in impossible(board))
            self._ready = True
            while not self._session_is_over():
                self._act()

    def _wait_to_retry(self, error: RigError) -> None:
        """Once the show has begun, a board that is missing does not end it."""
        self.tell(str(error))
        self._session.controller.ledger.show(setback=error.code)
        until = time.monotonic() + RETRY_S
        while not self.closing.wait(TELL_S) and time.monotonic() < until:
            self._attend()

    def _session_is_over(self) -> bool:
        disks = self._session.controller.status.position.disks
        return self.closing.is_set() or self.desk.disks != disks

    def _next_session(self) -> None:
        rigs, desk = self._lineup.rigs, self.desk
        names, ports = [rig.name for rig in rigs], [rig.port_name for rig in rigs]
        self._lineup = Lineup(names, ports, Position.tower(desk.disks, "A", self._lineup.pegs))
        self._options = replace(self._options, confirmed=False, resume=False, remember=True)
        self._session, self._ready = Session(self._lineup, self._options), False
        self._counted.clear()
        desk.in_play = self._lineup.controller.status.position
        desk.director.start_over()

    def _act(self) -> None:
        session, desk = self._session, self.desk
        director, ledger = desk.director, session.controller.ledger
        if stated := desk.stated:
            desk.stated = None
            operators.put_right(self._lineup, stated)
            session.answer(stated)
        elif move := director.next_move(ledger, time.monotonic(), desk.speed):
            made = ledger.status.moves
            session.move(move.source, move.target)
            director.scores.day.moves += ledger.status.moves - made
            director.busy_until(time.monotonic())
        else:
            session.idle()
        self._keep_scores()

    def _ask_to_confirm(self, position: Position) -> Position | None:
        return self._ask(Question("confirm", position), self._session_is_over)

    def _ask_for_help(self, lineup: Lineup, call: Call) -> Position | None:
        code, asked = call.error.code, time.monotonic()
        self.desk.director.scores.day.calls += code != Reason.STOPPED
        self.tell(f"Waiting for the operator. {call.error}")

        def patience_is_over() -> bool:
            if lineup.robot and lineup.robot.port_name:
                return False
            attended = self._operator_seen > asked - ATTENDED_S
            return time.monotonic() > asked + (
                ATTENDED_S if attended else ALONE_S / self.desk.speed
            )

        stated = self._ask(Question(code, call.position), self.closing.is_set, patience_is_over)
        if not self.desk.answered:
            return operators.SimulatedOperator()(lineup, call)
        return operators.relay(lineup, call, stated)

    def _ask(
        self,
        question: Question,
        is_pointless: Callable[[], bool],
        patience_is_over: Callable[[], bool] = bool,
    ) -> Position | None:
        desk = self.desk
        desk.question, desk.answered, desk.stated = question, False, None
        stopped = question.code == Reason.STOPPED
        try:
            while not desk.answered and (stopped or not patience_is_over()):
                self._session.idle()
                self._keep_scores()
                if self.stop_wanted.is_set():  # it overtakes any answer that has come
                    self.stop_wanted.clear()
                    stopped, desk.answered, desk.stated = True, False, None
                if is_pointless():
                    raise _RestartError
            return desk.stated
        finally:
            desk.question = desk.stated = None
            desk.director.busy_until(time.monotonic())

    def _keep_scores(self, at_once: bool = False) -> None:
        now, scores = time.monotonic(), self._scores.scores
        board = (scores.recorded, len(scores.scores))
        if at_once or board != self._saved_board or now >= self._saved_at + SAVE_S:
            self._saved_board, self._saved_at = board, now
            try:
                self._scores.save()
            except InputError as error:
                self.tell(str(error))
