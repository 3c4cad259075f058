"""The line to Marlin. Lines are numbered and checksummed, and carried out strictly in order."""

import re
from collections.abc import Callable
from functools import reduce
from math import inf
from operator import xor

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.gcode.channel import TextChannel, quoting
from hanoi_exhibit.system.language import _

FIRST = 100  # a restarted printer asks for line 1, and so gives itself away
KEPT = 40  # lines, to send again
RENUMBER = f"M110 N{FIRST}"
PROBE = "M105"  # its `ok` is unlike any other
BUSY_EVERY_S = 2
BUSY_S = 4.5  # to wait after a "busy", since the next may be lost
RESEND_S = 0.05  # to wait for the `ok` after an error, which may be missing

UNKNOWN = re.compile(r"(?i)(unknown|unsupported|unrecogni[sz]ed) (command|[GM][ -]?code)")
LINE_ERROR = re.compile(r"(?i)Error:.*(line|checksum)")
_RESEND = re.compile(r"(?:Resend|rs):? *N?:?(\d+)")
_START = re.compile(r"((?<![\w :])|echo:)start$")  # a bootloader's rubbish may come first
_HALTED = re.compile(r"(?i)printer (halted|stopped)|kill\(\)|^!!")
_OK = re.compile(r"ok( [A-Z]?\d+)*|ok Servo.*")
_PROBES_OK = re.compile(r"ok .*\b[TB]\d?:.*")


def numbered(number: int, text: str) -> str:
    line = f"N{number} {text}"
    return f"{line}*{reduce(xor, line.encode())}\n"


class MarlinChannel(TextChannel):
    """This channel speaks to Marlin. It numbers its lines, and keeps the latest to send again.

    An urgent command goes with no number, since only then is it acted on as soon as it is read.
    """

    def __init__(self, on_reset: Callable[[], None]) -> None:
        super().__init__(on_reset)
        self._lines = {FIRST: RENUMBER}
        self._next = FIRST
        self._next_ok_is_stray = False
        self._has_probed = False
        self._requests_for_line_1 = 0

    def begin(self, command: Command) -> None:
        super().begin(command)
        self._next_ok_is_stray = False
        self._has_probed = command.text == PROBE
        if command.text == RENUMBER:
            self._lines = {FIRST: RENUMBER}
            self._next = FIRST
        elif not command.urgent:
            self._add(command.text)

    def _add(self, text: str) -> None:
        newest = max(self._lines) + 1
        self._lines[newest] = text
        self._lines.pop(newest - KEPT, None)

    def _line(self, command: Command, again: bool) -> str:
        self._next_ok_is_stray = False
        if command.urgent:
            return f"\n{command.text}\n"
        if command.text == RENUMBER:
            self._next = FIRST + 1
            return "\n" + numbered(FIRST, RENUMBER)
        if self._next not in self._lines:
            # A repeat may get no answer. A new line gets its `ok`, or a request for what was lost.
            self._add(PROBE)
            self._has_probed = True
        line = numbered(self._next, self._lines[self._next])
        self._next += 1
        return "\n" + line if again else line

    def _time_for(self, line: str, seconds: float) -> float:
        if self._command and self._command.urgent:  # repeated once in a hurry: each takes a second
            return BUSY_S if self._tries else 0
        return min(seconds, BUSY_S) if PROBE in line else seconds

    def _ends(self, line: str, now: float) -> bool:
        if _OK.fullmatch(line):
            return self._is_the_last_ok(from_a_probe=False)
        if _PROBES_OK.fullmatch(line):
            return self._is_the_last_ok(from_a_probe=True)
        if resend := _RESEND.fullmatch(line):
            self._take_resend(int(resend[1]))
            self._take_line_error(now)
        elif LINE_ERROR.match(line):
            self._take_line_error(now)
        elif _START.search(line):
            self.note_reset()
            if self.greeted:
                raise fault("reset")
        elif _HALTED.search(line):
            errors = [each for each in self._heard if each.startswith("Error:")]
            raise quoting(RigError("refused", _("Switch it off and on.")), *errors, line)
        elif "busy:" in line:
            self._take_busy(line, now)
        elif UNKNOWN.search(line) and not self._names_the_command(line):
            self._next_ok_is_stray = True  # it answers a line that the cable made up
        return False

    def _names_the_command(self, line: str) -> bool:
        return self._command is not None and self._command.text.split()[0][1:] in line

    def _take_busy(self, line: str, now: float) -> None:
        self._send_at = max(self._send_at, now + BUSY_S) if self._tries else self._send_at
        if not self.envelope:
            return
        try:
            self.envelope.spend(BUSY_EVERY_S)
        except RigError as error:
            self.envelope = None
            raise quoting(error, line) from None

    def _take_line_error(self, now: float) -> None:
        self._next_ok_is_stray = True
        self._send_at = min(self._send_at, now + RESEND_S)

    def _take_resend(self, number: int) -> None:
        if min(self._lines) <= number <= max(self._lines) + 1:
            self._next = number
        self._requests_for_line_1 = self._requests_for_line_1 + 1 if number == 1 else 0
        if self._requests_for_line_1 < 2:  # one may be a spoiled request for another line
            return
        self._requests_for_line_1 = 0
        self.note_reset()
        if self.greeted or (self._command and self._command.text != RENUMBER):
            raise fault("reset")

    def _is_the_last_ok(self, from_a_probe: bool) -> bool:
        """A probe may queue behind a slow command. Then only its `ok` shows that both are done."""
        if not self._command:
            return False
        if self._command.urgent:
            return not self._next_ok_is_stray
        if from_a_probe and not self._has_probed:
            return False
        if self._next_ok_is_stray or self._next in self._lines:
            self._next_ok_is_stray = False
            self._send_at = -inf
            return False
        return from_a_probe == self._has_probed
