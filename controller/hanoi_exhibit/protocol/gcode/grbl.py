"""grbl 1.1. Every line sent is absolute, so one whose answer is lost or bad can be sent again."""

import re
from collections.abc import Callable, Iterable
from math import inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.gcode.dialect import ASKS, Gcode, Point, TextChannel
from hanoi_exhibit.protocol.script import Script, Task, Wait
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.system.language import _

# These act at once, and have no line ending and no `ok`.
STATUS = "?"
HOLD = "!"
RESUME = "~"
RESET = "\x18"
MOST_ERRORS = 4  # for one line: more is no accident of the cable
POLL_S = 0.1
RESTART_S = 1.5
WATCH_S = 0.5
LOCKED = "error:9"

_NUMBERS = r"(-?\d+\.\d{3}),(-?\d+\.\d{3}),(-?\d+\.\d{3})"
_REPORT = re.compile(rf"<([A-Z][a-z]+)(:\d)?\|([MW])Pos:{_NUMBERS}(.*)>")
_ALARMS = {"1": Reason.LIMIT, "8": Reason.STUCK_SWITCH, "9": Reason.NO_SWITCH}


class _Channel(TextChannel):
    """This channel speaks to grbl. When an `ok` is late, it asks for the status first."""

    def __init__(self, on_reset: Callable[[], None]) -> None:
        super().__init__()
        self.needs_reset = False
        self.expects_a_hold = False
        self._on_reset = on_reset
        self._watch_at = -inf

    def begin(self, command: Command) -> None:
        super().begin(command)
        self._errors = 0
        self._idle = False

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
        alarm = re.match(r"ALARM:(\d+)", line)
        if alarm:
            number = alarm[1]
            self._on_reset()
            if number in ("1", "2"):
                self.needs_reset = True
            if sent == RESET or not self.greeted:
                return False
            if number in _ALARMS:
                raise fault(_ALARMS[number])
            raise _refusal(line, sent)
        report = _REPORT.fullmatch(line)
        if report:
            state = report[1]
            if state in ("Hold", "Door") and self.greeted and not self.expects_a_hold:
                raise fault(Reason.STOPPED)
            if sent not in (None, STATUS, HOLD, RESUME, RESET):
                self._idle = state != "Run"
                if not self._idle:
                    self._tries = 1
                self.deadline = now + 2 * POLL_S
            return sent in (STATUS, HOLD, RESUME)
        if (
            line.startswith("error:")
            and self.greeted
            and sent not in (None, STATUS, HOLD, RESUME, RESET)
        ):
            self._errors += 1
            self.deadline = -inf
            self._idle = True
            if self._errors == MOST_ERRORS:
                if line == LOCKED:
                    self._on_reset()
                    raise fault("reset")
                raise _refusal(line, sent)
        return line == "ok" and sent not in (STATUS, HOLD, RESUME, RESET)


