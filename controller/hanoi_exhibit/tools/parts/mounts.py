"""The gantry's brackets. Each is drawn where it sits, with its origin on its pulley's axis.

That origin lies in the plane of the motor's face, and the shaft points to the front.
"""

import numpy as np

from hanoi_exhibit.tools.parts import stock
from hanoi_exhibit.tools.parts.model import Part, moved
from hanoi_exhibit.tools.parts.solid import (
    BACK,
    DOWN,
    FRONT,
    LEFT,
    UP,
    Solid,
    Vector,
    aimed,
    around,
    box,
    framed,
    rod,
    union,
)
from hanoi_exhibit.tools.parts.stock import BELT_PLANE, WALL, Screw, holes, wood_screw

MAST_X, MAST_Y = 30, -WALL - 10  # the mast's axis, from the Z motor
BEAM_Y = MAST_Y - 4  # the beam's, from the Z motor
FOOT = -27  # the top of the X carriage, from the Z motor
SLED = (-22, MAST_X + 10 + WALL)  # its span in x
X_MOTOR = (BEAM_Y + 46, FOOT - stock.BELT_RADIUS)  # y and z: its belt runs just under the sled
BEAM_TOP = FOOT - stock.CARRIAGE_HEIGHT
END_WIDTH = 76


def facing_front(parts: list[Part]) -> list[Part]:
    return moved(parts, lambda solid: aimed(solid, (0, 0, 0), FRONT))


def belt_slots() -> Solid:
    """For a tab 30 long in x. Each end of a belt goes through one, and back round the tab's end."""
    return union(box(around(x, 2.6), around(0, 7), (-1, WALL + 1)) for x in (-9, 9))


def sled() -> list[Part]:
    """Rides on the X carriage, and holds the mast and the Z motor."""
    floor, belt = (FOOT, FOOT + WALL), X_MOTOR[0] - BELT_PLANE
    body = box(SLED, (BEAM_Y - 15, 0), floor) + box((-15, 15), (-1, belt + 7), floor)
    body += box(SLED, (-WALL, 0), (FOOT, 33))
    body += box((MAST_X + 10, SLED[1]), (MAST_Y - 10, 0), (FOOT, 33))
    screws = [Screw(3, 8, (x, BEAM_Y + y, floor[1]), DOWN) for x, y in stock.CARRIAGE_HOLES]
    screws += [Screw(5, 10, (MAST_X, 0, z), FRONT) for z in (-12, 23)]
    screws += [Screw(5, 10, (SLED[1], MAST_Y, 5), LEFT)]
    anchor = Screw(3, 25, (-12, -24, 27), BACK)  # of the counter-spring
    body = body - holes(screws) - anchor.pilot - aimed(stock.motor_holes(), (0, 0, 0), FRONT)
    body -= belt_slots().translate((0, belt, FOOT))
    fasteners = [screw.part for screw in (*screws, anchor)]
    return [Part("sled", body, UP), *fasteners, *facing_front(stock.motor())]


def z_idler() -> list[Part]:
    """Slides up the back of the mast, to tighten the belt."""
    body = box((-10, MAST_X + 10), (-WALL, 0), (-20, 20)) + rod(12, BELT_PLANE - 5, toward=FRONT)
    screws = [Screw(5, 10, (MAST_X, 0, z), FRONT) for z in (-12, 12)]
    body = body - holes(screws) - aimed(stock.IDLER_AXLE.hole, (0, 0, 0), FRONT)
    fittings = [*(screw.part for screw in screws), *facing_front(stock.idler())]
    return [Part("z-idler-mount", body, FRONT), *fittings]


def x_motor() -> list[Part]:
    wall = box((-22, 22), (-WALL, 0), (-22, 22)) - aimed(stock.motor_holes(), (0, 0, 0), FRONT)
    return [*_beam_end("x-motor-mount", wall), *facing_front(stock.motor())]


def x_idler() -> list[Part]:
    wall = box((-12, 12), (5 - BELT_PLANE, 0), (-22, 8))
    wall -= aimed(stock.IDLER_AXLE.hole, (0, 0, 0), FRONT)
    return [*_beam_end("x-idler-mount", wall), *facing_front(stock.idler())]


def _beam_end(name: str, wall: Solid) -> list[Part]:
    """Holds the beam to the baseboard."""
    beam, table = BEAM_Y + 10 - X_MOTOR[0], BEAM_TOP - 20 - X_MOTOR[1]
    width = around(0, END_WIDTH)
    body = wall + box(width, (beam, 0), (table, table + WALL))
    body += box(width, (beam, beam + WALL), (table, table + 20))
    screws = [Screw(5, 10, (x, beam + WALL, table + 10), FRONT) for x in (-30, 30)]
    screws += [wood_screw(x, -10, table + WALL) for x in (-30, 30)]
    return [Part(name, body - holes(screws), UP), *(screw.part for screw in screws)]


def home_switch(name: str, at: Vector, onward: Vector, side: Vector, rail: Vector) -> list[Part]:
    """Trips when a carriage that is going `onward` reaches `at`, on the middle of its rail's foot.

    The bracket is bolted to the face of the extrusion towards `side`; `rail` points to the rail's.
    """
    # Drawn with x out of the rail's face, y towards the carriage, and z into the bracket's face.
    inward = (-side[0], -side[1], -side[2])
    spot = (15.4, -stock.SWITCH_TRIPS, -10)
    bolt = Screw(5, 10, (-10, -14, -10 - WALL), UP)
    plate = box((-19, 23), (-24, -3), (-10 - WALL, -10))
    plate = plate - bolt.hole - stock.switch_pilots().translate(spot)
    parts = [Part(name, plate, inward), bolt.part]
    parts += moved(stock.microswitch(), lambda solid: solid.translate(spot))
    if np.dot(np.cross(inward, rail), onward) > 0:
        parts = moved(parts, lambda solid: solid.mirror(BACK))
    return moved(parts, lambda solid: framed(solid, at, rail, inward))
