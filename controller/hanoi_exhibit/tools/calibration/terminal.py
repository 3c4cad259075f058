"""The person at the keyboard."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isfinite
from textwrap import fill

from hanoi_exhibit.session.terminal_questions import NO, YES
from hanoi_exhibit.system.keyboard import terminal_keyboard
from hanoi_exhibit.tools.calibration.person import Step, give_up

SIZES = {"medium": 1.0, "coarse": 5.0, "fine": 0.2}
_KEYS = {
    "across": ("left", "right"),
    "up": ("down", "up"),
    "out": ("i", "o"),
    "either": ("left", "right"),
}
_HELP = {"out": "I and O for in and out"}


class Terminal:
    def prepare(self, step: Step) -> None:
        _answer(step.words, "Then press Enter:")

    def choose(self, step: Step, choices: Sequence[str]) -> int:
        listed = "".join(f"  {number}: {words}\n" for number, words in enumerate(choices, start=1))
        known = {str(index + 1): index for index in range(len(choices))}
        if choices[0] == "yes":
            known |= dict.fromkeys(YES, 0) | dict.fromkeys(NO, 1)
        while (answer := _answer(step.words, f"{listed}Which?")) not in known:
            pass
        return known[answer]

    def measure(self, step: Step) -> float:
        while True:
            with suppress(ValueError):
                written = _answer(step.words, "In mm:").removesuffix("mm").replace(",", ".")
                if isfinite(number := float(written)) and number > 0:
                    return number

    def jog(self, step: Step, directions: Sequence[str]) -> Iterator[tuple[int, float]]:
        helps = (_HELP.get(name) or " and ".join(_KEYS[name]) + " arrows" for name in directions)
        print(f"\n{fill(step.words, 80)}\nUse {'; '.join(helps)}.")
        print("Tab changes the step, and Enter accepts.")
        nudges = {
            key: (index, sign)
            for index, name in enumerate(directions)
            for key, sign in zip(_KEYS[name], (-1, 1), strict=True)
        }
        sizes = list(SIZES)
        with terminal_keyboard() as read_keys:
            while True:
                print(f"\r{sizes[0]:6} steps ", end="", flush=True)
                while not (keys := read_keys()):
                    time.sleep(0.01)
                # Only one, so that a key which is held down does not run on after it is let go.
                if (key := keys[0].lower()) == "enter":
                    print()
                    return
                if key == "tab":
                    sizes.append(sizes.pop(0))
                elif key in nudges:
                    yield nudges[key][0], nudges[key][1] * SIZES[sizes[0]]


def _answer(words: str, question: str) -> str:
    print(f"\n{fill(words, 80)}\n{question}", end=" ", flush=True)
    if not (line := sys.stdin.readline()):
        raise give_up("No answer came.")
    return line.strip().lower()
