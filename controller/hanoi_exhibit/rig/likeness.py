"""How alike two colours look, to typical eyes and to colour-blind ones."""

from collections.abc import Sequence
from enum import Enum
from math import dist

from hanoi_exhibit.rig.palette import Rgb

Matrix = Sequence[Sequence[float]]

LEAST_DIFFERENCE = 10  # in CIE76 units, of which about 2 can just be noticed side by side


class Eye(Enum):
    """Each value turns light into what that eye sees of it.

    The figures are from Machado, Oliveira and Fernandes (2009), at full severity.
    """

    TYPICAL = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    PROTAN = ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052))
    DEUTAN = ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969))
    TRITAN = ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304))


_TO_XYZ_OVER_WHITE = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))


def look_alike(one: Rgb, other: Rgb, eye: Eye, full: int = 255) -> bool:
    """`full` is the amount of light that counts as the brightest."""
    return dist(_lab(one, eye, full), _lab(other, eye, full)) < LEAST_DIFFERENCE


def _lab(light: Rgb, eye: Eye, full: int) -> tuple[float, float, float]:
    seen = _times(eye.value, [part / full for part in light])
    x, y, z = map(_lightness, _times(_TO_XYZ_OVER_WHITE, seen))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def _lightness(part: float) -> float:
    if part > 0.008856:
        return float(part ** (1 / 3))
    return 7.787 * part + 16 / 116


def _times(matrix: Matrix, vector: Sequence[float]) -> list[float]:
    return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]
