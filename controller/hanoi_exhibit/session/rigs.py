"""The rigs that were chosen to play one game together. Choosing them touches none."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from math import inf
from pathlib import Path
from typing import Any

from hanoi_exhibit.control.entry import NO_ROBOT
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.panel_colours import colour_warnings
from hanoi_exhibit.motion.panel_fit import check_panel, check_usb_rate
from hanoi_exhibit.protocol.dialect import Dialect
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.board_limits import CHEER_MS, MIN_ACT_MS
from hanoi_exhibit.rig.panel_spec import PanelSpec, WledSpec
from hanoi_exhibit.rig.spec import RigSpec, RobotSpec
from hanoi_exhibit.session.kinds import (
    KINDS,
    Kind,
    PanelKind,
    RobotKind,
    load_rig,
    panel_kind,
    robot_kind,
)
from hanoi_exhibit.session.ports.auto_port import AUTO
from hanoi_exhibit.session.ports.port_finder import PortMemory
from hanoi_exhibit.session.ports.wled import ddp_address
from hanoi_exhibit.sim.device import Conditions, Device, JudgedWorld
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.robot_world import RobotWorld
from hanoi_exhibit.system.language import _
from hanoi_exhibit.views.flashing import robot_would_flash
from hanoi_exhibit.views.page import describe_panel, describe_robot
from hanoi_exhibit.views.picture import Picture

FilePath = str | os.PathLike[str]

MAX_RIGS = 8
MIN_ACT_S = MIN_ACT_MS / 1000


class ChosenRig(ABC):
    """A chosen rig is a rig file that has been read, with its kind and the name of its port."""

    spec: RigSpec
    kind: Kind

    def __init__(self, name: str, port_name: str | None) -> None:
        self.name = name
        self.port_name = port_name
        self.port_memory = PortMemory()

    @property
    def simulated(self) -> bool:
        return self.port_name is None

    def for_the_page(self, pegs: int) -> dict[str, object]:
        rig = {"name": Path(self.name).stem, "simulated": self.simulated, "kind": self.spec.kind}
        return rig | self._drawing(pegs)

    @abstractmethod
    def check(self, position: Position) -> None:
        """Raise InputError if it cannot play with so many disks and pegs."""

    @abstractmethod
    def move_seconds(self, position: Position) -> float:
        """What a move typically takes, with so many disks and pegs."""

    @abstractmethod
    def simulate(self, position: Position, conditions: Conditions) -> Device[JudgedWorld]: ...

    @abstractmethod
    def _drawing(self, pegs: int) -> dict[str, object]: ...

    def __str__(self) -> str:
        if self.simulated:
            return _("{rig}, simulated").format(rig=self.name)
        return _("{rig}, on {port}").format(rig=self.name, port=self.port_name)


class ChosenRobot(ChosenRig):
    """This is a chosen robot."""

    spec: RobotSpec
    kind: RobotKind

    def __init__(self, name: str, port_name: str | None, spec: RobotSpec) -> None:
        super().__init__(name, port_name)
        self.spec = spec
        self.kind = robot_kind(spec)
        self._mechanisms: dict[tuple[int, int], Mechanism] = {}

    def mechanism(self, position: Position) -> Mechanism:
        """Making one rehearses every move, so each is kept."""
        pegs = len(position.stacks)
        size = (position.disks, pegs)
        if size not in self._mechanisms:
            self._mechanisms[size] = self.kind.mechanism(self.spec.with_pegs(pegs), position.disks)
        return self._mechanisms[size]

    def dialect(self, position: Position) -> Dialect[Any]:
        return self.kind.dialect(self.mechanism(position), self.name)

    def check(self, position: Position) -> None:
        self.mechanism(position)

    def move_seconds(self, position: Position) -> float:
        return self.mechanism(position).typical_move_seconds

    def simulate(self, position: Position, conditions: Conditions) -> Device[RobotWorld]:
        spec = self.spec.with_pegs(len(position.stacks))
        return self.kind.simulation(spec, position.stacks, conditions)

    def warnings(self) -> list[str]:
        if self.simulated or not self.spec.awaits_calibration:
            return []
        words = _("{rig} has never been calibrated, so the robot may crash. Run `hanoi calibrate`.")
        return [words.format(rig=self.name)]

    def picture(self, pegs: int) -> Picture:
        return self.kind.picture(self.spec.with_pegs(pegs))

    def _drawing(self, pegs: int) -> dict[str, object]:
        return describe_robot(self.picture(pegs))


class ChosenPanel(ChosenRig):
    """This is a chosen LED panel."""

    spec: PanelSpec
    kind: PanelKind

    def __init__(self, name: str, port_name: str | None, spec: PanelSpec) -> None:
        super().__init__(name, port_name)
        self.spec = spec
        self.kind = panel_kind(spec)

    def check(self, position: Position) -> None:
        check_panel(self.spec, position.disks, len(position.stacks))
        if isinstance(self.spec, WledSpec) and self.port_name and not ddp_address(self.port_name):
            check_usb_rate(self.spec)

    def move_seconds(self, position: Position) -> float:
        return self.spec.panel.move_time

    def simulate(self, position: Position, conditions: Conditions) -> Device[PanelWorld]:
        return self.kind.simulation(self.spec, position.stacks, conditions)

    def _drawing(self, pegs: int) -> dict[str, object]:
        return describe_panel(self.spec, pegs)


def choose_rig(file: FilePath, port: str | None = None) -> ChosenRobot | ChosenPanel:
    """With no port, here or in its file, the rig is simulated."""
    name = os.fspath(file)
    spec = load_rig(file)
    if port == "":
        raise InputError(_("The port's name is empty. Name one, or leave it out to simulate."))
    port = port or spec.port
    if port and ddp_address(port) and not KINDS[spec.kind].takes_ddp:
        advice = _("{rig} needs a serial port. Only a wled rig takes ddp://.")
        raise InputError(advice.format(rig=name))
    if isinstance(spec, PanelSpec):
        return ChosenPanel(name, port, spec)
    assert isinstance(spec, RobotSpec)
    return ChosenRobot(name, port, spec)


class RigSet:
    """A rig set is at most one robot, and any panels, that show the same game."""

    def __init__(self, files: Sequence[FilePath], ports: Sequence[str | None] = ()) -> None:
        if len(files) > MAX_RIGS:
            raise InputError(_("At most {most} rigs can play together.").format(most=MAX_RIGS))
        if len(ports) > len(files):
            advice = _("There are more ports than rigs. Give them in the order of the rigs.")
            raise InputError(advice)
        self.all = [choose_rig(file, port) for file, port in zip_longest(files, ports)]
        self.panels = [rig for rig in self.all if isinstance(rig, ChosenPanel)]
        robots = [rig for rig in self.all if isinstance(rig, ChosenRobot)]
        if len(robots) > 1:
            raise InputError(_("Only one robot can play at a time. Leave the others out."))
        self.robot = robots[0] if robots else None
        self.named_ports = [rig.port_name for rig in self.all if rig.port_name]
        if any(rig.port_name == AUTO for rig in self.all if rig is not self.lead):
            advice = _("Only the robot, or else the first panel, can be auto. Name the rest.")
            raise InputError(advice)
        if len(set(self.named_ports)) < len(self.named_ports):
            raise InputError(_("Two rigs have the same port. Each needs a board of its own."))

    @property
    def lead(self) -> ChosenRobot | ChosenPanel:
        """The rig that sets the pace."""
        return self.robot or self.panels[0]

    @property
    def simulated(self) -> bool:
        """Whether all of them are."""
        return not self.named_ports

    @property
    def has_real_robot(self) -> bool:
        return self.robot is not None and not self.robot.simulated

    @property
    def feels_disks(self) -> bool:
        return self.robot is not None and self.robot.spec.gripper.senses_disks

    @property
    def journal_firmware(self) -> str:
        return self.robot.spec.firmware if self.robot else NO_ROBOT

    @property
    def top_speed(self) -> float:
        if self.simulated:
            return inf
        if self.robot:
            return 1
        return self.panels[0].spec.panel.move_time / MIN_ACT_S

    def check(self, position: Position) -> None:
        """Raise InputError if any of them cannot play with so many disks and pegs."""
        for panel in self.panels:
            panel.check(position)
        if self.robot:
            self.robot.check(position)

    def warnings(self, disks: int) -> list[str]:
        """What is unwise in their files, but does not stop a game."""
        warnings = [each for rig in self.panels for each in colour_warnings(rig.spec, disks)]
        return warnings + (self.robot.warnings() if self.robot else [])

    def most_disks(self, limit: int, pegs: int) -> int:
        for disks in range(limit, 0, -1):
            with suppress(InputError):
                self.check(Position.tower(disks, "A", pegs))
                return disks
        return 0

    def plays_smoothly(self, position: Position, speed: float) -> bool:
        """Whether the panels' own flash limit still holds when they are watched at `speed`."""
        if not self.panels:
            return True
        slide_s = self.lead.move_seconds(position)
        if self.robot:  # the disk slides only while the robot places it
            slide_s /= 2
        shortest_s = min(CHEER_MS / 1000, slide_s)
        return speed <= max(1, shortest_s / MIN_ACT_S)

    def pictures_play_smoothly(self, position: Position, speed: float) -> bool:
        """Whether the terminal and a GIF can show every frame at `speed` without flashing."""
        if self.robot and robot_would_flash(self.robot.move_seconds(position), speed):
            return False
        return self.plays_smoothly(position, speed)

    def __str__(self) -> str:
        if self.simulated:
            return _("{rig}, simulated").format(rig=" + ".join(rig.name for rig in self.all))
        return "; ".join(map(str, self.all))
