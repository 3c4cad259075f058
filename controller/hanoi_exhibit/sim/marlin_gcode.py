"""How Marlin reads a line: its number, its checksum and its words."""

import re
from dataclasses import dataclass
from functools import reduce
from operator import xor

from hanoi_exhibit.sim.marlin_firmwares import MarlinFirmware, StrayChecksum

_NUMBER = re.compile(r"N(-?[0-9]+)")
_NEW_NUMBER = re.compile(r"M110 *N(-?[0-9]+)")
_CODE = re.compile(r"([GM]) *([0-9]+)")
_WORD = re.compile(r"([A-Z]) *([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))?")


class BadLineError(Exception):
    """This is raised for a line that the wire has spoiled."""

    def __init__(self, problem: str, asks_again: bool = True) -> None:
        self.problem = problem
        self.asks_again = asks_again


@dataclass(frozen=True)
class Command:
    """A command is a line that has passed the checks, without its number and its checksum."""

    text: str
    number: int | None
    code: str  # such as G1, or empty if it is neither a G nor an M
    values: dict[str, float]  # A letter with no number counts as 0.


def read_command(text: str, number: int | None = None) -> Command:
    text = text.strip()
    code = _CODE.match(text)
    if not code:
        return Command(text, number, "", {})
    values = {letter: float(digits or 0) for letter, digits in _WORD.findall(text, code.end())}
    return Command(text, number, f"{code[1]}{int(code[2])}", values)


class LineChecker:
    """A line checker lets numbered lines through only whole and in order."""

    def __init__(self, firmware: MarlinFirmware) -> None:
        self._firmware = firmware
        self.last_number = 0

    def check(self, line: str) -> Command | None:
        """None is for a repeat that is dropped without a word."""
        numbered = _NUMBER.match(line)
        if not numbered:
            return self._check_unnumbered(line)
        number = int(numbered[1])
        if "M110" in line:
            renumbered = _NEW_NUMBER.search(line)
            number = int(renumbered[1]) if renumbered else number
        elif number != self.last_number + 1:
            if self._firmware.drops_repeats and self.last_number - 1 <= number <= self.last_number:
                return None
            raise BadLineError("Line Number is not Last Line Number+1")
        star = line.rfind("*")
        if star < 0:
            raise BadLineError("No Checksum with line number")
        if line[star + 1 :] != str(reduce(xor, line[:star].encode("latin-1"))):
            raise BadLineError("checksum mismatch")
        self.last_number = number
        return read_command(line[numbered.end() : star], number)

    def _check_unnumbered(self, line: str) -> Command:
        rule = self._firmware.stray_checksum
        if "*" in line and rule is not StrayChecksum.RUN:
            raise BadLineError("No Line Number with checksum", rule is StrayChecksum.RESEND)
        return read_command(line.partition("*")[0])
