"""A camera, as one of a robot's sensors."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from hanoi_exhibit.control.reading import OF_THE_DISKS, OF_THE_VIEW, Reading, Trouble
from hanoi_exhibit.control.requests import Look
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.script import ReadClock, Rest, Script, Task, Wait
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

POLL_S = 0.005
BETWEEN_LOOKS_S = 0.3
STEADY_S = 1  # for which a surprise must last
# A camera that lags or has frozen shows the position before the last move, as if it were undone.
UNDONE_S = 5
PUTTING_RIGHT_S = 5  # that a visitor has, before a missing disk calls the operator
UNSTEADY_S = 15  # after which a reading that keeps changing is given up
BLOCKED_S = 30  # after which a blocked view calls the operator


class Outlook(Enum):
    """An outlook is what one picture means for the next move."""

    CLEAR = auto()
    BLOCKED = auto()  # it must wait
    DOUBTFUL = auto()  # the disks must first be found


class Sight:
    """Sight is the sensor of a robot that has a camera. It can find any legal position.

    A camera that cannot help is set aside, until it next reads a position.
    """

    def __init__(self, state: RunState, withdraw: Callable[[], Script]) -> None:
        self.is_working = True
        self._state = state
        self._withdraw = withdraw
        self._last_agreed: Position | None = None
        self._blocked_since: float | None = None

    def look(self) -> Task[Reading]:
        """At a picture that is taken from now on. Nothing moves."""
        asked_at = yield ReadClock()
        reading: Reading | None = yield Look(asked_at)
        while not reading:
            yield Rest(POLL_S)
            reading = yield Look(asked_at)
        self._state.set_reading(reading)
        if reading.trouble is Trouble.NO_PICTURE and self.is_working:
            self._set_aside(reading)
        elif reading.position and not self.is_working:
            self.is_working = True
            self._state.news.append(_("The camera sees the disks again."))
        if reading.trouble not in OF_THE_VIEW:
            self._blocked_since = None
        return reading

    def check_before_a_move(self) -> Task[Outlook]:
        reading = yield from self.look()
        if not self.is_working or self._agrees(reading):
            return Outlook.CLEAR
        if reading.trouble not in OF_THE_VIEW:
            return Outlook.DOUBTFUL
        yield from self._mind_the_blocked_view(reading)
        yield Rest(BETWEEN_LOOKS_S)
        return Outlook.BLOCKED

    def identify(
        self, candidates: Sequence[Position], disks: int | None = None
    ) -> Task[Position | None]:
        """What it sees, even if that is none of the candidates."""
        reading = yield from self._steady_reading(STEADY_S)
        if self.is_working and not reading.position:
            yield from self._withdraw()  # the robot may be what hides a disk
            reading = yield from self._steady_reading(PUTTING_RIGHT_S)
        if not self.is_working:
            return None
        if reading.trouble in OF_THE_DISKS:
            advice = _("{reading} Put the disks right.").format(reading=reading.in_words())
            raise RigError(str(reading.trouble), advice)
        if not reading.position:
            self._set_aside(reading)
        elif disks is not None and reading.position not in candidates:
            self._report(fault("rearranged"))
        self._last_agreed = reading.position
        return reading.position

    def news(self, position: Position) -> str:
        return Reading(position).in_words()

    def _agrees(self, reading: Reading) -> bool:
        if [reading.position] != self._state.entry.candidates:
            return False
        self._last_agreed = reading.position
        return True

    def _steady_reading(self, trouble_s: float) -> Task[Reading]:
        """It waits while the view is blocked. Any other trouble must last for `trouble_s`."""
        latest = None
        began = changed_at = yield ReadClock()
        while True:
            reading = yield from self.look()
            now = yield ReadClock()
            if not self.is_working or self._agrees(reading):
                return reading
            if reading != latest:
                latest = reading
                changed_at = now
            if reading.trouble in OF_THE_VIEW:
                yield from self._mind_the_blocked_view(reading)
                began = now
            elif now >= changed_at + self._seconds_to_believe(reading, trouble_s):
                return reading
            elif now >= began + UNSTEADY_S:
                return Reading(trouble=Trouble.UNCLEAR)
            yield Wait(BETWEEN_LOOKS_S)

    def _seconds_to_believe(self, reading: Reading, trouble_s: float) -> float:
        if reading.trouble:
            return trouble_s
        return UNDONE_S if reading.position == self._last_agreed else STEADY_S

    def _mind_the_blocked_view(self, reading: Reading) -> Script:
        now = yield ReadClock()
        if self._blocked_since is None:
            self._blocked_since = now
            news = _("{reading} The robot is waiting.")
            self._state.news.append(news.format(reading=reading.in_words()))
        elif now >= self._blocked_since + BLOCKED_S:
            self._blocked_since = None
            self.is_working = False  # a person will now vouch that the way is clear
            advice = _(
                "{reading} Clear the camera's view. If it is clear, the robot will play without "
                "the camera, and you should teach that again with `hanoi calibrate --camera`."
            )
            raise RigError("view-blocked", advice.format(reading=reading.in_words()))

    def _set_aside(self, reading: Reading) -> None:
        self.is_working = False
        news = _("{reading} The camera is set aside, and may rejoin.")
        self._report(RigError("no-camera", news.format(reading=reading.in_words())))

    def _report(self, error: RigError) -> None:
        """It needs no recovery."""
        self._state.notice(error)
        self._state.mark_recovered()
