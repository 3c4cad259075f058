"""A model of grbl 1.1h, as it is built for an Uno."""

import re
from math import ceil, inf

from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.sim.machine import BLOCKS, LINE, MachineChip, Point, Program

BUFFER, LONGEST_LINE = 128, 79
DWELL_S = 0.05  # it waits in whole steps of this
BANNER = "Grbl 1.1h ['$' for help]"
_KNOWN = {"G": {0, 1, 4, 17, 21, 53, 54, 90, 91, 94}, "M": {3, 4, 5, 8, 9}}


class GrblChip(MachineChip):
    def __init__(self, spec: MachineSpec) -> None:
        x, z = spec.x, spec.z
        defaults = {
            "1": 255,
            "10": 1,
            "13": 0,
            "20": 0,
            "22": 1,
            "24": 300,
            "25": 3000,
            "27": 1,
            "32": 0,
        }
        rates = {"110": 60 * x.speed, "111": 60 * x.speed, "112": 60 * z.speed}
        accelerations = {"120": x.acceleration, "121": x.acceleration, "122": z.acceleration}
        super().__init__(
            spec, defaults | rates | accelerations | {"130": 220, "131": 100, "132": 110}
        )

    def reset(self) -> None:
        super().reset()
        self._start(locked=bool(self.settings["22"]))

    def _start(self, locked: bool, alarm: int = 0) -> None:
        self._locked, self._homing, self._line = locked, False, bytearray()
        self._modes = {"motion": 0.0, "relative": 0.0, "spindle": 5.0, "coolant": 9.0, "feed": 0.0}
        self._reports, self.jaws, self._program = 0, 0, self._main(alarm)

    def _hear(self, data: bytes) -> None:
        motors = self.motors
        for byte in data + b"!" * bool(self.probe.stop_switch):
            if byte == 0x18:
                alarm = 6 if self._homing else 3 if motors.speed else 0
                motors.halt()
                self._start(self._locked or bool(alarm), alarm)
            elif byte == ord("?"):
                if not self._homing:
                    self.say(self._status())
            elif byte == ord("!"):
                motors.braking = not (self._locked or self._homing)
            elif byte == ord("~"):
                motors.braking = motors.braking and bool(motors.speed)
            elif byte == 0xA0:
                self._switch(17 - self._modes["coolant"])
            elif byte < 0x80 and len(self._line) < BUFFER:
                self._line.append(byte)

    def _status(self) -> str:
        motors, self._reports = self.motors, self._reports + 1
        state = (
            f"Hold:{int(bool(motors.speed))}"
            if motors.braking
            else "Run"
            if motors.blocks
            else "Idle"
        )
        place = ",".join(f"{a - b:.3f}" for a, b in zip(motors.at, self.zero, strict=True))
        fields = [
            "Alarm" if self._locked else state,
            f"{'WM'[int(self.settings['10']) % 2]}Pos:{place}",
        ]
        fields += [f"FS:{60 * motors.speed:.0f},0", *["Pn:P"] * bool(self.probe.grip_switch)]
        fields += ["WCO:0.000,0.000,0.000"] * (self._reports % 10 == 1)
        return f"<{'|'.join(fields)}>\r"

    def _main(self, alarm: int = 0) -> Program:
        if alarm:
            homing = alarm == 6
            yield from self.pause(0 if homing else 0.255)
            self.say(f"ALARM:{alarm}\r")
            yield from self.pause(0.5)
            self.say(*["ok\r"] * homing)  # which answers $H
            self._line.clear()
        self.say("\r", f"{BANNER}\r", *["[MSG:'$H'|'$X' to unlock]\r"] * self._locked)
        while True:
            found = LINE.match(bytes(self._line))  # CRLF gets two replies
            if not found or self.motors.braking:
                yield
                continue
            del self._line[: found.end()]
            line = re.sub(r"[\x00- /]|\([^)]*\)?|;.*", "", found[1].decode()).upper()
            self.received.append(line)
            self._error = 11 if len(line) > LONGEST_LINE else 0
            if line and not self._error:
                yield from self._system(line) if line[0] == "$" else self._block(line)
            self.say(f"error:{self._error}\r" if self._error else "ok\r")

    def _system(self, line: str) -> Program:
        if line == "$G":
            modes = self._modes
            words = f"G{modes['motion']:g} G54 G17 G21 G{90 + modes['relative']:g} G94"
            outputs = f"M{modes['spindle']:g} M{modes['coolant']:g}"
            self.say(f"[GC:{words} {outputs} T0 F{modes['feed']:g} S0]\r")
        elif self.motors.speed:
            self._error = 8
        elif line == "$$":
            self.say(*(f"${name}={value:g}\r" for name, value in self.settings.items()))
        elif line == "$H" and self.settings["22"]:
            self._homing, off = True, -self.settings["27"]
            for end in ([*self.motors.at[:2], off], [off] * 3):
                self._go(end, self.settings["25"])
                yield from self.finish_moving()
            self._homing, self._locked, self.zero = False, False, [0, 0, 0]
        elif line == "$X":
            self._locked = False
        elif setting := re.fullmatch(r"\$(\d+)=(\d+\.?\d*)", line):
            self.settings[setting[1]] = float(setting[2])
        else:
            self._error = 5 if line == "$H" else 3 if line[1:2].isdigit() else 2

    def _block(self, line: str) -> Program:
        words = [(w[0], float(w[1:])) for w in re.findall(r"[A-Z][-+]?(?:\d+\.?\d*|\.\d+)", line)]
        values, modes = (
            {letter: value for letter, value in words if letter not in "GM"},
            self._modes,
        )
        codes = {f"{letter}{value:g}" for letter, value in words if letter in "GM"}
        if self._locked:
            self._error = 9
        elif not re.fullmatch(r"([A-Z][-+]?(\d+\.?\d*|\.\d+))*", line):
            self._error = 2 if line[0].isalpha() else 1
        elif any(c in _KNOWN and v > 255 for c, v in words):
            self._error = 23
        elif any(v not in _KNOWN[c] if c in _KNOWN else c not in "XYZFPS" for c, v in words):
            self._error = 20
        elif len(values) + len(codes) < len(words):
            self._error = 25
        elif "G1" in codes and not values.get("F", modes["feed"]):
            self._error = 22
        if self._error:
            return
        modes["feed"] = values.get("F", modes["feed"])
        for mode, off, on in (("motion", "G0", "G1"), ("relative", "G90", "G91")):
            modes[mode] = on in codes if {off, on} & codes else modes[mode]
        for letter, value in words:
            if letter == "M" or (letter, value) == ("G", 4):
                yield from self.finish_moving()
                self._switch(value, line) if letter == "M" else (
                    yield from self.pause(ceil(values.get("P", 0) / DWELL_S - 1e-6) * DWELL_S)
                )
        if values.keys() & set("XYZ"):
            while len(self.motors.blocks) >= BLOCKS:
                yield
            last = self.motors.blocks[-1].end if self.motors.blocks else self.motors.at
            base = last if modes["relative"] and "G53" not in codes else self.zero
            end = [base[n] + values[a] if a in values else last[n] for n, a in enumerate("XYZ")]
            self._go(end, modes["feed"] if modes["motion"] else inf)

    def _switch(self, code: float, line: str = "") -> None:
        self._modes["spindle" if code < 6 else "coolant"] = code
        self.work_the_jaws(line or f"M{code:g}")

    def _go(self, end: Point, feed: float) -> None:
        speeds = [self.settings[f"11{axis}"] / 60 for axis in range(3)]
        self.motors.add(end, feed / 60, speeds, [self.settings[f"12{axis}"] for axis in range(3)])
