"""The person at the keyboard."""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isfinite
from textwrap import fill

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.session.loop import STOP_KEYS
from hanoi_exhibit.session.terminal_questions import YES
from hanoi_exhibit.system.keyboard import discard_keys, terminal_keyboard
from hanoi_exhibit.system.language import N_, _
from hanoi_exhibit.tools.calibration.drawings import drawing_for
from hanoi_exhibit.tools.calibration.person import Prompt, StepError

WIDTH = 79
DOUBLE_PRESS_S = 0.5
BACK = ("b", "back", "r", "retour")
QUIT = ("q", "quit", "quitter")
SIZES = {N_("Steps: medium"): 1.0, N_("Steps: coarse"): 5.0, N_("Steps: fine"): 0.2}
_NO = ("n", "no", "non")
_KEYS = {
    "across": ("left", "right"),
    "up": ("down", "up"),
    "out": ("i", "o"),
    "either": ("left", "right"),
}
_HELP = {
    "across": N_("The left and right arrows move it sideways."),
    "up": N_("The up and down arrows raise and lower it."),
    "out": N_("I moves it in, and O moves it out."),
    "either": N_("The left and right arrows move it."),
}


class Terminal:
    """This is the `Person` who reads each prompt in the terminal, and answers at the keyboard."""

    def begin_step(self, number: int, count: int, title: str) -> None:
        heading = _("Step {number} of {count}: {title}")
        heading = heading.format(number=number, count=count, title=title)
        print(f"\n{heading}\n{'-' * len(heading)}", flush=True)

    def prepare(self, prompt: Prompt) -> None:
        self._show(prompt)
        time.sleep(DOUBLE_PRESS_S)  # so that a second press is discarded, and skips nothing
        _answer(_("Then press Enter:"))

    def choose(self, prompt: Prompt, choices: Sequence[str]) -> int:
        self._show(prompt)
        for number, words in enumerate(choices, start=1):
            print(f"  {number}: {words}")
        known = {str(index + 1): index for index in range(len(choices))}
        if choices[0] == _("yes"):
            known |= dict.fromkeys(YES, 0) | dict.fromkeys(_NO, 1)
        while (answer := _answer(_("Which?"))) not in known:
            print(_("Type a number from 1 to {last}, or B to go back.").format(last=len(choices)))
        return known[answer]

    def measure(self, prompt: Prompt) -> float:
        self._show(prompt)
        while True:
            with suppress(ValueError):
                number = float(_answer(_("In mm:")).removesuffix("mm").replace(",", "."))
                if isfinite(number) and number > 0:
                    return number
            print(_("Type a length in mm, such as 12.5 or 12,5, or B to go back."))

    def jog(self, prompt: Prompt, directions: Sequence[str]) -> Iterator[tuple[int, float]]:
        self._show(prompt)
        helps = [_(_HELP[name]) for name in directions]
        say(" ".join([*helps, _("Tab changes the steps' size, Enter accepts, and B goes back.")]))
        nudges = {
            key: (index, sign)
            for index, name in enumerate(directions)
            for key, sign in zip(_KEYS[name], (-1, 1), strict=True)
        }
        sizes = list(SIZES)
        with terminal_keyboard() as read_keys:
            while True:
                self._show_size(_(sizes[0]))
                keys = read_keys()
                while not keys:
                    time.sleep(0.01)
                    keys = read_keys()
                # Only one, so that a key which is held down does not run on after it is let go.
                key = keys[0].lower()
                if key in STOP_KEYS:
                    raise StepError(_("The step has been stopped."))
                if key in BACK:
                    raise StepError
                if key in QUIT:
                    raise left_unfinished()
                if key == "enter":
                    return
                if key == "tab":
                    sizes.append(sizes.pop(0))
                elif key in nudges:
                    index, sign = nudges[key]
                    yield index, sign * SIZES[sizes[0]]

    def steps_to_redo(self, why: str, titles: Sequence[str], current: int) -> set[int]:
        print()
        if why:
            say(why)
        for index, title in enumerate(titles[: current + 1]):
            print(f"  {index + 1}: {title}")
        words = _(
            "Press Enter to do step {number} again. Or type the numbers of any steps to go back "
            "to, or Q to quit and carry on later."
        )
        known = {str(index + 1): index for index in range(current + 1)}
        while True:
            say(words.format(number=current + 1))
            with suppress(KeyError, StepError):
                numbers = re.findall(r"[^\s,;]+", _answer(_("Which?")))
                return {known[number] for number in numbers}

    def _show(self, prompt: Prompt) -> None:
        print()
        say(prompt.words)
        print(drawing_for(prompt), end="")

    def _show_size(self, size: str) -> None:
        print(f"\r{size:30}", end="", flush=True)


def say(words: str) -> None:
    print(fill(words, WIDTH), flush=True)


def _answer(question: str) -> str:
    discard_keys()  # An Enter that was pressed twice must not set the robot off.
    print(question, end=" ", flush=True)
    line = sys.stdin.readline()
    answer = line.strip().lower()
    if not line or answer in QUIT:
        raise left_unfinished()
    if answer in BACK:
        raise StepError
    return answer


def left_unfinished() -> RigError:
    return RigError("not-calibrated", _("The calibration is not finished."))
