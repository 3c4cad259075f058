"""Rigs from opening their ports to parking. The command line and the Python API both use it."""

import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext, suppress
from functools import partial
from math import inf
from typing import Any, Self

from hanoi_exhibit.control.controller import Controller, MoveRequest
from hanoi_exhibit.control.panels import PanelController
from hanoi_exhibit.control.robot import RobotController
from hanoi_exhibit.control.rounds import moves_to_play
from hanoi_exhibit.control.run_state import Call
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.frame_channel import Command
from hanoi_exhibit.puzzle.position import Move, Place, Position
from hanoi_exhibit.session import operators
from hanoi_exhibit.session import terminal_operator as prompts
from hanoi_exhibit.session.loop import Driver, T
from hanoi_exhibit.session.opening import Stage
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Books
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.system.awake import stay_awake
from hanoi_exhibit.system.keyboard import keyboard, person_present
from hanoi_exhibit.views.live_view import View

IDLE_S = 0.02
CURTAIN_S = 6  # the longest that the end of a run waits for its panels


class Session:
    """Entering it connects and homes; leaving it parks."""

    def __init__(self, lineup: Lineup, options: Options) -> None:
        self.lineup, self._options = lineup, options
        self.driver: Driver | None = None
        self.began = False  # to move
        self._view: View | None = None
        self.operator: Callable[[Lineup, Call], Position | None] | None = None
        if options.attended and person_present():
            self.operator = operators.person
        elif options.attended and lineup.lead.port_name is None:
            self.operator = operators.SimulatedOperator()
        self.confirm: Callable[[Position], Position | None] = self._confirm_on_the_terminal
        self.each_turn: Callable[[], None] = lambda: None
        self.on_news: Callable[[str], None] = lambda news: None
        self.stop_wanted = threading.Event()  # from any thread
        self._stage: Stage | None = None
        self._cleanup = ExitStack()

    @property
    def controller(self) -> Controller:
        return self.lineup.controller

    @property
    def seconds(self) -> float:
        """On the rig's clock, since the run began."""
        return self.driver.port.now() if self.driver else 0

    @property
    def clock_speed(self) -> float:
        return self._stage.speed if self._stage else 1

    def __enter__(self) -> Self:
        options = self._options
        with ExitStack() as cleanup:
            self._books = books = Books(self.lineup, options, cleanup)
            cleanup.push(self._log_the_end)
            books.prepare_controller()
            books.log(f"Starting {self.lineup}. {books.remark}")
            controller = self.controller
            controller.rule = books.game.rule if books.game else options.rule
            self._own = options.moves if books.game is options.game else ()
            planned = books.game and books.game.moves_from(controller.status.position)
            controller.ledger.show(total=len(self._own) or planned)
            self._stage = stage = Stage(self.lineup, options, cleanup)
            self.driver = Driver(
                controller, stage.port, stage.reopen, books.save, self._tell, stage.log
            )
            self.driver.each_turn = self.each_turn
            if stage.speed != inf and not cleanup.enter_context(stay_awake()):
                books.log("This computer could not be kept awake.")

            self._run(controller.connect, presses_to_stop=0)
            # After the reset that opening caused: only now is an arm limp enough to park by hand.
            if not books.confirmed and isinstance(controller, RobotController):
                controller.recovery.confirm(self.confirm(controller.status.position))
            self.driver.stop_wanted = self.stop_wanted  # until now, nothing could move
            if options.view:
                self._view = cleanup.enter_context(View(stage.scene(), options.view))
                for remark in filter(None, [books.remark, *stage.remarks]):
                    self._view.tell(remark)
                if sys.stdin and sys.stdin.isatty():
                    self.driver.keyboard = keyboard
            cleanup.push(self._wind_down)
            self.began = True
            self._run(controller.home)
            controller.ledger.show(moves=0)  # a move that an earlier run made is not this one's
            stage.when_ready(self.seconds)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._cleanup.__exit__(*exception)

    def play(self) -> None:
        """The whole game, from where the disks really are."""
        as_listed = self.controller.status.position == (
            self._options.game and self._options.game.then
        )
        for move in moves_to_play(self.controller, self._own if as_listed else ()):
            if move:
                self.move(move.source, move.target)
            else:
                self._run(self.controller.park)

    def move(self, source: int | str, target: int | str) -> Move:
        controller, made, requested = self.controller, self.controller.status.moves, []

        def request() -> Move:
            requested.append(move := controller.request(MoveRequest(source, target)))
            if self.driver and self.driver.log:
                self.driver.log.note(f"move {made + 1}: {move}")
            return move

        if not controller.busy and (controller.status.paused or self.stop_wanted.is_set()):
            self._run(controller.wait_while_paused)  # a stop must find no move to finish later
        try:
            return self._run(request)
        finally:
            if (status := controller.status).moves > made:
                count = f"{status.moves}/{status.total}" if status.total else status.moves
                self._books.log(line := f"{count}: {requested[0]}, giving {status.position}")
                if self._view:
                    self._view.moved(line)

    def idle(self) -> None:
        """Let a moment pass, at a rest point or during a call."""
        assert self.driver is not None
        if self.controller.call:
            self.each_turn()
        else:
            self._run(lambda: None)
        with suppress(RigError):  # the next command will find the port gone
            self.driver.port.read(self.seconds + IDLE_S * min(100, self.clock_speed))
        if self.clock_speed == inf:
            time.sleep(IDLE_S)

    def set_speed(self, speed: float) -> None:
        if not self.lineup.simulated:
            if speed != self.controller.status.pace:
                self.controller.ledger.show(pace=speed)
        elif self._stage and speed != self._stage.speed:
            self._stage.set_speed(speed)

    def answer(self, position: Place | None) -> None:
        self._run(partial(self.controller.answer, position))

    def present(self, errand: Iterable[Command]) -> None:
        """With no robot: have the first panel run `errand`."""
        assert isinstance(self.controller, PanelController)
        self._run(partial(self.controller.present, errand), presses_to_stop=0)

    def _run(self, begin: Callable[[], T], presses_to_stop: int = 2) -> T:
        assert self.driver is not None
        result = self.driver.run(begin, presses_to_stop)
        while call := self.controller.call:
            if not self.operator:
                raise call.error
            with self._view.aside() if self._view else nullcontext():
                stated = self.operator(self.lineup, call)
            self._books.log(f"The operator says: {stated or 'carry on'}")
            self.driver.run(partial(self.controller.answer, stated), presses_to_stop)
        return result

    def _confirm_on_the_terminal(self, position: Position) -> None:
        assert isinstance(self.controller, RobotController)
        if self._books.remark:
            print(self._books.remark, file=sys.stderr)
            self._books.remark = ""
        prompts.confirm(position, self.controller.mechanism.confirmation)

    def _tell(self, news: str) -> None:
        self.on_news(news)
        self._books.log(news)
        if self._view:
            self._view.tell(news)
        elif self._options.view:  # which is not open yet
            print(news, file=sys.stderr)

    def _log_the_end(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self._books.log(f"Ended: {error!r}" if error else "Ended.")

    def _wind_down(self, _kind: object, unwinding: BaseException | None, _trace: object) -> None:
        assert self.driver is not None
        controller = self.controller
        if controller.fault or controller.busy or self.driver.stop_wanted.is_set():
            return
        if not unwinding:
            self._run(controller.park)
            self._let_panels_finish()
        elif self.lineup.robot:
            # A failure to park must not hide the error that ended the run.
            with suppress(RigError):
                self.driver.run(
                    controller.park, 1 if isinstance(unwinding, KeyboardInterrupt) else 2
                )

    def _let_panels_finish(self) -> None:
        assert self.driver is not None
        followers, status = [each.follower for each in self.lineup.displays], self.controller.status
        until = self.seconds + CURTAIN_S
        with suppress(RigError):  # the game is over, so a robot's lost port no longer matters
            while self.seconds < until and not all(f.fault or f.shows(status) for f in followers):
                self.driver.port.read(self.seconds + 0.02)
        for follower in followers:
            follower.give_up(status)
