"""The exhibit's operator, as a session sees them: through the page and the buttons."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from hanoi_exhibit.control.requests import Question, Topic
from hanoi_exhibit.exhibit.announcer import Announcer
from hanoi_exhibit.exhibit.buttons import Buttons
from hanoi_exhibit.exhibit.inbox import Inbox
from hanoi_exhibit.exhibit.operator_actions import CONFIRM, OpenQuestion, OperatorActions
from hanoi_exhibit.exhibit.score_keeper import ScoreKeeper
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.session import terminal_questions
from hanoi_exhibit.session.operators import Operator, SimulatedOperator, act_out
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import _

# How long a simulation or a panel waits before it answers its own call for help.
ALONE_S = 8
ATTENDED_S = 120  # if an operator has been seen this recently


class SessionOverError(Exception):
    """A question no longer matters: the exhibit is closing, or is to have other disks."""


@dataclass(frozen=True)
class ExhibitOperator(Operator):
    """This operator takes in what pages and buttons ask for, and shows them each question."""

    actions: OperatorActions
    inbox: Inbox
    buttons: Buttons | None
    announcer: Announcer
    score_keeper: ScoreKeeper
    closing: threading.Event
    tell: Callable[[str], None]
    clock: Clock

    def attend(self, session: Session) -> None:
        actions = self.actions
        actions.rig_is_at_rest = session.controller.at_rest
        self.inbox.work()
        if self.buttons:
            self.buttons.attend()
        session.set_speed(actions.speed)
        while actions.faults_to_inject:
            session.open_rigs.simulations[session.rigs.lead].inject(actions.faults_to_inject.pop())
        self.score_keeper.count(session)
        self.announcer.announce_if_due(session)

    def hear(self, news: str) -> None:
        self.tell(news)

    def ask(self, question: Question, session: Session) -> Position | None:
        match question.topic:
            case Topic.GIVE_UP:  # only with --yes, which someone has just typed
                return terminal_questions.ask(question)
            case Topic.START:
                return self._wait_for_answer(CONFIRM, question, session, inf).stated
            case Topic.FAULT:
                return self._ask_for_help(question, session)

    def _ask_for_help(self, question: Question, session: Session) -> Position | None:
        code = question.error.code
        if code != Reason.STOPPED:
            self.score_keeper.scores.day.calls += 1
        self.tell(_("Waiting for the operator. {fault}").format(fault=question.text))
        needs_a_person = session.rigs.has_real_robot or code == Reason.STOPPED
        asked_at = inf if needs_a_person else self.clock.now()
        shown = self._wait_for_answer(code, question, session, asked_at)
        if not shown.answered:
            return SimulatedOperator().ask(question, session)
        act_out(shown.stated, question, session.controller.state, session.open_rigs.robot_world)
        return shown.stated

    def _wait_for_answer(
        self, code: str, question: Question, session: Session, patience_from: float
    ) -> OpenQuestion:
        """Patience runs out some time after `patience_from`, which is inf if it never may."""
        actions = self.actions
        shown = actions.open_question(code, question.position)
        try:
            while not shown.answered and not self._patience_is_over(patience_from):
                session.rest()
                self.score_keeper.save_if_due()
                if actions.stop_and_pause.take_stop():  # it overtakes any answer that has come
                    patience_from = inf
                    shown.answered = False
                    shown.stated = None
                if self.closing.is_set() or (code == CONFIRM and actions.disks_are_changing):
                    raise SessionOverError
            return shown
        finally:
            actions.close_question()
            actions.schedule.busy_until(self.clock.now())

    def _patience_is_over(self, since: float) -> bool:
        attended = self.actions.operator_seen_since(since - ATTENDED_S)
        patience_s = ATTENDED_S if attended else ALONE_S / self.actions.speed
        return self.clock.now() > since + patience_s
