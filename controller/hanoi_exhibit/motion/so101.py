"""The SO-101: five bus servos, which hold the gripper at one pitch over the puzzle."""

from cmath import rect
from functools import lru_cache
from itertools import combinations, groupby, pairwise
from math import ceil, radians

from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Axis, Path, Pose, Waypoint
from hanoi_exhibit.motion.so101_chain import COUNTS_A_DEGREE, Axes
from hanoi_exhibit.motion.so101_ticks import Leg, Place, places_along
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.requirements import require, unplayable
from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.system.language import _

# The middle of the pads, in mm from a hub's axis and from the fingers' lowest edge.
PADS_BEYOND = 1
PADS_ABOVE = 5
HEIGHT_ERROR = 6  # mm, beyond the clearance
LEG_MM = 25  # each leg has its own speed
FASTEST_JOINT = 100 * COUNTS_A_DEGREE  # a second: all that a loaded servo gives on 5 V
FOLDING_JOINT = 60 * COUNTS_A_DEGREE
HOME_REACH = 190
FOLDED = (0, -96, 92, 48, -87.2)  # degrees. From here a limp arm sinks only onto its own stops.
WRIST_A_MM = 0.5  # degrees less, for the height of the board, on which its fingertips then lie
POSTURE = 10 * COUNTS_A_DEGREE  # by which a joint may differ, in an arm that is at work
MARGIN_MM = 25  # between the pads and the puzzle, for an arm that is folding
BELOW_THE_TABLE_MM = 25  # where a poor calibration may put pads that lie on it
PAST_A_LIMIT = 15 * COUNTS_A_DEGREE  # and a joint that lies on its stop


