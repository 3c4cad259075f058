"""The unattended exhibit: one session after another, until it is closed."""

from contextlib import suppress
from dataclasses import replace

from hanoi_exhibit.control.pause import Pause
from hanoi_exhibit.control.start import OfferLast, Restacked
from hanoi_exhibit.errors import HanoiError
from hanoi_exhibit.exhibit.mixing import Stage
from hanoi_exhibit.exhibit.operator import ExhibitOperator, SessionOverError
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.session.computer import Computer
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import MOMENT_S, Session
from hanoi_exhibit.sim.faults import INJECTABLE, impossible_faults

RETRY_S = 5


class Exhibit:
    """An exhibit has a session for each number of disks, and is that session's player.

    The thread that calls `run` owns the session, the schedule and the scores. Others reach them
    through the operator's inbox.
    """

    def __init__(
        self,
        rigs: RigSet,
        options: Options,
        records: Records,
        operator: ExhibitOperator,
        computer: Computer,
    ) -> None:
        self.operator = operator
        self._rigs = rigs
        self._options = options
        self._records = records
        self._computer = computer
        self._clock = computer.clock
        self._actions = operator.actions
        self._schedule = operator.actions.schedule
        self._stop_and_pause = operator.actions.stop_and_pause
        self._known_position = options.position
        self.session = self._make_session(options)

    def run(self) -> None:
        try:
            with self._computer.keep_screen_on():
                self._play_session()
                while not self.operator.closing.is_set():
                    self._play_next_session()
        finally:
            self.operator.keeper.count(self.session)
            if self.session.is_ready:
                self._schedule.note_progress(self.session.controller.state)
            self.operator.keeper.save()

    def close(self) -> None:
        """Any thread may call this. `run` then parks, and returns."""
        self.operator.closing.set()

    def plays_on(self) -> bool:
        session = self.session
        self.operator.take_saved_program(session)
        if stated := self._actions.take_stated_position():
            if world := session.open_rigs.robot_world:
                world.restack(stated.stacks)
            session.answer(stated)
        if self._actions.disks_are_changing and not session.controller.state.entry.parked:
            session.park()  # out of the way of the operator's hands
        self._known_position = session.controller.status.position
        self._schedule.note_progress(session.controller.state)
        self.operator.keeper.save_at_rest()
        if self._stop_and_pause.stop_wanted:  # it overtakes an answer about the disks
            return True
        return not self.operator.closing.is_set() and not self.operator.other_disks_are_ready()

    def next_move(self) -> Move | None:
        if self._actions.disks_are_changing:
            return None
        if self._actions.mixing.is_on:
            self._mix()
            return None
        position = self.session.controller.status.position
        if self._schedule.is_about_to_applaud(position):
            self.session.verify()
            if self.session.controller.status.position != position:
                return None
        now = self._clock.now()
        if self._stop_and_pause.pause is Pause.AFTER_ONE_MOVE:
            self._schedule.cut_waiting_short(now)
        if self._schedule.turns.turn:  # the next move is the visitor's, and there may be none
            self._stop_and_pause.use_up_single_move()
        move = self._schedule.next_move(self.session.controller.state, now, self._actions.speed)
        if move:
            self.operator.keeper.save_at_rest()  # a round may have begun
        elif self._schedule.is_held(position):  # or a later save would make the move
            self._stop_and_pause.use_up_single_move()
        return move

    def _mix(self) -> None:
        session = self.session
        mixing = self._actions.mixing
        if mixing.stage is Stage.PARKING:
            session.park()
            session.controller.believe(session.controller.status.position)  # so it is in doubt
            session.controller.state.begin_round()
            mixing.open()
            if session.camera:
                session.camera.source.invite_a_visitor()
        if not mixing.look_is_due(self._clock.now()):
            return
        mixing.notice(session.look(), self._clock.now())
        if mixing.may_start:
            session.answer(mixing.position)
            self._schedule.solve_a_mix(session.controller.state)
            mixing.end()
        elif mixing.position:  # the page and the panels show it
            session.controller.believe(mixing.position)

    def _make_session(self, options: Options) -> Session:
        session = Session(
            self._rigs, options, self._records, self.operator, self._stop_and_pause, self._computer
        )
        position = session.controller.status.position
        self._actions.position = position
        self._actions.forget_stated_position()
        self._actions.mixing.end()
        self._actions.camera = session.camera
        self._schedule.fit(position)
        self.operator.keeper.begin_session()
        return session

    def _play_session(self) -> None:
        with suppress(SessionOverError), self.session as session:
            state = session.controller.state
            state.set_game(None)  # the schedule replaces any that was resumed
            self._schedule.carry_on(state)
            if simulation := session.open_rigs.simulations.get(self._rigs.lead):
                impossible = impossible_faults(simulation.board)
                faults = (*INJECTABLE, "swapped-disks") if session.camera else INJECTABLE
                self._actions.injectable = tuple(f for f in faults if f not in impossible)
            session.play(self)

    def _play_next_session(self) -> None:
        try:
            self.session = self._make_session(self._next_options())
            self._play_session()
        except HanoiError as error:
            if error.code == "unfinished":  # the journal still has the position from before
                self.operator.disks_not_found = self._actions.position.disks
            else:  # once the exhibit has begun, a missing board does not end it
                self._wait_to_retry(error)

    def _next_options(self) -> Options:
        questions = self._actions.questions
        answer = questions.restack
        questions.restack = None  # it is good for one try, while the operator is there
        if answer and answer.answered:
            stated = answer.stated or answer.position
            return replace(self._options, position=stated, start=Restacked(self._known_position))
        position = self._known_position
        disks = self._actions.wanted_disks
        if not self._rigs.has_real_robot and position.disks != disks:
            position = Position.tower(disks, "A", len(position.stacks))
        return replace(self._options, position=position, start=OfferLast())

    def _wait_to_retry(self, error: HanoiError) -> None:
        self.operator.hear(str(error))
        self.session.controller.state.mark_recovering(error)
        until = self._clock.now() + RETRY_S
        while not self.operator.closing.is_set() and self._clock.now() < until:
            self._clock.sleep(MOMENT_S)
            self.operator.attend(self.session)
