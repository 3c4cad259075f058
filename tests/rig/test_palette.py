from itertools import combinations
from math import dist

import pytest

from hanoi_exhibit.rig.palette import DISK_COLOURS, colour_of, light_of
from tests.support.panels import described

# Machado, Oliveira and Fernandes (2009), at full severity, on linear light.
EYES = {
    "typical": [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "protan": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deutan": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritan": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ_OVER_WHITE = [(0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)]


def times(matrix, vector):
    return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]


def lab(light):
    x, y, z = (
        part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116
        for part in times(TO_XYZ_OVER_WHITE, light)
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("brightness", [5, 20])
def test_the_leds_colours_stay_apart_for_every_eye_even_when_dim(eye, brightness):
    client = described("ws2812-32x8", panel={"brightness": brightness})
    client.do("SHOW pegs=11111111 count=0")
    tower = [row[4] for row in client.world.grid()]
    full = max(map(max, tower))
    seen = [lab(times(EYES[eye], [part / full for part in light])) for light in tower]
    # A CIE76 difference of about 2 can just be noticed.
    assert min(dist(*pair) for pair in combinations(seen, 2)) >= 10


def test_light_and_screen_colours_are_inverse():
    assert light_of("#BC00FF") == (128, 0, 255)
    assert [light_of(colour_of(light_of(c))) for c in DISK_COLOURS] == list(
        map(light_of, DISK_COLOURS)
    )
