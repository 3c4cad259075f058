"""The SO-101's links and gripper, from its makers' model.

Axes are in the servos' counts from each joint's zero: pan, shoulder, elbow, wrist and roll.
At zero the upper arm stands, and the forearm and the gripper are level. A positive pan turns to
the arm's right, and the next three turn downward.

A place in the arm's own plane is a complex number: outward from the pan axis, and up from the
table.
"""

from cmath import phase, rect
from collections.abc import Sequence
from math import acos, asin, atan2, cos, hypot, radians, sin, tau

Axes = Sequence[float]

COUNTS_A_RADIAN = 4096 / tau
COUNTS_A_DEGREE = 4096 / 360

SHOULDER = complex(30.4, 119.0)
LINKS = (complex(28, 112.57), complex(134.9, 5.2), complex(159.2, 0))  # the last ends at the pads
LIMITS = ((-110, 110), (-100, 100), (-96.8, 96.8), (-95, 95), (-157.2, 162.8))  # degrees
JAWS_LEVEL = round(-87.2 * COUNTS_A_DEGREE)  # the roll, with the moving jaw on the right
PADS_TO_TIPS = 6.3
FIXED_PAD = 7.9  # mm to the left of the arm's plane
JAW_AT_ITS_STOP = round(-10 * COUNTS_A_DEGREE)

# Each link's kg, and its centre of mass from its own joint. The last has the whole gripper.
_MASSES = ((0.103, complex(8.4, 89.8)), (0.104, complex(98.1, 3.2)), (0.178, complex(67.3, 0)))
INERTIAS = (0.044, 0.042, 0.038, 0.027, 0.026)  # kg m2 over the puzzle, with each motor's own
_NEWTON_METRES_A_KG_MM = 9.81e-3
# The moving pad, from the jaw's pivot, and that pivot from the fixed pad.
_JAW_LENGTH = hypot(74.7, 12.3)
_JAW_BEND = atan2(12.3, 74.7)
_JAW_PIVOT = 28.1


def joints_at(axes: Axes) -> list[complex]:
    """The places of the shoulder, the elbow, the wrist and the pads."""
    places = [SHOULDER]
    for link, turn in zip(LINKS, _turns(axes), strict=True):
        places.append(places[-1] + link * turn)
    return places


def fingertips_at(axes: Axes) -> complex:
    return joints_at(axes)[-1] + PADS_TO_TIPS * _turns(axes)[-1]


def lifting_axes(pads: complex, pitch: float) -> Axes | None:
    """The shoulder, elbow and wrist that put the pads there, or None if that is out of reach."""
    upper_arm, forearm, gripper = LINKS
    span = pads - SHOULDER - gripper * rect(1, -radians(pitch))
    if not abs(forearm) - abs(upper_arm) < abs(span) < abs(forearm) + abs(upper_arm):
        return None
    corner = (abs(upper_arm) ** 2 + abs(span) ** 2 - abs(forearm) ** 2) / abs(2 * upper_arm * span)
    to_elbow = rect(abs(upper_arm), phase(span) + acos(corner))
    shoulder = phase(upper_arm / to_elbow) * COUNTS_A_RADIAN
    elbow = phase(forearm / (span - to_elbow)) * COUNTS_A_RADIAN - shoulder
    return shoulder, elbow, pitch * COUNTS_A_DEGREE - shoulder - elbow


def weight_on(axes: Axes, held_kg: float = 0) -> list[float]:
    """The N m with which weight turns each axis."""
    places = joints_at(axes)
    weights = [
        (kg, (place + centre * turn).real)
        for (kg, centre), place, turn in zip(_MASSES, places, _turns(axes), strict=False)
    ]
    weights.append((held_kg, places[-1].real))
    torques = [
        _NEWTON_METRES_A_KG_MM * sum(kg * (out - joint.real) for kg, out in weights[number:])
        for number, joint in enumerate(places[:3])
    ]
    return [0, *torques, 0]


def gap_at(jaw: float) -> float:
    return _JAW_PIVOT + _JAW_LENGTH * sin(jaw / COUNTS_A_RADIAN - _JAW_BEND)


def jaw_for(gap: float) -> int:
    return round((asin((gap - _JAW_PIVOT) / _JAW_LENGTH) + _JAW_BEND) * COUNTS_A_RADIAN)


def pan_to_centre(gap: float, axes: Axes) -> float:
    """Only one jaw moves. This much more pan brings the middle of the gap where the plane was."""
    to_the_right = (gap / 2 - FIXED_PAD) * cos((axes[4] - JAWS_LEVEL) / COUNTS_A_RADIAN)
    reach = max(abs(LINKS[2]), joints_at(axes)[-1].real)
    return -to_the_right / reach * COUNTS_A_RADIAN


def _turns(axes: Axes) -> list[complex]:
    """Multiplying a link by its turn gives it as it now lies."""
    return [rect(1, -sum(axes[1:end]) / COUNTS_A_RADIAN) for end in (2, 3, 4)]
