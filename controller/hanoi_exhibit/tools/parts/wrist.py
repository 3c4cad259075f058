"""The wrist, which takes the place of an arm's own and carries the gripper.

It pivots on the end of the forearm, and a rod to a second pin keeps it level. On the published
arms that rod ends where our gripper would be, so the gripper hangs below both pins.

The wrist's axis is the y axis. x points away from the arm's base, and y to the arm's left.
"""

from math import copysign, cos, radians, sin

from hanoi_exhibit.rig.spec import WristPart
from hanoi_exhibit.tools.parts.model import Part
from hanoi_exhibit.tools.parts.solid import BACK, LEFT, RIGHT, Point, Solid, Span, box, hull, rod
from hanoi_exhibit.tools.parts.stock import FIT, Screw

FACE = 6  # from the wrist's axis to the face that the gripper's flange bolts to
FLANGE = 4  # thick
PLATE = 8  # thick, along y
LEG = 8  # from front to back
LINK = 4  # the thickness of a link in the sketch
LINK_SHOWN = 50  # of its length


def flange_screws(design: WristPart | None, drop: float) -> list[Screw]:
    """One above the other, since the gripper's weight prises the flange off from the top."""
    y = sum(_plate_span(design)) / 2 if design else 0
    return [Screw(3, 12, (FACE + FLANGE, y, z - drop), LEFT) for z in (1, -9)]


def wrist(design: WristPart, drop: float, flange: Span) -> Part:
    """`flange` is the span of z in which the gripper's flange is free of the palm above it."""
    plate = _plate_span(design)
    pin = (0, 0)
    rod_pin = (design.rod_ahead, design.rod_above)
    across = (-design.width / 2, design.width / 2)
    to_rod = (copysign(design.width / 2, -design.rod_aside), design.rod_aside)

    def boss(at: Point, span: Span) -> Solid:
        return _pin(design.link_width, at, span)

    bottom, top = flange
    back = FACE - LEG
    leg = box((back, FACE), plate, (bottom, top))
    # The palm's back edge overhangs its flange.
    neck = box((back, FACE - 2.5), plate, (top - 1, 0))
    strut = hull(boss(pin, plate), boss(rod_pin, plate))
    solid = leg + neck + strut + boss(pin, across) + boss(rod_pin, to_rod)
    for at in (pin, rod_pin):
        solid -= _pin(design.hole, at, (-999, 999))
    for screw in flange_screws(design, drop):
        solid -= screw.pilot
    # The side that is up on the printer is named as it lies in the machine, whose arm points back.
    return Part("wrist", solid, LEFT if design.rod_aside > 0 else RIGHT)


def link_ends(design: WristPart, elbow: float) -> Solid:
    """A sketch of the forearm's two sides and of the rod, at `elbow` degrees from level."""

    def link(x: float, z: float, y: float) -> Solid:
        span = (y + copysign(FIT, y), y + copysign(FIT + LINK, y))
        far = (x - LINK_SHOWN * cos(radians(elbow)), z - LINK_SHOWN * sin(radians(elbow)))
        return hull(_pin(design.link_width, (x, z), span), _pin(design.link_width, far, span))

    forearm = link(0, 0, design.width / 2) + link(0, 0, -design.width / 2)
    return forearm + link(design.rod_ahead, design.rod_above, design.rod_aside)


def _plate_span(design: WristPart) -> Span:
    """It lies on the side away from the rod, so that both bosses stand up from it in printing."""
    outside = copysign(design.width / 2, -design.rod_aside)
    return outside, outside - copysign(PLATE, outside)


def _pin(diameter: float, at: Point, span: Span) -> Solid:
    x, z = at
    return rod(diameter, abs(span[1] - span[0]), (x, min(span), z), BACK)
