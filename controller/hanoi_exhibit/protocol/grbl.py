"""grbl 1.1. Every line sent is absolute, so one whose answer is lost or bad can be sent again."""

import re
from collections.abc import Callable, Iterable
from math import inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.gcode import ASKS, Gcode, Point, TextChannel
from hanoi_exhibit.protocol.script import Script, Task, Wait
from hanoi_exhibit.protocol.words import Reason

# These act at once, and have no line ending and no `ok`.
STATUS, HOLD, RESUME, RESET = "?", "!", "~", "\x18"
MOST_ERRORS = 4  # for one line: more is no accident of the cable
POLL_S, RESTART_S = 0.1, 1.5
WATCH_S = 0.5
LOCKED = "error:9"

_NUMBERS = r"(-?\d+\.\d{3}),(-?\d+\.\d{3}),(-?\d+\.\d{3})"
_REPORT = re.compile(rf"<([A-Z][a-z]+)(:\d)?\|([MW])Pos:{_NUMBERS}(.*)>")
_ALARMS = {"1": Reason.LIMIT, "8": Reason.STUCK_SWITCH, "9": Reason.NO_SWITCH}


class _Channel(TextChannel):
    def __init__(self, on_reset: Callable[[], None]) -> None:
        super().__init__()
        self.needs_reset = self.expects_a_hold = False
        self._on_reset = on_reset
        self._watch_at = -inf

    def begin(self, command: Command) -> None:
        super().begin(command)
        self._errors, self._idle = 0, False

    def watch(self, data: bytes, now: float) -> bytes:
        """grbl tells of its hold button only when it is asked."""
        self.receive(data, now)
        if now < self._watch_at:
            return b""
        self._watch_at = now + WATCH_S
        return STATUS.encode()

    def _line(self, command: Command, again: bool) -> str:
        if command.text in (HOLD, RESUME):
            return command.text + STATUS
        if command.text in (STATUS, RESET):
            return command.text
        # A late `ok` may only mean a slow machine, or a held one. A repeat would earn two.
        if again and not self._idle and self._tries % MOST_ERRORS:
            return STATUS
        self._idle = False
        return f"{command.text}\n"

    def _time_for(self, line: str, seconds: float) -> float:
        return 0 if line == STATUS else seconds

    def _ends(self, line: str, now: float) -> bool:
        sent = self.command.text if self.command else None
        if re.search(r"Grbl \d", line):
            self._on_reset()
            self.needs_reset = False
            if self.greeted and sent != RESET:
                raise fault("reset")
            self.deadline = -inf
            return sent == RESET
        if alarm := re.match(r"ALARM:(\d+)", line):
            self._on_reset()
            self.needs_reset |= alarm[1] in "12"
            if sent == RESET or not self.greeted:
                return False
            raise fault(_ALARMS[alarm[1]]) if alarm[1] in _ALARMS else _refusal(line, sent)
        if report := _REPORT.fullmatch(line):
            if report[1] in ("Hold", "Door") and self.greeted and not self.expects_a_hold:
                raise fault(Reason.STOPPED)
            if sent not in (None, STATUS, HOLD, RESUME, RESET):
                self._idle = report[1] != "Run"
                self._tries = self._tries if self._idle else 1
                self.deadline = now + 2 * POLL_S
            return sent in (STATUS, HOLD, RESUME)
        if (
            line.startswith("error:")
            and self.greeted
            and sent not in (None, STATUS, HOLD, RESUME, RESET)
        ):
            self._errors, self.deadline, self._idle = self._errors + 1, -inf, True
            if self._errors == MOST_ERRORS:
                self._on_reset() if line == LOCKED else None
                raise fault("reset") if line == LOCKED else _refusal(line, sent)
        return line == "ok" and sent not in (STATUS, HOLD, RESUME, RESET)


