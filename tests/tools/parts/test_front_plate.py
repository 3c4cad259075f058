"""The committed front plates are at full size, with a button under each peg."""

from math import dist

import pytest

from hanoi_exhibit.views.panel_pegs import peg_columns
from hardware.draw.plates import SPACINGS, plates
from tests.support.rigs import rig
from tests.support.tools import ROOT
from tests.tools.parts import meshes


def test_the_committed_plates_are_current():
    for name, plate in plates():
        assert (ROOT / "hardware" / name).read_bytes() == plate, name


@pytest.mark.parametrize("preset", SPACINGS)
def test_the_holes_are_as_far_apart_as_the_pegs_that_the_firmware_draws(preset):
    spec = rig(preset)
    columns = peg_columns(spec.panel.width, 3)
    apart = (columns[1] - columns[0]) * SPACINGS[preset].across
    [path] = ROOT.glob(f"hardware/*/plate-{preset}.pdf")
    crosses = [cross for sheet in meshes.sheets(path) for cross in meshes.crosses(sheet)]

    def has_a_cross(x, y):
        return any(dist((x, y), cross) < 0.05 for cross in crosses)

    assert any(has_a_cross(x + apart, y) and has_a_cross(x + 2 * apart, y) for x, y in crosses)
