"""How the firmwares of the grbl family differ, as far as a host can tell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum


class Error(IntEnum):
    """An error is the answer to a line that was not carried out."""

    NO_LETTER = 1
    BAD_NUMBER = 2
    BAD_STATEMENT = 3
    DISABLED = 5
    NOT_IDLE = 8
    LOCKED = 9
    TOO_LONG = 11
    UNSUPPORTED = 20
    NO_FEED = 22
    NOT_WHOLE = 23
    REPEATED_WORD = 25
    MUST_HOME = 46
    READ_ONLY = 162


class Alarm(IntEnum):
    """An alarm says why the machine has locked itself."""

    SOFT_LIMIT = 2
    RESET_WHILE_MOVING = 3
    RESET_WHILE_HOMING = 6
    MUST_HOME = 11
    UNHOMED = 14


@dataclass(frozen=True)
class GrblFirmware:
    """A grbl firmware is one row of the table of differences. The defaults are grbl 1.1h's.

    A reply is a tuple of templates, one for each line.
    """

    banner: str = "Grbl 1.1h ['$' for help]"
    boot_log: tuple[str, ...] = ()  # at power-on, before the banner
    build_info: tuple[str, ...] = ("[VER:1.1h.20190825:]", "[OPT:V{origin},15,128]")
    modes: str = "[GC:{motion} G54 G17 {units} {distance} G94 {outputs} T0 F{feed:g} S{rpm:g}]"
    message: str = "[MSG:{}]"
    startup_echo: str = ">{}:ok"

    error: tuple[str, ...] = ("error:{number}",)
    error_words: Mapping[Error, str] = field(default_factory=dict)
    bad_gcode: tuple[str, ...] = ()  # before the error
    repeats_errors: bool = False  # to all G-code, until an empty line or a $ command
    alarm: tuple[str, ...] = ("ALARM:{number}",)
    alarm_words: Mapping[Alarm, str] = field(default_factory=dict)
    alarm_s: float = 0.5  # for which it waits after saying one
    hints_at_unlocking: bool = True

    settings: Mapping[str, float] = field(default_factory=dict)  # where its defaults differ
    unlisted: frozenset[str] = frozenset()  # settings that $$ leaves out
    remarks: Mapping[str, str] = field(default_factory=dict)  # after a setting's value
    read_only: bool = False

    old_status: bool = False  # commas, both positions, no pins and no substates
    toggles_coolant: bool = True  # on the byte 0xA0
    has_mist: bool = False  # M7
    crlf_is_one_end: bool = False
    blocks: int = 15
    buffer: int = 128
    longest_line: int = 79

    homing_is_bits: bool = False  # $22 also says whether it must home, and where zero is
    homes_anywhere: bool = False  # to the settings home_x, home_y and home_z
    reports_while_homing: bool = False
    hold_while_homing: tuple[str, ...] = ()
    axes_homed: tuple[str, ...] = ()  # after each cycle
    all_homed: tuple[str, ...] = ()

    soft_limit: tuple[str, ...] = ()  # before the alarm
    soft_limit_resets: bool = True  # which stops the motion and turns the outputs off
    reports_after_soft_limit: bool = False


def _for_each_axis(first: int, remark: str) -> dict[str, str]:
    return {str(first + index): axis + remark for index, axis in enumerate("xyz")}


_GRBL_09 = GrblFirmware(
    banner="Grbl 0.9j ['$' for help]",
    build_info=("[0.9j.20160726:]",),
    modes="[{motion} G54 G17 {units} {distance} G94 M0 {outputs} T0 F{feed:.0f}. S{rpm:.0f}.]",
    message="[{}]",
    startup_echo="{}ok",
    error=("error: {words}",),
    error_words={
        Error.NO_LETTER: "Expected command letter",
        Error.BAD_NUMBER: "Bad number format",
        Error.BAD_STATEMENT: "Invalid statement",
        Error.DISABLED: "Setting disabled",
        Error.NOT_IDLE: "Not idle",
        Error.LOCKED: "Alarm lock",
        Error.TOO_LONG: "Line overflow",
        Error.UNSUPPORTED: "Unsupported command",
        Error.NO_FEED: "Undefined feed rate",
        Error.NOT_WHOLE: "Invalid gcode ID:23",
        Error.REPEATED_WORD: "Invalid gcode ID:25",
    },
    alarm=("ALARM: {words}",),
    alarm_words={
        Alarm.SOFT_LIMIT: "Soft limit",
        Alarm.RESET_WHILE_MOVING: "Abort during cycle",
        Alarm.RESET_WHILE_HOMING: "Homing fail",
    },
    settings={"10": 3},
    unlisted=frozenset({"30", "32"}),
    remarks={
        "1": "step idle delay, msec",
        "10": "status report mask:{bits}",
        "13": "report inches, bool",
        "20": "soft limits, bool",
        "21": "hard limits, bool",
        "22": "homing cycle, bool",
        "23": "homing dir invert mask:{bits}",
        "24": "homing feed, mm/min",
        "25": "homing seek, mm/min",
        "27": "homing pull-off, mm",
        **_for_each_axis(100, ", step/mm"),
        **_for_each_axis(110, " max rate, mm/min"),
        **_for_each_axis(120, " accel, mm/sec^2"),
        **_for_each_axis(130, " max travel, mm"),
    },
    old_status=True,
    toggles_coolant=False,
    blocks=17,
)

_GRBLHAL = GrblFirmware(
    banner="GrblHAL 1.1f ['$' or '$HELP' for help]",
    build_info=(
        "[VER:1.1f.20260817:]",
        "[OPT:VNM{origin}S,100,1024,{count},0]",
        "[AXS:{count}:{letters}]",
        "[NEWOPT:ENUMS,RT+,HOME,SED]",
        "[FIRMWARE:grblHAL]",
        "[SIGNALS:HSEP]",
    ),
    modes=(
        "[GC:{motion} G54 G17 {units} {distance} G94 G40 G49 G98 G50 {outputs}"
        " T0 F{feed:g} S{rpm:g}]"
    ),
    repeats_errors=True,
    alarm_s=0.1,
    settings={"10": 511, "22": 5, "resets_on_opening": 0},
    has_mist=True,
    crlf_is_one_end=True,
    blocks=100,
    buffer=1024,
    longest_line=256,
    homing_is_bits=True,
    all_homed=("[MSG:]",),
    reports_after_soft_limit=True,
)

_FLUIDNC = GrblFirmware(
    banner="Grbl 3.9 [FluidNC v3.9.9 (wifi) '$' for help]",
    boot_log=(
        "[MSG:INFO: FluidNC v3.9.9 https://github.com/bdring/FluidNC]",
        "[MSG:INFO: Local filesystem type is littlefs]",
        "[MSG:INFO: Machine Simulated]",
        "[MSG:INFO: Axis count 3]",
        "[MSG:INFO: ALARM: Unhomed]",
        f"ALARM:{Alarm.UNHOMED}",
    ),
    build_info=("[VER:3.9 FluidNC v3.9.9:]", "[OPT:PHS]", "[MSG:Machine: Simulated]"),
    error=("error:{number}", "[MSG:ERR: {words}]"),
    error_words={
        Error.NO_LETTER: "Expected GCodecommand letter",
        Error.BAD_NUMBER: "Bad GCode number format",
        Error.BAD_STATEMENT: "Invalid $ statement",
        Error.DISABLED: "Setting disabled",
        Error.NOT_IDLE: "Command requires idle state",
        Error.LOCKED: "GCode cannot be executed in lock or alarm state",
        Error.TOO_LONG: "Line too long",
        Error.UNSUPPORTED: "Unsupported GCode command",
        Error.NO_FEED: "Gcode undefined feed rate",
        Error.NOT_WHOLE: "Gcode command value not integer",
        Error.REPEATED_WORD: "Gcode word repeated",
        Error.READ_ONLY: "Read-only setting",
    },
    bad_gcode=("[MSG:ERR: Bad GCode: {line}]",),
    alarm=("[MSG:INFO: ALARM: {words}]", "ALARM:{number}"),
    alarm_words={
        Alarm.SOFT_LIMIT: "Soft Limit",
        Alarm.RESET_WHILE_MOVING: "Abort Cycle",
        Alarm.RESET_WHILE_HOMING: "Homing Fail Reset",
    },
    hints_at_unlocking=False,
    settings={"boot_s": 2},
    unlisted=frozenset({"1", "24", "25", "27"}),
    read_only=True,
    crlf_is_one_end=True,
    buffer=256,
    longest_line=254,
    homes_anywhere=True,
    reports_while_homing=True,
    hold_while_homing=("[MSG:INFO: Feedhold ignored while homing; use Reset instead]",),
    axes_homed=("[MSG:Homed:{axes}]",),
    soft_limit=("[MSG:INFO: Soft limit on {axis} target:{target:.3f}]",),
    soft_limit_resets=False,
    reports_after_soft_limit=True,
)

GRBL_FIRMWARES = {
    "grbl-1.1": GrblFirmware(),
    "grbl-0.9": _GRBL_09,
    "grblhal": _GRBLHAL,
    "fluidnc": _FLUIDNC,
}
