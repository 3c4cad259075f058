"""The committed front plates are at full size, with a button under each peg."""

from math import dist

import pytest

from hanoi_exhibit.views.panel_pegs import peg_columns
from tests.support.rigs import rig
from tests.support.tools import ROOT
from tests.tools.parts import meshes

pytestmark = pytest.mark.needs_tool


@pytest.fixture
def drawn(cad):
    """Importing it needs the parts extra."""
    from hardware.draw import plates

    return plates


def test_the_committed_plates_are_current(drawn):
    for name, plate in drawn.plates():
        assert (ROOT / "hardware" / name).read_bytes() == plate, name


@pytest.mark.parametrize("preset", ["ws2812-32x8", "ws2812-16x16", "ws2812-towers", "max7219-32x8"])
def test_the_holes_are_as_far_apart_as_the_pegs_that_the_firmware_draws(preset, drawn):
    spec = rig(preset)
    columns = peg_columns(spec.panel.width, 3)
    apart = (columns[1] - columns[0]) * drawn.SPACINGS[preset].across
    [path] = ROOT.glob(f"hardware/*/plate-{preset}.pdf")
    crosses = [cross for sheet in meshes.sheets(path) for cross in meshes.crosses(sheet)]

    def has_a_cross(x, y):
        return any(dist((x, y), cross) < 0.05 for cross in crosses)

    assert any(has_a_cross(x + apart, y) and has_a_cross(x + 2 * apart, y) for x, y in crosses)
