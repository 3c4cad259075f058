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
from hanoi_exhibit.protocol.gcode.dialect import ASKS, TOLERANCE_MM, Gcode, Point, TextChannel
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

FIRST = 100  # a restarted printer asks for line 1, and so gives itself away
KEPT = 40
RENUMBER = f"M110 N{FIRST}"
QUICK_STOP = "M410"
PROBE = "M105"
BUSY_S = 4.5  # most builds say "busy" every 2, and one may be lost
HOMING_Z_SPEED = 4  # mm/s, as Marlin comes
# An `ok` has no number, so a stray one would put each reply a line late. A probe's is unlike them.
CATCH_UP = Command(PROBE, BUSY_S)
_NUMBER = r"(-?\d+\.\d+)"


def numbered(number: int, text: str) -> str:
    line = f"N{number} {text}"
    return f"{line}*{reduce(xor, line.encode())}\n"


class _Channel(TextChannel):
    """This channel speaks to Marlin. It numbers its lines, and keeps the latest to send again."""

    def __init__(self, on_reset: Callable[[], None]) -> None:
        super().__init__()
        self._on_reset = on_reset
        self._lines = {FIRST: RENUMBER}
        self._next = FIRST
        self._not_an_ok = False
        self._probed = False
        self._asked_for_one = 0
        self._complaint = ""

    def begin(self, command: Command) -> None:
        super().begin(command)
        self._not_an_ok = False
        self._probed = command.text == PROBE
        self._complaint = ""
        if command.text == RENUMBER:
            self._lines = {FIRST: RENUMBER}
            self._next = FIRST
        elif command.text != QUICK_STOP:
            self._add(command.text)

    def _add(self, text: str) -> None:
        newest = max(self._lines) + 1
        self._lines[newest] = text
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
        line = numbered(self._next, self._lines[self._next])
        self._next += 1
        return "\n" + line if again else line

    def _time_for(self, line: str, seconds: float) -> float:
        if QUICK_STOP in line:  # repeated once in a hurry: each takes it a second or two
            return BUSY_S if self._tries else 0
        return min(seconds, BUSY_S) if PROBE in line else seconds

    def _ends(self, line: str, now: float) -> bool:
        resend = re.match(r"(?:Resend|rs):? *N?(\d+)$", line)
        if resend and resend[1] == "1":
            self._asked_for_one += 1
        elif resend:
            self._asked_for_one = 0
        if line.endswith("start") or self._asked_for_one > 1:
            self._on_reset()
            self._asked_for_one = 0
            if self.greeted or (resend and self.command and self.command.text != RENUMBER):
                raise fault("reset")
        unknown = re.search(r'Unknown command: *"(?:N\d+ )?([^"*]*)', line)
        ok = re.fullmatch(r"ok( [NPB]\d+)*|ok ([TB]:).*", line)
        if unknown:
            if unknown[1] in self._lines.values():
                advice = _(
                    "The printer does not know `{command}`. "
                    "Use one that its firmware has: stock builds lack M280."
                )
                raise RigError("unsafe-settings", advice.format(command=unknown[1]))
            self._not_an_ok = True  # it answers a line that the cable made up
        elif re.search("halted|kill", line):
            advice = _("The printer says: {complaint}. Switch it off and on.")
            raise RigError("refused", advice.format(complaint=line[:80]))
        elif "busy:" in line:
            self.deadline = now + BUSY_S
        elif line.startswith("Error:") and not re.search("(?i)line|checksum", line):
            self._complaint = line[:80]
        elif line.startswith("Error:") or resend:
            self._not_an_ok = True
            self._complaint = ""
            if resend and min(self._lines) <= int(resend[1]) <= max(self._lines) + 1:
                self._next = int(resend[1])
            self.deadline = min(self.deadline, now + 0.05)  # its `ok` may be missing
        elif self.command and ok:
            return self._is_the_last_ok(self.command.text, from_a_probe=bool(ok[2]))
        return False

    def _is_the_last_ok(self, sent: str, from_a_probe: bool) -> bool:
        """A probe may queue behind a slow command. Then only its `ok` shows that both are done."""
        if sent == QUICK_STOP:
            return not self._not_an_ok
        if from_a_probe and not self._probed:
            return False
        if self._not_an_ok or self._next in self._lines:
            self._not_an_ok = False
            self.deadline = -inf
            return False
        if from_a_probe != self._probed:
            return False
        if self._complaint:
            advice = _(
                "The printer answered `{command}`: {complaint}. "
                "Check the gripper's commands in the rig file."
            )
            raise RigError("refused", advice.format(command=sent, complaint=self._complaint))
        return True


