"""Gives each rig of a set its port, real or simulated."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.session.computer import Computer
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.panels import (
    REOPEN_S,
    LockstepPanel,
    PanelSetup,
    RunningPanel,
    ThreadedPanel,
)
from hanoi_exhibit.session.ports.auto_port import name_finder
from hanoi_exhibit.session.ports.lockstep import Lockstep
from hanoi_exhibit.session.ports.port import Port, UsbPort
from hanoi_exhibit.session.ports.port_finder import PortFinder, PortMemory
from hanoi_exhibit.session.ports.serial_log import HEADING
from hanoi_exhibit.session.rigs import ChosenPanel, ChosenRig, ChosenRobot, FilePath, RigSet
from hanoi_exhibit.sim.device import Device, JudgedWorld
from hanoi_exhibit.sim.faults import FaultInjector, impossible_faults
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.port import NoBoard, SimulatedPort
from hanoi_exhibit.sim.robot_world import RobotWorld
from hanoi_exhibit.sim.trace import csv_tracer
from hanoi_exhibit.sim.usb import SimulatedUsb
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.output_file import OutputFile

if TYPE_CHECKING:
    from hanoi_exhibit.views.gif import GifRecorder


class OpenRigs:
    """Open rigs are the ports, simulations and output files of one session.

    `port` is the controller's. With no robot it carries no bytes, and only keeps the time.
    """

    def __init__(
        self,
        rigs: RigSet,
        state: RunState,
        options: Options,
        computer: Computer,
        cleanup: ExitStack,
    ) -> None:
        self.simulations: dict[ChosenRig, FaultInjector] = {}
        self.robot_world: RobotWorld | None = None
        self.robot_board: Device[JudgedWorld] | None = None
        self.panel_worlds: list[PanelWorld] = []
        self.recorder: GifRecorder | None = None
        self._rigs = rigs
        self._state = state
        self._options = options
        self._computer = computer
        self._cleanup = cleanup
        self._no_board = NoBoard()
        self._paced_port: SimulatedPort | None = None
        self._robot_finder: PortFinder | None = None

        self.write_log = self._open_serial_log()
        lead_port = self._open_robot(rigs.robot) if rigs.robot else self._open_clock()
        self.panels = [self._open_panel(rig, lead_port) for rig in rigs.panels]
        self.port = self._in_lockstep(lead_port)

    @property
    def speed(self) -> float:
        """Of the game's clock, against the wall clock."""
        return self._paced_port.speed if self._paced_port else 1

    def set_speed(self, speed: float) -> None:
        """Only for rigs that are all simulated."""
        if self._paced_port and speed != self.speed:
            self._paced_port.set_speed(speed)

    def reopen_robot(self, stranger: bool) -> bool:
        assert self._robot_finder is not None
        return self._robot_finder.open(stranger)

    def remarks(self) -> list[str]:
        """On the faults that were asked for, and that none of the rigs can have."""
        devices = [simulation.board for simulation in self.simulations.values()]
        return [
            _("{fault} is not simulated on this rig.").format(fault=fault)
            for fault in self._options.conditions.faults
            if all(fault in impossible_faults(device) for device in devices)
        ]

    def pegs_pressed(self) -> list[str]:
        """The peg buttons of the panels that have been pressed since this was last called."""
        return [peg for panel in self.panels for peg in panel.follower.presses.take()]

    def missing_panels(self) -> list[str]:
        sentence = _("{rig} is missing, and may rejoin. {fault}")
        return [
            sentence.format(rig=panel.rig.name, fault=fault)
            for panel in self.panels
            if (fault := panel.follower.fault)
        ]

    @property
    def _first_speed(self) -> float:
        return self._options.speed if self._rigs.simulated else 1

    def _open_serial_log(self) -> Callable[[str], None] | None:
        if not self._options.log_serial:
            return None
        write = self._open_file(self._options.log_serial, at_once=True)
        write(HEADING)
        return write

    def _open_clock(self) -> Port:
        self._paced_port = SimulatedPort(self._no_board, self._first_speed, self._computer.clock)
        return self._paced_port

    def _open_robot(self, robot: ChosenRobot) -> Port:
        port: UsbPort
        if robot.simulated:
            port = self._simulate_robot(robot)
            memory = PortMemory()
        else:
            port = self._computer.serial_port(robot.spec.line_bauds)
            self._cleanup.callback(port.close)
            memory = robot.port_memory
        name = robot.port_name or SimulatedUsb.FIRST_NAME
        find_name = name_finder(name, robot.spec, self._rigs.named_ports)
        self._robot_finder = PortFinder(port, find_name, memory)
        return port

    def _simulate_robot(self, robot: ChosenRobot) -> SimulatedUsb:
        device = robot.simulate(self._state.status.position, self._options.conditions)
        if self._options.trace:
            device.world.tracer = csv_tracer(self._open_file(self._options.trace))
        self.robot_world = device.world
        self.robot_board = device
        self.simulations[robot] = FaultInjector(device)
        usb = SimulatedUsb(self.simulations[robot], self._first_speed, self._computer.clock)
        self._paced_port = usb.line
        return usb

    def _open_panel(self, rig: ChosenPanel, lead_port: Port) -> RunningPanel:
        rigs = self._rigs
        if rig.simulated:
            self._simulate_panel(rig)
        robot_move_s = rigs.robot.move_seconds(self._state.status.position) if rigs.robot else 0
        setup = PanelSetup(
            rig,
            game_status=lambda: self._state.status,
            simulation=self.simulations.get(rig),
            taken_ports=rigs.named_ports,
            write_log=self.write_log,
            log_label=rig.name if len(rigs.all) > 1 else "",
            wait_after_loss_s=max(REOPEN_S, robot_move_s),
            computer=self._computer,
        )
        panel: RunningPanel
        if rigs.simulated:
            panel = LockstepPanel(setup, self._no_board if rig is rigs.lead else None)
        else:
            panel = ThreadedPanel(setup, lead_port.now)
        self._cleanup.callback(panel.close)
        return panel

    def _simulate_panel(self, rig: ChosenPanel) -> None:
        faults = dict(self._options.conditions.faults)
        if rig is not self._rigs.lead:  # there is one host, so only one rig draws its freezes
            faults.pop("host-freeze", None)
        conditions = replace(self._options.conditions, faults=faults)
        device = rig.simulate(self._state.status.position, conditions)
        self.panel_worlds.append(device.world)
        self.simulations[rig] = FaultInjector(device)

    def _in_lockstep(self, lead_port: Port) -> Port:
        """The lead's port, taking along whatever shares its simulated clock."""
        others = [panel.catch_up for panel in self.panels if isinstance(panel, LockstepPanel)]
        if self._options.record:
            self.recorder = self._open_recorder(self._options.record)
            return Lockstep(lead_port, [*others, self.recorder], self.recorder.step)
        return Lockstep(lead_port, others) if others else lead_port

    def _open_recorder(self, path: FilePath) -> "GifRecorder":
        from hanoi_exhibit.views import recording  # Pillow is slow to import

        rigs = self._rigs
        status = self._state.status
        game_seconds = (status.total or 0) * rigs.lead.move_seconds(status.position)
        speed = recording.playback_speed(self.speed, game_seconds)
        painters = [recording.caption_painter(lambda: self._state.status)]
        if rigs.robot and self.robot_world:
            picture = rigs.robot.picture(len(status.position.stacks))
            painters.append(recording.robot_painter(picture, self.robot_world))
        painters += [recording.panel_painter(world) for world in self.panel_worlds]
        smooth = rigs.pictures_play_smoothly(status.position, speed)
        # A program does not say how many moves it will make, so it cannot be refused beforehand.
        most_minutes = inf if status.total else recording.MAX_MINUTES
        write = self._open_file(path)
        recorder = recording.make_recorder(write, painters, speed, smooth, most_minutes)

        @self._cleanup.callback
        def close() -> None:
            recorder.close()
            if recorder.was_cut_short:
                print(recording.cut_short_in_words(), file=sys.stderr)

        return recorder

    def _open_file(self, path: FilePath, at_once: bool = False) -> Callable[[str | bytes], None]:
        return self._cleanup.enter_context(closing(OutputFile(path, at_once=at_once))).write
