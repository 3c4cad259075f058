"""One run, from opening the ports to parking. The commands, the API and the exhibit all use it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from types import TracebackType
from typing import Self, TypeVar

from hanoi_exhibit.control.controller import Controller
from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.panels import PanelController
from hanoi_exhibit.control.pause import StopAndPause
from hanoi_exhibit.control.reading import Reading
from hanoi_exhibit.control.robot import RobotController
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.start import Beginning, begin
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.puzzle.position import Move, Place
from hanoi_exhibit.rig.geometry import fingerprint
from hanoi_exhibit.session.computer import THIS_COMPUTER, Computer
from hanoi_exhibit.session.connection import Connection
from hanoi_exhibit.session.loop import CtrlC, Loop
from hanoi_exhibit.session.open_rigs import OpenRigs
from hanoi_exhibit.session.operators import Operator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.players import GamePlayer, Player
from hanoi_exhibit.session.ports.serial_log import BinaryLog, SerialLog
from hanoi_exhibit.session.records import Records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.screen import Screen
from hanoi_exhibit.system.keyboard import no_keyboard, person_present
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.signals import ending_gently

T = TypeVar("T")

MOMENT_S = 0.02  # of wall-clock time, that a resting session lets pass before it looks again
FASTEST_REST = 100  # times real time
PANELS_FINISH_S = 6  # the longest that the end of a run waits for its panels


class Session:
    """A session joins a controller to its rigs, its records and its operator.

    Making one touches no rig. Entering it connects and homes, and leaving it parks.
    """

    def __init__(
        self,
        rigs: RigSet,
        options: Options,
        records: Records,
        operator: Operator,
        stop_and_pause: StopAndPause | None = None,
        computer: Computer = THIS_COMPUTER,
    ) -> None:
        self.rigs = rigs
        self.stop_and_pause = stop_and_pause or StopAndPause()
        self.has_begun = False  # to move
        self.is_ready = False  # to play, having homed
        self.is_ending = False
        self._records = records
        self._operator = operator
        self._computer = computer
        self.senses_disks = (
            bool(rigs.robot and (options.sensors or options.camera)) or rigs.feels_disks
        )
        self._beginning = _beginning(rigs, options, records, self.senses_disks)
        self.rig_has_changed = self._beginning.rig_has_changed
        self.remark = self._beginning.remark or records.remark  # on how the run begins
        self._screen = Screen(options.view, self.remark)
        self.own_moves: Sequence[Move] = ()
        if self._beginning.game is options.game:
            self.own_moves = options.moves

        state = RunState(self._beginning.position, self._beginning.entry)
        if game := self._beginning.game:
            state.expect(len(self.own_moves) or game.moves_from(self._beginning.position))
        with ExitStack() as cleanup:
            self.open_rigs = OpenRigs(rigs, state, options, computer, cleanup)
            self.camera = None
            if options.camera:
                self.camera = options.camera.for_a_session(self.open_rigs, state.status.position)
            self.controller, self._serial_log = self._make_controller(state, options)
            self._cleanup = cleanup.pop_all()
        self._loop = Loop(
            self.controller,
            Connection(self.controller, self.open_rigs.port, self._serial_log),
            self.stop_and_pause,
            reopen=self.open_rigs.reopen_robot,
            save=records.save,
            tell=self._tell,
            keyboard=computer.keyboard if options.view else no_keyboard,
            between_effects=partial(operator.attend, self),
            look=self.camera.reading_since if self.camera else None,
        )

    @property
    def seconds(self) -> float:
        """On the rig's clock, since the session was made."""
        return self.open_rigs.port.now()

    @property
    def retries(self) -> int:
        panels = self.open_rigs.panels
        return self.controller.retries + sum(panel.follower.retries for panel in panels)

    @property
    def detected(self) -> Counter[str]:
        """The faults that have been noticed, on all the rigs."""
        on_panels = (panel.follower.detected for panel in self.open_rigs.panels)
        return sum(on_panels, self.controller.state.detected.copy())

    def __enter__(self) -> Self:
        with self._cleanup as cleanup:
            self._records.log(f"Starting {self.rigs}. {self._beginning.remark}")
            cleanup.push(self._log_the_end)
            cleanup.enter_context(ending_gently())
            if self.open_rigs.speed != inf:
                self._keep_awake(cleanup)
            for panel in self.open_rigs.panels:
                panel.start()
            self._run(partial(self.controller.connect, self._beginning), CtrlC.GIVES_UP)

            cleanup.enter_context(self._screen.showing(self))
            for warning in self.rigs.warnings(self.controller.status.position.disks):
                self._tell(warning)
            cleanup.push(self._finish)
            self.has_begun = True
            self._run(self.controller.home)
            self.controller.state.restart_count()  # an earlier run's move is not this one's
            if self.open_rigs.recorder:
                self.open_rigs.recorder.start(self.seconds)
            self.is_ready = True
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self._cleanup.__exit__(kind, error, trace)

    def play(self, player: Player | None = None) -> None:
        """Make a player's moves until it has finished. By default, play the options' game."""
        player = player or GamePlayer(self)
        while player.plays_on():
            # A move is chosen only after any pause, during which the disks may have been moved.
            move = player.next_move() if self.stop_and_pause.may_move else None
            if move:
                self.stop_and_pause.use_up_single_move()
                self._move_now(move.source, move.target)
            else:
                self.rest()

    def move(self, source: int | str, target: int | str) -> Move:
        """Make one move, after any pause."""
        # A stop that came first must find no move to finish later.
        while not self.controller.busy and not self.stop_and_pause.may_move:
            self.rest()
        return self._move_now(source, target)

    def rest(self) -> None:
        """Let a moment pass. Stops are noticed, except while a question is open."""
        moment_s = MOMENT_S * min(FASTEST_REST, self.open_rigs.speed)
        if self.controller.question:
            self._operator.attend(self)
            with suppress(RigError):  # the next command will find the port gone
                self.open_rigs.port.read(self.seconds + moment_s)
        else:
            self.wait(moment_s)
        if self.open_rigs.speed == inf:
            self._computer.clock.sleep(MOMENT_S)

    def verify(self) -> None:
        """Check the position with any sensor. A call for help may then change it."""
        if self.rigs.robot:
            self._run(self.controller.verify)

    def park(self) -> None:
        self._run(self.controller.park)

    def wait(self, seconds: float) -> None:
        """On the rig's clock."""
        self._run(partial(self.controller.rest, seconds))

    def withdraw(self) -> None:
        assert isinstance(self.controller, RobotController)
        self._run(self.controller.withdraw)

    def look(self) -> Reading | None:
        """What the camera reads now. Nothing moves, whatever that is."""
        assert isinstance(self.controller, RobotController)
        self._run(self.controller.look)
        return self.controller.status.reading

    def answer(self, position: Place | None) -> None:
        """Carry on after a question that was raised, or say where the disks are."""
        self._run(partial(self.controller.answer, position))

    def send_to_panel(self, commands: Iterable[Command]) -> None:
        """With no robot: have the first panel run `commands` instead of showing the game."""
        assert isinstance(self.controller, PanelController)
        self._run(partial(self.controller.send, commands), CtrlC.GIVES_UP)

    def set_speed(self, speed: float) -> None:
        """A simulation's clock runs faster or slower. A real rig changes its pace."""
        if self.rigs.simulated:
            self.open_rigs.set_speed(speed)
        elif speed != self.controller.status.pace:
            self.controller.state.set_pace(speed)

    def _make_controller(
        self, state: RunState, options: Options
    ) -> tuple[Controller, SerialLog | None]:
        """And the log of its line."""
        controller: Controller
        log_kind = SerialLog
        if self.rigs.robot:
            dialect = self.rigs.robot.dialect(state.status.position)
            has_camera = options.camera is not None
            controller = RobotController(state, dialect, options.rule, options.sensors, has_camera)
            log_kind = SerialLog if dialect.is_text else BinaryLog
        else:
            controller = PanelController(state, self.open_rigs.panels[0].follower, options.rule)
        write = self.open_rigs.write_log
        return controller, log_kind(write, self.open_rigs.port.now) if write else None

    def _run(self, begin_job: Callable[[], T], ctrl_c: CtrlC = CtrlC.FINISHES) -> T:
        """Run a job to its end, putting each of its questions to the operator."""
        result = self._loop.run(begin_job, ctrl_c)
        while question := self.controller.question:
            with self._screen.making_way_for(question):
                stated = self._operator.ask(question, self)
            self._records.log(f"The operator says: {stated or 'carry on'}")
            self._loop.run(partial(self.controller.answer, stated), ctrl_c)
        return result

    def _move_now(self, source: int | str, target: int | str) -> Move:
        number = self.controller.status.moves + 1
        accepted: list[Move] = []

        def begin_move() -> Move:
            accepted.append(self.controller.move(source, target))
            if self._serial_log:
                self._serial_log.note(f"move {number}: {accepted[0]}")
            return accepted[0]

        try:
            return self._run(begin_move)
        finally:  # after Ctrl-C, the move is still made
            if self.controller.status.moves >= number:
                self._announce(accepted[0])

    def _announce(self, move: Move) -> None:
        status = self.controller.status
        count = f"{status.moves}/{status.total}" if status.total else status.moves
        line = _("{count}: disk {disk} from {source} to {target}, giving {position}")
        line = line.format(count=count, position=status.position, **move._asdict())
        self._records.log(line)
        self._screen.moved(line)

    def _tell(self, news: str) -> None:
        self._operator.hear(news)
        self._records.log(news)
        self._screen.tell(news)

    def _keep_awake(self, cleanup: ExitStack) -> None:
        if not cleanup.enter_context(self._computer.stay_awake()):
            self._records.log("This computer could not be kept awake.")

    def _log_the_end(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self._records.log(f"Ended: {error!r}" if error else "Ended.")

    def _finish(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self.is_ending = True
        controller = self.controller
        if controller.fatal_error or controller.busy or self.stop_and_pause.stop_wanted:
            return
        if not error:
            self.park()
            self._let_panels_finish()
        elif self.rigs.robot:
            ctrl_c = CtrlC.STOPS if isinstance(error, KeyboardInterrupt) else CtrlC.FINISHES
            with suppress(RigError):  # a failure to park must not hide the error that ended the run
                self._loop.run(controller.park, ctrl_c)

    def _let_panels_finish(self) -> None:
        status = self.controller.status
        followers = [panel.follower for panel in self.open_rigs.panels]
        until = self.seconds + PANELS_FINISH_S
        with suppress(RigError):  # the game is over, so a robot's lost port no longer matters
            while self.seconds < until:
                if all(follower.fault or follower.shows(status) for follower in followers):
                    break
                self.open_rigs.port.read(self.seconds + MOMENT_S)
        for follower in followers:
            follower.give_up(status)


def _beginning(rigs: RigSet, options: Options, records: Records, senses: bool) -> Beginning:
    geometry = fingerprint(rigs.robot.spec) if rigs.robot else None
    asked = Entry(rigs.journal_firmware, options.position, options.game, geometry=geometry)
    real = not rigs.lead.simulated
    beginning = begin(
        options.start, asked, records.last, real=real, attended=person_present(), senses=senses
    )
    rigs.check(beginning.position)
    return beginning
