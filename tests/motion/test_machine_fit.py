"""A smaller puzzle for a smaller machine."""

import re
from random import Random

import pytest

from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.motion.machine_fit import Travel, fitted, travel_needed
from hanoi_exhibit.protocol.gcode.limits import spans_needed
from hanoi_exhibit.session.kinds import load_rig
from tests.support.commands import hanoi
from tests.support.machines import machine
from tests.support.rigs import MACHINES, Game, flawless, rig, saved

A_3018 = {"130": 300, "131": 180, "132": 50}


@pytest.mark.parametrize("name", MACHINES)
def test_whatever_is_offered_lies_within_the_travel_and_can_be_played(name):
    random = Random(name)
    offers = 0
    for _case in range(10):
        travel = Travel(random.randint(100, 320), random.randint(60, 300), random.randint(20, 220))
        if fit := fitted(rig(name), travel):
            offers += 1
            Machine(fit.spec, fit.disks)
            assert travel_needed(fit.spec).z <= travel.z
            for span, length in zip(spans_needed(fit.spec).values(), travel, strict=True):
                assert max(map(abs, span)) <= length
                assert span.least >= 0 if name == "marlin" else span.most <= 0
    assert 3 < offers < 10


def test_a_3018_is_offered_three_disks_and_solves_them(tmp_path):
    too_large = saved(tmp_path, machine("grbl", A_3018))
    refused = hanoi("run --speed max --json --rig", too_large).json["error"]["message"]
    offer = re.search(r"of 3 disks does fit: `hanoi (init .*) small.toml`", refused)
    file = tmp_path / "small.toml"
    assert "up to 3 disks" in hanoi(offer[1], file).out
    assert "# with the cone" in file.read_text()
    spec = load_rig(file)
    simulation = spec.simulation.model_copy(update={"settings": A_3018 | {"20": 1}})
    game = Game(spec.model_copy(update={"simulation": simulation}), 3).solve()
    assert game.world.verdict() == flawless(game.controller.status.position)
    assert game.world.transfers == 7


@pytest.mark.parametrize("written", ["300x180x45", "300 X 180 X 45 mm", "300\u00d7180\u00d745,0"])
def test_the_travel_is_read_as_people_write_it(tmp_path, written):
    outcome = hanoi("init --rig grbl --travel", written, tmp_path / "rig.toml")
    assert "40 mm high" in outcome.out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--rig grbl --travel 300x180", "such as 300x180x45"),
        ("--rig grbl --travel 300x0x45", "such as 300x180x45"),
        ("--rig grbl --travel 300x180x20", "Not even two disks"),
        ("--rig arm --travel 300x180x45", "for a grbl or a Marlin rig"),
    ],
)
def test_a_travel_that_is_no_use_writes_nothing(tmp_path, line, words):
    outcome = hanoi(f"init {line}", tmp_path / "rig.toml")
    assert (outcome.status, words in outcome.err, list(tmp_path.iterdir())) == (2, True, [])
