"""A model of a CNC machine that runs grbl, or one of the firmwares that speak as it does."""

import re
from math import ceil, inf

from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.sim.grbl_firmwares import GRBL_FIRMWARES, Alarm, Error
from hanoi_exhibit.sim.grbl_gcode import Modes, RefusedError, Words, read_words, tidied
from hanoi_exhibit.sim.grbl_reports import GrblReports, Status
from hanoi_exhibit.sim.grbl_settings import (
    ACCELERATION,
    HOMING_RATE,
    INCHES,
    RATE,
    SOFT_LIMITS,
    STATUS_FIELDS,
    GrblSettings,
    default_settings,
)
from hanoi_exhibit.sim.machine import (
    AXES,
    LINE,
    NO_PULSE,
    MachineChip,
    Program,
    chosen_firmware,
    pause,
    samples_in,
)
from hanoi_exhibit.sim.motors import Point

# These bytes act as they arrive, even in the middle of a line.
RESET = 0x18
STATUS = ord("?")
HOLD = ord("!")
RESUME = ord("~")
TOGGLE_COOLANT = 0xA0

DWELL_STEP_S = 0.05  # It waits in whole steps of this.
MOTOR_LOCK_S = 0.255  # It holds the motors this long after a reset has stopped them.

_ASSIGNMENT = re.compile(r"\$([0-9]+)=([0-9]+\.?[0-9]*)")


