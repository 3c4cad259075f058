"""Three servos: a turning base, and two links whose parallel linkage keeps the claw level."""

from functools import lru_cache
from itertools import combinations, pairwise, permutations
from math import acos, atan2, ceil, cos, degrees, dist, hypot, radians, sin

from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Axis, Path, Pose, Waypoint
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.requirements import require, unplayable
from hanoi_exhibit.rig.spec import ArmSpec, Servo
from hanoi_exhibit.system.language import _

Angles = tuple[float, ...]  # base, shoulder, elbow; the links' are from horizontal

# Servos move evenly between waypoints, which bends the tool's path. Waypoints are set close
# enough to keep that under this many mm.
MAX_BOW = 0.3


class Arm(Mechanism):
    def __init__(self, spec: ArmSpec, disks: int) -> None:
        self._spec = spec
        self._servos = list(spec.joints.values())
        ramp = max(servo.speed / servo.acceleration for servo in self._servos)
        super().__init__(spec, disks, [Pose(peg.angle, peg.radius, 0) for peg in spec.pegs], ramp)
        self.axes = tuple(_axis(number, *joint) for number, joint in enumerate(spec.joints.items()))
        self.home = self.pose_of(tuple(servo.park for servo in self._servos))
        # An empty claw cannot pass a peg either, but its fingers are higher than a disk.
        self._empty_height = self.crossing_height - self.finger_bottom
        # Any leg may have to cross a whole dead band as well.
        self._take_up_ms = 2 + ceil(max(s.dead_band / s.speed for s in self._servos) * 1000)
        self._line = lru_cache(4096)(self._plan_line)
        self._check_layout()
        self._rehearse()

    def pose_of(self, angles: Angles) -> Pose:
        """Forward kinematics."""
        arm = self._spec.arm
        shoulder, elbow = radians(angles[1]), radians(angles[2])
        reach = arm.upper_arm * cos(shoulder) + arm.forearm * cos(elbow) + arm.tool_offset
        height = arm.upper_arm * sin(shoulder) + arm.forearm * sin(elbow) + arm.base_height
        return Pose(angles[0], reach, height - arm.riser)

    def pose_at(self, axes: tuple[int, ...]) -> Pose:
        if axes == tuple(axis.home_at for axis in self.axes):
            return self.home
        return self.pose_of(tuple(map(_angle, self._servos, axes)))

    def angles_for(self, pose: Pose) -> Angles:
        """Inverse kinematics, with the elbow up. Refuses a pose that the joints cannot make."""
        arm = self._spec.arm
        out, up = pose.reach - arm.tool_offset, pose.z + arm.riser - arm.base_height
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
        return self._through([start, end])

    def _empty_path(self, start: Pose, end: Pose, position: Position | None) -> Path:
        if start._replace(z=end.z) == end:
            return self._through([start, end])
        return self._over(start, end, self._empty_height)

    def _loaded_path(self, start: Pose, end: Pose) -> Path:
        return self._over(start, end, self.crossing_height)

    def _over(self, start: Pose, end: Pose, height: float) -> Path:
        return self._through([start, start._replace(z=height), end._replace(z=height), end])

    def _through(self, corners: list[Pose]) -> Path:
        """Straight lines, with a rest at each corner so that none is cut.

        A servo trails its pulse by half its dead band, so each pulse leads by that much in the
        direction of travel. The rest before a line takes up the slack for it.
        """
        settle_ms = ceil(self._spec.arm.settle_time * 1000)
        waypoints: list[Waypoint] = []
        directions = [0, 0, 0]
        for start, end in pairwise(corners):
            line = self._line(start, end)
            for before, after in pairwise(line):
                directions = [
                    (b > a) - (b < a) or direction
                    for a, b, direction in zip(before.axes, after.axes, directions, strict=True)
                ]
                if before is line[0]:
                    rest = self.ramp_ms + settle_ms if waypoints else 0
                    waypoints.append(self._leading(before._replace(ms=rest), directions))
                waypoints.append(self._leading(after, directions))
        waypoints.append(waypoints[-1]._replace(ms=settle_ms))
        if corners[-1] == self.home:  # the next run wakes the servos at exactly these pulses
            waypoints.append(self._leading(line[-1]._replace(ms=settle_ms), [0, 0, 0]))
        return self._path(corners[0], waypoints)

    def _leading(self, waypoint: Waypoint, directions: list[int]) -> Waypoint:
        pulses = []
        for pulse, direction, servo, axis in zip(
            waypoint.axes, directions, self._servos, self.axes, strict=True
        ):
            lead = round(servo.dead_band / 2 * servo.us_per_degree)
            pulses.append(min(axis.max, max(axis.min, pulse + direction * lead)))
        return Waypoint(waypoint.pose, tuple(pulses), waypoint.ms + self._take_up_ms)

    def _plan_line(self, start: Pose, end: Pose) -> list[Waypoint]:
        """Waypoints from `start` to `end`, with both."""
        for pieces in range(1, limits.MAX_WAYPOINTS + 1):
            poses = [*(start.toward(end, piece / pieces) for piece in range(pieces)), end]
            if all(self._bow(*leg) <= MAX_BOW for leg in pairwise(poses)):
                break
        return [self._leg(*leg) for leg in pairwise([start, *poses])]

    def _bow(self, start: Pose, end: Pose) -> float:
        """How far from the straight line the tool is, half way through an even sweep."""
        sweep = zip(self.angles_for(start), self.angles_for(end), strict=True)
        middle = self.pose_of(tuple((a + b) / 2 for a, b in sweep))
        out, up = end.reach - start.reach, end.z - start.z
        aside = (middle.reach - start.reach) * up - (middle.z - start.z) * out
        return abs(aside) / max(hypot(out, up), 1)

    def _leg(self, start: Pose, end: Pose) -> Waypoint:
        before, after = self._pulses(start), self._pulses(end)
        seconds = max(
            hypot(end.reach - start.reach, end.z - start.z) / self._spec.arm.lift_speed,
            *(abs(b - a) / axis.speed for a, b, axis in zip(before, after, self.axes, strict=True)),
        )
        return Waypoint(end, after, max(1, ceil(seconds * 1000)))

    def _pulses(self, pose: Pose) -> tuple[int, ...]:
        return tuple(map(_pulse, self._servos, self.angles_for(pose)))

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
            self._line(peg, peg._replace(z=self.crossing_height))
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
            self.home.reach <= room or self.home.z >= self._empty_height,
            _(
                "the park pose reaches out {reach:.0f} mm, and the disks leave {room:.0f}; "
                "change shoulder.park or elbow.park"
            ).format(reach=self.home.reach, room=room),
        )


