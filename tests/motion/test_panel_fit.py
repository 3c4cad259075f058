import pytest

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
        ("wled", {"wiring": {"colour_order": "GRB"}}, "only for ws2812"),
    ],
)
def test_a_panel_that_cannot_play_is_refused_with_the_cause(name, changes, cause):
    with pytest.raises(InputError, match=cause):
        check_panel(rig(name, **changes), 3)
