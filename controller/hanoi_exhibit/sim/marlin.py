"""A model of Marlin 2, as a stock printer has it."""

import re
from collections import deque
from functools import reduce
from operator import xor

from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.sim.machine import BLOCKS, LINE, MachineChip, Point, Program
from hanoi_exhibit.sim.mechanics import SAMPLE_S

QUEUE, BUSY_S, IDLE_S = 4, 2, 120
HOMING_SPEEDS = (50, 50, 4)


class MarlinChip(MachineChip):
    def __init__(self, spec: MachineSpec) -> None:
        build: dict[str, float] = {"servos": 0, "keepalive": 1, "no_motion_before_homing": 0}
        super().__init__(spec, {"x_max": 220, "y_max": 220, "z_max": 250} | build)
        self.speeds = [spec.x.speed, spec.x.speed, spec.z.speed]
        self._accelerations = [spec.x.acceleration, spec.x.acceleration, spec.z.acceleration]

    def reset(self) -> None:
        super().reset()
        self._text, self._number, self._feed, self._relative = b"", 0, 25.0, False
        self._queue: deque[str] = deque()
        self._homed, self._release_s, self._quick_stops = [False] * 3, float(IDLE_S), 0
        self._keeps_alive, self.motors_released = bool(self.settings["keepalive"]), False

    def _hear(self, data: bytes) -> None:
        self._text = (self._text + data)[:128]
        while len(self._queue) < QUEUE and (found := LINE.match(self._text)):
            self._text = self._text[found.end() :]
            if line := found[1].decode("latin-1").partition(";")[0].strip():
                self._admit(line)

    def _admit(self, line: str) -> None:
        number, (body, star, checksum) = re.match(r"N(\d+)", line), line.rpartition("*")
        problem = None
        if number:
            renumbers = re.search(r"M110 N(\d+)", line)
            wanted = int(renumbers[1] if renumbers else number[1])
            if not renumbers and self._number - 1 <= wanted <= self._number:
                return  # a repeat that was already on its way
            if not renumbers and wanted != self._number + 1:
                problem = "Line Number is not Last Line Number+1"
            elif not star:
                problem = "No Checksum with line number"
            elif checksum != str(reduce(xor, body.encode("latin-1"))):
                problem = "checksum mismatch"
            else:
                self._number, line = wanted, body[number.end() :].strip()
        if problem:
            self._text = b""
            self.say(
                f"Error:{problem}, Last Line: {self._number}", f"Resend: {self._number + 1}", "ok"
            )
            return
        if line == "M410" and not number:
            self.motors.halt()
            self._quick_stops += 1
        self._queue.append(line)

    def _main(self) -> Program:
        self.say("start", "echo:Marlin 2.1.2")
        idle_s = 0.0
        while True:
            if not self._queue:
                idle_s = 0 if self.motors.blocks else idle_s + SAMPLE_S
                self.motors_released |= 0 < self._release_s < idle_s
                yield
                continue
            self.received.append(line := self._queue[0])
            for waited, _ in enumerate(self._carry_out(line), start=1):
                if waited % round(BUSY_S / SAMPLE_S) == 0 and self._keeps_alive:
                    self.say("echo:busy: processing")
                yield
            self._queue.popleft()
            self.say("ok T:21.00 /0.00" if line == "M105" else "ok")
            idle_s = 0

    def _carry_out(self, line: str) -> Program:
        code, *rest = line.split()
        values = {w[0]: float(w[1:] or 0) for w in rest if re.fullmatch(r"[A-Z](-?\d+\.?\d*)?", w)}
        ends = [self.settings[f"{axis}_max"] for axis in "xyz"]
        if code == "G1" and self.settings["no_motion_before_homing"] and not all(self._homed):
            self.say("echo:Home XYZ First")
        elif code in ("G0", "G1"):
            while len(self.motors.blocks) >= BLOCKS:
                yield
            self._feed, end = values.get("F", 60 * self._feed) / 60, self._planned()
            for n, axis in enumerate("XYZ"):
                if axis in values:
                    end[n] = values[axis] + (end[n] if self._relative else self.zero[n])
                    end[n] = min(ends[n], max(0, end[n])) if self._homed[n] else end[n]
            self.motors.add(end, self._feed, self.speeds, self._accelerations)
        elif code == "G28":
            yield from self._home([n for n, a in enumerate("XYZ") if a in values or not values])
        elif code in ("M400", "G4"):
            yield from self.finish_moving()
            yield from self.pause(values.get("P", 0) / 1000)
        elif code == "M410":
            yield from self.pause(1)
        elif code == "M280" and 0 < self.settings["servos"] <= values.get("P", 0):
            self.say(f"Error:Servo {values['P']:g} out of range")
        elif code in ("M106", "M107", "M42") or (code == "M280" and self.settings["servos"]):
            self.work_the_jaws(line)  # at once, whatever is still moving
        elif code in ("G90", "G91"):
            self._relative = code == "G91"
        elif code == "M84":
            self._release_s = values.get("S", self._release_s)
        elif report := self._report(code, ends):
            self.say(*report)
        elif code not in ("G21", "M105", "M110"):
            self.say(f'echo:Unknown command: "{line}"')

    def _home(self, axes: list[int]) -> Program:
        stops = self._quick_stops
        yield from self.finish_moving()
        for axis in axes:
            if stops == self._quick_stops:
                end = [0 if n == axis else at for n, at in enumerate(self.motors.at)]
                self.motors.add(end, HOMING_SPEEDS[axis], self.speeds, self._accelerations)
                yield from self.finish_moving()
            if stops != self._quick_stops:  # the move ended off its switch
                self.say("Error:Printer halted. kill() called!")
                self.jaws, self._keeps_alive = 0, False
                while True:
                    yield
            self.zero[axis], self._homed[axis] = self.motors.at[axis], True

    def _planned(self) -> Point:
        return list(self.motors.blocks[-1].end if self.motors.blocks else self.motors.at)

    def _report(self, code: str, ends: Point) -> list[str]:
        def axes(values: Point, between: str = "") -> str:
            return " ".join(f"{a}{between}{v:.2f}" for a, v in zip("XYZ", values, strict=True))

        place = [at - zero for at, zero in zip(self._planned(), self.zero, strict=True)]
        return {
            "M114": [f"{axes(place, ':')} E:0.00 Count X:0 Y:0 Z:0"],
            "M115": ["FIRMWARE_NAME:Marlin 2.1.2 PROTOCOL_VERSION:1.0 EXTRUDER_COUNT:1"],
            "M119": [
                "Reporting endstop status",
                f"filament: {'TRIGGERED' if self.probe.grip_switch else 'open'}",
            ],
            "M211": ["  M211 S1 ; ON", f"  Min:  {axes([0, 0, 0])}   Max:  {axes(ends)}"],
            "M503": [
                f"echo:  M203 {axes(self.speeds)} E25.00",
                f"echo:  M201 {axes(self._accelerations)} E1000.00",
            ],
        }.get(code, [])
