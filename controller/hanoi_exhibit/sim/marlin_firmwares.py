"""How the firmwares of the Marlin family differ, as far as a host can tell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf

DEFAULT_SETTINGS = {
    "x_min": 0,
    "y_min": 0,
    "z_min": 0,
    "x_max": 220,
    "y_max": 220,
    "z_max": 250,
    "servos": 0,
    "keepalive": 1,
    "filament_sensor": 1,
    "no_motion_before_homing": 0,
    "z_safe_homing": 0,
    "emergency_parser": 0,
    "advanced_ok": 0,
    "wait": 0,
    "report_s": 0,
    "fan_on_s": 0,
}
"""A setting that is named for a command, as `m503` is, takes that command out when it is 0."""


class StrayChecksum(Enum):
    """This says what becomes of a line that has a checksum and no number."""

    RUN = auto()
    ERROR = auto()  # with no request to resend, and no ok
    RESEND = auto()


@dataclass(frozen=True)
class MarlinFirmware:
    """A Marlin firmware is one row of the table of differences. The defaults are Marlin 2.1's.

    A reply is a tuple of templates, one for each line.
    """

    greeting: tuple[str, ...] = ("start", "echo:Marlin 2.1.2")
    boot_screen_s: float = 0  # after the greeting, while bytes wait unread
    after_boot_screen: tuple[str, ...] = ()
    settings: Mapping[str, float] = field(default_factory=dict)  # where its defaults differ

    identity: tuple[str, ...] = (
        "FIRMWARE_NAME:Marlin 2.1.2 PROTOCOL_VERSION:1.0 EXTRUDER_COUNT:1",
        "Cap:AUTOREPORT_TEMP:1",
        "Cap:EMERGENCY_PARSER:{emergency_parser:g}",
    )
    travel: tuple[str, ...] = ("  M211 S1 ; ON", "  Min:  {least}   Max:  {most}")
    limits: tuple[str, ...] = (
        "echo:  M203 {speeds} E25.00",
        "echo:  M201 {accelerations} E1000.00",
    )
    unknown_code: tuple[str, ...] = ('echo:Unknown command: "{line}"',)  # a G or an M
    position_waits: bool = False  # M114, for the motion to end
    counts_in_mm: bool = False  # M114's Count is then where the motors are, and not their plan

    queue: int = 4  # lines
    drops_repeats: bool = True  # of the last two line numbers, without a word
    stray_checksum: StrayChecksum = StrayChecksum.RUN
    idle_s: float = 120  # until it releases the motors

    clamps_unhomed: bool = False  # to its travel, counted from wherever it started
    homing_speeds: tuple[float, float, float] = (50, 50, 4)
    homing_height: float = 0  # to which it first rises
    rises_for_xy: bool = True
    homes_z_at: tuple[float, float] | None = None  # or else wherever X and Y are
    reports_after_homing: bool = True
    probes_after_homing: bool = False  # the whole bed, after a bare G28
    checks_homing: bool = True  # It halts if a move ends off its switch.

    stop_s: float = 1  # that M410 takes
    stop_discards_s: float = 0  # Moves are thrown away for so long after M410's ok.
    stop_releases_motors: bool = False
    kills_when_numbered: bool = False  # M112, as soon as it is read
    reboots_when_killed: bool = False


_SOURCE = "SOURCE_CODE_URL:https://github.com/MarlinFirmware/Marlin PROTOCOL_VERSION:1.0"
_MARLIN_1_TRAVEL = ("echo:Soft endstops: On   Min: {least}  Max: {most}",)
_MARLIN_1_LIMITS = (
    "echo:Maximum feedrates (units/s):",
    "echo:  M203 {speeds} E25.00",
    "echo:Maximum Acceleration (units/s2):",
    "echo:  M201 {whole_accelerations} E1000",
)

_MARLIN_1 = MarlinFirmware(
    greeting=("start", "echo: External Reset", "Marlin 1.1.9", "", "echo: Free Memory: 4000"),
    identity=(
        f"FIRMWARE_NAME:Marlin 1.1.9 (Github) {_SOURCE} MACHINE_TYPE:3D Printer EXTRUDER_COUNT:1",
        "Cap:AUTOREPORT_TEMP:1",
        "Cap:EMERGENCY_PARSER:{emergency_parser:g}",
    ),
    travel=_MARLIN_1_TRAVEL,
    limits=_MARLIN_1_LIMITS,
    position_waits=True,
    drops_repeats=False,
    clamps_unhomed=True,
)

_ENDER_3 = MarlinFirmware(
    greeting=(
        "start",
        "echo: External Reset",
        "Marlin 1.1.6.1",
        "",
        "echo: Last Updated: 2018-11-28 | Author: (Ender-3)",
        "echo:Compiled: Jan 27 2019",
    ),
    boot_screen_s=2.5,
    after_boot_screen=("echo:TF init fail",),  # It has no card in.
    settings={"x_max": 235, "y_max": 235, "filament_sensor": 0, "fan_on_s": 5},
    identity=(
        f"FIRMWARE_NAME:Marlin Creality 3D {_SOURCE} MACHINE_TYPE:Ender-3 EXTRUDER_COUNT:1",
        "Cap:EEPROM:1",
        "Cap:AUTOREPORT_TEMP:1",
        "Cap:EMERGENCY_PARSER:{emergency_parser:g}",
    ),
    travel=_MARLIN_1_TRAVEL,
    limits=_MARLIN_1_LIMITS,
    unknown_code=(),
    position_waits=True,
    drops_repeats=False,
    stray_checksum=StrayChecksum.ERROR,
    clamps_unhomed=True,
    checks_homing=False,
    stop_s=0,
    stop_discards_s=0.5,
    stop_releases_motors=True,
)

_PRUSA_MK3 = MarlinFirmware(
    greeting=("start", "echo: 3.13.3-7094"),
    boot_screen_s=3,
    after_boot_screen=("echo:SD init fail",),
    settings={
        "y_min": -4,
        "z_min": 0.15,
        "x_max": 255,
        "y_max": 212.5,
        "z_max": 210,
        "filament_sensor": 0,
        "m211": 0,
        "m410": 0,
    },
    identity=(
        "FIRMWARE_NAME:Prusa-Firmware 3.13.3 based on Marlin"
        " FIRMWARE_URL:https://github.com/prusa3d/Prusa-Firmware PROTOCOL_VERSION:1.0"
        " MACHINE_TYPE:Prusa i3 MK3S EXTRUDER_COUNT:1",
        "Cap:AUTOREPORT_TEMP:1",
    ),
    limits=(
        "echo:Maximum feedrates - normal (mm/s):",
        "echo:  M203 {speeds} E120.00",
        "echo:Maximum feedrates - stealth (mm/s):",
        "echo:  M203 X100.00 Y100.00 Z12.00 E120.00",
        "echo:Maximum acceleration - normal (mm/s2):",
        "echo:  M201 {whole_accelerations} E5000",
        "echo:Maximum acceleration - stealth (mm/s2):",
        "echo:  M201 X960 Y960 Z200 E5000",
    ),
    unknown_code=("Unknown {letter} code: {line}",),
    counts_in_mm=True,
    drops_repeats=False,
    stray_checksum=StrayChecksum.RESEND,
    idle_s=60,
    clamps_unhomed=True,
    homing_speeds=(50, 50, 13),
    homing_height=5,
    rises_for_xy=False,
    homes_z_at=(12, 6),
    reports_after_homing=False,
    probes_after_homing=True,
    kills_when_numbered=True,
    reboots_when_killed=True,
)

_PRUSA_BUDDY = MarlinFirmware(  # as an MK4 has it
    greeting=("start",),
    settings={
        "x_min": -1,
        "y_min": -4,
        "x_max": 251,
        "y_max": 211,
        "z_max": 221,
        "filament_sensor": 0,
        "resets_on_opening": 0,
    },
    identity=(
        "FIRMWARE_NAME:Prusa-Firmware-Buddy 6.3.0 (Github)"
        " SOURCE_CODE_URL:https://github.com/prusa3d/Prusa-Firmware-Buddy PROTOCOL_VERSION:1.0"
        " MACHINE_TYPE:Prusa-MK4 EXTRUDER_COUNT:1",
        "Cap:AUTOREPORT_TEMP:1",
        "Cap:EMERGENCY_PARSER:{emergency_parser:g}",
    ),
    travel=("echo:Soft endstops: ON  Min:  {least}   Max:  {most}",),
    position_waits=True,
    queue=8,
    drops_repeats=False,
    homing_speeds=(62, 62, 19),
    homing_height=4,
    homes_z_at=(14, -4),
    checks_homing=False,
    stop_s=0,
    stop_discards_s=inf,  # Only a stop from its own screen makes its planner take moves again.
)

MARLIN_FIRMWARES = {
    "marlin-2": MarlinFirmware(),
    "marlin-1": _MARLIN_1,
    "ender-3": _ENDER_3,
    "prusa-mk3": _PRUSA_MK3,
    "prusa-buddy": _PRUSA_BUDDY,
}
