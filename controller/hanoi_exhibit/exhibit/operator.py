"""The exhibit's operator, as a session sees them: through the page and the buttons."""

import threading
from collections.abc import Callable
from math import inf

from hanoi_exhibit.control.requests import Question, Topic
from hanoi_exhibit.exhibit.announcer import Announcer
from hanoi_exhibit.exhibit.buttons import Buttons
from hanoi_exhibit.exhibit.inbox import Inbox
from hanoi_exhibit.exhibit.keeper import Keeper
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.playback import start_of
from hanoi_exhibit.exhibit.program_schedule import ProgramSchedule
from hanoi_exhibit.exhibit.questions import CONFIRM, RESTACK, OpenQuestion
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.puzzle.program import Program
from hanoi_exhibit.session import terminal_questions
from hanoi_exhibit.session.operators import Operator, SimulatedOperator, act_out
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import Language, _

# How long a simulation or a panel waits before it answers its own call for help.
ALONE_S = 8
ATTENDED_S = 120  # if an operator has been seen this recently
LONGEST_TICK_S = 1  # a computer's freeze is not held against a visitor


class SessionOverError(Exception):
    """A question no longer matters: the exhibit is closing, or is to have other disks."""


class ExhibitOperator(Operator):
    """This operator takes in what pages and buttons ask for, and shows them each question."""

    def __init__(
        self,
        actions: OperatorActions,
        inbox: Inbox,
        buttons: Buttons,
        announcer: Announcer,
        keeper: Keeper,
        tell: Callable[[str], None],
        clock: Clock,
    ) -> None:
        self.actions = actions
        self.inbox = inbox
        self.announcer = announcer
        self.keeper = keeper
        self.closing = threading.Event()
        self.disks_not_found: int | None = None
        self._buttons = buttons
        self._tell = tell
        self._clock = clock
        self._attended_at = clock.now()

    def attend(self, session: Session) -> None:
        actions = self.actions
        actions.position = session.controller.status.position
        actions.rig_is_at_rest = session.controller.at_rest
        self._pass_time(session)
        requests = self.inbox.work()
        requests += self._buttons.attend(session.open_rigs.pegs_pressed())
        self.keeper.count(session)
        if requests:
            self.keeper.save_after_request()
        session.set_speed(actions.speed)
        while actions.faults_to_inject:
            session.open_rigs.simulations[session.rigs.lead].inject(actions.faults_to_inject.pop())
        self.announcer.announce_if_due(session)

    def hear(self, news: str) -> None:
        self._tell(news)

    def ask(self, question: Question, session: Session) -> Position | None:
        match question.topic:
            case Topic.GIVE_UP | Topic.RIG_CHANGED:  # only with --yes or --resume
                return terminal_questions.ask(question)
            case Topic.START:
                return self._ask_to_start(question, session)
            case Topic.FAULT:
                return self._ask_for_help(question, session)

    def take_saved_program(self, session: Session) -> None:
        """Call this only while nothing moves."""
        schedule = self.actions.schedule
        state = session.controller.state
        if isinstance(schedule, ProgramSchedule) and schedule.take_latest_version(state):
            self.introduce(schedule.program)

    def introduce(self, program: Program) -> None:
        """Give the verdict on a program that is about to be played, and get the disks for it."""
        if verdict := program.messages.get(Language(_("en"))):
            self._tell(_("{file}: {verdict}").format(file=program.name, verdict=verdict))
        start = start_of(program)
        if not start:
            return
        most = self.actions.most_disks
        if start.disks <= most:
            self.actions.want_disks_for_program(start.disks)
            return
        advice = _(
            "{file} plays with {disks} disks, and this rig holds {most} at most. "
            "Use fewer disks in the program, and save it again."
        )
        self._tell(advice.format(file=program.name, disks=start.disks, most=most))

    def other_disks_are_ready(self) -> bool:
        """Whether a change of disks may go ahead. For a real robot, that takes an answer."""
        actions = self.actions
        if not actions.disks_are_changing:
            return False
        if not actions.has_real_robot:
            return True
        if not actions.questions.restack:
            tower = Position.tower(actions.disks, "A", len(actions.position.stacks))
            actions.questions.restack = OpenQuestion(
                RESTACK, tower, disks_not_found=self.disks_not_found
            )
            self.disks_not_found = None
        return actions.questions.restack.answered

    def _pass_time(self, session: Session) -> None:
        now = self._clock.now()
        seconds = min(LONGEST_TICK_S, now - self._attended_at)
        self._attended_at = now
        is_ready = session.is_ready and session.controller.at_rest and not self.actions.halted
        self.actions.schedule.turns.pass_time(seconds if is_ready else 0)

    def _ask_to_start(self, question: Question, session: Session) -> Position | None:
        unsure_move = session.controller.state.entry.carrying
        shown = OpenQuestion(CONFIRM, question.position, unsure_move)
        self._wait_for_answer(shown, session, patience_from=inf)
        if shown.stated or session.senses_disks:
            return shown.stated
        return question.position  # the operator's word is all that there is

    def _ask_for_help(self, question: Question, session: Session) -> Position | None:
        state = session.controller.state
        code = question.error.code
        stopped = code == Reason.STOPPED
        if not stopped:
            self.actions.schedule.turns.scores.day.calls += 1
        self._tell(_("Waiting for the operator. {fault}").format(fault=question.text))
        shown = OpenQuestion(code, state.status.position, comes_first=stopped or state.entry.aloft)
        needs_a_person = stopped or session.rigs.has_real_robot
        self._wait_for_answer(shown, session, inf if needs_a_person else self._clock.now())
        if not shown.answered:
            return SimulatedOperator().ask(question, session)
        act_out(shown.stated, question, state, session.open_rigs.robot_world)
        return shown.stated

    def _wait_for_answer(self, shown: OpenQuestion, session: Session, patience_from: float) -> None:
        """Patience runs out some time after `patience_from`, which is inf if it never may."""
        questions = self.actions.questions
        questions.from_rig = shown
        if shown.comes_first:  # an answer that the stop has overtaken no longer counts
            questions.restack = None
        self.actions.forget_stated_position()
        try:
            while not shown.answered and not self._patience_is_over(patience_from):
                self.take_saved_program(session)
                if not shown.comes_first and self.other_disks_are_ready():
                    raise SessionOverError
                session.rest()
                self.keeper.save_at_rest()
                if self.actions.stop_and_pause.take_stop():  # it overtakes any answer
                    patience_from = inf
                    shown.answered = False
                    questions.restack = None
                if self.closing.is_set():
                    raise SessionOverError
        finally:
            questions.from_rig = None

    def _patience_is_over(self, since: float) -> bool:
        attended = self.actions.operator_seen_since(since - ATTENDED_S)
        patience_s = ATTENDED_S if attended else ALONE_S / self.actions.speed
        return self._clock.now() > since + patience_s
