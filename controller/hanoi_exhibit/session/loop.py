"""The loop that runs one job of the controller's."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from hanoi_exhibit.control.controller import Controller
from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.pause import StopAndPause
from hanoi_exhibit.control.reading import Reading
from hanoi_exhibit.control.requests import Look, Reopen, Save
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.session.connection import Connection
from hanoi_exhibit.system.keyboard import Keyboard, no_keyboard
from hanoi_exhibit.system.signals import counting_ctrl_c

T = TypeVar("T")

STOP_KEYS = {" ", "s", "S", "escape"}
PAUSE_KEYS = {"p", "P"}


class CtrlC(IntEnum):
    """This says what the first Ctrl-C does to a job. Each later one does what is next below it."""

    FINISHES = 2  # the motion
    STOPS = 1  # the rig, where it is. Such a job follows a Ctrl-C, so it waits for no board.
    GIVES_UP = 0  # on the board. Such a job moves nothing, so it needs no other way to stop.


@dataclass(frozen=True)
class Loop:
    """The loop does a controller's I/O. It also passes on keys, stops and Ctrl-C."""

    controller: Controller
    connection: Connection
    stop_and_pause: StopAndPause
    reopen: Callable[[bool], bool]
    save: Callable[[Entry], str | None]
    tell: Callable[[str], None]
    keyboard: Keyboard
    between_effects: Callable[[], None]
    look: Callable[[float], Reading | None] | None = None  # with a camera

    def run(self, begin_job: Callable[[], T], ctrl_c: CtrlC = CtrlC.FINISHES) -> T:
        """Run the job until it ends or asks a question. Ctrl-C is raised only then."""
        controller = self.controller
        keyboard = no_keyboard if ctrl_c is CtrlC.GIVES_UP else self.keyboard
        is_ending = ctrl_c is CtrlC.STOPS
        with counting_ctrl_c(is_ending) as presses, keyboard() as read_keys:
            result = begin_job()
            presses_obeyed = 0
            while True:
                self.between_effects()
                self._obey_keys(read_keys())
                while presses_obeyed < len(presses):
                    self._obey_ctrl_c(ctrl_c - presses_obeyed)
                    presses_obeyed += 1
                if ctrl_c is not CtrlC.GIVES_UP:
                    self._obey_stop()
                if presses or is_ending:
                    controller.stop_waiting()
                if not controller.busy or controller.question:
                    break
                self._do_one_effect()
                self._pass_on_news()
            self._pass_on_news()
        if controller.fatal_error and controller.state.entry.aloft:
            self.save(controller.state.entry)  # or the next run would reset the board, and drop it
        if presses:
            raise KeyboardInterrupt
        if controller.fatal_error:
            raise controller.fatal_error
        return result

    def _obey_keys(self, keys: list[str]) -> None:
        if self.controller.question:
            return
        for key in keys:
            if key in STOP_KEYS:
                self.stop_and_pause.stop()
            elif key in PAUSE_KEYS:
                self.stop_and_pause.toggle_pause()

    def _obey_ctrl_c(self, meaning: int) -> None:
        if meaning == CtrlC.STOPS:
            self.stop_and_pause.stop()
        elif meaning <= CtrlC.GIVES_UP:
            self.controller.fail(fault("abandoned"))

    def _obey_stop(self) -> None:
        # During a question, a stop waits to overtake the answer.
        if not self.controller.question and self.stop_and_pause.take_stop():
            self.controller.stop()

    def _do_one_effect(self) -> None:
        controller = self.controller
        try:
            self.connection.turn()
            match controller.request:
                case Save(entry):
                    controller.resume(self.save(entry))
                case Reopen(stranger):
                    controller.resume(self.reopen(stranger))
                case Look(since) if self.look:
                    controller.resume(self.look(since))
        except RigError as error:
            controller.resume(error)

    def _pass_on_news(self) -> None:
        news = self.controller.state.news
        # Not while a stop is on its way: telling takes time.
        while news and not self.controller.stopping:
            self.tell(news.popleft())
