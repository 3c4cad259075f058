"""Sprung tongs: a spring shuts two pivoted fingers, and a cam on the servo parts them.

So the servo never stalls, and the spring alone sets the grip. On a hub the cam stands clear of both
fingers, which then float sideways together. The switch rides on one finger and its striker on the
other, so that it feels the gap and not the float.

x runs from the fingertips to the pivots, the jaws close along y, and the servo is on top.
"""

from math import asin, atan2, ceil, cos, degrees, hypot, radians, sin

from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts import stock
from hanoi_exhibit.tools.parts.model import Part, moved, printable, shifted
from hanoi_exhibit.tools.parts.solid import (
    BACK,
    DOWN,
    UP,
    Solid,
    around,
    box,
    hull,
    prism,
    rod,
    union,
)
from hanoi_exhibit.tools.parts.stock import FIT, Screw

US_PER_DEGREE = 10  # of a usual servo
PALM = 4  # thick
WASHERS = 1  # between a finger and the palm
CAM = 5  # thick
STRIKER_TO_CAM = 23.5
SIDES = (1, -1)


class Tongs:
    def __init__(
        self,
        spec: RobotSpec,
        *,
        pad: tuple[float, float],
        pad_depth: float,
        depth: float,
        thickness: float,
        striker: float,
        pivot: float,
    ) -> None:
        """`pad` is the span of x that grips. Nothing crosses between the fingers up to `striker`.

        Depths are along z, and `thickness` is a finger's along y.
        """
        self._jaws, self._hub = spec.gripper, spec.puzzle.hub_diameter
        self._pad, self._depth, self._thickness = pad, depth, thickness
        self._striker, self._post, self._cam = striker, striker + 6.5, striker + STRIKER_TO_CAM
        self._face = max(self._hub / 2, 12)  # leaves room for a cam that holds a servo horn
        self._pivot = (pivot, self._face + thickness / 2)
        self._swing = abs(self._jaws.open_us - self._jaws.shut_us) / US_PER_DEGREE
        printable(
            20 <= self._swing <= 100,
            _("the cam needs gripper.open_us and shut_us to be 200 to 1000 apart; change one"),
        )
        printable(
            self._jaws.open_gap - self._jaws.shut_gap < (pivot - pad[1]) * 0.7
            and self._cam_reach(self._cam_gaps()[0]) >= 9.5,
            _(
                "the fingers cannot swing from gripper.open_gap to shut_gap; bring the two "
                "nearer to puzzle.hub_diameter"
            ),
        )
        self._fingers = {side: self._finger(side, pad_depth) for side in SIDES}
        self._cam_part = self._make_cam()
        self.half_width = self._pivot[1] + 6  # of the palm
        self.pivot_holes = union(self._pivot_screw(side).bore(3 + FIT) for side in SIDES)
        self.palm, self._fittings = self._make_palm()

    def parts(self, gap: float, drift: float = 0) -> list[Part]:
        """All but the palm, which each machine extends into its own mount.

        `drift` floats both fingers sideways.
        """
        parts = [*self._fittings]
        for side in SIDES:
            parts += self._swung(self._fingers[side], side, gap + 2 * side * drift)
        turn = self._cam_angle(gap - 2 * abs(drift))
        cam = self._cam_part.rotate((0, 0, turn)).translate((self._cam, 0, 0))
        tilt, lever = self._tilt(gap), self._pivot[0] - self._post
        half = self._pivot[1] + lever * sin(tilt) - 2
        aside = lever * sin(self._tilt(gap + 2 * drift) - tilt)
        start = (self._pivot[0] - lever * cos(tilt), aside - half, self._depth + 11.5)
        return [*parts, Part("cam", cam, UP), Part("jaw spring", rod(5, 2 * half, start, BACK))]

    def _tilt(self, gap: float) -> float:
        """Of a finger from parallel, in radians, where it would touch a hub of diameter `gap`."""
        length, aside = self._pivot[0] - sum(self._pad) / 2, self._pivot[1]
        return asin(((gap - self._hub) / 2 + aside) / hypot(length, aside)) - atan2(aside, length)

    def _swung(self, parts: list[Part], side: int, gap: float) -> list[Part]:
        x, y = self._pivot[0], side * self._pivot[1]
        turn = (0, 0, -side * degrees(self._tilt(gap)))
        return moved(parts, lambda s: s.translate((-x, -y, 0)).rotate(turn).translate((x, y, 0)))

    def _finger(self, side: int, pad_depth: float) -> list[Part]:
        (tip, heel), (pivot, middle) = self._pad, self._pivot
        inner, outer, depth = self._face, self._face + self._thickness, self._depth
        pad, shoulder = self._hub / 2, self._striker - 11
        outline = [(tip, pad), (heel, pad), (heel + 1, inner), (pivot, inner), (pivot, outer)]
        outline += [(shoulder, outer), (tip, pad + self._jaws.finger_thickness)]
        finger = prism([(x, side * y) for x, y in outline], (0, depth))
        finger += rod(self._thickness - 0.2, depth, (pivot, side * middle, 0))
        if pad_depth < depth:
            finger -= box((tip - 1, shoulder), (-2 * outer, 2 * outer), (pad_depth, depth + 1))
        post = Screw(3, 25, (self._post, side * middle, depth + 15), DOWN)
        finger = finger - post.pilot - self._pivot_screw(side).bore(3 + FIT)

        switch = (self._striker - 3.5, inner + 6, depth)
        if side > 0:
            finger -= stock.switch_pilots().rotate((0, 0, 180)).translate(switch)
            facing_in = moved(stock.microswitch(), lambda solid: solid.rotate((0, 0, 180)))
            return [Part("finger-switch", finger, UP), post.part, *shifted(facing_in, switch)]
        end = switch[1] - self._striker_setting()
        length = ceil((end + outer + 3) / 5) * 5
        striker = Screw(3, length, (self._striker, end - length, depth + 3), BACK)
        finger += box(around(self._striker, 7), (-outer, -inner), (depth - 1, depth + 7))
        return [Part("finger-striker", finger - striker.pilot, UP), post.part, striker.part]

    def _striker_setting(self) -> float:
        """From the switch's holes, on a hub: it trips half way to shut, and is never crushed."""

        def closing(gap: float) -> float:
            return -2 * (self._pivot[0] - self._striker) * sin(self._tilt(gap))

        shut = self._jaws.shut_gap
        half_way = stock.SWITCH_TRIPS + closing((shut + self._hub) / 2)
        return max(half_way, stock.SWITCH_TOP + 0.5 + closing(shut))

    def _pivot_screw(self, side: int) -> Screw:
        length = ceil((self._depth + WASHERS + PALM + 5) / 5) * 5
        return Screw(3, length, (self._pivot[0], side * self._pivot[1], -0.5), UP)

    def _make_palm(self) -> tuple[Solid, list[Part]]:
        under = self._depth + WASHERS
        top = under + PALM
        nose = box((self._cam - 13.5, self._cam + 23), (-10, 10), (under, top))
        ears = [rod(12, PALM, (self._pivot[0], side * self._pivot[1], under)) for side in SIDES]
        window = box(
            around(self._cam + stock.SERVO_MIDDLE, stock.SERVO_LENGTH + 3 * FIT),
            around(0, stock.SERVO_WIDTH + 2 * FIT),
            (0, top + 1),
        )
        seat = top + stock.SERVO_TAB
        tabs = [Screw(2, 6, (self._cam + x, 0, seat), DOWN) for x in stock.SERVO_HOLES]
        pivots = [self._pivot_screw(side) for side in SIDES]
        bores = self.pivot_holes + union(screw.pilot for screw in tabs)
        fittings = [screw.part for screw in (*tabs, *pivots)]
        fittings += shifted([stock.servo(), self._cam_screw().part], (self._cam, 0, top))
        return hull(nose, *ears) - window - bores, fittings

    def _cam_screw(self) -> Screw:
        return Screw(2.5, 8, (0, 0, 2 - CAM - stock.HORN_DEPTH), UP)

    def _cam_angle(self, gap: float) -> float:
        """In step with the gap, as the planner assumes, and 0 half way.

        It shuts anticlockwise seen from the shaft: the way that most servos go on a longer pulse.
        """
        shut, wide = self._jaws.shut_gap, self._jaws.open_gap
        return self._swing * ((gap - shut) / (wide - shut) - 0.5)

    def _cam_reach(self, gap: float) -> float:
        """From the servo's shaft to a finger."""
        tilt, (x, y) = self._tilt(gap), self._pivot
        return (x - self._cam) * sin(tilt) + y * cos(tilt) - self._thickness / 2

    def _cam_gaps(self) -> list[float]:
        """A quarter beyond each end, for calibration to use."""
        shut, wide = self._jaws.shut_gap, self._jaws.open_gap
        return [shut + (wide - shut) * step / 12 for step in range(-3, 16)]

    def _make_cam(self) -> Solid:
        """What is left of a disc after the fingers have swept it."""
        wide = self._cam_reach(self._jaws.open_gap)
        rise = (wide - self._cam_reach(self._jaws.shut_gap)) / radians(self._swing)
        cam = rod(2 * hypot(wide, 1.25 * rise) + 0.6, CAM)
        for gap in self._cam_gaps():
            reach = self._cam_reach(gap) - 0.03  # the corners between cuts stand this proud
            for side in SIDES:
                finger = box((-99, 99), (side * reach, side * 99), (-1, CAM + 1))
                turn = -side * degrees(self._tilt(gap)) - self._cam_angle(gap)
                cam -= finger.rotate((0, 0, turn))
        pocket = box((-8.5, 8.5), (-3, 3), (CAM - 2, CAM + 1)) + rod(7.6, 3, (0, 0, CAM - 2))
        marker = rod(2, CAM + 2, (-10.6, 0, -1))  # towards the fingertips
        cam = cam - pocket - marker - rod(2.8, CAM + 2, (0, 0, -1))
        horn = self._depth + WASHERS + PALM - stock.HORN_DEPTH
        return cam.translate((0, 0, horn + 2 - CAM))
