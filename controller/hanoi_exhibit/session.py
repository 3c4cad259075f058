"""Rigs from opening their ports to parking. The command line and the Python API both use it."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any, Self, TextIO

from hanoi_exhibit.adapters import terminal
from hanoi_exhibit.adapters.driver import Port, T, drive
from hanoi_exhibit.adapters.glow import Glow
from hanoi_exhibit.adapters.output_file import OutputFile
from hanoi_exhibit.adapters.serial_log import HEADING, SerialLog
from hanoi_exhibit.adapters.serial_port import SerialPort
from hanoi_exhibit.displays import Lockstep
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.lineup import FilePath, Lineup
from hanoi_exhibit.link.channel import Command
from hanoi_exhibit.puzzle.position import Move
from hanoi_exhibit.show.controller import MoveRequest
from hanoi_exhibit.show.panels import PanelController
from hanoi_exhibit.show.robot import RobotController
from hanoi_exhibit.sim.board import simulate_robot
from hanoi_exhibit.sim.port import Clock, SimulatedPort
from hanoi_exhibit.sim.trace import csv_tracer

CURTAIN_S = 6  # the longest that the end of a run waits for its panels


@dataclass(frozen=True)
class Options:
    confirmed: bool = False
    log_serial: FilePath | None = None
    view: TextIO | None = None
    total_moves: int | None = None
    # Only for simulated rigs:
    speed: float = inf
    faults: dict[str, float] = field(default_factory=dict)
    seed: int | None = None
    trace: FilePath | None = None
    record: FilePath | None = None


class Session:
    """Entering it connects and homes; leaving it parks."""

    def __init__(self, lineup: Lineup, options: Options) -> None:
        self.lineup, self.controller, self._options = lineup, lineup.controller, options
        self._speed = options.speed if lineup.simulated else 1
        self._port: Port | None = None
        self._log: SerialLog | None = None
        self._report: Callable[[Move], None] | None = None
        self._when_ready: Callable[[float], None] = lambda now: None
        self._cleanup = ExitStack()

    @property
    def seconds(self) -> float:
        """On the rig's clock, since the port was opened."""
        return self._port.now() if self._port else 0

    def __enter__(self) -> Self:
        options, controller = self._options, self.controller
        with ExitStack() as self._cleanup:
            self._open_logs()
            self._port = self._join_displays(self._open_port())
            if isinstance(controller, RobotController):
                self._greet(controller)
            else:
                self.present()
            if options.view:
                view = terminal.watch(self._scene(), options.total_moves, options.view)
                self._report = self._cleanup.enter_context(view)
            self._cleanup.push(self._wind_down)
            if isinstance(controller, RobotController):
                self._drive(controller.home)
            self._when_ready(self.seconds)
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._cleanup.__exit__(*exception)

    def move(self, source: int | str, target: int | str) -> Move:
        def request() -> Move:
            move = self.controller.request(MoveRequest(source, target))
            if self._log:
                self._log.note(f"move {self.controller.status.moves + 1}: {move}")
            return move

        # A panel has no disk to put down before it stops.
        move = self._drive(request, presses_to_stop=2 if self.lineup.robot else 1)
        if self._report:
            self._report(move)
        return move

    def present(self, errand: Iterable[Command] = ()) -> None:
        """With no robot: have the first panel show the position, or run `errand`."""
        assert isinstance(self.controller, PanelController)
        self._drive(partial(self.controller.present, errand), presses_to_stop=0)

    def _greet(self, robot: RobotController) -> None:
        self._drive(robot.greet, presses_to_stop=0)
        # After the reset that opening caused: only now is an arm limp enough to park by hand.
        if self.lineup.robot and self.lineup.robot.port_name and not self._options.confirmed:
            terminal.confirm(robot.status.position, robot.mechanism.confirmation)

    def _drive(self, begin: Callable[[], T], presses_to_stop: int = 2) -> T:
        assert self._port is not None
        return drive(self.controller, begin, self._port, self._log, presses_to_stop)

    def _wind_down(self, _kind: object, unwinding: BaseException | None, _trace: object) -> None:
        controller = self.controller
        if controller.fault or controller.busy:
            return
        if isinstance(controller, RobotController):
            # A failure to park must not hide the error that ended the run.
            with suppress(RigError) if unwinding else ExitStack():
                self._drive(controller.park, 1 if isinstance(unwinding, KeyboardInterrupt) else 2)
        if not unwinding:
            self._let_panels_finish()

    def _let_panels_finish(self) -> None:
        assert self._port is not None
        followers, status = [each.follower for each in self.lineup.displays], self.controller.status
        until = self.seconds + CURTAIN_S
        with suppress(RigError):  # the game is over, so a robot's lost port no longer matters
            while self.seconds < until and not all(f.fault or f.shows(status) for f in followers):
                self._port.read(self.seconds + 0.02)
        for follower in followers:
            follower.give_up(status)

    def _open_logs(self) -> None:
        if self._options.log_serial:
            write = self._writer(self._options.log_serial, at_once=True)
            write(HEADING)
            self._log = SerialLog(write)
            for display in self.lineup.displays:
                display.log = SerialLog(write, display.name if self.lineup.rigs[1:] else "")

    def _open_port(self) -> Port:
        options, robot = self._options, self.lineup.robot
        if not robot:
            return SimulatedPort(Clock(), self._speed)
        if robot.port_name is not None:
            return self._cleanup.enter_context(closing(SerialPort(robot.port_name)))
        stacks = self.controller.status.position.stacks
        robot.board = simulate_robot(robot.spec, stacks, options.faults, options.seed)
        if options.trace:
            robot.board.world.tracer = csv_tracer(self._writer(options.trace))
        return SimulatedPort(robot.board, self._speed)

    def _join_displays(self, port: Port) -> Port:
        options, lineup = self._options, self.lineup
        others = []
        for display in lineup.displays:
            if display.port_name is None:
                display.simulate(options.faults, options.seed)
            self._cleanup.callback(display.close)
            if lineup.simulated:
                others.append(display.in_lockstep(lambda: self.controller.status))
            else:
                display.start(lambda: (self.controller.status, port.now()))
        if path := options.record:
            from hanoi_exhibit.recording.film import film

            recorder = film(
                lineup, self._speed, options.total_moves or 0, lambda: self._writer(path)
            )
            self._cleanup.callback(recorder.close)
            self._when_ready = recorder.start
            return Lockstep(port, [*others, recorder], recorder.step)
        return Lockstep(port, others) if others else port

    def _writer(self, path: FilePath, at_once: bool = False) -> Callable[[str | bytes], None]:
        return self._cleanup.enter_context(closing(OutputFile(path, at_once=at_once))).write

    def _scene(self) -> terminal.Scene:
        lineup, controller = self.lineup, self.controller
        return terminal.Scene(
            title=f"Tower of Hanoi: {lineup}",
            status=lambda: controller.status,
            now=lambda: self.seconds,
            move_seconds=lineup.move_seconds / self._speed,
            mechanism=controller.mechanism if isinstance(controller, RobotController) else None,
            panels=[Glow(each.board.world.grid) for each in lineup.displays if each.board],
            smooth=lineup.plays_smoothly(self._speed),
            trouble=lineup.trouble,
        )
