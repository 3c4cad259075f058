"""The rig files that the release's `hanoi init` wrote still open and play."""

import tomllib

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.session.kinds import load_rig
from tests.compat.release import assert_all_found, rig_file
from tests.support.commands import hanoi
from tests.support.rigs import flawless

RIGS = ["arm", "mearm", "gantry", "grbl", "marlin", "ws2812", "max7219", "wled"]


@pytest.mark.parametrize("name", RIGS)
def test_a_rig_file_opens_whole(name):
    file = rig_file(name)
    written = tomllib.loads(file.read_text("utf-8"))
    assert_all_found(written, load_rig(file).model_dump())


@pytest.mark.parametrize("name", RIGS)
def test_a_rig_file_solves_a_game(name):
    outcome = hanoi("run --disks 2 --speed max --json --rig", rig_file(name))
    assert outcome.status == 0, outcome.err
    assert outcome.json["solved"]
    assert outcome.json["world"] == flawless(Position.tower(2, "C"))
