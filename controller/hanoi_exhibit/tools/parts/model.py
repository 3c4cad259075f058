"""What an assembly is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts.solid import Point, Solid, Vector


class Part(NamedTuple):
    name: str
    solid: Solid
    top: Vector | None = None  # the side that is up on the printer; None if it is bought


def moved(parts: Iterable[Part], move: Callable[[Solid], Solid]) -> list[Part]:
    return [part._replace(solid=move(part.solid)) for part in parts]


def shifted(parts: Iterable[Part], by: Vector) -> list[Part]:
    return moved(parts, lambda solid: solid.translate(by))


class Machine(ABC):
    """A robot and its board. z is 0 on the board's top."""

    pegs: list[Point]
    fixed: list[Part]
    table: float  # z of the baseboard's top
    landmarks: dict[str, Point]  # for the paper template

    @abstractmethod
    def moving(self, pose: Pose, gap: float) -> list[list[Part]]:
        """In groups that move as one. The gripper is the last."""

    @abstractmethod
    def travel(self, step: float) -> Iterator[Pose]:
        """Poses about `step` mm apart, wherever it may go with no disks on the pegs."""

    def parts(self, pose: Pose, gap: float) -> list[Part]:
        return [*self.fixed, *(part for group in self.moving(pose, gap) for part in group)]


def steps(start: float, end: float, step: float) -> list[float]:
    """With both ends."""
    count = int(abs(end - start) / step) + 1
    return [start + (end - start) * i / count for i in range(count + 1)]


def printable(condition: bool, complaint: str) -> None:
    if not condition:
        raise InputError(
            _("Cannot make parts for this rig: {complaint}.").format(complaint=complaint)
        )
