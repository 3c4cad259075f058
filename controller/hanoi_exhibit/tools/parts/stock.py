"""Bought parts: their sizes, and plain shapes that stand in for them."""

from math import ceil
from typing import NamedTuple

from hanoi_exhibit.tools.parts.model import Part
from hanoi_exhibit.tools.parts.solid import (
    DOWN,
    UP,
    Solid,
    Vector,
    aimed,
    around,
    box,
    hull,
    lathe,
    rod,
    union,
)

WALL = 5  # of a mount: an M3 x 8 then takes 3 mm of thread, and an M5 x 10 fills a T-nut
FIT = 0.2  # between parts that slide together

# MGN12H
CARRIAGE_LENGTH, CARRIAGE_HEIGHT = 45.4, 13
CARRIAGE_HOLES = [(a, b) for a in (-10, 10) for b in (-10, 10)]
# NEMA 17, with a 20-tooth GT2 pulley
MOTOR_HOLES = [(a, b) for a in (-15.5, 15.5) for b in (-15.5, 15.5)]
BELT_RADIUS = 7.1  # over the belt's back
BELT_PLANE = 18  # from the motor's face
# A lever microswitch of the Omron D2F's size. Heights are from its holes.
SWITCH_HOLES = (-3.25, 3.25)
SWITCH_WIDTH, SWITCH_TOP, SWITCH_TRIPS = 5.8, 5, 6.8
# MG90S. Lengths are from its shaft, and depths from the tabs.
SERVO_MIDDLE, SERVO_LENGTH, SERVO_WIDTH, SERVO_TAB = 5.2, 22.8, 12.4, 2.5
SERVO_HOLES = (SERVO_MIDDLE - 14, SERVO_MIDDLE + 14)
HORN_DEPTH = 13.4

_HEADS = {2: 3.8, 2.5: 4.5, 3: 5.5, 5: 8.5}
_WOOD = 4  # the only size that is countersunk


class Screw(NamedTuple):
    size: float
    length: float
    at: Vector  # under its head
    toward: Vector

    @property
    def part(self) -> Part:
        """Without its thread, so that it fits a hole that it taps."""
        if self.size == _WOOD:
            shape = lathe([(0, 0), (3.8, 0), (1.5, 2.3), (1.5, self.length), (0, self.length)])
            return Part(f"wood screw 4 x {self.length:g}", aimed(shape, self.at, self.toward))
        head = rod(_HEADS[self.size], self.size, (0, 0, -self.size))
        shape = head + rod(self.size * 0.75, self.length + 1, (0, 0, -1))
        return Part(f"screw M{self.size:g} x {self.length:g}", aimed(shape, self.at, self.toward))

    @property
    def hole(self) -> Solid:
        """That it passes through."""
        if self.size == _WOOD:
            shape = lathe([(0, -1), (4.4, -1), (4.4, 0.3), (2.2, 2.5), (2.2, 12), (0, 12)])
            return aimed(shape, self.at, self.toward)
        return self.bore(self.size + 2 * FIT)

    @property
    def pilot(self) -> Solid:
        """That it cuts its own thread in."""
        return self.bore(self.size * 0.85)

    def bore(self, diameter: float) -> Solid:
        return aimed(rod(diameter, self.length + 1.5, (0, 0, -0.5)), self.at, self.toward)


def wood_screw(x: float, y: float, z: float) -> Screw:
    return Screw(_WOOD, 16, (x, y, z), DOWN)


def holes(screws: list[Screw]) -> Solid:
    return union(screw.hole for screw in screws)


def stock_length(needed: float) -> int:
    return ceil(needed / 50) * 50


# Each of the next three runs along x, with the extrusion's top face at z = 0.


def extrusion(length: int) -> Part:
    slot = box((-1, length + 1), around(0, 6.2), (4, 11))
    slots = union(slot.rotate((turn, 0, 0)) for turn in range(0, 360, 90))
    bar = box((0, length), (-10, 10), (-10, 10)) - slots
    return Part(f"2020 extrusion, {length} mm", bar.translate((0, 0, -10)))


