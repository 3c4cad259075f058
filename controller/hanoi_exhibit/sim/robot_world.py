"""What every robot's world shares: the board's pins, the jaws' servo, and the score."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict

from hanoi_exhibit.rig.board_limits import TICKS_PER_MS
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.sim.mechanics import SAMPLE_S, Mechanics, Tool
from hanoi_exhibit.sim.probe import JAWS, SAMPLE_MS, Outputs, Probe

LONGEST_RUN = 50 * TICKS_PER_MS  # before the world may answer through the grip switch
GIVE = 0.1  # mm of overlap that is touching, not hitting
SLACK = 0.5  # mm by which the jaws spring open when their servo has no pulse


class Verdict(TypedDict):
    position: list[list[int]]
    collisions: int
    drops: int
    # Only a world with forces knows these.
    peak_force_n: NotRequired[float]
    following_error_mm: NotRequired[float]


class Sight(NamedTuple):
    """A sight says where the tool and the disks truly are, for pictures."""

    stacks: tuple[tuple[float, tuple[int, ...]], ...]  # each peg's x and disks
    carried: tuple[int, float] | None  # a disk, and the height of its underside
    x: float
    y: float
    z: float
    gap: float


class RobotWorld(ABC):
    """A judge: it sees only a board's outputs, and knows where each disk truly is."""

    def __init__(self, spec: RobotSpec, mechanics: Mechanics) -> None:
        self.mechanics = mechanics
        self.collisions = self.drops = 0
        self.transfers = 0  # of a disk to another peg
        self.on_smaller = 0  # times that a disk has come to lie on a smaller one
        self.stride = (0.0, 0.0)  # sideways and upward, in the last sample
        self.fumbles: Callable[[], bool] = lambda: False  # asked as the jaws meet a hub
        self.glitching: Literal["x", "z", "grip"] | None = None  # a switch that reads as pressed
        self.gap = spec.gripper.open_gap
        self.tracer: Callable[[Tool, float], None] | None = None
        self._puzzle, self._gripper = puzzle, gripper = spec.puzzle, spec.gripper
        self._drop_height = spec.simulation.drop_height
        self._woken = False
        self._jaws_moving, self._jaws_pulse = False, 0
        self._empty_gap = (puzzle.hub_diameter + gripper.shut_gap) / 2  # the switch closes here
        self._gap_per_us = (gripper.open_gap - gripper.shut_gap) / (
            gripper.open_us - gripper.shut_us
        )
        self._jaw_step = abs(self._gap_per_us) * spec.simulation.jaw_speed * SAMPLE_S

    @property
    def moves_begun(self) -> int:
        return self._woken + self.transfers

    def prepare(self, probe: Probe) -> int:
        outputs = probe.now[:]
        for axis, (pressed, least, most) in enumerate(self.mechanics.switches(outputs)):
            probe.home_switch[axis] = pressed
            probe.least_steps[axis] = least
            probe.most_steps[axis] = most
        probe.grip_switch = self.gap < self._empty_gap and self._gripper.switch
        if self.glitching == "grip":
            probe.grip_switch = True
        elif self.glitching:
            probe.home_switch["xz".index(self.glitching)] = True
        return self._longest_run(outputs[JAWS])

    def collect(self, probe: Probe, began: float) -> None:
        for sample in probe.take_samples():
            self.observe(sample)

    @abstractmethod
    def verdict(self) -> Verdict:
        """A disk in the air or on the table is on no peg; one that is merely gripped still is."""

    @abstractmethod
    def sight(self) -> Sight: ...

    @abstractmethod
    def lose_disk(self) -> bool:
        """Let the held disk slip out, if it has far enough to fall."""

    @abstractmethod
    def restack(self, stacks: Iterable[Sequence[int]]) -> None:
        """As a person does, taking any disk from the jaws or the table."""

    @abstractmethod
    def observe(self, outputs: Outputs) -> None:
        """Let one sample's time pass."""

    def _longest_run(self, pulse: int) -> int:
        """The ticks for which the grip switch may be left as it is."""
        jaws_busy = self._jaws_moving or pulse != self._jaws_pulse
        return SAMPLE_MS * TICKS_PER_MS if jaws_busy else LONGEST_RUN

    def _wanted_gap(self, pulse: int) -> float:
        return self._gripper.shut_gap + (pulse - self._gripper.shut_us) * self._gap_per_us

    def _turn_jaws(self, gap: float, pulse: int) -> float:
        """Where the servo takes free jaws from `gap` in one sample."""
        wanted = self._wanted_gap(pulse)
        return max(0, gap - self._jaw_step, min(wanted, gap + self._jaw_step))
