"""The person at the keyboard."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isfinite
from textwrap import fill

from hanoi_exhibit.session.terminal_questions import NO, YES
from hanoi_exhibit.system.keyboard import terminal_keyboard
from hanoi_exhibit.system.language import N_, _
from hanoi_exhibit.tools.calibration.person import Step, give_up

SIZES = {N_("medium"): 1.0, N_("coarse"): 5.0, N_("fine"): 0.2}
_KEYS = {
    "across": ("left", "right"),
    "up": ("down", "up"),
    "out": ("i", "o"),
    "either": ("left", "right"),
}
_HELP = {
    "across": N_("left and right arrows"),
    "up": N_("down and up arrows"),
    "out": N_("I and O for in and out"),
    "either": N_("left and right arrows"),
}


class Terminal:
    """This is the `Person` who reads each step in the terminal, and answers at the keyboard."""

    def prepare(self, step: Step) -> None:
        _answer(step.words, _("Then press Enter:"))

    def choose(self, step: Step, choices: Sequence[str]) -> int:
        listed = "".join(f"  {number}: {words}\n" for number, words in enumerate(choices, start=1))
        known = {str(index + 1): index for index in range(len(choices))}
        if choices[0] == _("yes"):
            known |= dict.fromkeys(YES, 0) | dict.fromkeys(NO, 1)
        while True:
            answer = _answer(step.words, listed + _("Which?"))
            if answer in known:
                return known[answer]

    def measure(self, step: Step) -> float:
        while True:
            with suppress(ValueError):
                written = _answer(step.words, _("In mm:")).removesuffix("mm").replace(",", ".")
                number = float(written)
                if isfinite(number) and number > 0:
                    return number

    def jog(self, step: Step, directions: Sequence[str]) -> Iterator[tuple[int, float]]:
        helps = "; ".join(_(_HELP[name]) for name in directions)
        print(f"\n{fill(step.words, 80)}")
        print(_("Use {keys}.").format(keys=helps))
        print(_("Tab changes the step, and Enter accepts."))
        nudges = {
            key: (index, sign)
            for index, name in enumerate(directions)
            for key, sign in zip(_KEYS[name], (-1, 1), strict=True)
        }
        sizes = list(SIZES)
        with terminal_keyboard() as read_keys:
            while True:
                size = sizes[0]
                label = _("{size:6} steps").format(size=_(size))
                print(f"\r{label} ", end="", flush=True)
                keys = read_keys()
                while not keys:
                    time.sleep(0.01)
                    keys = read_keys()
                # Only one, so that a key which is held down does not run on after it is let go.
                key = keys[0].lower()
                if key == "enter":
                    print()
                    return
                if key == "tab":
                    sizes.append(sizes.pop(0))
                elif key in nudges:
                    index, sign = nudges[key]
                    yield index, sign * SIZES[size]


def _answer(words: str, question: str) -> str:
    print(f"\n{fill(words, 80)}\n{question}", end=" ", flush=True)
    line = sys.stdin.readline()
    if not line:
        raise give_up(_("No answer came."))
    return line.strip().lower()
