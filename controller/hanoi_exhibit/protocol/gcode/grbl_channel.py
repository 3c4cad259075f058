"""The line to grbl. Every command is absolute, so one whose answer is lost can be sent again."""

import re
from collections.abc import Callable
from math import inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.gcode.channel import ANSWER_S, TextChannel, quoting
from hanoi_exhibit.protocol.gcode.grbl_reports import Report, ReportReader
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.system.language import _

# These act at once, and have no line ending and no `ok`.
STATUS = "?"
HOLD = "!"
RESUME = "~"
RESET = "\x18"
INSTANT = (STATUS, HOLD, RESUME, RESET)

MODES = "$G"  # its reply is unlike any other

PROBES = 4  # of which one sends the line again, if the machine answers none
REPORTS_TO_JUDGE = 3  # on a noisy line, two in a row are sometimes spoiled
POLL_S = 0.05  # while it moves
WATCH_S = 0.5  # at rest

_BANNER = re.compile(r"(?i)grbl\w* v?\d")
_ALARM = re.compile(r"ALARM: ?(.+)")
_NOT_HOMED = ("11", "14")  # grblHAL and FluidNC raise these whenever they start
# 0.9 gives words where the others give numbers.
_ALARM_FAULTS = {
    "1": Reason.LIMIT,
    "Hard limit": Reason.LIMIT,
    "8": Reason.STUCK_SWITCH,
    "9": Reason.NO_SWITCH,
    "Homing fail": Reason.NO_SWITCH,
}


class GrblChannel(TextChannel):
    """This channel speaks to grbl, and asks where it is for as long as it moves.

    grbl has no checksum, so a spoiled line may send it anywhere. A reply ends with `ok` or with
    an error.
    """

    def __init__(self, on_reset: Callable[[], None]) -> None:
        super().__init__(on_reset)
        self.reader = ReportReader()
        self.report = Report("", None, probe_is_pressed=False, can_show_pins=False)  # the latest
        self.needs_reset = False
        self.expects_a_hold = False
        self.strayed: RigError | None = None  # so what is in its queue must never be resumed
        self._reports_outside = 0
        self._poll_at = -inf
        self._is_idle = False
        self._last_sent = ""
        self.was_repeated = False  # so a second `ok` may still come

    @property
    def deadline(self) -> float:
        return min(self._send_at, self._poll_at) if self._polls else self._send_at

    def begin(self, command: Command) -> None:
        super().begin(command)
        self.was_repeated = False
        self._is_idle = False

    def transmit(self, now: float) -> bytes:
        if line := super().transmit(now):
            return line
        return self._poll(now, POLL_S) if self._polls else b""

    def watch(self, data: bytes, now: float) -> bytes:
        """grbl tells of its hold button only when it is asked."""
        self.receive(data, now)
        return self._poll(now, WATCH_S)

    def note_reset(self) -> None:
        super().note_reset()
        self.strayed = None

    @property
    def _sent(self) -> str | None:
        return self._command.text if self._command else None

    @property
    def _polls(self) -> bool:
        if self._sent is None or self._sent in INSTANT or not self.envelope:
            return False
        return self.envelope.is_a_path or self._reports_outside > 0

    def _poll(self, now: float, interval_s: float) -> bytes:
        if now < self._poll_at <= now + interval_s:
            return b""
        self._poll_at = now + interval_s
        return STATUS.encode()

    def _line(self, command: Command, again: bool) -> str:
        self._last_sent = self._choose_line(command.text, again)
        return self._last_sent

    def _choose_line(self, text: str, again: bool) -> str:
        if text in (HOLD, RESUME):
            return text + STATUS
        if text == RESET:  # its banner may be lost, or be one that its owner has written
            return STATUS if self._tries % 2 else RESET
        if text == STATUS:
            return STATUS
        # A late `ok` may only mean a slow machine, or a held one. A repeat would earn two.
        if again and not self._is_idle and self._tries % PROBES:
            return STATUS
        self._is_idle = False
        self.was_repeated = again
        return f"{text}\n"

    def _time_for(self, line: str, seconds: float) -> float:
        return 0 if line == STATUS else seconds

    def _ends(self, line: str, now: float) -> bool:
        if report := self.reader.read(line):
            return self._take_report(report, now)
        if _BANNER.search(line) and not line.startswith(("[", "$")):
            return self._take_banner(line)
        if alarm := _ALARM.match(line):
            self._take_alarm(line, alarm[1])
        if self._sent is None or self._sent in INSTANT:
            return False
        if self._sent == MODES and line == "ok":
            return any(each.startswith("[G") for each in self._heard)
        return line == "ok" or is_error(line)

    def _take_banner(self, line: str) -> bool:
        self.note_reset()
        self.needs_reset = False
        if self._sent == RESET:
            return True
        if self.greeted:
            raise quoting(fault("reset"), line)
        self._send_at = -inf
        return False

    def _take_alarm(self, line: str, cause: str) -> None:
        self.note_reset()
        if self._sent == RESET or cause in _NOT_HOMED:  # a reset causes both
            return
        self.needs_reset = True
        if not self.greeted:
            return
        if cause in _ALARM_FAULTS:
            raise quoting(fault(_ALARM_FAULTS[cause]), line)
        advice = _("That is an alarm: look it up in the manual of its firmware.")
        raise quoting(RigError("refused", advice), line)

    def _take_report(self, report: Report, now: float) -> bool:
        self.report = report
        sent = self._sent
        if sent == RESET:
            return self._last_sent == STATUS and report.state in ("Idle", "Alarm")
        if report.is_held and self.greeted and not self.expects_a_hold:
            raise fault(Reason.STOPPED)
        if sent == HOLD:
            if report.is_moving:  # the byte may have been lost
                self._send_at = min(self._send_at, now + POLL_S)
            return not report.is_moving
        self._check_course(report)
        if sent in INSTANT:
            return True
        self._is_idle = not report.is_moving
        if report.is_moving:
            self._tries = min(1, self._tries)
            self._send_at = max(self._send_at, now + ANSWER_S) if self._tries else self._send_at
        return False

    def _check_course(self, report: Report) -> None:
        envelope = self.envelope
        if not envelope:
            return
        if report.state == "Alarm":  # it has restarted, and its banner was lost
            self.note_reset()
            raise fault("reset")
        try:
            if report.is_moving:
                envelope.spend(POLL_S)
            if report.place and envelope.contains(report.place):
                self._reports_outside = 0
            elif report.place:  # the report may itself be spoiled, so ask again at once
                self._reports_outside += 1
                self._poll_at = -inf
                if self._reports_outside == REPORTS_TO_JUDGE:
                    raise envelope.strayed_to(report.place)
        except RigError as error:
            self.strayed = error
            self.envelope = None
            self._reports_outside = 0
            raise


def is_error(line: str) -> bool:
    return line.startswith("error:")
