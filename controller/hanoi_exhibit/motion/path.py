"""What a mechanism hands to the link: paths and set-up, in the board's own units."""

from dataclasses import dataclass
from typing import NamedTuple

from hanoi_exhibit.rig.board_limits import MAX_DURATION_MS


class Pose(NamedTuple):
    """Where the tool is."""

    across: float  # a gantry's x, or an arm's base angle
    reach: float  # an arm's radius
    z: float  # the height of a held disk's underside above the board

    def toward(self, other: "Pose", fraction: float) -> "Pose":
        return Pose(*(a + (b - a) * fraction for a, b in zip(self, other, strict=True)))


class Waypoint(NamedTuple):
    pose: Pose
    axes: tuple[int, ...]  # steps, or microseconds of servo pulse
    ms: int  # since the waypoint before


@dataclass(frozen=True)
class Path:
    """Straight legs, which the board follows as their moving average over `ramp_ms`."""

    start: Pose
    waypoints: tuple[Waypoint, ...]
    ramp_ms: int
    pace: float = 1

    @property
    def end(self) -> Pose:
        return self.waypoints[-1].pose

    @property
    def seconds(self) -> float:
        return (sum(waypoint.ms for waypoint in self.waypoints) + self.ramp_ms) / 1000

    def at_pace(self, pace: float) -> "Path":
        """The same line, more slowly."""
        if pace >= 1:
            return self
        legs = (w._replace(ms=min(MAX_DURATION_MS, round(w.ms / pace))) for w in self.waypoints)
        return Path(self.start, tuple(legs), self.ramp_ms, pace)

    def pose_after(self, seconds: float) -> Pose:
        """For pictures: the corners are not rounded."""
        ms, here = max(0.0, seconds * 1000 - self.ramp_ms / 2), self.start
        for waypoint in self.waypoints:
            if ms < waypoint.ms:
                return here.toward(waypoint.pose, ms / waypoint.ms)
            ms, here = ms - waypoint.ms, waypoint.pose
        return here


class Axis(NamedTuple):
    number: int
    min: int
    max: int
    speed: int
    home_at: int  # a stepper's switch, or a servo's park pulse
    homing_speed: int  # a stepper's
    homing_seconds: float  # at the most
    per_mm: float = 0  # a stepper's steps
    name: str = ""  # a stepper's, for a person
