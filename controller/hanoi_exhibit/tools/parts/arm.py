"""An arm's risers, wrist and gripper. Its body is a published design, and only sketched here."""

from cmath import rect
from collections.abc import Iterator
from math import cos, degrees, radians, sin

from hanoi_exhibit.motion.arm import Arm
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import ArmSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts import puzzle, wrist
from hanoi_exhibit.tools.parts.gripper import STRIKER_TO_CAM, WASHERS, Tongs
from hanoi_exhibit.tools.parts.model import Machine, Part, moved, printable, shifted, steps
from hanoi_exhibit.tools.parts.solid import DOWN, RIGHT, UP, Solid, box, hull, lathe, rod, union
from hanoi_exhibit.tools.parts.stock import WALL, holes, wood_screw

LINK_RADIUS = 5.9  # in the sketch of the body
FLANGE_BOTTOM = -14  # from the underside of a held disk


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
            pivot=reach - wrist.FACE - wrist.FLANGE,
        )
        self._palm, self._wrist = self._palm_and_wrist(self._arm.finger_bottom + depth + WASHERS)

    def moving(self, pose: Pose, gap: float) -> list[list[Part]]:
        def carry(solid: Solid) -> Solid:
            level = solid.rotate((0, 0, -90))
            return level.translate((0, pose.reach, pose.z + self._arm.finger_bottom))

        hand = moved([self._palm, *self._wrist, *self.tongs.parts(gap)], carry)
        groups = [[self._body(pose)], hand]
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

    def _palm_and_wrist(self, under_palm: float) -> tuple[Part, list[Part]]:
        """The palm has a flange that hangs from it. With no `[wrist_part]`, that is all."""
        arm, design = self._spec.arm, self._spec.wrist_part

        def beside_tongs(solid: Solid) -> Solid:
            axis = (arm.tool_offset, 0, arm.tool_drop - self._arm.finger_bottom)
            return solid.rotate((0, 0, 180)).translate(axis)

        bottom, top = FLANGE_BOTTOM - arm.tool_drop, under_palm - arm.tool_drop
        screws = wrist.flange_screws(design, arm.tool_drop)
        flange = box((wrist.FACE, wrist.FACE + wrist.FLANGE), (-12, 12), (bottom, top + 0.5))
        palm = Part("palm", self.tongs.palm + beside_tongs(flange - holes(screws)), DOWN)
        if not design:
            return palm, []
        printable(
            design.hole + 2 <= design.link_width and wrist.PLATE <= design.width <= 24,
            _("wrist_part.width must be from 8 to 24, and link_width at least 2 more than hole"),
        )
        parts = [wrist.wrist(design, arm.tool_drop, (bottom, top - 0.5))]
        parts += [screw.part for screw in screws]
        return palm, moved(parts, beside_tongs)

    def _body(self, pose: Pose) -> Part:
        arm, design = self._spec.arm, self._spec.wrist_part
        _base, shoulder, elbow = self._arm.angles_for(pose)
        shoulder_pin = complex(0, self.table + arm.base_height)
        elbow_pin = shoulder_pin + rect(arm.upper_arm, radians(shoulder))
        wrist_pin = elbow_pin + rect(arm.forearm, radians(elbow))

        def link(*ends: complex, width: float = 16) -> Solid:
            starts = [(-width / 2, end.real, end.imag) for end in ends]
            return hull(*(rod(2 * LINK_RADIUS, width, start, RIGHT) for start in starts))

        body = rod(50, max(1, arm.base_height), (0, 0, self.table)) + link(shoulder_pin, elbow_pin)
        if not design:
            return Part("arm body", body + link(elbow_pin, wrist_pin))
        fork = wrist_pin - rect(wrist.LINK_SHOWN, radians(elbow))
        body += link(elbow_pin, fork, width=design.width + 2 * wrist.LINK)
        ends = wrist.link_ends(design, elbow).rotate((0, 0, 90))
        return Part("arm body", body + ends.translate((0, wrist_pin.real, wrist_pin.imag)))