class Marlin(Gcode):
    """This is the dialect of a 3D printer that runs Marlin."""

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
            return [
                _("The printer does not report its travel. Check that the puzzle is within it.")
            ]
        self._height = ends[5]
        problems = []
        for number, (name, (least, most)) in enumerate(self._reach().items()):
            low = ends[number]
            high = ends[number + 3]
            if not low <= least <= most <= high:
                problem = _(
                    "The puzzle needs {axis} from {least:g} to {most:g}, and the printer goes from "
                    "{low:g} to {high:g}. Check [origin] in the rig file."
                )
                problems.append(
                    problem.format(axis=name, least=least, most=most, low=low, high=high)
                )
        if self._height < self._reach()["Z"][1] + self._lift:
            problem = _("To home safely, Z must rise {height:g} mm from any height in play.")
            problems.append(problem.format(height=self._lift))
        self._unsafe(problems)
        if not speeds or not accelerations:
            return []
        limits = {"x": (speeds[0], accelerations[0]), "z": (speeds[2], accelerations[2])}
        return self._too_slow(limits)

    @property
    def _lift(self) -> float:
        return self.mechanism.crossing_height

    def _ask(self, line: str, pattern: str) -> Task[Point | None]:
        """An answer is believed once it has come twice."""
        seen = []
        for _try in range(ASKS):
            reply = yield Command(line)
            answer = _numbers(pattern, reply.text)
            if answer and answer in seen:
                return answer
            seen.append(answer)
        return None

    def _find(self) -> Script:
        yield Command(RENUMBER)
        yield CATCH_UP
        for _try in range(ASKS):
            reply = yield Command("M115")
            if "Marlin" in reply.text:
                self._channel.greeted = True
                return
        raise fault("no-machine")

    def _homing(self) -> list[str]:
        """A printer homes Z downward: so first over the pegs, and away to its corner."""
        return ["G21", *self._rise(self._lift), *self._from_over_the_pegs()]

    def _go_home(self) -> Script:
        """Z counts from where it was at start-up: so it is at least as high as it reports."""
        clear = self.spec.origin.z + self._lift
        before = yield from self._reported_z()
        in_play = before <= self._reach()["Z"][1]
        rise = self._lift
        if in_play:
            rise = min(rise, max(0, clear - before))
        yield from self._send(self._rise(rise))
        after = yield from self._reported_z()
        if after < min(clear, before + rise) - TOLERANCE_MM:
            advice = _(
                "The printer will not rise before it is homed, and homing would hit the pegs. "
                "Its firmware needs NO_MOTION_BEFORE_HOMING off."
            )
            raise RigError("unsafe-settings", advice)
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
        place = yield from self._ask("M114", _axes())
        if place:
            return place[2]
        raise fault("silent")

    def _wait(self, seconds: float) -> str:
        return f"G4 P{round(1000 * seconds)}" if seconds else "M400"

    def _settle(self, seconds: float) -> Task[Point | None]:
        yield Command("M400", seconds)
        yield CATCH_UP
        reply = yield Command("M114")
        return _numbers(_axes(), reply.text)

    def _jaws_are_empty(self) -> Task[bool]:
        """The grip switch is on the filament sensor's input."""
        for _try in range(ASKS):
            reply = yield Command("M119")
            found = re.search(r"filament: (open|TRIGGERED)", reply.text)
            if found:
                return found[1] == "TRIGGERED"
        advice = _("The printer reports no filament sensor. Set switch = false under [gripper].")
        raise RigError("unsafe-settings", advice)


def _numbers(pattern: str, text: str) -> Point | None:
    found = re.search(pattern, text)
    return tuple(map(float, found.groups())) if found else None


def _axes() -> str:
    return " +".join(f"{axis}:?{_NUMBER}" for axis in "XYZ")
