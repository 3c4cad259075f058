"""What all robots share: a move as a pick and a place, and the fit of gripper and puzzle."""

from abc import ABC, abstractmethod
from functools import cached_property
from itertools import islice, pairwise, product
from math import ceil
from statistics import fmean

from hanoi_exhibit.motion.path import Axis, Path, Pose, Waypoint
from hanoi_exhibit.puzzle.planner import solve
from hanoi_exhibit.puzzle.position import PEGS, Position
from hanoi_exhibit.rig.board_limits import MAX_DURATION_MS, MAX_RAMP_MS, MAX_WAYPOINTS
from hanoi_exhibit.rig.requirements import require
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.system.language import _

SECONDS_TO_SEND_A_WAYPOINT = 0.01
MIN_GRIP = 4  # mm of hub between the fingers


class Mechanism(ABC):
    """Building one checks that it can play any game of `disks` disks."""

    axes: tuple[Axis, ...]  # in the order of homing
    home: Pose  # after homing, and when parked
    rehome_every: int | None = None  # moves; None if homing cannot show lost steps

    def __init__(self, spec: RobotSpec, disks: int, pegs: list[Pose], ramp: float) -> None:
        self.firmware, self.puzzle, self.gripper = spec.firmware, spec.puzzle, spec.gripper
        self.disks = disks
        self.pegs = dict(zip(PEGS, pegs, strict=False))
        self.ramp_ms = ceil(ramp * 1000 - 1e-6)
        self.crossing_height = self.puzzle.peg_height + self.gripper.clearance
        self.finger_bottom = self.puzzle.plate_thickness + self.gripper.finger_lift
        require(
            self.ramp_ms <= MAX_RAMP_MS,
            _(
                "an axis needs {ramp:.1f} s to reach its speed, and {most:g} s is the most; "
                "lower its speed or raise its acceleration"
            ).format(ramp=ramp, most=MAX_RAMP_MS / 1000),
        )
        require(
            all(left.across < right.across for left, right in pairwise(pegs)),
            _("pegs must be listed in rising order"),
        )
        self._check_puzzle()
        self._check_gripper()

    def pick(self, start: Pose, peg: str, position: Position) -> Path:
        """With open jaws, to the top disk of `peg`."""
        return self._empty_path(start, self._grip_pose(peg, len(position.on(peg)) - 1), position)

    def reach(self, start: Pose, peg: str, height: int) -> Path:
        """With open jaws, over stacks of any height, to the top of one of `height` disks."""
        return self._empty_path(start, self._grip_pose(peg, height - 1), None)

    def place(self, start: Pose, peg: str, position: Position) -> Path:
        """With a disk, to the top of the stack on `peg`."""
        return self._loaded_path(start, self._release_pose(peg, len(position.on(peg))))

    def rise(self, start: Pose, peg: str, position: Position | None) -> Path:
        """With open jaws, to above `peg`, at the height where homing ends."""
        return self._empty_path(start, self.pegs[peg]._replace(z=self.home.z), position)

    def park(self, start: Pose, position: Position | None) -> Path:
        return self._empty_path(start, self.home, position)

    def pose_at(self, axes: tuple[int, ...]) -> Pose:
        """Where these values of the axes put the tool. Only a robot that cannot home needs it."""
        raise NotImplementedError

    @cached_property
    def typical_move_seconds(self) -> float:
        """The mean over the start of a solve, for telling the time left."""
        plan, pose, seconds = solve(self.disks, pegs=len(self.pegs)), self.home, []
        position = plan.start
        for move in islice(plan, 255):
            pick = self.pick(pose, move.source, position)
            place = self.place(pick.end, move.target, position)
            sending = (len(pick.waypoints) + len(place.waypoints)) * SECONDS_TO_SEND_A_WAYPOINT
            seconds.append(pick.seconds + place.seconds + sending)
            pose, position = place.end, position.after(move.source, move.target)
        return fmean(seconds or [0]) + self.gripper.shut_time + self.gripper.open_time

    @abstractmethod
    def straight(self, start: Pose, end: Pose) -> Path:
        """Whatever is in the way. Raises InputError beyond its travel."""

    @abstractmethod
    def _empty_path(self, start: Pose, end: Pose, position: Position | None) -> Path:
        """With no position, the stacks may be of any height."""

    @abstractmethod
    def _loaded_path(self, start: Pose, end: Pose) -> Path: ...

    def _grip_pose(self, peg: str, level: int) -> Pose:
        return self.pegs[peg]._replace(z=level * self.puzzle.pitch)

    def _release_pose(self, peg: str, level: int) -> Pose:
        return self.pegs[peg]._replace(z=level * self.puzzle.pitch + self.gripper.release_height)

    def _path(self, start: Pose, waypoints: list[Waypoint]) -> Path:
        require(
            len(waypoints) <= MAX_WAYPOINTS,
            _(
                "a straight path needs {count} waypoints, and the board holds {most}; keep "
                "the pegs and the park pose further from the limits of reach"
            ).format(count=len(waypoints), most=MAX_WAYPOINTS),
        )
        require(
            all(waypoint.ms <= MAX_DURATION_MS for waypoint in waypoints),
            _("one leg of a move would take over {most} s; raise the speeds").format(
                most=MAX_DURATION_MS // 1000
            ),
        )
        return Path(start, tuple(waypoints), self.ramp_ms)

    def _rehearse(self) -> None:
        """Plan between every peg and level, so that nothing can be refused in mid-game."""
        levels = range(self.disks)
        tower = Position.tower(self.disks, "B", len(self.pegs))
        grips = [self._grip_pose(peg, level) for peg in self.pegs for level in levels]
        releases = [self._release_pose(peg, level) for peg in self.pegs for level in levels]
        for grip, release in product(grips, releases):
            self._empty_path(release, grip, tower)
            if release.across != grip.across:
                self._loaded_path(grip, release)
        for grip, release in zip(grips, releases, strict=True):
            self._empty_path(self.home, grip, tower)
            self.park(release, tower)

    def _check_claw_room(self, room: float) -> None:
        """`room` is from the open claw at one peg to the axis of another."""
        needed = self.puzzle.plate_radius(self.disks) + 2 * self.puzzle.play
        require(
            room >= needed,
            _(
                "the claw at one peg is {room:.1f} mm from another, whose disks need "
                "{needed:.1f}; spread the pegs or use fewer disks"
            ).format(room=room, needed=needed),
        )

    def _check_spacing(self, distances: list[float]) -> None:
        needed = 2 * (self.puzzle.plate_radius(self.disks) + self.puzzle.play)
        require(
            min(distances) >= needed,
            _(
                "two pegs are {apart:.1f} mm apart, and {disks} disks need {needed:.1f}; "
                "spread the pegs or use fewer disks"
            ).format(apart=min(distances), disks=self.disks, needed=needed),
        )

    def _check_puzzle(self) -> None:
        puzzle = self.puzzle
        shaft = puzzle.peg_height - puzzle.cone_height
        require(
            self.disks * puzzle.pitch <= shaft + 1e-6,
            _(
                "{disks} disks stack {height:g} mm high, but puzzle.peg_height leaves "
                "{shaft:g} below the cone; use at most {most} disks"
            ).format(
                disks=self.disks,
                height=self.disks * puzzle.pitch,
                shaft=shaft,
                most=puzzle.most_disks,
            ),
        )
        for smaller, larger in pairwise(
            ["tip_diameter", "peg_diameter", "hole_diameter", "hub_diameter", "smallest_plate"]
        ):
            require(
                getattr(puzzle, smaller) < getattr(puzzle, larger),
                _("puzzle.{larger} must be more than puzzle.{smaller}").format(
                    larger=larger, smaller=smaller
                ),
            )

    def _check_gripper(self) -> None:
        puzzle, gripper = self.puzzle, self.gripper
        needed = puzzle.hub_diameter + 2 * puzzle.play
        require(
            gripper.open_gap > needed,
            _(
                "gripper.open_gap must be over {needed:g} mm, to pass a hub that is off centre"
            ).format(needed=needed),
        )
        require(
            puzzle.peg_diameter < gripper.shut_gap < puzzle.hub_diameter,
            _("gripper.shut_gap must lie between puzzle.peg_diameter and puzzle.hub_diameter"),
        )
        require(gripper.open_us != gripper.shut_us, _("gripper.open_us and shut_us must differ"))
        grip = min(MIN_GRIP, gripper.finger_height)
        require(
            0 < gripper.finger_lift <= puzzle.hub_height - grip,
            _(
                "gripper.finger_lift must be above 0, and leave {grip:g} mm of "
                "puzzle.hub_height to grip"
            ).format(grip=grip),
        )
        require(
            gripper.clearance > 0, _("gripper.clearance must be above 0, to pass over the pegs")
        )
        require(
            gripper.release_height < puzzle.pitch + puzzle.cone_height,
            _("gripper.release_height would let the top disk go above its peg"),
        )
