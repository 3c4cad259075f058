"""Two steppers: X along the pegs, and Z. The axes overlap wherever nothing is in the way."""

from itertools import pairwise
from math import ceil, floor, sqrt
from typing import NamedTuple

from hanoi_exhibit.motion.cartesian import Cartesian
from hanoi_exhibit.motion.path import Axis, Path, Pose, Waypoint
from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.requirements import require
from hanoi_exhibit.rig.spec import GantrySpec, Stepper
from hanoi_exhibit.system.language import _


class _Stroke(NamedTuple):
    """One axis going `distance` at a steady speed. Times are in ms."""

    begin: int
    duration: int
    distance: float

    @property
    def end(self) -> int:
        return self.begin + self.duration

    def covered(self, time: int) -> float:
        if time >= self.end:
            return self.distance
        return self.distance * (time - self.begin) / self.duration if time > self.begin else 0


class Gantry(Cartesian):
    def __init__(self, spec: GantrySpec, disks: int) -> None:
        self._x, self._z = x, z = spec.x, spec.z
        ramp = max(axis.speed / axis.acceleration for axis in (x, z))
        super().__init__(spec, disks, ramp)
        self.axes = (_axis(1, "z", z), _axis(0, "x", x))
        self.home = Pose(x.min if x.switch < x.min else x.max, 0, z.max)
        self.rehome_every = spec.rehome_every
        require(
            z.switch > z.max, _("z.switch must be above z.max, so that homing lifts the gripper")
        )
        self._rehearse()

    def straight(self, start: Pose, end: Pose) -> Path:
        x, z = self._x, self._z
        self._check_reach(end)
        across, rise = _stroke(x, 0, end.across - start.across), _stroke(z, 0, end.z - start.z)
        return self._combine(start, end, across, rise, _stroke(z, 0, 0))

    def _loaded_path(self, start: Pose, end: Pose) -> Path:
        """Z passes the crossing height at speed, and turns round above it while X runs."""
        braking = self._z.speed * self.ramp_ms / 2000
        top = min(self._z.max, self.crossing_height + braking)
        delay = self.ramp_ms - self._time_to_cover(self._z, top - self.crossing_height)
        rise = _stroke(self._z, 0, top - start.z)
        across = _stroke(self._x, rise.end + delay, end.across - start.across)
        # Z's braking and its setting off downward must not add up.
        fall = _stroke(self._z, max(across.end + delay, rise.end + self.ramp_ms), end.z - top)
        return self._combine(start, end, across, rise, fall)

    def _over(
        self, start: Pose, end: Pose, top: float, free_before: float, free_after: float
    ) -> Path:
        rise = _stroke(self._z, 0, top - start.z)
        risen = rise.end + self.ramp_ms if rise.duration else 0
        setting_off = max(0, risen - self._time_to_cover(self._x, free_before))
        across = _stroke(self._x, setting_off, end.across - start.across)
        passed = across.end + self.ramp_ms - self._time_to_cover(self._x, free_after)
        fall = _stroke(self._z, max(risen, passed), end.z - top)
        return self._combine(start, end, across, rise, fall)

    def _time_to_cover(self, axis: Stepper, distance: float) -> int:
        """The least time, in ms, that the first or last `distance` of a stroke can take."""
        steady = max(0, distance) / axis.speed * 1000
        if steady < self.ramp_ms / 2:
            return floor(sqrt(2 * steady * self.ramp_ms) + 1e-6)
        return floor(steady + self.ramp_ms / 2 + 1e-6)

    def _combine(
        self, start: Pose, end: Pose, across: _Stroke, rise: _Stroke, fall: _Stroke
    ) -> Path:
        moving = [stroke for stroke in (across, rise, fall) if stroke.duration]
        times = sorted({time for stroke in moving for time in (stroke.begin, stroke.end)})
        waypoints = []
        for before, time in pairwise(times or [0, 1]):
            z = start.z + rise.covered(time) + fall.covered(time)
            pose = Pose(start.across + across.covered(time), 0, z)
            if not times or time == times[-1]:
                pose = end  # exactly, as later paths compare it with the stacks' heights
            steps = (_steps(self._x, pose.across), _steps(self._z, pose.z))
            waypoints.append(Waypoint(pose, steps, time - before))
        return self._path(start, waypoints)


def _stroke(axis: Stepper, begin: int, distance: float) -> _Stroke:
    return _Stroke(begin, ceil(abs(distance) / axis.speed * 1000 - 1e-6), distance)


def _steps(axis: Stepper, mm: float) -> int:
    # Rounding twice keeps a rounding error in `mm` from costing a step at the end of travel.
    return round(round(mm * axis.steps_per_mm, 6)) * (-1 if axis.reversed else 1)


def _axis(number: int, name: str, axis: Stepper) -> Axis:
    low, high = sorted((_steps(axis, axis.min), _steps(axis, axis.max)))
    switch, speed = _steps(axis, axis.switch), ceil(axis.speed * axis.steps_per_mm)
    homing_speed = round(axis.homing_speed * axis.steps_per_mm)
    creep_speed = homing_speed // limits.HOMING_CREEP_DIVISOR
    require(axis.min < axis.max, _("{name}.min must be below {name}.max").format(name=name))
    require(
        not low <= switch <= high,
        _("{name}.switch must lie outside {name}.min to {name}.max").format(name=name),
    )
    require(
        max(abs(low), abs(high), abs(switch)) <= limits.MAX_POSITION,
        _("{name}.steps_per_mm makes the axis longer than {most} steps").format(
            name=name, most=limits.MAX_POSITION
        ),
    )
    require(
        speed <= limits.MAX_SPEED,
        _(
            "{name}.speed needs {speed} steps a second, and the board makes {most}; lower "
            "it to {fastest}"
        ).format(
            name=name,
            speed=speed,
            most=limits.MAX_SPEED,
            fastest=floor(limits.MAX_SPEED / axis.steps_per_mm),
        ),
    )
    require(
        homing_speed <= speed,
        _("{name}.homing_speed must not be above {name}.speed").format(name=name),
    )
    too_slow = _(
        "homing would take over {most} s; raise {name}.homing_speed or bring {name}.switch nearer"
    ).format(most=limits.MAX_DURATION_MS // 1000, name=name)
    require(creep_speed > 0, too_slow)
    retreat = min(abs(switch - low), abs(switch - high))
    seek, creep = (high - low + 2 * retreat) / homing_speed, 2 * retreat / creep_speed
    require(max(seek, creep) * 1000 < limits.MAX_DURATION_MS, too_slow)
    longest = seek + creep + 2 * retreat / homing_speed + 4 * limits.MAX_RAMP_MS / 1000
    return Axis(
        number, low, high, speed, switch, homing_speed, longest, axis.steps_per_mm, name.upper()
    )
