"""All that the operator can ask of an exhibit, from the page or the buttons."""

from base64 import b64encode
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from hanoi_exhibit.control.pause import Pause, StopAndPause
from hanoi_exhibit.errors import InputError, RefusedError
from hanoi_exhibit.exhibit.memory import Memory
from hanoi_exhibit.exhibit.mixing import Mixing, describe_reading
from hanoi_exhibit.exhibit.program_schedule import ProgramSchedule
from hanoi_exhibit.exhibit.questions import Questions
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.puzzle.position import Position, read_like
from hanoi_exhibit.rig.board_limits import MAX_PANEL_DISKS
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.camera.camera import Camera  # it needs OpenCV

SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
MOST_PROGRAM_DISKS = 20  # on a rig that has room for them


class OperatorActions:
    """These actions check and record what the operator wants. The exhibit then acts on it.

    They run on the exhibit's thread. Each one in `routes` is served at /api/operator/NAME. A page
    adds the `question` or the position that it showed, and is refused if that is out of date.
    """

    def __init__(
        self,
        rigs: RigSet,
        options: Options,
        memory: Memory,
        schedule: Schedule,
        stop_and_pause: StopAndPause,
        stop_button_is_down: Callable[[], bool],
        clock: Clock,
    ) -> None:
        self.schedule = schedule
        self.stop_and_pause = stop_and_pause
        self.questions = Questions(clock)
        self.has_real_robot = rigs.has_real_robot
        self._has_program = isinstance(schedule, ProgramSchedule)
        self._stop_button_is_down = stop_button_is_down
        self._clock = clock
        self._seen_at = -inf

        # What the rigs allow
        position = options.position
        limit = MOST_PROGRAM_DISKS if self._has_program else MAX_PANEL_DISKS
        if options.camera:
            limit = options.camera.lesson.disks
        self.most_disks = rigs.most_disks(max(position.disks, limit), len(position.pegs))
        self.speeds = tuple(speed for speed in SPEEDS if speed <= rigs.top_speed)
        self.injectable: tuple[str, ...] = ()
        if not rigs.simulated:
            self._check_speed(options.speed)

        # What the rig is doing
        self.position = position
        self.rig_is_at_rest = True
        self.camera: Camera | None = None
        self.mixing = Mixing()

        # What the operator wants
        self.disks = position.disks
        self.visitors_allowed = memory.pages_may_play
        self.chosen_speed = memory.speed and min(memory.speed, self.speeds[-1])
        self.faults_to_inject: set[str] = set()
        self._first_speed = options.speed
        self._stated: Position | None = None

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
            "open-mix": self.open_mix,
            "start-mix": self.start_mix,
            "end-mix": self.end_mix,
            "picture": self.picture,
        }

    def start(self, question: int | None = None) -> None:
        """It confirms the disks if that is the question, but clears no fault."""
        self.questions.check_seen(question)
        shown = self.questions.shown
        if shown and not shown.is_call_for_help:
            self.clear()
        self.stop_and_pause.pause = Pause.OFF

    def pause(self) -> None:
        self.stop_and_pause.pause = Pause.ON

    def step(self) -> None:
        self.stop_and_pause.pause = Pause.ON if self.questions.shown else Pause.AFTER_ONE_MOVE

    def clear(self, question: int | None = None) -> None:
        self._check_may_answer(question)
        if self.questions.shown:
            self.questions.answer(None)

    def set_position(
        self, position: str, question: int | None = None, seen: list[list[int]] | None = None
    ) -> None:
        self._check_may_answer(question)
        if shown := self.questions.shown:
            self.questions.answer(read_like(shown.position, position))
            return
        if self.disks_are_changing:
            raise RefusedError("busy", _("The number of disks is changing. Try again."))
        stated = read_like(self.position, position)
        if not self.rig_is_at_rest or not self.stop_and_pause.paused:
            raise RefusedError("pause-first", _("Pause, and let the move finish, first."))
        if seen is not None and seen != [list(stack) for stack in self.position.stacks]:
            raise RefusedError("disks-moved", _("A disk has moved since then. Look again."))
        self._stated = stated
        self.mixing.end()

    def set_speed(self, speed: float) -> None:
        self._check_speed(speed)
        self.chosen_speed = speed

    def set_disks(self, disks: int) -> None:
        """Giving the number that is in play cancels a change."""
        self.check_disks(disks)
        questions = self.questions
        if questions.from_rig and questions.from_rig.comes_first:
            raise RefusedError("answer-first", _("Answer the rig's question first."))
        self._change_disks(disks)

    def inject(self, fault: str) -> None:
        if not self.injectable:
            raise InputError(_("This rig can be given: no fault."))
        if fault not in self.injectable:
            advice = _("This rig can be given: {faults}.")
            raise InputError(advice.format(faults=", ".join(self.injectable)))
        self.faults_to_inject.add(fault)

    def allow(self, visitors: bool) -> None:
        self.visitors_allowed = visitors
        if not visitors:
            self.schedule.turns.dismiss(lambda visitor: not visitor.at_buttons)

    def dismiss(self, number: int) -> None:
        self.schedule.turns.dismiss(lambda visitor: visitor.number == number)

    def remove_score(self, number: int) -> None:
        self.schedule.turns.scores.remove(number)

    def open_mix(self) -> None:
        if not self.may_mix and not self.mixing.is_on:
            raise RefusedError("no-mix", _("The disks cannot be mixed up just now."))
        self.mixing.ask()

    def start_mix(self) -> None:
        self.check_running()
        self.mixing.press_start()

    def end_mix(self) -> None:
        """The robot then looks or feels for the disks, wherever they are."""
        self.check_running()
        if self.mixing.is_open:
            self._stated = self.position
        self.mixing.end()

    def picture(self) -> dict[str, object]:
        """It may show children, so it is in no state, and only this action gives it out."""
        if not self.camera:
            raise RefusedError("no-camera", _("This exhibit has no camera."))
        jpeg, reading = self.camera.drawing()
        return {"jpeg": jpeg and b64encode(jpeg).decode(), "reading": describe_reading(reading)}

    # For the exhibit

    @property
    def may_mix(self) -> bool:
        if not self.camera or self._has_program or self.halted or self.disks_are_changing:
            return False
        turns = self.schedule.turns
        return not self.mixing.is_on and not turns.turn and not turns.queue.waiting

    @property
    def speed(self) -> float:
        return self.chosen_speed or self._first_speed

    @property
    def pages_may_play(self) -> bool:
        """Until the operator says, they may move anything but a real robot, and stop no program."""
        if self.visitors_allowed is None:
            return not self.has_real_robot and not self._has_program
        return self.visitors_allowed

    @property
    def visitors_may_choose_disks(self) -> bool:
        """Only if that takes nothing from anyone, and needs no hands."""
        if self.has_real_robot or self._has_program or self.halted or not self.pages_may_play:
            return False
        return not self.schedule.turns.turn and not self.schedule.turns.queue.waiting

    @property
    def wanted_disks(self) -> int:
        chosen = None if self.has_real_robot else self.schedule.chosen_disks
        return min(chosen, self.most_disks) if chosen else self.disks

    @property
    def disks_are_changing(self) -> bool:
        return self.wanted_disks != self.position.disks

    @property
    def halted(self) -> bool:
        return self.questions.shown is not None or self.stop_and_pause.paused

    def check_running(self) -> None:
        """A move that was saved up would start while someone's hands are in the rig."""
        if self.halted:
            raise RefusedError("halted", _("The machine is not running. Wait for the operator."))

    def check_disks(self, disks: int) -> None:
        if not 1 <= disks <= self.most_disks:
            advice = _("This rig takes from 1 to {most} disks.")
            raise InputError(advice.format(most=self.most_disks))

    def want_disks_for_program(self, disks: int) -> None:
        """A save never ends a question about restacking, since hands may be at the disks."""
        if self.questions.restack and disks == self.position.disks:
            return
        self._change_disks(disks)

    def notice_operator(self) -> None:
        """Any thread may call this."""
        self._seen_at = self._clock.now()

    def operator_seen_since(self, time: float) -> bool:
        return self._seen_at > time

    def forget_stated_position(self) -> None:
        self._stated = None

    def take_stated_position(self) -> Position | None:
        """One that was stated during a pause. It waits while the disks are being changed."""
        if self.disks_are_changing:
            return None
        stated = self._stated
        self._stated = None
        return stated

    def _change_disks(self, disks: int) -> None:
        if disks == self.disks:
            return
        self.disks = disks
        questions = self.questions
        if questions.restack and not questions.from_rig:
            self._stated = self.position  # hands may have been at the disks, so they are checked
        questions.restack = None

    def _check_may_answer(self, question: int | None) -> None:
        self.questions.check_seen(question)
        if self._stop_button_is_down():
            raise RefusedError("stop-held", _("Release the stop button first."))

    def _check_speed(self, speed: float) -> None:
        least = self.speeds[0]
        most = self.speeds[-1]
        if not least <= speed <= most:
            advice = _("This rig's speed goes from {least} to {most}.")
            raise InputError(advice.format(least=least, most=most))
