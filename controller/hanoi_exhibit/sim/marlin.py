"""A model of a 3D printer that runs Marlin, or one of the firmwares that come from it."""

import re
from collections import deque
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.sim import marlin_reports
from hanoi_exhibit.sim.machine import (
    AXES,
    LINE,
    NO_PULSE,
    MachineChip,
    Program,
    X,
    Y,
    Z,
    chosen_firmware,
    pause,
    samples_in,
)
from hanoi_exhibit.sim.marlin_firmwares import DEFAULT_SETTINGS, MARLIN_FIRMWARES
from hanoi_exhibit.sim.marlin_gcode import BadLineError, Command, LineChecker, read_command
from hanoi_exhibit.sim.mechanics import SAMPLE_S
from hanoi_exhibit.sim.motors import Point

BUFFER = 128  # bytes
LONGEST_LINE = 95
BLOCKS = 15
BUSY_EVERY = samples_in(2)
WAIT_EVERY = samples_in(1)
FAN_EVERY = samples_in(0.23)  # It looks at the setting each 0.1 s, and its PWM takes 0.13 s more.
REBOOT_S = 1
PROBING_HEIGHT = 2  # mm, between the points of the bed
TEMPERATURES = "T:21.00 /0.00 B:21.00 /0.00 @:0 B@:0"

_EMERGENCY = re.compile(rb"[ \r\n]*(?:N[-0-9 ]*)?(M112|M410)")

Handler = Callable[[Command], Program | None]
"""A handler carries out one code. If that takes time, it is a program."""


class FanChange(NamedTuple):
    """A fan change waits for the moves that were planned before it."""

    after_blocks: int
    pulse: int