class Grbl(Gcode):
    """This is the dialect of a machine that runs grbl 1.1."""

    OPENING = ("G21 G90 G94",)
    MOTION = "G53 G1"  # in machine coordinates, whatever offsets are stored

    def __init__(self, machine: Machine, rig_name: str) -> None:
        self._line = _Channel(self.lost_its_outputs)
        super().__init__(machine, rig_name, self._line)
        self._offset: Point = (0, 0, 0)
        self._homing_s = 120.0
        self._is_homing = False

    def stop(self) -> Script:
        self._stopped = True
        self._line.expects_a_hold = True
        if self._is_homing:  # which ignores a hold
            self._is_homing = False
            yield Command(RESET, RESTART_S, urgent=True)
        else:
            yield Command(HOLD, urgent=True)

    def clear(self, carrying: bool) -> Script:
        """Only a reset empties its queue, and that would drop a disk. Any path is safe."""
        if carrying and self._holding:
            while (yield from self._state(RESUME)) in ("Hold", "Run"):
                yield Wait(POLL_S)
        else:
            while (yield from self._state()) == "Run":
                yield Wait(POLL_S)
            yield Command(RESET, RESTART_S)
        self._stopped = False
        self._line.expects_a_hold = False

    def check_settings(self) -> Task[list[str]]:
        settings = yield from self._settings()
        problems = []
        if not settings["22"]:
            problems.append(
                _("Homing is off, so a restart loses the position. Fit switches; set $22=1.")
            )
        if settings["1"] != 255:
            problems.append(_("The motors let go when idle, so Z may fall. Set $1=255."))
        if settings["13"]:
            problems.append(_("It reports in inches. Set $13=0."))
        for number, (name, (least, most)) in enumerate(self._reach().items()):
            setting = f"13{number}"
            end = -settings[setting]
            if not end <= least <= most <= 0:
                problem = _(
                    "The puzzle needs {axis} from {least:g} to {most:g}, and the machine goes "
                    "from {end:g} to 0. Check [origin] in the rig file, and ${setting}."
                )
                problems.append(
                    problem.format(axis=name, least=least, most=most, end=end, setting=setting)
                )
        if settings["32"] and any(re.match("M[34] ", f"{c} ") for c in self.spec.gripper.shut):
            problems.append(_("Laser mode turns M3 off at rest. Set $32=0, with no laser fitted."))
        self._unsafe(problems)
        farthest = max(settings["130"], settings["131"]) + settings["132"]
        seeking_minutes = 1.5 * farthest / max(1, settings["25"])
        locating_minutes = 20 / max(1, settings["24"])
        self._homing_s = 60 * (seeking_minutes + locating_minutes)
        limits = {
            "x": (settings["110"] / 60, settings["120"]),
            "z": (settings["112"] / 60, settings["122"]),
        }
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
        for _try in range(ASKS):
            reply = yield Command("$$")
            found = set(re.findall(r"^\$(\d+)=(\d+\.?\d*)$", reply.text, re.M))
            settings |= {name: float(value) for name, value in found & seen}
            seen |= found
            if wanted <= settings.keys():
                return settings
        advice = _("The board does not list grbl 1.1's settings. Upgrade it.")
        raise RigError("wrong-firmware", advice)

    def _find(self) -> Script:
        self._is_homing = False
        if self._line.needs_reset:
            yield Command(RESET, RESTART_S)
        state = yield from self._state()
        if state in ("Check", "Sleep") or (state in ("Hold", "Door") and not self._checked):
            yield Command(RESET, RESTART_S)
        elif state in ("Hold", "Door"):
            self._stopped = True
            self._line.expects_a_hold = True
        self._line.greeted = True

    def _state(self, command: str = STATUS) -> Task[str]:
        state, _place, _fields = yield from self._report(command)
        return state

    def _report(self, command: str = STATUS) -> Task[tuple[str, Point, str]]:
        """Its state, its machine position, and the other fields."""
        reply = yield Command(command)
        last_line = reply.text.rpartition("\n")[2]
        report = _REPORT.fullmatch(last_line)
        assert report is not None
        offset = re.search(f"WCO:{_NUMBERS}", report[7])
        if offset:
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
        for _try in range(ASKS):
            yield from super()._jaws(commands, seconds)
            reply = yield Command("$G")
            if modal <= set(re.findall(r"M\d", reply.text)):
                return
        advice = _(
            "grbl answered nothing to `{command}`. Check the rig file's commands, and the cable."
        )
        raise RigError("refused", advice.format(command=commands[0]))

    def _is_locked(self) -> Task[bool]:
        state = yield from self._state()
        return state == "Alarm"

    def _homing(self) -> list[str]:
        return ["$H"]

    def _go_home(self) -> Script:
        return self._send(self._homing(), self._homing_s)

    def _wait(self, seconds: float) -> str:
        return f"G4 P{max(0.01, seconds):g}"

    def _settle(self, seconds: float) -> Task[Point | None]:
        yield Command(self._wait(0), seconds)
        while True:
            state, place, _fields = yield from self._report()
            if state != "Run":
                return place
            yield Wait(POLL_S)

    def _jaws_are_empty(self) -> Task[bool]:
        """The grip switch is on the probe's input. It takes two reports that agree."""
        before = None
        while True:
            _state, _place, fields = yield from self._report()
            empty = bool(re.search(r"Pn:\w*P", fields))
            if empty == before:
                return empty
            before = empty


def _refusal(answer: str, line: str | None) -> RigError:
    advice = _(
        "grbl answered {answer} to `{command}`. Check the rig file's commands, and the cable."
    )
    return RigError("refused", advice.format(answer=answer, command=line))
