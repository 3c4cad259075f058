"""A G-code machine: straight lines that are safe at any speed, for its own planner to blend."""

from itertools import pairwise
from math import ceil, dist, sqrt

from hanoi_exhibit.motion.cartesian import Cartesian
from hanoi_exhibit.motion.path import Axis, Path, Pose, Waypoint
from hanoi_exhibit.rig.requirements import require
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.system.language import _

CHAMFER = 2  # mm: enough that the machine need not stop at the corner. More only adds distance.
MOST_ASIDE = 30  # mm that calibration may jog in Y


class Machine(Cartesian):
    """A waypoint's axes are the machine's X, Y and Z in micrometres, and a feed in mm a minute."""

    def __init__(self, spec: MachineSpec, disks: int) -> None:
        self.spec = spec
        super().__init__(spec, disks, ramp=0.001)
        self.axes = (Axis(0, 0, 0, 0, 0, 0, 0),)  # it homes as one
        self.home = Pose(spec.x.max, 0, spec.z.max)
        self._rehearse()

    def straight(self, start: Pose, end: Pose) -> Path:
        self._check_reach(end)
        require(abs(end.reach) <= MOST_ASIDE, _("that is out of reach"))
        return self._through(start, end)

    def _loaded_path(self, start: Pose, end: Pose) -> Path:
        low, distance = self.crossing_height, end.across - start.across
        cut = min(CHAMFER, self.spec.z.max - low, abs(distance) / 2)
        step = cut if distance > 0 else -cut
        rise = [start._replace(z=low), Pose(start.across + step, 0, low + cut)]
        if start.z >= low:  # it has been homed with the disk in its jaws
            rise = []
        return self._through(
            start, *rise, Pose(end.across - step, 0, low + cut), end._replace(z=low), end
        )

    def _over(
        self, start: Pose, end: Pose, top: float, free_before: float, free_after: float
    ) -> Path:
        """It slopes up and down wherever no plate is in the way."""
        x, z, distance = self.spec.x, self.spec.z, end.across - start.across
        rise, fall, way = top - start.z, top - end.z, 1 if distance > 0 else -1
        share = abs(distance) / max(rise + fall, 1e-9)
        run_for_each_mm = min(share, x.speed / z.speed)
        up, down = (
            way * max(0, min(free, height * run_for_each_mm))
            for free, height in ((free_before, rise), (free_after, fall))
        )
        return self._through(
            start, Pose(start.across + up, 0, top), Pose(end.across - down, 0, top), end
        )

    def _through(self, *corners: Pose) -> Path:
        legs = [(a, b) for a, b in pairwise(corners) if dist(a, b) > 1e-6] or [
            (corners[-1], corners[-1])
        ]
        waypoints = [self._leg(*leg) for leg in legs]
        waypoints[-1] = waypoints[-1]._replace(pose=corners[-1])
        return self._path(corners[0], waypoints)

    def _leg(self, start: Pose, end: Pose) -> Waypoint:
        x, z, origin = self.spec.x, self.spec.z, self.spec.origin
        length = max(dist(start, end), 1e-6)
        parts = [(x, dist(start[:2], end[:2]) / length), (z, abs(end.z - start.z) / length)]
        parts = [(axis, part) for axis, part in parts if part > 1e-9] or [(z, 1)]
        speed = min(axis.speed / part for axis, part in parts)
        acceleration = min(axis.acceleration / part for axis, part in parts)
        peak = min(speed, sqrt(length * acceleration))
        place = (origin.x + end.across, origin.y + end.reach, origin.z + end.z)
        axes = (*(round(1000 * mm) for mm in place), int(60 * speed))
        return Waypoint(end, axes, ceil(1000 * (length / peak + peak / acceleration)))