class Grbl(Gcode):
    OPENING = ("G21 G90 G94",)
    MOTION = "G53 G1"  # in machine coordinates, whatever offsets are stored

    def __init__(self, machine: Machine, rig_name: str) -> None:
        self._line = _Channel(self.lost_its_outputs)
        super().__init__(machine, rig_name, self._line)
        self._offset: Point = (0, 0, 0)
        self._homing_s, self._is_homing = 120.0, False

    def stop(self) -> Script:
        self._stopped = self._line.expects_a_hold = True
        if self._is_homing:  # which ignores a hold
            self._is_homing = False
            yield Command(RESET, RESTART_S, urgent=True)
        else:
            yield Command(HOLD, urgent=True)

    def clear(self, carrying: bool) -> Script:
        """Only a reset empties its queue, and that would drop a disk. Any path is safe."""
        if carrying and self._holding:
            while (yield from self._report(RESUME))[0] in ("Hold", "Run"):
                yield Wait(POLL_S)
        else:
            while (yield from self._report())[0] == "Run":
                yield Wait(POLL_S)
            yield Command(RESET, RESTART_S)
        self._stopped = self._line.expects_a_hold = False

    def check_settings(self) -> Task[list[str]]:
        settings = yield from self._settings()
        problems = []
        if not settings["22"]:
            problems.append(
                "Homing is off, so a restart loses the position. Fit switches; set $22=1."
            )
        if settings["1"] != 255:
            problems.append("The motors let go when idle, so Z may fall. Set $1=255.")
        if settings["13"]:
            problems.append("It reports in inches. Set $13=0.")
        for number, (name, (least, most)) in enumerate(self._reach().items()):
            if not -(travel := settings[f"13{number}"]) <= least <= most <= 0:
                problems.append(
                    f"The puzzle needs {name} from {least:g} to {most:g}, and the machine goes "
                    f"from {-travel:g} to 0. Check [origin] in the rig file, and $13{number}."
                )
        if settings["32"] and any(re.match("M[34] ", f"{c} ") for c in self.spec.gripper.shut):
            problems.append("Laser mode turns M3 off at rest. Set $32=0, with no laser fitted.")
        self._unsafe(problems)
        farthest = max(settings["130"], settings["131"]) + settings["132"]
        self._homing_s = 60 * (
            1.5 * farthest / max(1, settings["25"]) + 20 / max(1, settings["24"])
        )
        limits = {name: (settings[f"11{n}"] / 60, settings[f"12{n}"]) for name, n in ("x0", "z2")}
        return self._too_slow(limits)

    def _settings(self) -> Task[dict[str, float]]:
        """Each is believed once it has been read twice."""
        wanted = {
            "1",
            "13",
            "22",
            "24",
            "25",
            "32",
            "110",
            "112",
            "120",
            "122",
            "130",
            "131",
            "132",
        }
        seen: set[tuple[str, str]] = set()
        settings: dict[str, float] = {}
        for _ in range(ASKS):
            found = set(re.findall(r"^\$(\d+)=(\d+\.?\d*)$", (yield Command("$$")).text, re.M))
            settings |= {name: float(value) for name, value in found & seen}
            seen |= found
            if wanted <= settings.keys():
                return settings
        raise RigError("wrong-firmware", "The board does not list grbl 1.1's settings. Upgrade it.")

    def _find(self) -> Script:
        self._is_homing = False
        if self._line.needs_reset:
            yield Command(RESET, RESTART_S)
        state, *_ = yield from self._report()
        if state in ("Check", "Sleep") or (state in ("Hold", "Door") and not self._checked):
            yield Command(RESET, RESTART_S)
        elif state in ("Hold", "Door"):
            self._stopped = self._line.expects_a_hold = True
        self._line.greeted = True

    def _report(self, command: str = STATUS) -> Task[tuple[str, Point, str]]:
        """Its state, its machine position, and the other fields."""
        report = _REPORT.fullmatch((yield Command(command)).text.rpartition("\n")[2])
        assert report is not None
        if offset := re.search(f"WCO:{_NUMBERS}", report[7]):
            self._offset = tuple(map(float, offset.groups()))
        shift = self._offset if report[3] == "W" else (0, 0, 0)
        place = tuple(round(float(report[4 + n]) + shift[n], 3) for n in range(3))
        return report[1], place, report[7]

    def _send(self, lines: Iterable[str], seconds: float | None = None) -> Script:
        yield Command("")  # ends any rubbish, which could make a comment of the next line
        for line in lines:
            self._is_homing = line == "$H"
            yield Command(line, seconds)
        self._is_homing = False

    def _jaws(self, commands: list[str], seconds: float) -> Script:
        """One flipped bit turns M8 into M9, so it is asked what it understood."""
        modal = {line.split()[0] for line in commands} & {"M3", "M4", "M5", "M7", "M8", "M9"}
        for _ in range(ASKS):
            yield from super()._jaws(commands, seconds)
            if modal <= set(re.findall(r"M\d", (yield Command("$G")).text)):
                return
        raise _refusal("nothing", commands[0])

    def _is_locked(self) -> Task[bool]:
        return (yield from self._report())[0] == "Alarm"

    def _homing(self) -> list[str]:
        return ["$H"]

    def _go_home(self) -> Script:
        return self._send(self._homing(), self._homing_s)

    def _wait(self, seconds: float) -> str:
        return f"G4 P{max(0.01, seconds):g}"

    def _settle(self, seconds: float) -> Task[Point | None]:
        yield Command(self._wait(0), seconds)
        while (report := (yield from self._report()))[0] == "Run":
            yield Wait(POLL_S)
        return report[1]

    def _jaws_are_empty(self) -> Task[bool]:
        """The grip switch is on the probe's input. It takes two reports that agree."""
        before = None
        while (empty := bool(re.search(r"Pn:\w*P", (yield from self._report())[2]))) != before:
            before = empty
        return empty


def _refusal(answer: str, line: str | None) -> RigError:
    return RigError(
        "refused",
        f"grbl answered {answer} to `{line}`. Check the rig file's commands, and the cable.",
    )
