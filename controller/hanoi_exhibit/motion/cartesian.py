"""A gripper that hangs over a row of pegs, and moves in X and Z."""

from abc import abstractmethod
from itertools import pairwise
from math import sqrt

from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.requirements import require
from hanoi_exhibit.rig.spec import GantrySpec, MachineSpec
from hanoi_exhibit.system.language import _


class Cartesian(Mechanism):
    def __init__(self, spec: GantrySpec | MachineSpec, disks: int, ramp: float) -> None:
        super().__init__(spec, disks, [Pose(peg, 0, 0) for peg in spec.pegs], ramp)
        self._travel = spec.x, spec.z
        self._check_travel(spec)

    def _empty_path(self, start: Pose, end: Pose, position: Position | None) -> Path:
        """Open jaws pass hubs and pegs, so they rise only over the plates in their way."""
        distance = abs(end.across - start.across)
        if position is None:
            tallest = self.puzzle.peg_height - self.puzzle.cone_height if distance else 0
            return self._over(start, end, max(start.z, end.z, tallest), 0, 0)
        on_the_way = [
            (abs(peg.across - start.across), position.on(name))
            for name, peg in self.pegs.items()
            if min(start.across, end.across) <= peg.across <= max(start.across, end.across)
        ]
        top = max(
            start.z, end.z, *((len(stack) - 1) * self.puzzle.pitch for _peg, stack in on_the_way)
        )
        # How far X may go before Z must be up, and how far it has left when Z may come down.
        free_before, free_after = distance, distance
        for offset, stack in on_the_way:
            for level, disk in enumerate(stack):
                if level * self.puzzle.pitch > start.z:
                    free_before = min(free_before, offset - self._shadow(disk))
                if level * self.puzzle.pitch > end.z:
                    free_after = min(free_after, distance - offset - self._shadow(disk))
        return self._over(start, end, top, free_before, free_after)

    @abstractmethod
    def _over(
        self, start: Pose, end: Pose, top: float, free_before: float, free_after: float
    ) -> Path: ...

    def _shadow(self, disk: int) -> float:
        """How near in x the open fingers can come to a peg, at the height of this plate."""
        play = self.puzzle.play
        aside = self.gripper.open_gap / 2 - play
        half_chord = sqrt(max(0, self.puzzle.plate_radius(disk) ** 2 - aside**2))
        return half_chord + play + self.gripper.finger_width / 2

    def _check_reach(self, pose: Pose) -> None:
        x, z = self._travel
        require(
            x.min <= pose.across <= x.max and z.min <= pose.z <= z.max, _("that is out of reach")
        )

    def _check_travel(self, spec: GantrySpec | MachineSpec) -> None:
        x, z, gripper = spec.x, spec.z, spec.gripper
        for name, peg in self.pegs.items():
            require(
                x.min <= peg.across <= x.max,
                _(
                    "peg {name} is at x = {x:g}, outside x.min = {least:g} to x.max = {most:g}"
                ).format(name=name, x=peg.across, least=x.min, most=x.max),
            )
        require(
            z.min <= 0,
            _("z.min is {least:g}, and the lowest disk is gripped at 0").format(least=z.min),
        )
        require(
            z.max >= self.crossing_height,
            _("z.max is {most:g}, and a disk clears the pegs at {crossing_height:g}").format(
                most=z.max, crossing_height=self.crossing_height
            ),
        )
        require(
            self.finger_bottom + gripper.finger_height > spec.puzzle.peg_height,
            _("gripper.finger_height is too short to reach the lowest disk past a peg"),
        )
        spacing = [right - left for left, right in pairwise(spec.pegs)]
        self._check_spacing(spacing)
        self._check_claw_room(min(spacing) - gripper.finger_width / 2)
