"""What calibration asks of whoever stands by the robot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from hanoi_exhibit.system.language import _


class Prompt(NamedTuple):
    """A prompt is one thing that the person is asked to do or to answer."""

    topic: str
    words: str
    part: str = ""  # an axis, a joint or a peg
    value: float = 0  # to aim for


class StepError(Exception):
    """This error ends one step, and costs no other. Its message, if any, is advice."""


class Person(Protocol):
    """A person is whoever stands by the robot. To go back, they raise `StepError`."""

    def begin_step(self, number: int, count: int, title: str) -> None: ...

    def prepare(self, prompt: Prompt) -> None: ...

    def choose(self, prompt: Prompt, choices: Sequence[str]) -> int: ...

    def measure(self, prompt: Prompt) -> float: ...

    def jog(self, prompt: Prompt, directions: Sequence[str]) -> Iterator[tuple[int, float]]:
        """Each nudge, as a direction's index and a size from -5 to 5, until it is right."""

    def steps_to_redo(self, why: str, titles: Sequence[str], current: int) -> set[int]:
        """The indexes of any steps to do before the current one is tried again."""


def agrees(person: Person, prompt: Prompt) -> bool:
    return person.choose(prompt, (_("yes"), _("no"))) == 0
