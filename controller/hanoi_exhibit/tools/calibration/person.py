"""What calibration asks of whoever stands by the robot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.system.language import _


class Step(NamedTuple):
    """A step is one thing that the person is asked to do or to answer."""

    topic: str
    words: str
    part: str = ""  # an axis, a joint or a peg
    value: float = 0  # to aim for


class Person(Protocol):
    """A person is whoever stands by the robot, and does what each step asks."""

    def prepare(self, step: Step) -> None: ...

    def choose(self, step: Step, choices: Sequence[str]) -> int: ...

    def measure(self, step: Step) -> float: ...

    def jog(self, step: Step, directions: Sequence[str]) -> Iterator[tuple[int, float]]:
        """Each nudge, as a direction's index and a size from -5 to 5, until it is right."""


def agrees(person: Person, step: Step) -> bool:
    return person.choose(step, (_("yes"), _("no"))) == 0


def give_up(advice: str) -> RigError:
    return RigError("not-calibrated", _("{advice} Nothing was changed.").format(advice=advice))
