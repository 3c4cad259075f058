"""An arm's risers and gripper. Its body is a published design, and only sketched here."""

from collections.abc import Iterator
from math import cos, degrees, radians, sin

from hanoi_exhibit.motion.arm import Arm
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import ArmSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts import puzzle
from hanoi_exhibit.tools.parts.gripper import PALM, STRIKER_TO_CAM, WASHERS, Tongs
from hanoi_exhibit.tools.parts.model import Machine, Part, moved, printable, shifted, steps
from hanoi_exhibit.tools.parts.solid import DOWN, RIGHT, UP, Solid, box, hull, lathe, rod, union
from hanoi_exhibit.tools.parts.stock import WALL, holes, wood_screw

WRIST = 6  # from the wrist's axis to the face that the gripper bolts to


class ArmMachine(Machine):
    """The base's axis is at the origin, and y points where its angle is 0."""

    def __init__(self, spec: ArmSpec, disks: int) -> None:
        self._spec, self._arm = spec, Arm(spec, disks)
        self.pegs = [
            (peg.radius * sin(radians(peg.angle)), peg.radius * cos(radians(peg.angle)))
            for peg in spec.pegs
        ]
        self.table, self.landmarks = -spec.arm.riser, {"the base's axis": (0, 0)}
        radius = puzzle.pad_radius(spec.puzzle, disks, self.pegs)
        self.fixed = puzzle.board(spec.puzzle, self.pegs, radius)
        for peg in self.pegs:
            self.fixed += shifted(self._riser(), (*peg, 0))

        jaws, reach = spec.gripper, spec.arm.tool_offset
        # Far enough back for the cam to miss a hub that is off centre.
        striker = max(
            spec.puzzle.hub_diameter + spec.puzzle.play - 16.5, jaws.finger_width / 2 + 8.5
        )
        least = striker + STRIKER_TO_CAM + 29
        printable(
            reach >= least,
            _("the gripper needs an arm.tool_offset of {least:g} or more").format(least=least),
        )
        depth = max(12, spec.puzzle.hub_height - jaws.finger_lift + 4)
        self.tongs = Tongs(
            spec,
            pad=(-jaws.finger_width / 2, jaws.finger_width / 2),
            pad_depth=jaws.finger_height,
            depth=depth,
            thickness=9,
            striker=striker,
            pivot=reach - WRIST - 4,
        )
        self._palm = Part("palm", self.tongs.palm + self._flange(depth + WASHERS + PALM), DOWN)

    def moving(self, pose: Pose, gap: float) -> list[list[Part]]:
        def carry(solid: Solid) -> Solid:
            level = solid.rotate((0, 0, -90))
            return level.translate((0, pose.reach, pose.z + self._arm.finger_bottom))

        groups = [[self._body(pose)], moved([self._palm, *self.tongs.parts(gap)], carry)]
        return [moved(group, lambda s: s.rotate((0, 0, -pose.across))) for group in groups]

    def travel(self, step: float) -> Iterator[Pose]:
        pegs, top = list(self._arm.pegs.values()), self._arm.crossing_height
        for peg in pegs:
            yield from (peg._replace(z=z) for z in steps(0, top, step))
            length = abs(peg.across - pegs[1].across) / degrees(1) * peg.reach + step
            over, middle = peg._replace(z=top), pegs[1]._replace(z=top)
            yield from (over.toward(middle, part) for part in steps(0, 1, step / length))
        yield self._arm.home

    def _riser(self) -> list[Part]:
        top, table = -puzzle.THICKNESS, self.table
        if table == top:
            return []
        printable(
            table <= top - 10,
            _("arm.riser must be {alone}, for the board alone, or at least {least}").format(
                alone=-top, least=10 - top
            ),
        )
        above = puzzle.board_screws(self._spec.puzzle, (0, 0))
        column = abs(above[0].at[1]) + 6
        foot = [(0, table), (column + 14, table), (column + 14, table + WALL)]
        body = lathe([*foot, (column, table + WALL), (column, top), (0, top)])
        screws = [wood_screw(side * (column + 7), 0, table + WALL) for side in (-1, 1)]
        body = body - holes(screws) - union(screw.pilot for screw in above)
        return [Part("riser", body, UP), *(screw.part for screw in screws)]

    def _flange(self, top: float) -> Solid:
        """Hangs from the palm. Its slots let the wrist's axis be set level with the tool."""
        face, wrist = self._spec.arm.tool_offset - WRIST, -self._arm.finger_bottom
        slots = union(
            hull(*(rod(3.4, 6, (face - 5, y, wrist + z), RIGHT) for z in (-8, 4))) for y in (-6, 6)
        )
        return box((face - 4, face), (-11, 11), (wrist - 14, top - PALM + 0.5)) - slots

    def _body(self, pose: Pose) -> Part:
        arm = self._spec.arm
        shoulder = radians(self._arm.angles_for(pose)[1])
        height = self.table + arm.base_height
        joints = [
            (0, height),
            (arm.upper_arm * cos(shoulder), height + arm.upper_arm * sin(shoulder)),
            (pose.reach - arm.tool_offset, pose.z),
        ]
        pins = [rod(2 * WRIST - 0.2, 16, (-8, y, z), RIGHT) for y, z in joints]
        base = rod(50, max(1, arm.base_height), (0, 0, self.table))
        return Part("arm body", base + hull(*pins[:2]) + hull(*pins[1:]))
