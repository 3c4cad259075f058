import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_exhibit import InputError
from hanoi_exhibit.motion.panel_fit import check_panel
from tests.support.rigs import PANELS, rig


@pytest.mark.parametrize(("name", "most"), PANELS.items())
def test_one_disk_too_many_is_refused_with_how_many_fit(name, most):
    check_panel(rig(name), most)
    with pytest.raises(InputError, match=f"at most {most} do"):
        check_panel(rig(name), most + 1)


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("ws2812-32x8", {"panel": {"height": 17}}, "544 pixels, and 512 is the most"),
        ("ws2812-32x8", {"panel": {"height": 2}}, "32 by 2 pixels; at most 2"),
        ("ws2812-32x8", {"panel": {"tile_width": 10}}, "tiles of 10 by 8 do not fill"),
        ("ws2812-32x8", {"panel": {"current_limit": 200}}, "draws 256 when dark"),
        ("ws2812-32x8", {"panel": {"height": 16}}, "their own supply"),
        ("ws2812-32x8", {"wiring": {"colour_order": "GRR"}}, "wiring.colour_order must be"),
        ("max7219-32x8", {"panel": {"width": 16}}, "of one colour; at most 2"),
        ("max7219-32x8", {"panel": {"tile_width": 16}}, "block of 8 by 8"),
        ("max7219-32x8", {"panel": {"current_limit": 30}}, "draws 32 when dark"),
        ("ws2812-towers", {"panel": {"height": 300}}, "3 wide and 170 high would work"),
        ("wled", {"panel": {"width": 300}}, "255 wide and 8 high would work"),
        ("ws2812-towers", {"panel": {"height": 171}}, "3 wide and 170 high would work"),
        ("wled", {"panel": {"width": 65, "height": 64}}, "4160 pixels, and 4096 is the most"),
        ("ws2812-32x8", {"panel": {"colours": ["red"]}}, "has 'red'; write each colour like"),
        ("ws2812-32x8", {"panel": {"colours": ["#202020"]}}, "#202020, which is too dark"),
        ("max7219-32x8", {"panel": {"colours": ["#FF0000"]}}, "only one colour"),
        ("wled", {"wiring": {"colour_order": "GRB"}}, "only for ws2812"),
    ],
)
def test_a_panel_that_cannot_play_is_refused_with_the_cause(name, changes, cause):
    with pytest.raises(InputError, match=cause):
        check_panel(rig(name, **changes), 3)


@given(st.sampled_from(list(PANELS)), st.integers(3, 300), st.integers(1, 300), st.integers(1, 8))
def test_a_size_that_cannot_work_is_refused_with_one_that_can(name, width, height, disks):
    def check(width, height):
        size = {"width": width, "height": height, "current_limit": 60_000}
        check_panel(rig(name, panel=size), disks)

    try:
        check(width, height)
    except InputError as refusal:
        [better] = re.findall(r"a panel (\d+) wide and (\d+) high would work", str(refusal))
        check(*map(int, better))
