"""What every simulated device offers to a simulated port."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Generic, Protocol, TypeVar

from hanoi_exhibit.sim.noise import LineNoise
from hanoi_exhibit.sim.probe import Chip
from hanoi_exhibit.sim.robot_world import Verdict


class JudgedWorld(Protocol):
    """A judged world is the part of the simulation that knows where the disks truly are."""

    @property
    def moves_begun(self) -> int: ...

    def verdict(self) -> Verdict: ...


W_co = TypeVar("W_co", bound=JudgedWorld, covariant=True)


class Device(ABC, Generic[W_co]):
    """A device is what stands at the far end of a simulated cable, on a clock of its own."""

    resets_on_opening: bool = True  # as an Uno does when its port is opened
    sends_replies: ClassVar[bool] = True

    def __init__(self, world: W_co, noise: LineNoise) -> None:
        self.world = world
        self.noise = noise

    @property
    @abstractmethod
    def now(self) -> float: ...

    @property
    def backlog(self) -> int:
        """Bytes written that are not yet on the wire."""
        return 0

    @abstractmethod
    def reset(self) -> None:
        """Restart the board. The disks and the axes stay where they are."""

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def read(self, until: float) -> bytes:
        """Let time pass until bytes reach the host, or `until` comes."""


@dataclass(frozen=True)
class Conditions:
    """These are the choices that a simulation is built with, beyond its rig file."""

    faults: dict[str, float] = field(default_factory=dict)  # and the rate of each
    seed: int | None = None
    physics: bool = False
    chip: Chip | None = None  # in place of the usual one

    def noise(self) -> LineNoise:
        return LineNoise(self.faults, Random(self.seed or 0))
