"""What the physical buttons do, and what the lamp and the buzzer say."""

from collections.abc import Iterable

from hanoi_exhibit.errors import HanoiError, IllegalMoveError
from hanoi_exhibit.exhibit.gpio import Gpio
from hanoi_exhibit.exhibit.mixing import Stage
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.questions import OpenQuestion
from hanoi_exhibit.exhibit.visitors import AT_THE_BUTTONS
from hanoi_exhibit.system.language import _

CLICK_S = 0.04
REFUSAL_S = 0.5
ALARM_S = 0.15
WAITING_BLINK_S = 1
CALLING_BLINK_S = 0.25
STEADY = 0


class Buttons:
    """The buttons give the same actions as the page: start and pause, and a visitor's moves.

    They are on a Raspberry Pi's pins, or on the board of an LED panel.
    """

    def __init__(self, gpio: Gpio | None, actions: OperatorActions) -> None:
        self._gpio = gpio
        self._are_there = gpio is not None  # a panel's are known of only once one is pressed
        self._actions = actions
        self._lifted: str | None = None  # the peg that was pressed first
        self._refusal: HanoiError | None = None  # of the last press
        self._announced: OpenQuestion | None = None

    def attend(self, pegs_on_panels: Iterable[str]) -> int:
        """Act on any presses, and return how many. Bring the lamp and the buzzer up to date."""
        if not self._actions.schedule.turns.visitor(AT_THE_BUTTONS):
            self._lifted = None
            self._refusal = None
        presses = [f"peg_{peg.lower()}" for peg in pegs_on_panels]
        if self._gpio:
            presses += self._gpio.presses()
        for button in presses:
            self._are_there = True
            try:
                self._press(button)
                self._refusal = None
            except HanoiError as error:
                self._refusal = error
            if self._gpio:
                self._gpio.beep(REFUSAL_S if self._refusal else CLICK_S)
        if self._gpio:
            self._signal(self._gpio)
        return len(presses)

    def state(self) -> dict[str, object] | None:
        if not self._are_there:
            return None
        refusal = self._refusal and {"code": self._refusal.code, **self._refusal.facts}
        return {"lifted": self._lifted, "refusal": refusal}

    def _signal(self, gpio: Gpio) -> None:
        question = self._actions.questions.shown
        if question and question.is_call_for_help:
            if question is not self._announced:
                gpio.beep(ALARM_S, 3)
            gpio.light(CALLING_BLINK_S)
        else:
            gpio.light(WAITING_BLINK_S if self._actions.halted else STEADY)
        self._announced = question

    def _press(self, button: str) -> None:
        if button == "start":
            self._start_or_pause()
        elif button != "stop":  # which has acted already, at its first touch
            self._press_peg(button[-1].upper())

    def _start_or_pause(self) -> None:
        if self._actions.halted:
            self._actions.clear()
            self._actions.start()
        elif self._actions.mixing.stage is Stage.OPEN:
            self._actions.start_mix()
        else:
            self._actions.pause()

    def _press_peg(self, peg: str) -> None:
        turns = self._actions.schedule.turns
        self._actions.check_running()
        if not turns.visitor(AT_THE_BUTTONS):
            turns.join("", AT_THE_BUTTONS)
            return
        turn = turns.turn_of(AT_THE_BUTTONS)
        source = self._lifted
        self._lifted = None
        if source is None:
            if not turn.position.on(peg):
                refusal = _("Peg {peg} is empty.").format(peg=peg)
                raise IllegalMoveError(refusal, rule="empty-peg", peg=peg)
            self._lifted = peg
        elif source != peg:
            turns.move(AT_THE_BUTTONS, source, peg)