class So101(Mechanism):
    """This mechanism plans for the middle of the gap. The dialect allows for the one-sided jaws.

    A `Pose` cannot describe the arm while it is folded, so `home` stands for all such postures.
    """

    def __init__(self, spec: So101Spec, disks: int) -> None:
        self.spec = spec
        pegs = [Pose(peg.angle, peg.radius, 0) for peg in spec.pegs]
        super().__init__(spec, disks, pegs, spec.arm.lift_speed / spec.arm.acceleration)
        self.axes = tuple(
            Axis(number, _counts(least), _counts(most), _counts(spec.arm.speed), 0, 0, 0)
            for number, (least, most) in enumerate(chain.LIMITS)
        )
        # Open fingers are higher than a disk, but no grip has cancelled their error in height.
        self._empty_height = self.crossing_height - self.finger_bottom + HEIGHT_ERROR
        self.home = Pose(0, HOME_REACH, self._empty_height)
        self._pads_height = spec.arm.board_height + self.finger_bottom + PADS_ABOVE
        self._folded = [degrees * COUNTS_A_DEGREE for degrees in FOLDED]
        self._folded[3] -= max(0, spec.arm.board_height) * WRIST_A_MM * COUNTS_A_DEGREE
        self._line = lru_cache(4096)(self._plan_line)
        self._check_layout()
        self._rehearse()

    def pose_at(self, axes: Axes) -> Pose:
        """Jaws that are round a peg count as centred on it."""
        if not self.is_at_work(axes):
            return self.home
        pose = self._place_of(axes)
        for peg in self.pegs.values():
            is_near = abs(_spot(pose) - _spot(peg)) < self.puzzle.hub_diameter / 2
            if is_near and pose.z < self.puzzle.peg_height:
                return peg._replace(z=pose.z)
        return pose

    def axes_for(self, pose: Pose) -> tuple[int, ...]:
        return tuple(map(round, self.exact_axes(pose)))

    def exact_axes(self, place: Place) -> Axes:
        pose = Pose(*place)
        if axes := self._axes_within_reach(pose):
            return axes
        complaint = _(
            "the arm cannot reach radius {reach:.0f} at {angle:.0f} degrees and z = {z:.0f}; "
            "move the pegs, or change arm.board_height"
        )
        raise unplayable(complaint.format(reach=pose.reach, angle=pose.across, z=pose.z))

    def is_at_work(self, axes: Axes) -> bool:
        """Whether the arm holds its gripper as it does over the puzzle."""
        working = self._axes_within_reach(self._place_of(axes))
        return working is not None and _widest_turn(axes, working) <= POSTURE

    def is_clear(self, axes: Axes) -> bool:
        """Whether a real arm could stand so, with its gripper away from the puzzle."""
        *_inner, wrist, pads = chain.joints_at(axes)
        if pads.imag < -BELOW_THE_TABLE_MM or not self._is_within_limits(axes, PAST_A_LIMIT):
            return False
        outward = rect(1, radians(-axes[0] / COUNTS_A_DEGREE))
        tips = self.spec.arm.board_height + self.puzzle.peg_height
        room = self.puzzle.plate_radius(self.disks) + MARGIN_MM
        return all(
            part.imag > tips + MARGIN_MM or abs(outward * part.real - _spot(peg)) > room
            for part in (wrist, (wrist + pads) / 2, pads)
            for peg in self.pegs.values()
        )

    def swing(self, axes: Axes, pose: Pose) -> Leg:
        return _slowly(axes, self.exact_axes(pose))

    def unfolding(self, axes: Axes) -> list[Leg] | None:
        """From any posture to `home`. None if the way is not clear."""
        home = self.exact_axes(self.home)
        # Turning last keeps the gripper from sweeping over the table.
        risen = [axes[0], *home[1:]]
        legs = [_slowly(axes, risen), _slowly(risen, home)]
        is_clear = self.is_clear(axes) and all(map(self.is_clear, places_along(axes, legs)))
        return legs if is_clear else None

    def folding(self) -> Leg:
        """From `home` to where the arm can go limp."""
        return _slowly(self.exact_axes(self.home), self._folded)

    def straight(self, start: Pose, end: Pose) -> Path:
        return self._through([start, end])

    def _empty_path(self, start: Pose, end: Pose, position: Position | None) -> Path:
        if start._replace(z=end.z) == end:
            return self._through([start, end])
        return self._over(start, end, self._empty_height)

    def _loaded_path(self, start: Pose, end: Pose) -> Path:
        return self._over(start, end, self.crossing_height)

    def _over(self, start: Pose, end: Pose, height: float) -> Path:
        corners = [start, start._replace(z=height), end._replace(z=height), end]
        return self._through([corner for corner, _same in groupby(corners)])

    def _through(self, corners: list[Pose]) -> Path:
        """The ramp rounds each corner. A pause there keeps the rounding above the pegs."""
        pause_ms = ceil(self.spec.arm.settle_time * 1000)
        waypoints: list[Waypoint] = []
        for start, end in pairwise(corners):
            if waypoints:
                waypoints.append(waypoints[-1]._replace(ms=pause_ms))
            waypoints += self._line(start, end)
        return Path(corners[0], tuple(waypoints), self.ramp_ms)

    def _plan_line(self, start: Pose, end: Pose) -> list[Waypoint]:
        pieces = max(1, ceil(_length(start, end) / LEG_MM))
        poses = [*(start.toward(end, piece / pieces) for piece in range(pieces)), end]
        return [self._leg(*leg) for leg in pairwise(poses)]

    def _leg(self, start: Pose, end: Pose) -> Waypoint:
        axes = self.axes_for(end)
        seconds = max(
            _length(start, end) / self.spec.arm.lift_speed,
            abs(end.across - start.across) / self.spec.arm.speed,
            _widest_turn(self.axes_for(start), axes) / FASTEST_JOINT,
        )
        return Waypoint(end, axes, max(1, ceil(seconds * 1000)))

    def _place_of(self, axes: Axes) -> Pose:
        pads = chain.joints_at(axes)[-1]
        across = -axes[0] / COUNTS_A_DEGREE
        return Pose(across, pads.real - PADS_BEYOND, pads.imag - self._pads_height)

    def _axes_within_reach(self, pose: Pose) -> Axes | None:
        pads = complex(pose.reach + PADS_BEYOND, pose.z + self._pads_height)
        lifting = chain.lifting_axes(pads, self.spec.arm.pitch)
        if not lifting:
            return None
        axes = (-pose.across * COUNTS_A_DEGREE, *lifting, chain.JAWS_LEVEL)
        return axes if self._is_within_limits(axes, 0) else None

    def _is_within_limits(self, axes: Axes, allowance: float) -> bool:
        return all(
            axis.min - allowance <= value <= axis.max + allowance
            for axis, value in zip(self.axes, axes, strict=True)
        )

    def _check_layout(self) -> None:
        spots = [_spot(peg) for peg in self.pegs.values()]
        distances = [abs(one - other) for one, other in combinations(spots, 2)]
        self._check_spacing(distances)
        half_width = self.gripper.open_gap / 2 + self.gripper.finger_thickness
        self._check_claw_room(min(distances) - half_width)
        require(
            self.gripper.open_gap <= 80, _("gripper.open_gap is more than the stock gripper's 80")
        )
        require(
            self.unfolding(self._folded) is not None,
            _("the arm has no room to fold; move the pegs further from its base"),
        )


def _counts(degrees: float) -> int:
    return round(degrees * COUNTS_A_DEGREE)


def _slowly(start: Axes, end: Axes) -> Leg:
    return Leg(end, 1 + 1000 * _widest_turn(start, end) / FOLDING_JOINT)


def _spot(pose: Pose) -> complex:
    return rect(pose.reach, radians(pose.across))


def _length(start: Pose, end: Pose) -> float:
    """In the arm's own plane."""
    return abs(complex(end.reach - start.reach, end.z - start.z))


def _widest_turn(start: Axes, end: Axes) -> float:
    return max(abs(b - a) for a, b in zip(start, end, strict=True))
