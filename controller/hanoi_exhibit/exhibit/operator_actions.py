"""All that the operator can ask of an exhibit, from the page or the buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from hanoi_exhibit.control.pause import Pause, StopAndPause
from hanoi_exhibit.errors import InputError, RefusedError
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Position, read_like
from hanoi_exhibit.rig.board_limits import MAX_PANEL_DISKS
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import _

CONFIRM = "confirm"  # the code of the question that is asked before a robot first moves
SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
DOUBLE_CLICK_S = 1.5


@dataclass(eq=False)
class OpenQuestion:
    """An open question is one that the page is showing to the operator."""

    code: str  # a fault's, or CONFIRM
    position: Position  # how the disks should stand
    answered: bool = False
    stated: Position | None = None

    @property
    def is_call_for_help(self) -> bool:
        return self.code != CONFIRM


class OperatorActions:
    """These actions check and record what the operator wants. The exhibit then acts on it.

    They run on the exhibit's thread. Each one in `routes` is served at /api/operator/NAME.
    """

    def __init__(
        self,
        rigs: RigSet,
        options: Options,
        schedule: Schedule,
        stop_and_pause: StopAndPause,
        stop_button_is_down: Callable[[], bool],
        clock: Clock,
    ) -> None:
        self.schedule = schedule
        self.stop_and_pause = stop_and_pause
        self._stop_button_is_down = stop_button_is_down
        self._clock = clock
        self._answered_at = -inf
        self._seen_at = -inf

        # What the rigs allow
        position = options.position
        self.most_disks = rigs.most_disks(max(position.disks, MAX_PANEL_DISKS), len(position.pegs))
        self.speeds = tuple(speed for speed in SPEEDS if speed <= rigs.top_speed)
        self.injectable: tuple[str, ...] = ()

        # What the exhibit is doing
        self.question: OpenQuestion | None = None
        self.rig_is_at_rest = True
        self._in_play = position

        # What the operator wants
        self.disks = position.disks
        self.speed = options.speed
        self.pages_may_play = not rigs.has_real_robot
        self.faults_to_inject: set[str] = set()
        self._stated: Position | None = None
        if not rigs.simulated:
            self.set_speed(options.speed)

    @property
    def routes(self) -> dict[str, Callable[..., object]]:
        return {
            "start": self.start,
            "pause": self.pause,
            "step": self.step,
            "clear": self.clear,
            "set-position": self.set_position,
            "set-speed": self.set_speed,
            "set-disks": self.set_disks,
            "inject": self.inject,
            "allow": self.allow,
            "dismiss": self.dismiss,
            "remove-score": self.remove_score,
        }

    def start(self) -> None:
        """It confirms the disks if that is the question, but clears no fault."""
        if self.question and not self.question.is_call_for_help:
            self.clear()
        self.stop_and_pause.pause = Pause.OFF

    def pause(self) -> None:
        if not self.stop_and_pause.paused:
            self.stop_and_pause.pause = Pause.ON

    def step(self) -> None:
        self.stop_and_pause.pause = Pause.ON if self.question else Pause.AFTER_ONE_MOVE

    def clear(self) -> None:
        if self._stop_button_is_down():
            raise RefusedError("stop-held", _("Release the stop button first."))
        question = self.question
        if not question:
            return
        just_answered = self._clock.now() < self._answered_at + DOUBLE_CLICK_S
        if just_answered and not question.answered and question.code != Reason.STOPPED:
            raise RefusedError("new-question", _("There is a new question. Read it first."))
        question.answered = True
        self._answered_at = self._clock.now()

    def set_position(self, position: str) -> None:
        called_for_help = self.question and self.question.is_call_for_help
        if self.disks_are_changing and not called_for_help:
            raise RefusedError("busy", _("The number of disks is changing. Try again."))
        stated = read_like(self._in_play, position)
        if not self.question and not (self.rig_is_at_rest and self.stop_and_pause.paused):
            raise RefusedError("pause-first", _("Pause, and let the move finish, first."))
        self.clear()
        if self.question:
            self.question.stated = stated
        else:
            self._stated = stated

    def set_speed(self, speed: float) -> None:
        least = self.speeds[0]
        most = self.speeds[-1]
        if not least <= speed <= most:
            advice = _("This rig's speed goes from {least} to {most}.")
            raise InputError(advice.format(least=least, most=most))
        self.speed = speed

    def set_disks(self, disks: int) -> None:
        if not 1 <= disks <= self.most_disks:
            advice = _("This rig takes from 1 to {most} disks.")
            raise InputError(advice.format(most=self.most_disks))
        if self.question and self.question.is_call_for_help:
            raise RefusedError("answer-first", _("Answer the rig's question first."))
        self.disks = disks

    def inject(self, fault: str) -> None:
        if not self.injectable:
            raise InputError(_("This rig can be given: no fault."))
        if fault not in self.injectable:
            advice = _("This rig can be given: {faults}.")
            raise InputError(advice.format(faults=", ".join(self.injectable)))
        self.faults_to_inject.add(fault)

    def allow(self, visitors: bool) -> None:
        self.pages_may_play = visitors
        if not visitors:
            self.schedule.dismiss(lambda visitor: visitor.ticket is not None)

    def dismiss(self, number: int) -> None:
        self.schedule.dismiss(lambda visitor: visitor.number == number)

    def remove_score(self, number: int) -> None:
        self.schedule.scores.remove(number)

    # For the exhibit

    @property
    def disks_are_changing(self) -> bool:
        return self.disks != self._in_play.disks

    @property
    def halted(self) -> bool:
        return self.question is not None or self.stop_and_pause.paused

    def notice_operator(self) -> None:
        """Any thread may call this."""
        self._seen_at = self._clock.now()

    def operator_seen_since(self, time: float) -> bool:
        return self._seen_at > time

    def begin_session(self, position: Position) -> None:
        self._in_play = position
        self._stated = None

    def open_question(self, code: str, position: Position) -> OpenQuestion:
        """A position that was stated before the question is no answer to it."""
        self.question = OpenQuestion(code, position)
        self._stated = None
        return self.question

    def close_question(self) -> None:
        self.question = None

    def take_stated_position(self) -> Position | None:
        """One that was stated during a pause."""
        stated = self._stated
        self._stated = None
        return stated
