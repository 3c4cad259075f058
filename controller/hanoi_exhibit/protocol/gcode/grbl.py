"""The dialect of grbl, and of the firmware that speaks as it does."""

import re
from collections.abc import Iterable

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import OFF_COURSE, fault
from hanoi_exhibit.protocol.gcode import grbl_settings
from hanoi_exhibit.protocol.gcode.channel import Reply, quote
from hanoi_exhibit.protocol.gcode.dialect import ASKS, Gcode
from hanoi_exhibit.protocol.gcode.envelope import Point, Workspace
from hanoi_exhibit.protocol.gcode.grbl_channel import (
    HOLD,
    MODES,
    POLL_S,
    REPORTS_TO_JUDGE,
    RESET,
    RESUME,
    STATUS,
    GrblChannel,
    is_error,
)
from hanoi_exhibit.protocol.gcode.grbl_reports import Report
from hanoi_exhibit.protocol.gcode.limits import Inspection
from hanoi_exhibit.protocol.script import Script, Task, Wait
from hanoi_exhibit.system.language import _

HOME = "$H"
RESTART_S = 1.5
EARLIER_MOTION_S = 60  # longer than any one path
MOST_ERRORS = 4  # for one line: more is no accident of the cable
REPORTS_TO_AN_OFFSET = 32  # a machine that reports work coordinates gives their offset this often
WINNING_LEAD = 3  # noise that spoils the pins of a report makes empty jaws seem to hold a disk
DEAF_STATES = ("Alarm", "Check", "Sleep")  # in which only a reset may be heeded
MODAL_OUTPUTS = {"M3", "M4", "M5", "M7", "M8", "M9"}  # which `$G` lists


