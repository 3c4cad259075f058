"""What the physical buttons do, and what the lamp and the buzzer say."""

from hanoi_exhibit.errors import HanoiError, IllegalMoveError
from hanoi_exhibit.exhibit.actions import Desk, Question
from hanoi_exhibit.exhibit.gpio import Gpio

CLICK_S, REFUSAL_S, ALARM_S = 0.04, 0.5, 0.15
WAITING_BLINK_S, CALLING_BLINK_S = 1, 0.25


class Buttons:
    def __init__(self, gpio: Gpio, desk: Desk) -> None:
        self.lifted: str | None = None  # the peg that was pressed first
        self.refusal: HanoiError | None = None  # of the last press
        self._gpio, self._desk = gpio, desk
        self._announced: Question | None = None
        desk.stop_is_down = lambda: "stop" in gpio.buttons_down()

    def attend(self) -> None:
        desk, gpio = self._desk, self._gpio
        if not desk.director.visitor(None):
            self.lifted = self.refusal = None
        for button in gpio.presses():
            try:
                if button == "start":
                    self._start_or_pause()
                elif button != "stop":
                    self._peg(button[-1].upper())
                self.refusal = None
            except HanoiError as error:
                self.refusal = error
            gpio.beep(REFUSAL_S if self.refusal else CLICK_S)

        calling = desk.question and desk.question.code != "confirm"
        if calling and desk.question != self._announced:
            gpio.beep(ALARM_S, 3)
        self._announced, waiting = desk.question, desk.question or desk.director.paused
        gpio.light(CALLING_BLINK_S if calling else WAITING_BLINK_S if waiting else 0)

    def state(self) -> dict[str, object]:
        refusal = self.refusal and {"code": self.refusal.code, **self.refusal.facts}
        return {"lifted": self.lifted, "refusal": refusal}

    def _start_or_pause(self) -> None:
        desk = self._desk
        if desk.question or desk.director.paused:
            desk.clear()
            desk.start()
        else:
            desk.pause()

    def _peg(self, peg: str) -> None:
        director = self._desk.director
        self._desk.check_running()
        if not director.visitor(None):
            director.queue.join("", None)
            return
        turn, source, self.lifted = director.turn_of(None), self.lifted, None
        if source is None:
            if not turn.position.on(peg):
                raise IllegalMoveError(f"Peg {peg} is empty.", rule="empty-peg", peg=peg)
            self.lifted = peg
        elif source != peg:
            turn.move(source, peg)
