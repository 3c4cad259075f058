"""The unattended exhibit: one session after another, until it is closed."""

from contextlib import suppress
from dataclasses import replace

from hanoi_exhibit.control.pause import Pause
from hanoi_exhibit.control.start import OfferLast
from hanoi_exhibit.errors import HanoiError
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
        self._has_just_moved = False
        self.session = self._make_session(options)

    def run(self) -> None:
        try:
            self._play_session()
            while not self.operator.closing.is_set():
                try:
                    self.session = self._next_session()
                    self._play_session()
                except HanoiError as error:  # once it has begun, a missing board does not end it
                    self._wait_to_retry(error)
        finally:
            self.operator.score_keeper.save()

    def close(self) -> None:
        """Any thread may call this. `run` then parks, and returns."""
        self.operator.closing.set()

    def plays_on(self) -> bool:
        if stated := self._actions.take_stated_position():
            self._take_position(stated)
        if self._has_just_moved or self._stop_and_pause.paused:
            self._schedule.busy_until(self._clock.now())
        self._has_just_moved = False
        self.operator.score_keeper.save_if_due()
        return not self.operator.closing.is_set() and not self._actions.disks_are_changing

    def next_move(self) -> Move | None:
        now = self._clock.now()
        if self._stop_and_pause.pause is Pause.AFTER_ONE_MOVE:
            self._schedule.cut_applause_short(now)
        if self._schedule.turn:  # the next move is the visitor's, and there may be none
            self._stop_and_pause.use_up_single_move()
        move = self._schedule.next_move(self.session.controller.state, now, self._actions.speed)
        self._has_just_moved = move is not None
        return move

    def _make_session(self, options: Options) -> Session:
        session = Session(
            self._rigs, options, self._records, self.operator, self._stop_and_pause, self._computer
        )
        self._actions.begin_session(session.controller.status.position)
        self.operator.score_keeper.begin_session()
        return session

    def _next_session(self) -> Session:
        tower = Position.tower(self._actions.disks, "A", len(self._options.position.stacks))
        session = self._make_session(replace(self._options, position=tower, start=OfferLast()))
        self._schedule.start_over()
        return session

    def _play_session(self) -> None:
        with suppress(SessionOverError), self.session as session:
            session.controller.state.set_game(None)  # the schedule replaces any that was resumed
            if simulation := session.open_rigs.simulations.get(self._rigs.lead):
                impossible = impossible_faults(simulation.board)
                self._actions.injectable = tuple(f for f in INJECTABLE if f not in impossible)
            session.play(self)

    def _take_position(self, stated: Position) -> None:
        if self._actions.disks_are_changing:
            return
        if world := self.session.open_rigs.robot_world:
            world.restack(stated.stacks)
        self.session.answer(stated)

    def _wait_to_retry(self, error: HanoiError) -> None:
        self.operator.hear(str(error))
        self.session.controller.state.mark_recovering(error)
        until = self._clock.now() + RETRY_S
        while not self.operator.closing.is_set() and self._clock.now() < until:
            self._clock.sleep(MOMENT_S)
            self.operator.attend(self.session)