class Grbl(Gcode):
    """This is the dialect of a machine that runs grbl 0.9 or 1.1, grblHAL or FluidNC."""

    OPENING = ("G21 G90 G94",)
    MOTION = "G53 G1"  # in machine coordinates, whatever offsets are stored

    def __init__(self, machine: Machine, rig_name: str) -> None:
        self._line = GrblChannel(self._lose_grip)
        super().__init__(machine, rig_name, self._line)
        self._settings: grbl_settings.Settings = {}
        self._knows_its_origin = True
        self._outputs: set[str] = set()  # the gripper's, as `$G` should list them
        self._is_homing = False
        self._is_locked = False  # it takes no G-code until it has been homed

    def stop(self) -> Script:
        self._stopped = True
        self._line.expects_a_hold = True
        if self._is_homing:  # which ignores a hold
            self._is_homing = False
            yield from self._reset(urgent=True)
        else:
            yield Command(HOLD, urgent=True)

    def clear(self, carrying: bool) -> Script:
        """Only a reset empties its queue, and that would drop a disk. So it ends a held disk's."""
        if carrying and self._holding:
            if self._line.strayed:
                raise self._line.strayed
            yield from self._resume()
        else:
            yield from self._wait_until_still()
            yield from self._reset()
        self._stopped = False
        self._line.expects_a_hold = False

    def describe(self) -> Script:
        report = yield from self._report()
        self._is_locked = report.state == "Alarm"
        if not self._is_locked:
            yield from super().describe()

    def open_jaws(self) -> Script:
        """A locked machine has just been reset, which has turned its outputs off."""
        if self._is_locked:
            self._holding = False
        else:
            yield from super().open_jaws()

    def _find(self) -> Script:
        self._is_homing = False
        if self._line.needs_reset:  # until then, it may not even answer `?`
            yield from self._reset()
        report = yield from self._report()
        if report.is_moving and report.state != "Home":
            report = yield from self._watch_earlier_motion()
        was_left_held = report.is_held and not self._inspection  # by some other sender
        if was_left_held or report.state in DEAF_STATES:
            yield from self._reset()
        elif report.is_held:
            self._stopped = True
            self._line.expects_a_hold = True
        self._line.greeted = True

    def _watch_earlier_motion(self) -> Task[Report]:
        """Not every machine is reset by opening its port, and nobody watched its last lines."""
        known_path = self._line.envelope
        low = self._point(Pose(self.spec.x.min, 0, self.spec.z.min))
        high = self._point(Pose(self.spec.x.max, 0, self.spec.z.max))
        self._line.envelope = known_path or Workspace(low, high, EARLIER_MOTION_S)
        try:
            yield from self._wait_until_still()
        except RigError as error:
            if error.code == OFF_COURSE:  # a first greeting has no recovery to do this
                yield from self.stop()
            raise
        self._line.envelope = known_path
        return self._line.report

    def _inspect(self, inspection: Inspection) -> Script:
        yield Command("")
        settings = yield from grbl_settings.read_settings()
        home_is_zero = yield from grbl_settings.ask_if_home_is_zero()
        grbl_settings.inspect_settings(inspection, settings, home_is_zero)
        self._settings = settings
        self._knows_its_origin = home_is_zero is not None
        if grbl_settings.IN_INCHES in settings:
            self._line.reader.in_inches = bool(settings[grbl_settings.IN_INCHES])
        reports = []
        for _try in range(REPORTS_TO_JUDGE):
            reports.append((yield from self._report()))
        if self.spec.gripper.switch and not any(each.can_show_pins for each in reports):
            words = _(
                "grbl 0.9 does not report its probe input. Upgrade it to 1.1, or set "
                "switch = false under [gripper]."
            )
            inspection.refuse(words)

    def _reset(self, urgent: bool = False) -> Script:
        yield Command(RESET, RESTART_S, urgent)
        self._line.needs_reset = False
        self._line.note_reset()

    def _resume(self) -> Script:
        while True:
            report = yield from self._report(RESUME)
            if not report.is_held and not report.is_moving:
                return
            yield Wait(POLL_S)

    def _wait_until_still(self) -> Script:
        while (yield from self._report()).is_moving:
            yield Wait(POLL_S)

    def _report(self, command: str = STATUS) -> Task[Report]:
        yield Command(command)
        return self._line.report

    def _send(self, lines: Iterable[str], seconds: float | None = None) -> Script:
        yield from self._exchange("")  # rubbish could make a comment of the next line
        for line in lines:
            self._is_homing = line == HOME
            reply = yield from self._insist(line, seconds)
            self._is_homing = False
            if is_error(reply[-1]):
                yield from self._raise_refusal(line, reply)

    def _insist(self, line: str, seconds: float | None = None) -> Task[Reply]:
        """Send a line until it is taken, or until its error can be no accident."""
        reply = yield from self._exchange(line, seconds)
        for _try in range(MOST_ERRORS - 1):
            if not is_error(reply[-1]):
                break
            yield from self._exchange("")  # grblHAL repeats an error until it gets an empty line
            reply = yield from self._exchange(line, seconds)
        return reply

    def _exchange(self, line: str, seconds: float | None = None) -> Task[Reply]:
        """A line that was sent twice may earn two replies. The second must not answer the next."""
        reply: Reply = yield Command(line, seconds)
        if self._line.was_repeated and line != MODES:
            yield Command(MODES, seconds)
        return reply

    def _raise_refusal(self, line: str, reply: Reply) -> Script:
        report = yield from self._report()
        if report.state == "Alarm" and line != HOME:  # it restarted before it had been homed
            raise fault("reset")
        messages = [each for each in reply if each.startswith("[MSG:")]
        advice = _(
            "The machine answered {answer} to `{command}`. "
            "Check the rig file's commands, and the cable."
        )
        raise RigError("refused", advice.format(answer=quote(reply[-1], *messages), command=line))

    def _send_legs(self, path: Path) -> Script:
        return self._send(self._motions(path))

    def _finish_moving(self, seconds: float) -> Script:
        yield from self._insist(self._wait(0), seconds)
        yield from self._check_outputs(seconds)
        yield from self._wait_until_still()

    def _check_outputs(self, seconds: float) -> Script:
        """One flipped bit turns a space into the byte that switches the coolant over."""
        for _try in range(REPORTS_TO_JUDGE):
            other_modes = yield from self._modes_if_outputs_differ(seconds)
            if not other_modes:
                return
        advice = _(
            "The gripper's output changed on the way: the machine says `{modes}`. Take any disk "
            "out of the jaws, and try another cable."
        )
        raise RigError(OFF_COURSE, advice.format(modes=other_modes))

    def _ask_place(self, seconds: float = 0) -> Task[Point | None]:
        for _try in range(REPORTS_TO_AN_OFFSET):
            report = yield from self._report()
            if report.place:
                return report.place
        advice = _("The machine's reports do not give its own position. Set $10=1.")
        raise RigError("unsafe-settings", advice)

    def _homing(self) -> list[str]:
        return [HOME]

    def _go_home(self) -> Script:
        yield from self._send(self._homing(), grbl_settings.homing_seconds(self._settings))
        yield from self._wait_until_still()
        self._line.needs_reset = False
        if not self._knows_its_origin:
            home = yield from self._locate()
            grbl_settings.check_reach(self.spec, self._settings, home)
        if self._is_locked:
            yield from self.describe()
            yield from self.open_jaws()

    def _wait(self, seconds: float) -> str:
        return f"G4 P{max(0.01, seconds):g}"

    def _work_jaws(self, commands: list[str], seconds: float) -> Script:
        """One flipped bit turns M8 into M9, so it is asked what it understood."""
        self._outputs = {line.split()[0] for line in commands} & MODAL_OUTPUTS
        for _try in range(ASKS):
            yield from self._send([*commands, self._wait(seconds)], seconds)
            other_modes = yield from self._modes_if_outputs_differ()
            if not other_modes:
                return
        advice = _("The machine took `{command}`, and did not act on it. It says `{modes}`.")
        raise RigError("refused", advice.format(command=commands[0], modes=other_modes))

    def _modes_if_outputs_differ(self, seconds: float | None = None) -> Task[str | None]:
        reply = yield from self._insist(MODES, seconds)
        modes = [line for line in reply if line.startswith("[G")]
        if not modes:  # it cannot be asked
            return None
        return None if self._outputs <= set(re.findall(r"\bM\d+", modes[-1])) else quote(modes[-1])

    def _lose_grip(self) -> None:
        super()._lose_grip()
        self._outputs = set()

    def _jaws_are_empty(self) -> Task[bool]:
        """The grip switch is on the probe's input. The reports vote on it."""
        lead = 0
        while abs(lead) < WINNING_LEAD:
            report = yield from self._report()
            lead += 1 if report.probe_is_pressed else -1
        return lead > 0
