"""Marlin. Lines are numbered and checksummed, and it carries them out strictly in order."""

import re
from collections.abc import Callable
from functools import reduce
from math import inf
from operator import xor

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.gcode import ASKS, TOLERANCE_MM, Gcode, Point, TextChannel
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

FIRST = 100  # a restarted printer asks for line 1, and so gives itself away
KEPT = 40
RENUMBER, QUICK_STOP, PROBE = f"M110 N{FIRST}", "M410", "M105"
BUSY_S = 4.5  # most builds say "busy" every 2, and one may be lost
HOMING_Z_SPEED = 4  # mm/s, as Marlin comes
# An `ok` has no number, so a stray one would put each reply a line late. A probe's is unlike them.
CATCH_UP = Command(PROBE, BUSY_S)
_NUMBER = r"(-?\d+\.\d+)"


def numbered(number: int, text: str) -> str:
    line = f"N{number} {text}"
    return f"{line}*{reduce(xor, line.encode())}\n"


class _Channel(TextChannel):
    def __init__(self, on_reset: Callable[[], None]) -> None:
        super().__init__()
        self._on_reset, self._lines, self._next = on_reset, {FIRST: RENUMBER}, FIRST
        self._not_an_ok = self._probed = False
        self._asked_for_one, self._complaint = 0, ""

    def begin(self, command: Command) -> None:
        super().begin(command)
        self._not_an_ok, self._probed, self._complaint = False, command.text == PROBE, ""
        if command.text == RENUMBER:
            self._lines, self._next = {FIRST: RENUMBER}, FIRST
        elif command.text != QUICK_STOP:
            self._add(command.text)

    def _add(self, text: str) -> None:
        self._lines[newest := max(self._lines) + 1] = text
        self._lines.pop(newest - KEPT, None)

    def _line(self, command: Command, again: bool) -> str:
        self._not_an_ok = False
        if command.text == QUICK_STOP:  # it is acted on as it is read, but only with no number
            return f"\n{QUICK_STOP}\n"
        if command.text == RENUMBER:
            self._next = FIRST + 1
            return "\n" + numbered(FIRST, RENUMBER)
        if self._next not in self._lines:
            # A repeat may get no answer. A new line gets its `ok`, or a request for what was lost.
            self._add(PROBE)
            self._probed = True
        self._next += 1
        return "\n" * again + numbered(self._next - 1, self._lines[self._next - 1])

    def _time_for(self, line: str, seconds: float) -> float:
        if QUICK_STOP in line:  # repeated once in a hurry: each takes it a second or two
            return BUSY_S if self._tries else 0
        return min(seconds, BUSY_S) if PROBE in line else seconds

    def _ends(self, line: str, now: float) -> bool:
        resend = re.match(r"(?:Resend|rs):? *N?(\d+)$", line)
        self._asked_for_one = (
            (self._asked_for_one + 1) * (resend[1] == "1") if resend else self._asked_for_one
        )
        if line.endswith("start") or self._asked_for_one > 1:
            self._on_reset()
            self._asked_for_one = 0
            if self.greeted or (resend and self.command and self.command.text != RENUMBER):
                raise fault("reset")
        if unknown := re.search(r'Unknown command: *"(?:N\d+ )?([^"*]*)', line):
            if unknown[1] in self._lines.values():
                advice = "Use one that its firmware has: stock builds lack M280."
                raise RigError(
                    "unsafe-settings", f"The printer does not know `{unknown[1]}`. {advice}"
                )
            self._not_an_ok = True  # it answers a line that the cable made up
        elif re.search("halted|kill", line):
            raise RigError("refused", f"The printer says: {line[:80]}. Switch it off and on.")
        elif "busy:" in line:
            self.deadline = now + BUSY_S
        elif line.startswith("Error:") and not re.search("(?i)line|checksum", line):
            self._complaint = line[:80]
        elif line.startswith("Error:") or resend:
            self._not_an_ok, self._complaint = True, ""
            if resend and min(self._lines) <= int(resend[1]) <= max(self._lines) + 1:
                self._next = int(resend[1])
            self.deadline = min(self.deadline, now + 0.05)  # its `ok` may be missing
        elif self.command and (ok := re.fullmatch(r"ok( [NPB]\d+)*|ok ([TB]:).*", line)):
            return self._is_the_last_ok(self.command.text, from_a_probe=bool(ok[2]))
        return False

    def _is_the_last_ok(self, sent: str, from_a_probe: bool) -> bool:
        """A probe may queue behind a slow command. Then only its `ok` shows that both are done."""
        if sent == QUICK_STOP:
            return not self._not_an_ok
        if from_a_probe and not self._probed:
            return False
        if self._not_an_ok or self._next in self._lines:
            self._not_an_ok, self.deadline = False, -inf
            return False
        if from_a_probe != self._probed:
            return False
        if self._complaint:
            advice = "Check the gripper's commands in the rig file."
            raise RigError("refused", f"The printer answered `{sent}`: {self._complaint}. {advice}")
        return True