def _corner(side: float, other_side: float, opposite: float) -> float:
    """A triangle's angle, by the law of cosines."""
    return acos((side**2 + other_side**2 - opposite**2) / (2 * side * other_side))


def _pulse(servo: Servo, angle: float) -> int:
    turn = (angle - servo.center) * servo.gear * (-1 if servo.reversed else 1)
    return round(round(servo.center_us + turn * servo.us_per_degree, 4))


def _angle(servo: Servo, pulse: int) -> float:
    turn = (pulse - servo.center_us) / servo.us_per_degree
    return servo.center + turn / servo.gear * (-1 if servo.reversed else 1)


def _axis(number: int, name: str, servo: Servo) -> Axis:
    low, high = sorted((_pulse(servo, servo.min), _pulse(servo, servo.max)))
    speed = ceil(servo.speed * servo.us_per_degree)
    require(
        servo.min <= servo.park <= servo.max,
        _("{name}.park must lie from {name}.min to {name}.max").format(name=name),
    )
    require(
        low >= limits.MIN_PULSE_US and high <= limits.MAX_PULSE_US,
        _(
            "{name}.min and {name}.max need pulses of {low} to {high} us, and a servo "
            "takes {shortest} to {longest}; narrow them"
        ).format(
            name=name, low=low, high=high, shortest=limits.MIN_PULSE_US, longest=limits.MAX_PULSE_US
        ),
    )
    require(
        speed <= limits.MAX_SPEED, _("{name}.speed is beyond any servo; lower it").format(name=name)
    )
    return Axis(number, low, high, speed, _pulse(servo, servo.park), 0, limits.WAKE_MS / 1000)
