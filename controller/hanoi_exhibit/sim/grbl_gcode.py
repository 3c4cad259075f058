"""How grbl reads a line of G-code, and what it remembers from one line to the next."""

import re
from dataclasses import dataclass, field

from hanoi_exhibit.sim.grbl_firmwares import Error, GrblFirmware

MM_PER_INCH = 25.4
LARGEST_CODE = 255

_IGNORED = re.compile(rb"[\x00- /]|\([^)]*\)?|;.*")  # spaces, block deletes and comments
_WORD = re.compile(r"([A-Z])([-+]?(?:\d+\.?\d*|\.\d+))")
_WORDS = re.compile(f"(?:{_WORD.pattern})*")
_VALUE_LETTERS = "XYZFPS"
_CODES = {
    *("G0", "G1", "G4", "G17", "G20", "G21", "G53", "G54", "G90", "G91", "G94"),
    *("M3", "M4", "M5", "M8", "M9"),
}


class RefusedError(Exception):
    """This is raised when the firmware answers a line with an error."""

    def __init__(self, error: Error) -> None:
        self.error = error


@dataclass(frozen=True)
class Words:
    """These are the words of one line: codes such as G1, in order, and values such as X."""

    codes: list[str]
    values: dict[str, float]


@dataclass
class Modes:
    """The modes last from line to line, until a reset."""

    motion: str = "G0"
    units: str = "G21"
    distance: str = "G90"
    spindle: str = "M5"
    coolants: set[str] = field(default_factory=set)
    feed: float = 0  # mm a minute
    rpm: float = 0

    @property
    def mm_per_unit(self) -> float:
        return MM_PER_INCH if self.units == "G20" else 1

    def take_up(self, words: Words) -> None:
        """Take all that a line sets except the outputs, which wait for the motion to end."""
        for code in words.codes:
            if code in ("G0", "G1"):
                self.motion = code
            elif code in ("G20", "G21"):
                self.units = code
            elif code in ("G90", "G91"):
                self.distance = code
        if "F" in words.values:
            self.feed = words.values["F"] * self.mm_per_unit
        self.rpm = words.values.get("S", self.rpm)

    def switch(self, code: str) -> None:
        if code == "M9":
            self.coolants.clear()
        elif code in ("M7", "M8"):
            self.coolants.add(code)
        else:
            self.spindle = code


def tidied(line: bytes) -> str:
    return _IGNORED.sub(b"", line).upper().decode("latin-1")


def read_words(line: str, modes: Modes, firmware: GrblFirmware) -> Words:
    """Check the whole of a tidied line, since grbl carries out all of one or none."""
    if not _WORDS.fullmatch(line):
        raise RefusedError(Error.BAD_NUMBER if "A" <= line[0] <= "Z" else Error.NO_LETTER)
    words = Words([], {})
    for letter, digits in _WORD.findall(line):
        value = float(digits)
        code = f"{letter}{value:g}"
        if letter in "GM" and value > LARGEST_CODE:
            raise RefusedError(Error.NOT_WHOLE)
        if code in words.codes or letter in words.values:
            raise RefusedError(Error.REPEATED_WORD)
        if letter in _VALUE_LETTERS:
            words.values[letter] = value
        elif code in _CODES or (code == "M7" and firmware.has_mist):
            words.codes.append(code)
        else:
            raise RefusedError(Error.UNSUPPORTED)
    feeds = "G1" in words.codes or (modes.motion == "G1" and "F" in words.values)
    if feeds and words.values.get("F", modes.feed) <= 0:
        raise RefusedError(Error.NO_FEED)
    return words