class GrblChip(MachineChip):
    """A grbl chip answers each line with `ok` or an error, and acts on a few bytes at once."""

    LINE_END = "\r\n"

    def __init__(self, spec: MachineSpec) -> None:
        self.firmware = chosen_firmware(spec, GRBL_FIRMWARES)
        super().__init__(spec, default_settings(spec, self.firmware))

    def reset(self) -> None:
        super().reset()
        self._has_greeted = False
        self._setup = GrblSettings(self.settings, self.firmware)
        self._report_every = samples_in(self.settings.get("report_s", 0))
        self._locked = self._setup.starts_locked
        self._is_homed = False
        self._alarm: Alarm | None = None  # the last one that it said
        self._forget()

    def _forget(self) -> None:
        """Lose what even a soft reset loses. The position and the lock outlast one."""
        self.jaws = NO_PULSE
        self._modes = Modes()
        self._unread = bytearray()
        self._last_line_end = b""
        self._last_error: Error | None = None
        self._reports = GrblReports(self.settings, self.firmware)
        self._is_homing = False
        self._owes_report = False
        self._awaits_reset = False

    # Bytes that act at once

    def _hear(self, data: bytes) -> None:
        for byte in data:
            if byte == RESET:
                self._soft_reset()
            elif byte == STATUS:
                if self._has_greeted:
                    self._report()
            elif byte == HOLD:
                self._hold()
            elif byte == RESUME:
                self._resume()
            elif byte >= 0x80 and self.firmware.toggles_coolant:
                self._override(byte)
            elif len(self._unread) < self.firmware.buffer:
                self._unread.append(byte)
        if self.probe.stop_switch and not self._is_homing:
            self._hold()

    def _tick(self) -> None:
        if self._report_every and self.age % self._report_every == 0:
            self._report()

    def _soft_reset(self) -> None:
        alarm = None
        if self._is_homing:
            alarm = Alarm.RESET_WHILE_HOMING
        elif self.motors.speed:
            alarm = Alarm.RESET_WHILE_MOVING
        if alarm:
            self._locked = True
            self._is_homed = False
        if self._awaits_reset:
            self._locked = self.firmware.soft_limit_resets
        owes_ok = self._is_homing or self._awaits_reset  # to the line that was under way
        self.motors.halt()
        self._forget()
        self._program = self._restart(alarm, owes_ok)

    def _hold(self) -> None:
        if self._is_homing:
            self.say(*self.firmware.hold_while_homing)
        elif not self._locked:
            self.motors.braking = True

    def _resume(self) -> None:
        if not self.motors.speed:  # It is ignored until the hold is complete.
            self.motors.braking = False

    def _override(self, byte: int) -> None:
        if byte == TOGGLE_COOLANT:
            code = "M9" if "M8" in self._modes.coolants else "M8"
            self._modes.switch(code)
            self.work_the_jaws(code)

    # The main loop

    def _boot(self) -> Program:
        self.say(*self.firmware.boot_log)
        yield from self._main()

    def _restart(self, alarm: Alarm | None, owes_ok: bool) -> Program:
        if alarm is Alarm.RESET_WHILE_MOVING:
            yield from pause(MOTOR_LOCK_S)
        if alarm:
            self._say_alarm(alarm)
            yield from pause(self.firmware.alarm_s)
            self._unread.clear()
        if owes_ok:
            self.say("ok")
        yield from self._main()

    def _main(self) -> Program:
        self._greet()
        while True:
            line = self._next_line() if self._unread and not self.motors.braking else None
            if line is None:
                yield
                continue
            self.received.append(line)
            try:
                yield from self._carry_out(line)
            except RefusedError as refusal:
                self._last_error = refusal.error
                self._say_error(refusal.error)
            else:
                self._last_error = None
                self.say("ok")

    def _greet(self) -> None:
        self._has_greeted = True
        self.say("", self.firmware.banner)
        if self._must_home():
            if self._alarm is not Alarm.MUST_HOME:
                self._say_alarm(Alarm.MUST_HOME)
            self._say_message("Homing cycle required")
        elif not self._locked:
            self._run_startup_line()
        elif self.firmware.hints_at_unlocking:
            self._say_message("'$H'|'$X' to unlock")

    def _must_home(self) -> bool:
        """Whether nothing but homing will unlock it."""
        return self.firmware.homing_is_bits and self._setup.starts_locked and not self._is_homed

    def _run_startup_line(self) -> None:
        if self.settings.get("g20"):
            self._modes.units = "G20"
            self.say(self.firmware.startup_echo.format("G20"))

    def _next_line(self) -> str | None:
        found = LINE.match(bytes(self._unread))
        if not found:
            return None
        del self._unread[: found.end()]
        completes_crlf = self._last_line_end == b"\r" and found[0] == b"\n"
        self._last_line_end = found[2]
        if completes_crlf and self.firmware.crlf_is_one_end:
            return None
        return tidied(found[1])

    def _carry_out(self, line: str) -> Program:
        if len(line) > self.firmware.longest_line:
            raise RefusedError(Error.TOO_LONG)
        if line.startswith("$"):
            yield from self._system_command(line)
        elif line:
            yield from self._gcode(line)

    # Lines that start with $

    def _system_command(self, line: str) -> Program:
        if line == "$G":
            self.say(self._reports.modes(self._modes))
        elif self.motors.speed:
            raise RefusedError(Error.NOT_IDLE)
        elif line == "$$":
            self.say(*self._setup.listing())
        elif line == "$I":
            self.say(*self._reports.build_info())
        elif line == "$H":
            yield from self._home()
        elif line == "$X":
            self._unlock()
        elif assignment := _ASSIGNMENT.fullmatch(line):
            self._store(assignment[1], float(assignment[2]))
        else:
            raise RefusedError(Error.BAD_STATEMENT if line[1:2].isdigit() else Error.BAD_NUMBER)

    def _home(self) -> Program:
        if not self._setup.can_home:
            raise RefusedError(Error.DISABLED)
        self._is_homing = True
        for cycle in ("Z", "XY"):
            end = self.motors.destination
            for axis in map(AXES.index, cycle):
                end[axis] = self._setup.home(axis)
            self._plan(end, self.settings[HOMING_RATE])
            yield from self.finish_moving()
            self.say(*(line.format(axes=cycle) for line in self.firmware.axes_homed))
        self.zero = [0, 0, 0]
        if self._owes_report:
            self.say(self._status())
        self._owes_report = False
        self._is_homing = False
        self._is_homed = True
        self._locked = False
        self._alarm = None
        self.say(*self.firmware.all_homed)
        self._run_startup_line()

    def _unlock(self) -> None:
        if self._must_home():
            raise RefusedError(Error.MUST_HOME)
        if self._locked:
            self._say_message("Caution: Unlocked")
        self._locked = False

    def _store(self, name: str, value: float) -> None:
        if self.firmware.read_only and name not in (STATUS_FIELDS, INCHES):
            raise RefusedError(Error.READ_ONLY)
        self.settings[name] = value

    # G-code

    def _gcode(self, line: str) -> Program:
        words = self._accept(line)
        self._modes.take_up(words)
        for code in words.codes:
            if code.startswith("M"):
                yield from self.finish_moving()
                self._modes.switch(code)
                self.work_the_jaws(line)
            elif code == "G4":
                yield from self.finish_moving()
                steps = ceil(words.values.get("P", 0) / DWELL_STEP_S - 1e-6)
                yield from pause(steps * DWELL_STEP_S)
        if words.values.keys() & set(AXES):
            yield from self._move(words)

    def _accept(self, line: str) -> Words:
        if self._locked:
            raise RefusedError(Error.LOCKED)
        if self._last_error and self.firmware.repeats_errors:
            raise RefusedError(self._last_error)
        try:
            return read_words(line, self._modes, self.firmware)
        except RefusedError:
            self.say(*(template.format(line=line) for template in self.firmware.bad_gcode))
            raise

    def _move(self, words: Words) -> Program:
        modes = self._modes
        end = self.motors.destination
        is_relative = modes.distance == "G91" and "G53" not in words.codes
        for axis, letter in enumerate(AXES):
            if letter in words.values:
                start = end[axis] if is_relative else self.zero[axis]
                end[axis] = start + words.values[letter] * modes.mm_per_unit
        if self.settings[SOFT_LIMITS]:
            for axis, target in enumerate(self.believed(end)):
                if not self._setup.is_in_travel(axis, target):
                    yield from self._stop_at_soft_limit(axis, target)
        while len(self.motors.blocks) >= self.firmware.blocks:
            yield
        self._plan(end, modes.feed if modes.motion == "G1" else inf)

    def _plan(self, end: Point, mm_per_minute: float) -> None:
        speeds = [rate / 60 for rate in self._setup.of_axes(RATE)]
        self.motors.add(end, mm_per_minute / 60, speeds, self._setup.of_axes(ACCELERATION))

    def _stop_at_soft_limit(self, axis: int, target: float) -> Program:
        """Only a reset ends this."""
        firmware = self.firmware
        self.say(*(line.format(axis=AXES[axis], target=target) for line in firmware.soft_limit))
        if firmware.soft_limit_resets:
            self.motors.braking = True
            while self.motors.speed:
                yield
            self.motors.halt()
            self.jaws = NO_PULSE
        yield from self.finish_moving()
        self._locked = True
        self._awaits_reset = True
        self._say_alarm(Alarm.SOFT_LIMIT)
        yield from pause(firmware.alarm_s)
        self._say_message("Reset to continue")
        while True:
            yield

    # What it says

    def _say_message(self, text: str) -> None:
        self.say(self.firmware.message.format(text))

    def _say_error(self, error: Error) -> None:
        words = self.firmware.error_words.get(error)
        self.say(*(line.format(number=error, words=words) for line in self.firmware.error))

    def _say_alarm(self, alarm: Alarm) -> None:
        self._alarm = alarm
        words = self.firmware.alarm_words.get(alarm)
        self.say(*(line.format(number=alarm, words=words) for line in self.firmware.alarm))

    def _report(self) -> None:
        if self._is_homing and not self.firmware.reports_while_homing:
            self._owes_report = True
        elif not self._awaits_reset or self.firmware.reports_after_soft_limit:
            self.say(self._status())

    def _status(self) -> str:
        status = Status(
            state=self._state(),
            place=self.believed(self.motors.at),
            speed=self.motors.speed,
            free_blocks=self.firmware.blocks - len(self.motors.blocks),
            free_bytes=self.firmware.buffer - len(self._unread),
            probe_is_pressed=bool(self.probe.grip_switch),
            coolant_is_on="M8" in self._modes.coolants,
        )
        return self._reports.status(status)

    def _state(self) -> str:
        if self._is_homing:
            return "Home"
        if self._locked:
            return "Alarm"
        if self.motors.braking:
            return "Hold:1" if self.motors.speed else "Hold:0"
        return "Run" if self.motors.blocks else "Idle"