class MarlinChip(MachineChip):
    """A Marlin chip queues a few lines, and answers each with `ok` whether it knew it or not."""

    LINE_END = "\n"

    def __init__(self, spec: MachineSpec) -> None:
        self.firmware = chosen_firmware(spec, MARLIN_FIRMWARES)
        self.speeds = [spec.x.speed, spec.x.speed, spec.z.speed]
        self._accelerations = [spec.x.acceleration, spec.x.acceleration, spec.z.acceleration]
        self._handlers: dict[str, Handler] = {
            "G0": self._move,
            "G1": self._move,
            "G4": self._dwell,
            "G21": self._do_nothing,
            "G28": self._home,
            "G90": self._set_distance_mode,
            "G91": self._set_distance_mode,
            "M42": self._set_pin,
            "M84": self._release_motors,
            "M105": self._do_nothing,  # Its answer is in its ok.
            "M106": self._set_fan,
            "M107": self._set_fan,
            "M110": self._set_line_number,
            "M112": self._emergency_stop,
            "M114": self._report_position,
            "M115": self._report_identity,
            "M119": self._report_switches,
            "M155": self._set_temperature_reports,
            "M211": self._report_travel,
            "M280": self._set_servo,
            "M400": self._dwell,
            "M410": self._quick_stop,
            "M503": self._report_limits,
        }
        super().__init__(spec, {**DEFAULT_SETTINGS, **self.firmware.settings})

    def reset(self) -> None:
        super().reset()
        self.motors_released = False
        self._unread = b""
        self._arriving = b""  # the line so far, as the emergency parser sees it
        self._is_reading = False
        self._checker = LineChecker(self.firmware)
        self._queue: deque[Command] = deque()
        self._feed = 25.0  # mm a second
        self._is_relative = False
        self._homed: set[int] = set()
        self._release_after = samples_in(self.firmware.idle_s)
        self._report_every = samples_in(self.settings["report_s"])
        self._servo_angle = 90.0
        self._stops = 0
        self._stopped_at: int | None = None  # its age then, while it throws moves away
        self._fan_changes: deque[FanChange] = deque()
        self._fan_is_stuck_until = samples_in(self.settings["fan_on_s"])
        if self._fan_is_stuck_until:
            self.jaws = self._pulse_with_fan(on=True) or NO_PULSE
            self._change_fan(self._pulse_with_fan(on=False))

    # What goes on behind the command that is under way

    def _hear(self, data: bytes) -> None:
        self._unread = (self._unread + data)[:BUFFER]
        if data and self._is_reading and self.settings["emergency_parser"]:
            self._parse_emergencies(data)

    def _tick(self) -> None:
        if self._unread:
            self._read_lines()
        if self._fan_changes and self.age % FAN_EVERY == 0:
            self._update_fan()
        if self._stopped_at is not None:
            self._recover_from_stop(self._stopped_at)
        if self._report_every and self._is_reading and self.age % self._report_every == 0:
            self.say(f" {TEMPERATURES}")

    def _parse_emergencies(self, data: bytes) -> None:
        """It sees each byte as it comes, so neither a number nor a full queue delays it."""
        lines = re.split(rb"[\r\n]", self._arriving + data)
        self._arriving = lines.pop()[:BUFFER]
        for line in lines:
            if found := _EMERGENCY.match(line):
                self._act_at_once(found[1].decode())

    def _read_lines(self) -> None:
        while self._is_reading and len(self._queue) < self.firmware.queue:
            found = LINE.match(self._unread)
            if not found:
                self._unread = self._unread[:LONGEST_LINE]  # It skips the rest of such a line.
                return
            self._unread = self._unread[found.end() :]
            if line := found[1].decode("latin-1").partition(";")[0].strip():
                self._admit(line)

    def _admit(self, line: str) -> None:
        try:
            command = self._checker.check(line)
        except BadLineError as error:
            last = self._checker.last_number
            self.say(f"Error:{error.problem}, Last Line: {last}")
            if error.asks_again:
                self._unread = b""
                self.say(f"Resend: {last + 1}", "ok")
            return
        if not command:
            return
        self._queue.append(command)
        if not self.settings["emergency_parser"]:
            # It compares the whole line, so a number or a checksum makes a stop wait its turn.
            self._act_at_once(command.text if self.firmware.kills_when_numbered else line)

    def _act_at_once(self, line: str) -> None:
        if line == "M410" and self._knows(line):
            self._stop_dead()
        elif line == "M112":
            self._is_reading = False
            self._program = self._halt()

    def _update_fan(self) -> None:
        if self.age < self._fan_is_stuck_until:
            return
        changes = self._fan_changes
        while changes and changes[0].after_blocks <= self.motors.blocks_ended:
            self.jaws = changes.popleft().pulse

    # The main loop

    def _boot(self) -> Program:
        self.say(*self.firmware.greeting)
        yield from pause(self.firmware.boot_screen_s)
        self.say(*self.firmware.after_boot_screen)
        self._is_reading = True
        while True:
            yield from self._idle()
            command = self._queue[0]
            self.received.append(command.text)
            yield from self._keep_alive(self._carry_out(command))
            self._queue.popleft()
            self.say(self._ok(command))

    def _idle(self) -> Program:
        says_wait = self.settings["wait"]
        began = self.age
        last_moved = self.age
        while not self._queue:
            if self.motors.blocks:
                last_moved = self.age
            elif 0 < self._release_after < self.age - last_moved:
                self.motors_released = True
            yield
            if says_wait and (self.age - began) % WAIT_EVERY == 0:
                self.say("wait")

    def _keep_alive(self, program: Program) -> Program:
        says_busy = self.settings["keepalive"]
        for waited, _ in enumerate(program, start=1):
            if waited % BUSY_EVERY == 0 and says_busy and self._is_reading:
                self.say("echo:busy: processing")
            yield

    def _carry_out(self, command: Command) -> Program:
        if self._knows(command.code):
            return self._handlers[command.code](command) or pause(0)
        if command.code:
            for line in self.firmware.unknown_code:
                self.say(line.format(letter=command.code[0], line=command.text))
        else:
            self.say(f'echo:Unknown command: "{command.text}"')
        return pause(0)

    def _knows(self, code: str) -> bool:
        if code == "M280":
            return bool(self.settings["servos"])
        return code in self._handlers and bool(self.settings.get(code.lower(), True))

    def _ok(self, command: Command) -> str:
        if command.code == "M105":
            return f"ok {TEMPERATURES}"
        if not self.settings["advanced_ok"]:
            return "ok"
        number = "" if command.number is None else f" N{command.number}"
        free_blocks = BLOCKS - len(self.motors.blocks)
        return f"ok{number} P{free_blocks} B{self.firmware.queue - 1 - len(self._queue)}"

    # Moving

    def _move(self, command: Command) -> Program:
        if self.settings["no_motion_before_homing"] and len(self._homed) < len(AXES):
            self.say("echo:Home XYZ First")
            return
        while len(self.motors.blocks) >= BLOCKS:
            yield
        if command.values.get("F", 0) > 0:
            self._feed = command.values["F"] / 60
        target = self._planned()
        least = self._ends("min")
        most = self._ends("max")
        for axis, letter in enumerate(AXES):
            if letter not in command.values:
                continue
            start = target[axis] if self._is_relative else 0
            target[axis] = start + command.values[letter]
            if axis in self._homed or self.firmware.clamps_unhomed:
                target[axis] = min(most[axis], max(least[axis], target[axis]))
        if self._stopped_at is None:
            end = [at + zero for at, zero in zip(target, self.zero, strict=True)]
            self._plan(end, self._feed)
        else:
            # The move is thrown away, but the firmware believes that it was made.
            self.zero = [at - to for at, to in zip(self.motors.at, target, strict=True)]

    def _plan(self, end: Point, feed: float) -> None:
        self.motors.add(end, feed, self.speeds, self._accelerations)

    def _planned(self) -> Point:
        return self.believed(self.motors.destination)

    def _ends(self, which: str) -> Point:
        return [self.settings[f"{axis}_{which}"] for axis in "xyz"]

    def _dwell(self, command: Command) -> Program:
        yield from self.finish_moving()
        yield from pause(command.values.get("S", command.values.get("P", 0) / 1000))

    def _set_distance_mode(self, command: Command) -> None:
        self._is_relative = command.code == "G91"

    def _release_motors(self, command: Command) -> Program:
        if "S" in command.values:
            self._release_after = samples_in(command.values["S"])
        else:
            yield from self.finish_moving()
            self.motors_released = True

    # Homing

    def _home(self, command: Command) -> Program:
        firmware = self.firmware
        named = {axis for axis, letter in enumerate(AXES) if letter in command.values}
        axes = named or {X, Y, Z}
        spot = self._z_homing_spot() if Z in axes else None
        if spot:
            axes = axes | ({X, Y} - self._homed)
        stops = self._stops
        yield from self.finish_moving()
        lacking = firmware.homing_height - self._planned()[Z]
        if firmware.homing_height and lacking > 0 and (Z in axes or firmware.rises_for_xy):
            yield from self._go_to({Z: self.motors.at[Z] + lacking})
        for axis in sorted(axes):
            if axis == Z and spot:
                yield from self._go_to(spot)
            yield from self._home_axis(axis, stops)
        if firmware.probes_after_homing and not named and "W" not in command.values:
            yield from self._probe_bed()
        if firmware.reports_after_homing:
            self.say(self._position())

    def _z_homing_spot(self) -> dict[int, float] | None:
        if self.settings["z_safe_homing"]:
            return {X: self.settings["x_max"] / 2, Y: self.settings["y_max"] / 2}
        if self.firmware.homes_z_at:
            return dict(enumerate(self.firmware.homes_z_at))
        return None

    def _home_axis(self, axis: int, stops_before: int) -> Program:
        switch = self._ends("min")[axis]
        if self._stops == stops_before:
            yield from self._go_to({axis: switch})
        if self._stops != stops_before and self.firmware.checks_homing:
            yield from self._halt()
        self.zero[axis] = self.motors.at[axis] - switch
        self._homed.add(axis)

    def _probe_bed(self) -> Program:
        """Touch the bed at nine points, and skim over it between them."""
        least = self._ends("min")
        most = self._ends("max")
        for down, across in product((0.05, 0.5, 0.95), repeat=2):
            yield from self._go_to({Z: PROBING_HEIGHT})
            yield from self._go_to({X: across * most[X], Y: down * most[Y]})
            yield from self._go_to({Z: least[Z]})

    def _go_to(self, places: dict[int, float]) -> Program:
        """Take some axes to true places, at the speed of homing."""
        if self._stopped_at is not None:
            return
        end = [places.get(axis, at) for axis, at in enumerate(self.motors.at)]
        self._plan(end, min(self.firmware.homing_speeds[axis] for axis in places))
        yield from self.finish_moving()

    # Stopping

    def _quick_stop(self, command: Command) -> Program:
        # It has usually acted once already, as it was read.
        if not self.settings["emergency_parser"]:
            self._stop_dead()
        yield from pause(self.firmware.stop_s)

    def _stop_dead(self) -> None:
        self.motors.halt()
        self._stops += 1
        if self.firmware.stop_discards_s:
            self._stopped_at = self.age

    def _recover_from_stop(self, stopped_at: int) -> None:
        if (self.age - stopped_at) * SAMPLE_S < self.firmware.stop_discards_s:
            return
        self._stopped_at = None
        if self.firmware.stop_releases_motors:  # It takes the stop for the end of a print.
            self.say('echo:enqueueing "M84 X Y Z E"')
            self.motors_released = True

    def _emergency_stop(self, command: Command) -> Program:
        return self._halt()

    def _halt(self) -> Program:
        """Only a reset ends this."""
        self.say("Error:Printer halted. kill() called!")
        self.motors.halt()
        self.motors_released = True
        self.jaws = NO_PULSE
        self._fan_changes.clear()
        self._is_reading = False
        if self.firmware.reboots_when_killed:
            yield from pause(REBOOT_S)
            self.reset()
        while True:
            yield

    # Outputs

    def _set_pin(self, command: Command) -> None:
        self.work_the_jaws(command.text)  # at once, whatever is still moving

    def _set_servo(self, command: Command) -> None:
        if "P" not in command.values:
            return
        servo = command.values["P"]
        if not 0 <= servo < self.settings["servos"]:
            self.say(f"Error:Servo {servo:g} out of range")
        elif "S" in command.values:
            self._servo_angle = command.values["S"]
            self.work_the_jaws(command.text)
        else:
            self.say(f"echo: Servo {servo:g}: {self._servo_angle:g}")

    def _set_fan(self, command: Command) -> None:
        self._change_fan(self.pulse_for(command.text))

    def _change_fan(self, pulse: int | None) -> None:
        if pulse:
            self._fan_changes.append(FanChange(self.motors.blocks_added, pulse))

    def _pulse_with_fan(self, on: bool) -> int | None:
        """What the fan's output does to the gripper, if that is where it is wired."""
        gripper = self.spec.gripper
        for text in (gripper.shut[-1], gripper.open[-1]):
            command = read_command(text)
            turns_on = command.code == "M106" and command.values.get("S", 255) > 0
            if command.code in ("M106", "M107") and turns_on == on:
                return self.pulse_for(text)
        return None

    # The line itself, and what it reports

    def _do_nothing(self, command: Command) -> None:
        pass

    def _set_line_number(self, command: Command) -> None:
        if "N" in command.values:
            self._checker.last_number = int(command.values["N"])

    def _set_temperature_reports(self, command: Command) -> None:
        self._report_every = samples_in(command.values.get("S", 0))

    def _report_position(self, command: Command) -> Program:
        if self.firmware.position_waits:
            yield from self.finish_moving()
        self.say(self._position())

    def _position(self) -> str:
        reached = self.believed(self.motors.at)
        return marlin_reports.position(self.firmware, self._planned(), reached)

    def _report_identity(self, command: Command) -> None:
        self.say(*(line.format_map(self.settings) for line in self.firmware.identity))

    def _report_switches(self, command: Command) -> None:
        axes = zip("xyz", self.motors.at, self._ends("min"), strict=True)
        pressed = {f"{letter}_min": at <= switch for letter, at, switch in axes}
        if self.settings["filament_sensor"]:
            pressed["filament"] = bool(self.probe.grip_switch)
        self.say(*marlin_reports.switches(pressed))

    def _report_travel(self, command: Command) -> None:
        self.say(*marlin_reports.travel(self.firmware, self._ends("min"), self._ends("max")))

    def _report_limits(self, command: Command) -> None:
        self.say(*marlin_reports.limits(self.firmware, self.speeds, self._accelerations))
