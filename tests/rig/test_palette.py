from itertools import combinations

import pytest

from hanoi_exhibit.rig.likeness import Eye, look_alike
from hanoi_exhibit.rig.palette import DISK_COLOURS, colour_of, light_of
from tests.support.panels import described


@pytest.mark.parametrize("eye", Eye)
@pytest.mark.parametrize("brightness", [5, 20])
def test_the_leds_colours_stay_apart_for_every_eye_even_when_dim(eye, brightness):
    client = described("ws2812-32x8", panel={"brightness": brightness})
    client.do("SHOW pegs=11111111 count=0")
    tower = [row[4] for row in client.world.grid()]
    full = max(map(max, tower))
    assert not [pair for pair in combinations(tower, 2) if look_alike(*pair, eye, full)]


def test_light_and_screen_colours_are_inverse():
    assert light_of("#BC00FF") == (128, 0, 255)
    assert [light_of(colour_of(light_of(c))) for c in DISK_COLOURS] == list(
        map(light_of, DISK_COLOURS)
    )