def rail(length: int, middle: float) -> Part:
    return Part(f"MGN12 rail, {length} mm", box(around(middle, length), (-6, 6), (0, 8)))


def carriage() -> Part:
    block = box(around(0, CARRIAGE_LENGTH), around(0, 27), (3, CARRIAGE_HEIGHT))
    threads = union(rod(2.5, 4, (x, y, CARRIAGE_HEIGHT - 3.5)) for x, y in CARRIAGE_HOLES)
    return Part("MGN12H carriage", block - box((-30, 30), (-6.1, 6.1), (0, 8.1)) - threads)


def motor() -> list[Part]:
    """Its face is at z = 0 and its shaft points up, through a wall."""
    body = box(around(0, 42.3), around(0, 42.3), (-40, 0)) + rod(22, 2) + rod(5, 24)
    threads = union(rod(2.5, 5, (x, y, -4.5)) for x, y in MOTOR_HOLES)
    pulley = _wheel().translate((0, 0, BELT_PLANE)) + rod(16, 7.5, (0, 0, BELT_PLANE - 11))
    screws = [Screw(3, 8, (x, y, WALL), DOWN).part for x, y in MOTOR_HOLES]
    return [Part("NEMA 17 motor", body - threads), Part("pulley", pulley - rod(5.1, 30)), *screws]


def motor_holes() -> Solid:
    """The big hole comes to a point towards y, so that it prints upright."""
    middle = hull(rod(23, 7, (0, 0, -1)), box((-2, 2), (0, 14.2), (-1, 6)))
    return middle + holes([Screw(3, 8, (x, y, WALL), DOWN) for x, y in MOTOR_HOLES])


IDLER_AXLE = Screw(5, 30, (0, 0, BELT_PLANE + 5), DOWN)


def idler() -> list[Part]:
    """Placed as a motor is."""
    return [Part("idler", _wheel().translate((0, 0, BELT_PLANE))), IDLER_AXLE.part]


def belt(length: float) -> Part:
    """From a motor's pulley, along x."""

    def loop(radius: float, width: float) -> Solid:
        return hull(*(rod(2 * radius, width, (x, 0, BELT_PLANE - width / 2)) for x in (0, length)))

    return Part("belt", loop(BELT_RADIUS, 6) - loop(6, 8))


def microswitch() -> list[Part]:
    """It lies on z = 0, with its holes along x and its lever towards y.

    The lever is left out: it is there to be touched.
    """
    body = box(around(0, 12.8), (-1.5, SWITCH_TOP), (0, SWITCH_WIDTH))
    pins = union(box(around(x, 0.9), (-5, 0), around(2.9, 0.5)) for x in (-5.08, 0, 5.08))
    switch = Part("microswitch", body + pins - switch_pilots())
    return [switch, *(screw.part for screw in _SWITCH_SCREWS)]


def switch_pilots() -> Solid:
    return union(screw.pilot for screw in _SWITCH_SCREWS)


_SWITCH_SCREWS = [Screw(2, 10, (x, 0, SWITCH_WIDTH), DOWN) for x in SWITCH_HOLES]


def servo() -> Part:
    """Its tabs rest on z = 0, and its shaft points down."""
    across = around(0, SERVO_WIDTH)
    body = box(around(SERVO_MIDDLE, SERVO_LENGTH), across, (-4, 20.8))
    tabs = box(around(SERVO_MIDDLE, 32.4), across, (0, SERVO_TAB))
    tabs -= union(rod(2.2, 5, (x, 0, -1), UP) for x in SERVO_HOLES)
    shaft = rod(11.8, 7.6, toward=DOWN) + rod(6.8, HORN_DEPTH, toward=DOWN)
    return Part("MG90S servo", body + tabs + shaft - rod(2.1, 10, (0, 0, -HORN_DEPTH - 1)))


def _wheel() -> Solid:
    rim = [(9, -4.3), (9, -3.3), (5.9, -3.3), (5.9, 3.3), (9, 3.3), (9, 4.3)]
    return lathe([(2.55, -4.3), *rim, (2.55, 4.3)])
