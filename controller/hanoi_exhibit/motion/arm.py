"""Three servos: a turning base, and two links whose parallel linkage keeps the claw level."""

from contextlib import suppress
from functools import lru_cache
from itertools import combinations, pairwise, permutations
from math import acos, atan2, ceil, cos, degrees, dist, hypot, radians, sin, sqrt
from typing import NamedTuple

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.motion.servos import Angles, Leg, Servos
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.requirements import require, unplayable
from hanoi_exhibit.rig.spec import ArmSpec
from hanoi_exhibit.system.language import _

# Servos move evenly between waypoints, which bends the tool's path. Waypoints are set close enough
# to keep that under this many mm, and no closer, since each takes time to send.
MAX_BOW = 0.7
# Open jaws touch nothing on their way up or down, so they may stray further and go faster.
MAX_EMPTY_BOW = 2
EMPTY_PACE = 2  # times the `lift_speed`


class _Travel(NamedTuple):
    """This is how the claw travels, which depends on whether it holds a disk."""

    lift_speed: float
    max_bow: float
    height: float  # at which it clears the pegs
    leeway: float  # how far to the side of its peg it may be while it is lower than that


class Arm(Mechanism):
    """An arm lifts straight up, swings over the pegs and comes down, all without stopping.

    Its angles are the base's, the shoulder's and the elbow's. The links' are from horizontal.
    """

    def __init__(self, spec: ArmSpec, disks: int) -> None:
        self._spec = spec
        ramp = max(servo.speed / servo.acceleration for servo in spec.joints.values())
        super().__init__(spec, disks, [Pose(peg.angle, peg.radius, 0) for peg in spec.pegs], ramp)
        self._servos = Servos(spec.joints, self.ramp_ms)
        self.axes = self._servos.axes
        self.home = self.pose_of(tuple(servo.park for servo in spec.joints.values()))
        # Each leeway is half of the room that there is. The rest is for the servos' errors.
        self._loaded = _Travel(
            lift_speed=spec.arm.lift_speed,
            max_bow=MAX_BOW,
            height=self.crossing_height,
            leeway=self.puzzle.play / 2,
        )
        self._empty = _Travel(
            lift_speed=spec.arm.lift_speed * EMPTY_PACE,
            max_bow=MAX_EMPTY_BOW,
            # An empty claw cannot pass a peg either, but its fingers are higher than a disk.
            height=self.crossing_height - self.finger_bottom,
            leeway=(self.gripper.open_gap - self.puzzle.hub_diameter) / 4,
        )
        self._line = lru_cache(4096)(self._plan_line)
        self._check_layout()
        self._rehearse()

    def pose_of(self, angles: Angles) -> Pose:
        """Forward kinematics."""
        arm = self._spec.arm
        shoulder, elbow = radians(angles[1]), radians(angles[2])
        reach = arm.upper_arm * cos(shoulder) + arm.forearm * cos(elbow) + arm.tool_offset
        height = arm.upper_arm * sin(shoulder) + arm.forearm * sin(elbow) + arm.base_height
        return Pose(angles[0], reach, height - arm.tool_drop - arm.riser)

    def pose_at(self, axes: tuple[int, ...]) -> Pose:
        if axes == tuple(axis.home_at for axis in self.axes):
            return self.home
        return self.pose_of(self._servos.angles_at(axes))

    def angles_for(self, pose: Pose) -> Angles:
        """Inverse kinematics, with the elbow up. Refuses a pose that the joints cannot make."""
        arm = self._spec.arm
        out = pose.reach - arm.tool_offset
        up = pose.z + arm.tool_drop + arm.riser - arm.base_height
        span = hypot(out, up)
        if not abs(arm.upper_arm - arm.forearm) < span < arm.upper_arm + arm.forearm:
            raise unplayable(
                _(
                    "{place} is {span:.0f} mm from shoulder to wrist, which arm.upper_arm and "
                    "arm.forearm cannot span; change its radius or arm.riser"
                ).format(place=self._name(pose), span=span)
            )
        bearing = atan2(up, out)
        shoulder = degrees(bearing + _corner(arm.upper_arm, span, arm.forearm))
        elbow = degrees(bearing - _corner(arm.forearm, span, arm.upper_arm))
        angles = (pose.across, shoulder, elbow)

        for (name, servo), angle in zip(self._spec.joints.items(), angles, strict=True):
            self._check_range(pose, name, angle, servo.min, servo.max)
        if linkage := self._spec.linkage:
            least, most = linkage.min.at(shoulder), linkage.max.at(shoulder)
            self._check_range(pose, "linkage", elbow - shoulder, least, most)
        return angles

    def straight(self, start: Pose, end: Pose) -> Path:
        return self._through([start, end], self._loaded)

    def _empty_path(self, start: Pose, end: Pose, position: Position | None) -> Path:
        if start._replace(z=end.z) == end:
            return self._through([start, end], self._empty)
        return self._over(start, end, self._empty)

    def _loaded_path(self, start: Pose, end: Pose) -> Path:
        return self._over(start, end, self._loaded)

    def _over(self, start: Pose, end: Pose, travel: _Travel) -> Path:
        """The board rounds each corner over one ramp, in which the lift brakes and the base starts.

        So the corners are set high enough for the rounding to clear the pegs. An arm that
        cannot reach so high waits at each corner instead.
        """

        def corners(height: float) -> list[Pose]:
            return [start, start._replace(z=height), end._replace(z=height), end]

        ramp = self.ramp_ms / 1000
        base = self._spec.base
        turning_speed = radians(base.speed / base.gear) * max(start.reach, end.reach)
        sideways_speed = hypot(turning_speed, travel.lift_speed)
        time_in_leeway = sqrt(2 * travel.leeway * ramp / sideways_speed)
        time_too_soon = max(0, ramp - time_in_leeway)
        rise_left = travel.lift_speed / ramp * time_too_soon**2 / 2
        with suppress(InputError):
            # As much again is kept in hand, so that a servo's error cannot jam a joint.
            for pose in corners(travel.height + 2 * rise_left):
                self.angles_for(pose)
            return self._through(corners(travel.height + rise_left), travel)
        wait_ms = ceil(time_too_soon * 1000)
        return self._through(corners(travel.height), travel, wait_ms)

    def _through(self, corners: list[Pose], travel: _Travel, wait_ms: int = 0) -> Path:
        """Straight lines, with `wait_ms` between them and a rest for the servos at the end."""
        start, end = corners[0], corners[-1]
        legs = [Leg(start, self.angles_for(start), 0)]
        for line in pairwise(corners):
            if wait_ms and len(legs) > 1:
                legs.append(legs[-1]._replace(least_ms=wait_ms))
            legs += self._line(*line, travel)
        rest_ms = ceil(self._spec.arm.settle_time * 1000)
        if end == self.home:  # centring may turn a servo back, so it must have stopped
            rest_ms = max(rest_ms, self.ramp_ms)
        legs.append(legs[-1]._replace(least_ms=rest_ms))
        waypoints = self._servos.waypoints(legs)
        if end == self.home:  # the next run wakes the servos at exactly the park pulses
            waypoints.append(self._servos.centring(end))
        return self._path(start, waypoints)

    def _plan_line(self, start: Pose, end: Pose, travel: _Travel) -> list[Leg]:
        for pieces in range(1, limits.MAX_WAYPOINTS + 1):
            poses = [*(start.toward(end, piece / pieces) for piece in range(pieces)), end]
            if all(self._bow(*leg) <= travel.max_bow for leg in pairwise(poses)):
                break
        length = hypot(end.reach - start.reach, end.z - start.z) / pieces
        least_ms = ceil(length / travel.lift_speed * 1000)
        angles = [self.angles_for(pose) for pose in poses]
        aims = [*map(_outside_the_bend, angles, angles[1:], angles[2:]), angles[-1]]
        return [Leg(pose, aim, least_ms) for pose, aim in zip(poses[1:], aims, strict=True)]

    def _bow(self, start: Pose, end: Pose) -> float:
        """How far from the straight line the tool is, half way through an even sweep."""
        sweep = zip(self.angles_for(start), self.angles_for(end), strict=True)
        middle = self.pose_of(tuple((a + b) / 2 for a, b in sweep))
        out, up = end.reach - start.reach, end.z - start.z
        aside = (middle.reach - start.reach) * up - (middle.z - start.z) * out
        return abs(aside) / max(hypot(out, up), 1)

    def _check_range(self, pose: Pose, name: str, angle: float, least: float, most: float) -> None:
        if not least - 1e-9 <= angle <= most + 1e-9:
            raise unplayable(
                _(
                    "{place} needs {angle:.1f} degrees, outside {name}.min to {name}.max "
                    "({least:.1f} to {most:.1f}); move it, or change arm.riser"
                ).format(place=self._name(pose), angle=angle, name=name, least=least, most=most)
            )

    def _name(self, pose: Pose) -> str:
        places = {peg: _("peg {peg}").format(peg=name) for name, peg in self.pegs.items()}
        place = places.get(pose._replace(z=0), _("the way from the park pose"))
        return _("{place} at radius {reach:.0f} and z = {z:.0f}").format(
            place=place, reach=pose.reach, z=pose.z
        )

    def _check_layout(self) -> None:
        puzzle, gripper = self.puzzle, self.gripper
        for peg in self.pegs.values():
            self._line(peg, peg._replace(z=self.crossing_height), self._loaded)
        spots = [
            (peg.reach * sin(radians(peg.across)), peg.reach * cos(radians(peg.across)))
            for peg in self.pegs.values()
        ]
        self._check_spacing([dist(*pair) for pair in combinations(spots, 2)])
        # The claw runs from its fingertips back to the wrist, so it can pass over a nearer peg.
        for peg, other in permutations(self.pegs.values(), 2):
            turn = radians(other.across - peg.across)
            ahead = other.reach * cos(turn) - peg.reach
            beyond = max(0, ahead - gripper.finger_width / 2, -ahead - self._spec.arm.tool_offset)
            aside = abs(other.reach * sin(turn)) - gripper.open_gap / 2 - gripper.finger_thickness
            self._check_claw_room(hypot(beyond, max(0, aside)))
        require(
            self._spec.elbow.park < self._spec.shoulder.park < self._spec.elbow.park + 180,
            _("shoulder.park and elbow.park must leave the elbow bent downward"),
        )
        nearest = min(peg.reach for peg in self.pegs.values()) - puzzle.plate_radius(self.disks)
        room = nearest - gripper.finger_width / 2 - gripper.clearance
        require(
            self.home.reach <= room or self.home.z >= self._empty.height,
            _(
                "the park pose reaches out {reach:.0f} mm, and the disks leave {room:.0f}; "
                "change shoulder.park or elbow.park"
            ).format(reach=self.home.reach, room=room),
        )


def _corner(side: float, other_side: float, opposite: float) -> float:
    """A triangle's angle, by the law of cosines."""
    return acos((side**2 + other_side**2 - opposite**2) / (2 * side * other_side))


def _outside_the_bend(before: Angles, here: Angles, after: Angles) -> Angles:
    """Legs and the board's rounding both cut inside a bend, so aim outside it by one leg's bow."""
    return tuple(b - (a - 2 * b + c) / 8 for a, b, c in zip(before, here, after, strict=True))