class Marlin(Gcode):
    OPENING = ("G21", "G90", "M84 S0")  # the motors stay on until it is next started
    MOTION = "G1"

    def __init__(self, machine: Machine, rig_name: str) -> None:
        super().__init__(machine, rig_name, _Channel(self.lost_its_outputs))
        self._height = 250.0

    def what_to_check(self, position: Position) -> str:
        """A printer rises blindly before it homes."""
        sentence = _(
            "Check that the disks stand, from the bottom up, as {stacks}; "
            "and Z has {height:g} mm free above it."
        )
        return sentence.format(stacks=position.in_words(), height=self._lift)

    def stop(self) -> Script:
        """M112 would need a reset, which drops the disk."""
        self._stopped = True
        yield Command(QUICK_STOP, urgent=True)
        yield CATCH_UP

    def clear(self, carrying: bool) -> Script:
        self._stopped = False
        yield from ()

    def check_settings(self) -> Task[list[str]]:
        ends = yield from self._ask("M211", r"Min: *" + _axes() + r" *Max: *" + _axes())
        speeds = yield from self._ask("M503", "M203 " + _axes())
        accelerations = yield from self._ask("M503", "M201 " + _axes())
        if not ends:
            return ["The printer does not report its travel. Check that the puzzle is within it."]
        self._height = ends[5]
        problems = [
            f"The puzzle needs {name} from {least:g} to {most:g}, and the printer goes from "
            f"{ends[n]:g} to {ends[n + 3]:g}. Check [origin] in the rig file."
            for n, (name, (least, most)) in enumerate(self._reach().items())
            if not ends[n] <= least <= most <= ends[n + 3]
        ]
        if ends[5] < self._reach()["Z"][1] + self._lift:
            problems.append(
                f"To home safely, Z must rise {self._lift:g} mm from any height in play."
            )
        self._unsafe(problems)
        if not speeds or not accelerations:
            return []
        return self._too_slow(
            {name: (speeds[n], accelerations[n]) for name, n in (("x", 0), ("z", 2))}
        )

    @property
    def _lift(self) -> float:
        return self.mechanism.crossing_height

    def _ask(self, line: str, pattern: str) -> Task[Point | None]:
        """An answer is believed once it has come twice."""
        seen = []
        for _try in range(ASKS):
            found = re.search(pattern, (yield Command(line)).text)
            if (answer := found and tuple(map(float, found.groups()))) and answer in seen:
                return answer
            seen.append(answer)
        return None

    def _find(self) -> Script:
        yield Command(RENUMBER)
        yield CATCH_UP
        for _try in range(ASKS):
            if "Marlin" in (yield Command("M115")).text:
                self._channel.greeted = True
                return
        raise fault("no-machine")

    def _homing(self) -> list[str]:
        """A printer homes Z downward: so first over the pegs, and away to its corner."""
        return ["G21", *self._rise(self._lift), *self._from_over_the_pegs()]

    def _go_home(self) -> Script:
        """Z counts from where it was at start-up: so it is at least as high as it reports."""
        clear, before = self.spec.origin.z + self._lift, (yield from self._reported_z())
        in_play = before <= self._reach()["Z"][1]
        rise = min(self._lift, max(0, clear - before)) if in_play else self._lift
        yield from self._send(self._rise(rise))
        if (yield from self._reported_z()) < min(clear, before + rise) - TOLERANCE_MM:
            raise RigError(
                "unsafe-settings",
                "The printer will not rise before it is homed, and homing would hit the pegs. "
                "Its firmware needs NO_MOTION_BEFORE_HOMING off.",
            )
        seconds = self._height / min(HOMING_Z_SPEED, self.spec.z.speed)
        for line in self._from_over_the_pegs():
            yield Command(line, None if line.startswith(self.MOTION) else seconds)

    def _rise(self, by: float) -> list[str]:
        return ["G91", self._to_height(by), "G90"]

    def _from_over_the_pegs(self) -> list[str]:
        return ["G28 X Y", "G28 Z", self._to_height(self._reach()["Z"][1]), "M400"]

    def _to_height(self, z: float) -> str:
        return f"{self.MOTION} Z{round(z, 2):g} F{round(60 * self.spec.z.speed)}"

    def _reported_z(self) -> Task[float]:
        if place := (yield from self._ask("M114", _axes())):
            return place[2]
        raise fault("silent")

    def _wait(self, seconds: float) -> str:
        return f"G4 P{round(1000 * seconds)}" if seconds else "M400"

    def _settle(self, seconds: float) -> Task[Point | None]:
        yield Command("M400", seconds)
        yield CATCH_UP
        found = re.search(_axes(), (yield Command("M114")).text)
        return found and tuple(map(float, found.groups()))

    def _jaws_are_empty(self) -> Task[bool]:
        """The grip switch is on the filament sensor's input."""
        for _try in range(ASKS):
            if found := re.search(r"filament: (open|TRIGGERED)", (yield Command("M119")).text):
                return found[1] == "TRIGGERED"
        advice = "Set switch = false under [gripper]."
        raise RigError("unsafe-settings", f"The printer reports no filament sensor. {advice}")


def _axes() -> str:
    return " +".join(f"{axis}:?{_NUMBER}" for axis in "XYZ")
