"""The table of rig kinds. No other code asks which kind a rig is.

To add a kind, write its parts and add a row: see docs/architecture.md.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hanoi_exhibit.motion.arm import Arm
from hanoi_exhibit.motion.gantry import Gantry
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.so101 import So101
from hanoi_exhibit.protocol.dialect import Dialect
from hanoi_exhibit.protocol.feetech.dialect import So101Dialect
from hanoi_exhibit.protocol.gcode.grbl import Grbl
from hanoi_exhibit.protocol.gcode.marlin import Marlin
from hanoi_exhibit.protocol.robot import ServoDialect, StepperDialect
from hanoi_exhibit.rig.files import read_spec
from hanoi_exhibit.rig.panel_spec import Max7219Spec, PanelSpec, WledSpec, Ws2812Spec
from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.rig.spec import ArmSpec, GantrySpec, GrblSpec, MarlinSpec, RigSpec, RobotSpec
from hanoi_exhibit.session.ports.panel_lines import FirmwareLine, OpenLine, WledLine
from hanoi_exhibit.sim import devices
from hanoi_exhibit.sim.device import Conditions, Device
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.robot_world import RobotWorld
from hanoi_exhibit.sim.so101.device import so101
from hanoi_exhibit.views.picture import Picture
from hanoi_exhibit.views.robots.arm import arm_picture
from hanoi_exhibit.views.robots.gantry import gantry_picture
from hanoi_exhibit.views.robots.machine import cnc_picture, printer_picture
from hanoi_exhibit.views.robots.so101 import so101_picture


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A kind holds what is particular to one sort of rig."""

    spec: type[RigSpec]  # the schema of its rig file
    runs_our_firmware: bool = False  # so `hanoi flash` has an image for it
    banner: bytes | None = None  # a pattern for what any other firmware says of itself
    takes_ddp: bool = False  # its port may be a network address


@dataclass(frozen=True, kw_only=True)
class RobotKind(Kind):
    """This is the kind of a robot.

    Its tools are named as "module:class", and are imported only by the commands that use them.
    """

    mechanism: Callable[[Any, int], Mechanism]  # given the spec, and a number of disks
    dialect: Callable[[Any, str], Dialect[Any]]  # given the mechanism, and the rig's name
    simulation: Callable[[Any, devices.Stacks, Conditions], Device[RobotWorld]]
    picture: Callable[[Any], Picture]  # given the spec
    calibration: str | None = None
    parts: str | None = None


@dataclass(frozen=True, kw_only=True)
class PanelKind(Kind):
    """This is the kind of an LED panel."""

    line: OpenLine
    simulation: Callable[[Any, devices.Stacks, Conditions], Device[PanelWorld]]


KINDS: dict[str, RobotKind | PanelKind] = {
    "arm": RobotKind(
        spec=ArmSpec,
        runs_our_firmware=True,
        mechanism=Arm,
        dialect=ServoDialect,
        simulation=devices.arm,
        picture=arm_picture,
        calibration="hanoi_exhibit.tools.calibration.arm:ArmCalibration",
        parts="hanoi_exhibit.tools.parts.arm:ArmMachine",
    ),
    "gantry": RobotKind(
        spec=GantrySpec,
        runs_our_firmware=True,
        mechanism=Gantry,
        dialect=StepperDialect,
        simulation=devices.gantry,
        picture=gantry_picture,
        calibration="hanoi_exhibit.tools.calibration.gantry:GantryCalibration",
        parts="hanoi_exhibit.tools.parts.gantry:GantryMachine",
    ),
    "grbl": RobotKind(
        spec=GrblSpec,
        banner=rb"Grbl(HAL)? \d|^error: ?\w",
        mechanism=Machine,
        dialect=Grbl,
        simulation=devices.grbl,
        picture=cnc_picture,
        calibration="hanoi_exhibit.tools.calibration.machine:MachineCalibration",
        parts="hanoi_exhibit.tools.parts.machine:PuzzleAndGripper",
    ),
    "marlin": RobotKind(
        spec=MarlinSpec,
        banner=rb"Marlin|Prusa|^start\s|^echo:",
        mechanism=Machine,
        dialect=Marlin,
        simulation=devices.marlin,
        picture=printer_picture,
        calibration="hanoi_exhibit.tools.calibration.machine:MachineCalibration",
        parts="hanoi_exhibit.tools.parts.machine:PuzzleAndGripper",
    ),
    "so101": RobotKind(
        spec=So101Spec,
        mechanism=So101,
        dialect=So101Dialect,
        simulation=so101,
        picture=so101_picture,
        calibration="hanoi_exhibit.tools.calibration.so101:So101Calibration",
        parts="hanoi_exhibit.tools.parts.so101:So101Machine",
    ),
    "ws2812": PanelKind(
        spec=Ws2812Spec,
        runs_our_firmware=True,
        line=FirmwareLine,
        simulation=devices.panel,
    ),
    "max7219": PanelKind(
        spec=Max7219Spec,
        runs_our_firmware=True,
        line=FirmwareLine,
        simulation=devices.panel,
    ),
    "wled": PanelKind(
        spec=WledSpec,
        banner=rb"WLED|^Ada\s",
        line=WledLine,
        simulation=devices.wled,
        takes_ddp=True,
    ),
}


def load_rig(rig: str | os.PathLike[str]) -> RigSpec:
    """Read a preset or a rig file. A kind that is not in the table is an error."""
    return read_spec(rig, {name: kind.spec for name, kind in KINDS.items()})


def robot_kind(spec: RobotSpec) -> RobotKind:
    kind = KINDS[spec.kind]
    assert isinstance(kind, RobotKind)
    return kind


def panel_kind(spec: PanelSpec) -> PanelKind:
    kind = KINDS[spec.kind]
    assert isinstance(kind, PanelKind)
    return kind
