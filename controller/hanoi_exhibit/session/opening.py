"""Gives each rig of a line-up its port, real or simulated, and whatever records it."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from hanoi_exhibit.control.robot import RobotController
from hanoi_exhibit.rig.spec import with_pegs
from hanoi_exhibit.session.loop import Port
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.panels import Lockstep
from hanoi_exhibit.session.ports.auto_port import port_for
from hanoi_exhibit.session.ports.port_finder import PortFinder
from hanoi_exhibit.session.ports.serial_log import HEADING, SerialLog
from hanoi_exhibit.session.ports.serial_port import SerialPort
from hanoi_exhibit.session.rigs import FilePath, Lineup
from hanoi_exhibit.sim.board import simulate_robot
from hanoi_exhibit.sim.faults import Mishaps, impossible
from hanoi_exhibit.sim.port import Clock, SimulatedPort
from hanoi_exhibit.sim.trace import csv_tracer
from hanoi_exhibit.sim.usb import SimulatedUsb
from hanoi_exhibit.system.output_file import OutputFile
from hanoi_exhibit.views.panel_colours import Glow
from hanoi_exhibit.views.terminal import Scene


class Stage:
    def __init__(self, lineup: Lineup, options: Options, cleanup: ExitStack) -> None:
        self._lineup, self._options, self._cleanup = lineup, options, cleanup
        self.speed = options.speed if lineup.simulated else 1
        self.log: SerialLog | None = None
        self.reopen: Callable[[bool], bool] = lambda stranger: False  # a robot's port
        self.when_ready: Callable[[float], None] = lambda now: None
        self._clock = Clock()  # for a game with no robot
        self._open_logs()
        self.port = self._join_displays(self._lead_port())

    @property
    def remarks(self) -> list[str]:
        boards = [rig.board for rig in self._lineup.rigs if rig.board]
        idle = [f for f in self._options.faults if all(f in impossible(each) for each in boards)]
        return [f"{fault} is not simulated on this rig." for fault in idle]

    def set_speed(self, speed: float) -> None:
        """Of a line-up that is all simulated."""
        self.speed = speed
        self._paced.set_speed(speed)

    def scene(self) -> Scene:
        lineup, controller = self._lineup, self._lineup.controller
        return Scene(
            title=f"Tower of Hanoi: {lineup}",
            status=lambda: controller.status,
            now=self.port.now,
            move_seconds=lineup.move_seconds / self.speed,
            mechanism=controller.mechanism if isinstance(controller, RobotController) else None,
            panels=[Glow(each.board.world.grid) for each in lineup.displays if each.board],
            smooth=lineup.plays_smoothly(self.speed),
            trouble=lineup.trouble,
        )

    def _open_logs(self) -> None:
        if self._options.log_serial:
            write = self._writer(self._options.log_serial, at_once=True)
            write(HEADING)
            self.log = SerialLog(write)
            for display in self._lineup.displays:
                display.log = SerialLog(write, display.name if self._lineup.rigs[1:] else "")

    def _lead_port(self) -> Port:
        options, robot = self._options, self._lineup.robot
        if not robot:
            self._paced = SimulatedPort(self._clock, self.speed)
            return self._paced
        port: SerialPort | SimulatedUsb
        if robot.port_name is not None:
            port = self._cleanup.enter_context(closing(SerialPort(robot.baud)))
        else:
            stacks = self._lineup.controller.status.position.stacks
            robot.board = simulate_robot(
                with_pegs(robot.spec, len(stacks)),
                stacks,
                options.faults,
                options.seed,
                physics=options.physics,
            )
            if options.trace:
                robot.board.world.tracer = csv_tracer(self._writer(options.trace))
            robot.mishaps = Mishaps(robot.board)
            port = SimulatedUsb(robot.mishaps, self.speed)
            self._paced = port.line
        name, taken = robot.port_name or SimulatedUsb.FIRST_NAME, self._lineup.named_ports
        self.reopen = PortFinder(port, port_for(name, robot.spec.firmware, taken)).open
        return port

    def _join_displays(self, port: Port) -> Port:
        options, lineup = self._options, self._lineup
        controller, others = lineup.controller, []
        for display in lineup.displays:
            leads = display is lineup.lead
            if display.port_name is None:
                # There is one host, so only one rig draws its freezes.
                faults = {f: r for f, r in options.faults.items() if leads or f != "host-freeze"}
                display.simulate(faults, options.seed)
            if lineup.robot:
                display.settle_s = max(display.settle_s, lineup.move_seconds)
            self._cleanup.callback(display.close)
            if lineup.simulated:
                clock = self._clock if leads else None
                others.append(display.in_lockstep(lambda: controller.status, clock))
            else:
                display.start(lambda: (controller.status, port.now()))
        if path := options.record:
            from hanoi_exhibit.views.recording import film

            recorder = film(
                lineup, self.speed, controller.status.total or 0, lambda: self._writer(path)
            )
            self._cleanup.callback(recorder.close)
            self.when_ready = recorder.start
            return Lockstep(port, [*others, recorder], recorder.step)
        return Lockstep(port, others) if others else port

    def _writer(self, path: FilePath, at_once: bool = False) -> Callable[[str | bytes], None]:
        return self._cleanup.enter_context(closing(OutputFile(path, at_once=at_once))).write
