"""The dialect of Marlin, and of the printers' firmware that comes from it."""

from collections.abc import Iterable
from dataclasses import replace

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.motion.path import Path
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.gcode import marlin_replies
from hanoi_exhibit.protocol.gcode.channel import quoting
from hanoi_exhibit.protocol.gcode.dialect import ASKS, TOLERANCE_MM, Gcode, place_of
from hanoi_exhibit.protocol.gcode.envelope import Point
from hanoi_exhibit.protocol.gcode.limits import Inspection, spans_needed
from hanoi_exhibit.protocol.gcode.marlin_channel import BUSY_S, PROBE, RENUMBER, MarlinChannel
from hanoi_exhibit.protocol.gcode.marlin_settings import (
    QUICK_STOP,
    inspect_printer,
    jaw_seconds,
    missing_command,
)
from hanoi_exhibit.protocol.remarks import Tell
from hanoi_exhibit.protocol.script import Script, Task, Wait
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

BOOTLOADER_S = 2.5  # a Mega's goes on waiting for a program while bytes keep coming
AFTER_A_STOP_S = 1  # Marlin 1 throws away any move that it is given sooner
HOMING_Z_SPEED = 4  # mm/s, as Marlin comes
USUAL_HEIGHT = 250  # mm
# An `ok` has no number, so a stray one would put each reply a line late.
CATCH_UP = Command(PROBE, BUSY_S)


class Marlin(Gcode):
    """This is the dialect of a 3D printer that runs Marlin, or Prusa's firmware."""

    OPENING = ("G21", "G90", "M84 S0")  # the motors stay on until it is next started
    MOTION = "G1"

    def __init__(self, machine: Machine, rig_name: str) -> None:
        super().__init__(machine, rig_name, MarlinChannel(self._lose_grip))
        self._height: float = USUAL_HEIGHT

    def what_to_check(self, position: Position) -> str:
        """A printer rises blindly before it homes."""
        sentence = _(
            "Check that the disks stand, from the bottom up, as {stacks}; "
            "and Z has {height:g} mm free above it."
        )
        return sentence.format(stacks=position.in_words(), height=self.spec.rise_to_home)

    def meet(self, tell: Tell) -> Script:
        yield Wait(BOOTLOADER_S)
        yield from super().meet(tell)

    def stop(self) -> Script:
        """M112 would need a reset, which drops the disk."""
        self._stopped = True
        if self.can_stop:
            yield Command(QUICK_STOP, urgent=True)
            yield CATCH_UP
        else:
            self._channel.envelope = None
            yield from self._finish_moving(BUSY_S)

    def clear(self, carrying: bool) -> Script:
        self._channel.envelope = None
        yield Command(self._wait(AFTER_A_STOP_S), AFTER_A_STOP_S)
        self._stopped = False

    @property
    def _open_s(self) -> float:
        return jaw_seconds(self.spec.gripper.open, super()._open_s)

    @property
    def _shut_s(self) -> float:
        return jaw_seconds(self.spec.gripper.shut, super()._shut_s)

    def _find(self) -> Script:
        """Whatever takes a numbered line and reports a temperature will do, by any name."""
        yield Command(RENUMBER)
        yield replace(CATCH_UP, seconds=None)
        self._channel.greeted = True

    def _inspect(self, inspection: Inspection) -> Script:
        height = yield from inspect_printer(inspection)
        self._height = height or USUAL_HEIGHT

    def _send(self, lines: Iterable[str]) -> Script:
        for line in lines:
            yield Command(line)

    def _send_legs(self, path: Path) -> Script:
        """The checksum misses a few faults, so it is asked where it takes each line to lead.

        Marlin 2 answers at once. Marlin 1 and some others first go there.
        """
        for line, waypoint in zip(self._motions(path), path.waypoints, strict=True):
            yield Command(line)
            yield from self._confirm_place(place_of(waypoint), waypoint.ms / 1000)

    def _finish_moving(self, seconds: float) -> Script:
        yield Command(self._wait(0), seconds)
        yield CATCH_UP

    def _ask_place(self, seconds: float = 0) -> Task[Point | None]:
        reply = yield Command("M114", seconds)
        place = marlin_replies.place(reply)
        if not place:
            yield CATCH_UP
        return place

    def _homing(self) -> list[str]:
        """A printer homes Z downward: so first over the pegs, and away to its corner."""
        return ["G21", *self._rise(self.spec.rise_to_home), *self._from_over_the_pegs()]

    def _go_home(self) -> Script:
        yield from self._rise_over_the_pegs()
        seconds = self._height / min(HOMING_Z_SPEED, self.spec.z.speed)
        for line in self._from_over_the_pegs():
            yield Command(line, None if line.startswith(self.MOTION) else seconds)
        yield CATCH_UP

    def _rise_over_the_pegs(self) -> Script:
        """Z counts from where it was at start-up: so it is at least as high as it reports."""
        rise = self.spec.rise_to_home
        clear = self.spec.origin.z + rise
        _x, _y, before = yield from self._locate()
        if before <= self._top_of_play:
            rise = min(rise, max(0, clear - before))
        complaints = []
        for line in self._rise(rise):
            reply = yield Command(line)
            complaints.append(marlin_replies.complaint(reply))
        yield from self._finish_moving(rise / self.spec.z.speed)
        _x, _y, after = yield from self._locate()
        if after < min(clear, before + rise) - TOLERANCE_MM:
            advice = _(
                "The printer did not rise before it was homed, and homing would hit the pegs. "
                "If its firmware has NO_MOTION_BEFORE_HOMING, build it without."
            )
            raise quoting(RigError("unsafe-settings", advice), *filter(None, complaints))

    @property
    def _top_of_play(self) -> float:
        return spans_needed(self.spec)["Z"].most

    def _rise(self, by: float) -> list[str]:
        return ["G91", self._to_height(by), "G90"]

    def _from_over_the_pegs(self) -> list[str]:
        return ["G28 X Y", "G28 Z", self._to_height(self._top_of_play), "M400"]

    def _to_height(self, z: float) -> str:
        return f"{self.MOTION} Z{round(z, 2):g} F{round(60 * self.spec.z.speed)}"

    def _wait(self, seconds: float) -> str:
        return f"G4 P{round(1000 * seconds)}" if seconds else "M400"

    def _work_jaws(self, commands: list[str], seconds: float) -> Script:
        for command in commands:
            yield from self._set_output(command)
        yield Command(self._wait(seconds), seconds)

    def _set_output(self, command: str) -> Script:
        """Every command gets an `ok`. A complaint before it is about this one if it recurs."""
        complaints: list[str] = []
        for _try in range(ASKS):
            complaint = marlin_replies.complaint((yield Command(command)))
            if not complaint:
                return
            if complaint in complaints:
                break
            complaints.append(complaint)
        raise RigError("unsafe-settings", missing_command(command, complaints[-1]))

    def _jaws_are_empty(self) -> Task[bool]:
        """The grip switch is on the filament sensor's input."""
        for _try in range(ASKS):
            is_pressed = marlin_replies.filament_switch((yield Command("M119")))
            if is_pressed is not None:
                return is_pressed
        raise fault("silent")
