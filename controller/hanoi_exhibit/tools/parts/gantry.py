"""The gantry: a beam on the baseboard behind the pegs, and a mast that rides along it."""

from collections.abc import Iterator
from itertools import product

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import GantrySpec
from hanoi_exhibit.tools.parts import mounts, puzzle, stock
from hanoi_exhibit.tools.parts.gripper import PALM, WASHERS
from hanoi_exhibit.tools.parts.hanging_gripper import HangingGripper
from hanoi_exhibit.tools.parts.model import Machine, Part, moved, shifted, steps
from hanoi_exhibit.tools.parts.mounts import BEAM_TOP, BEAM_Y, FOOT, MAST_X, MAST_Y, SLED, X_MOTOR
from hanoi_exhibit.tools.parts.solid import (
    BACK,
    FRONT,
    LEFT,
    RIGHT,
    UP,
    aimed,
    around,
    box,
    framed,
    hull,
    rod,
)
from hanoi_exhibit.tools.parts.stock import CARRIAGE_LENGTH, WALL, Screw, holes, stock_length

RUN_OUT = 10  # of rail, beyond a carriage at each end of its travel
TO_PULLEY = 55  # from the end of X's travel


class GantryMachine(Machine):
    def __init__(self, spec: GantrySpec, disks: int) -> None:
        self._spec, jaws = spec, spec.gripper
        self.pegs = [(x, 0) for x in spec.pegs]
        self.table, self.landmarks = -puzzle.THICKNESS, {}
        self._x = min(spec.x.min, spec.x.switch), max(spec.x.max, spec.x.switch)
        self.gripper = HangingGripper(spec)
        self.tongs = self.gripper.tongs
        self._carriage = self.gripper.pivot_height  # Z's, above the tool
        self._palm = jaws.finger_width / 2 + WASHERS  # x of the face that the Z belt runs along

        radius = puzzle.pad_radius(spec.puzzle, disks, self.pegs)
        room = max(radius, spec.puzzle.plate_radius(disks) + 4, spec.puzzle.hub_diameter / 2 + 31)
        # The Z motor, from which the mounts are measured, with the tool at x = 0.
        self._motor = (
            self._palm - stock.BELT_RADIUS,
            room + 20 - MAST_Y,
            self.table + 20 - BEAM_TOP,
        )
        fence = self._motor[1] + BEAM_Y - 10
        self.fixed = puzzle.board(spec.puzzle, self.pegs, radius, fence)
        self.fixed += shifted(self._beam(), self._motor)
        self._column = shifted(self._mast(), self._motor)
        self._head = self._make_head()

    def moving(self, pose: Pose, gap: float) -> list[list[Part]]:
        gripper = [*self._head, *self.gripper.parts(gap)]
        return [
            shifted(self._column, (pose.across, 0, 0)),
            shifted(gripper, (pose.across, 0, pose.z)),
        ]

    def travel(self, step: float) -> Iterator[Pose]:
        for x, z in product(steps(*self._x, step), steps(0, self._spec.z.switch, step)):
            yield Pose(x, 0, z)

    def _beam(self) -> list[Part]:
        (low, high), x = self._x, self._spec.x
        middle, span = (low + high) / 2, high - low + 2 * TO_PULLEY
        length = stock_length(span + mounts.END_WIDTH)
        rail = stock.rail(stock_length(high - low + CARRIAGE_LENGTH + 2 * RUN_OUT), middle)
        beam = [*shifted([stock.extrusion(length)], (middle - length / 2, 0, 0)), rail]
        belt = mounts.facing_front([stock.belt(span)])
        if x.switch < x.min:
            onward, contact = LEFT, x.switch - CARRIAGE_LENGTH / 2
        else:
            onward, contact = RIGHT, x.switch + SLED[1]
        return [
            *shifted(beam, (0, BEAM_Y, BEAM_TOP)),
            *shifted([*mounts.x_idler(), *belt], (low - TO_PULLEY, *X_MOTOR)),
            *shifted(mounts.x_motor(), (high + TO_PULLEY, *X_MOTOR)),
            *mounts.home_switch("x-switch-mount", (contact, BEAM_Y, BEAM_TOP), onward, FRONT, UP),
        ]

    def _mast(self) -> list[Part]:
        travel, foot = self._spec.z.switch, FOOT + WALL
        lowest = self._carriage - self._motor[2]
        highest = lowest + travel
        idler = highest + 45
        rail = stock.rail(
            stock_length(travel + CARRIAGE_LENGTH + 2 * RUN_OUT), lowest + travel / 2 - foot
        )
        mast = [stock.extrusion(stock_length(idler + 30 - foot)), rail]
        belt = aimed(stock.belt(idler).solid.rotate((0, 0, 90)), (0, 0, 0), FRONT)
        spring = rod(5, idler - 90, (-12, -stock.BELT_PLANE, 29))  # at its longest
        contact = (MAST_X, MAST_Y - 10, highest + CARRIAGE_LENGTH / 2)
        return [
            *shifted([stock.carriage()], (0, BEAM_Y, BEAM_TOP)),
            *mounts.sled(),
            *moved(mast, lambda solid: framed(solid, (MAST_X, MAST_Y - 10, foot), UP, FRONT)),
            *shifted(mounts.z_idler(), (0, 0, idler)),
            *mounts.home_switch("z-switch-mount", contact, UP, RIGHT, FRONT),
            Part("belt", belt),
            Part("counter-spring", spring),
        ]

    def _make_head(self) -> list[Part]:
        """The palm, with a flange for the Z carriage and a tab for the belt."""
        x, y, z = self._motor[0] + MAST_X, self._motor[1] + MAST_Y - 10, self._carriage
        seat, belt = y - stock.CARRIAGE_HEIGHT, self._motor[1] - stock.BELT_PLANE
        plate, height = (self._palm, self._palm + PALM), around(z, CARRIAGE_LENGTH)
        ear = self.tongs.half_width
        web = hull(box(plate, (ear - 2, seat), height), box(plate, (8, 9), (z - 55, z - 10)))
        body = self.gripper.hang(self.tongs.palm) + (
            web - self.gripper.hang(self.tongs.pivot_holes)
        )
        body += box((self._palm, x + 15), (seat - WALL, seat), height)
        body += box(plate, (seat - 1, belt + 7), around(z, 30))
        for end, inward in zip(height, (3, -3), strict=True):  # ribs, to keep the flange square
            rib = (end, end + inward)
            root = box(plate, (ear - 2, seat), rib)
            body += hull(root, box((self._palm, x + 15), (seat - WALL, seat), rib))
        screws = [Screw(3, 8, (x + a, seat - WALL, z + b), BACK) for a, b in stock.CARRIAGE_HOLES]
        body = body - holes(screws) - framed(mounts.belt_slots(), (self._palm, belt, z), UP, RIGHT)
        carriage = moved([stock.carriage()], lambda solid: framed(solid, (x, y, z), UP, FRONT))
        return [Part("palm", body, RIGHT), *carriage, *(screw.part for screw in screws)]
