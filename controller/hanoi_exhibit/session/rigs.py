"""The rigs that play one game together: at most one robot, and panels."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from math import inf

from hanoi_exhibit.control.panels import PanelController
from hanoi_exhibit.control.robot import RobotController
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion import mechanism_for
from hanoi_exhibit.motion.panel_fit import check_panel
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.board_limits import BAUD, CHEER_MS, MIN_ACT_MS
from hanoi_exhibit.rig.files import load_rig
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.rig.spec import MachineSpec, RobotSpec, with_pegs
from hanoi_exhibit.session.panels import Display
from hanoi_exhibit.session.ports.auto_port import AUTO
from hanoi_exhibit.session.ports.wled import ddp_address
from hanoi_exhibit.sim.board import VirtualBoard
from hanoi_exhibit.sim.faults import Mishaps
from hanoi_exhibit.sim.robot_world import RobotWorld

FilePath = str | os.PathLike[str]

MAX_RIGS = 8


@dataclass
class Robot:
    name: str
    spec: RobotSpec
    port_name: str | None
    board: VirtualBoard[RobotWorld] | None = None
    mishaps: Mishaps | None = None

    @property
    def baud(self) -> int:
        return self.spec.baud if isinstance(self.spec, MachineSpec) else BAUD


class Lineup:
    """Making one checks every rig, and touches none."""

    def __init__(
        self, rigs: Sequence[FilePath], ports: Sequence[str | None], start: Position
    ) -> None:
        if len(rigs) > MAX_RIGS:
            raise InputError(f"At most {MAX_RIGS} rigs can play together.")
        if len(ports) > len(rigs):
            raise InputError("There are more ports than rigs. Give them in the order of the rigs.")
        self.rigs = [_rig(name, port) for name, port in zip_longest(rigs, ports)]
        self.displays = [rig for rig in self.rigs if isinstance(rig, Display)]
        robots = [rig for rig in self.rigs if isinstance(rig, Robot)]
        if len(robots) > 1:
            raise InputError("Only one robot can play at a time. Leave the others out.")
        self.robot = robots[0] if robots else None
        if any(rig.port_name == AUTO for rig in self.rigs if rig is not self.lead):
            raise InputError("Only the robot, or else the first panel, can be auto. Name the rest.")
        self.named_ports = named = [rig.port_name for rig in self.rigs if rig.port_name]
        for display in self.displays:
            display.taken = named
        if len(set(named)) < len(named):
            raise InputError("Two rigs have the same port. Each needs a board of its own.")

        self.controller: RobotController | PanelController
        self.set_up(start)

    def set_up(self, start: Position) -> None:
        self.controller = self._controller_for(start)
        for display in self.displays:
            display.follower.pegs = len(start.stacks)

    def most_disks(self, limit: int) -> int:
        for disks in range(limit, 0, -1):
            with suppress(InputError):
                self._controller_for(Position.tower(disks, "A", self.pegs))
                return disks
        return 0

    def _controller_for(self, start: Position) -> RobotController | PanelController:
        for display in self.displays:
            check_panel(display.spec, start.disks, len(start.stacks))
        if self.robot:
            mechanism = mechanism_for(with_pegs(self.robot.spec, len(start.stacks)), start.disks)
            return RobotController(mechanism, start, self.robot.name)
        first = self.displays[0]
        return PanelController(first.follower, start, first.spec.panel.move_time)

    @property
    def lead(self) -> Robot | Display:
        """The rig that sets the pace."""
        return self.robot or self.displays[0]

    @property
    def pegs(self) -> int:
        return len(self.controller.status.position.stacks)

    @property
    def simulated(self) -> bool:
        """All of it."""
        return all(rig.port_name is None for rig in self.rigs)

    @property
    def move_seconds(self) -> float:
        return self.controller.move_seconds

    @property
    def top_speed(self) -> float:
        if self.simulated:
            return inf
        return 1 if self.robot else self.move_seconds / (MIN_ACT_MS / 1000)

    @property
    def retries(self) -> int:
        return self.controller.retries + sum(each.follower.retries for each in self.displays)

    @property
    def detected(self) -> Counter[str]:
        followers = (each.follower.detected for each in self.displays)
        return sum(followers, self.controller.ledger.detected.copy())

    def plays_smoothly(self, speed: float) -> bool:
        """Whether the panels' own flash limit still holds when they are watched at `speed`."""
        shortest_act = min(CHEER_MS / 1000, self.move_seconds / (2 if self.robot else 1))
        return not self.displays or speed <= max(1, shortest_act / (MIN_ACT_MS / 1000))

    def trouble(self) -> list[str]:
        faults = ((display.name, display.follower.fault) for display in self.displays)
        return [f"{name} is missing, and may rejoin. {fault}" for name, fault in faults if fault]

    def __str__(self) -> str:
        if self.simulated:
            return f"{' + '.join(rig.name for rig in self.rigs)}, simulated"
        return "; ".join(
            f"{rig.name}, {f'on {rig.port_name}' if rig.port_name else 'simulated'}"
            for rig in self.rigs
        )


def _rig(file: FilePath, port: str | None) -> Robot | Display:
    name, spec = os.fspath(file), load_rig(file)
    if port == "":
        raise InputError("The port's name is empty. Name one, or leave it out to simulate.")
    port = port or spec.port
    if port and ddp_address(port) and spec.kind != "wled":
        raise InputError(f"{name} needs a serial port. Only a wled rig takes ddp://.")
    if isinstance(spec, PanelSpec):
        return Display(name, spec, port)
    return Robot(name, spec, port)
