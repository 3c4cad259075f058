"""A rig file that is edited between two runs."""

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.rig.geometry import fingerprint
from hanoi_exhibit.rig.spec import GantrySpec
from tests.compat.release import rig_file
from tests.support.commands import a_person_types, hanoi
from tests.support.hall import in_a_hall
from tests.support.rigs import flawless, rig, saved
from tests.support.stepped_exhibit import asks, stepped_exhibit

GAME = Game(Position.tower(2, "C"), Position.tower(2, "A"))
EDITED = rig("gantry", pegs=[0, 91, 180])


def play(hall, start):
    with hall.session(game=GAME, start=start) as session:
        session.play()


@pytest.fixture
def cut_off():
    with in_a_hall("gantry", 2) as hall:
        hall.crashes_now = lambda: hall.world.transfers == 1
        assert not hall.survives(lambda: play(hall, Afresh(confirmed=True)))
        hall.crashes_now = lambda: False
        yield hall


def test_only_geometry_is_in_the_fingerprint():
    class LaterSpec(GantrySpec):
        belt_pitch: float = 2

    same = [
        rig("gantry", port="COM3", pins={"stop": 4}, rehome_every=7),
        rig("gantry", x={"speed": 99, "homing_speed": 9}, gripper={"switch": False}),
        rig("gantry", pegs=[0.0, 90.0, 180.0]),
        LaterSpec.model_validate(rig("gantry").model_dump()),
    ]
    different = [EDITED, rig("gantry", z={"switch": 109}), rig("gantry", x={"reversed": True})]
    assert set(map(fingerprint, same)) == {fingerprint(rig("gantry"))}
    assert fingerprint(rig("gantry")) not in map(fingerprint, different)


def test_the_fingerprints_in_journals_stay_valid():
    assert fingerprint(rig(rig_file("gantry"))) == "aab73ef9a9fd707a"


def test_resuming_asks_first(cut_off, tmp_path):
    cut_off.rig = saved(tmp_path, EDITED)
    opens = cut_off.opens
    for _attempt in range(2):
        with pytest.raises(RigError, match="in a terminal") as raised:
            play(cut_off, Resume(otherwise=Afresh(confirmed=True)))
        assert (raised.value.code, cut_off.opens) == ("rig-changed", opens)
    with a_person_types("y") as screen:
        play(cut_off, Resume())
    assert "geometry" in screen.getvalue()
    assert cut_off.world.verdict() == flawless(GAME.goal)

    cut_off.rig = "gantry"  # once the run has finished, an edit is no reason to ask
    play(cut_off, Resume())


@pytest.mark.parametrize("command", ["run", "show --no-browser --listen 127.0.0.1:0"])
def test_with_nobody_there_the_command_fails(cut_off, tmp_path, command):
    """The port is never opened, so its name does not matter."""
    paths = ["--port", tmp_path / "no-port", "--state-dir", cut_off.disk.folder]
    outcome = hanoi(f"{command} --resume --rig", saved(tmp_path, EDITED), *paths)
    assert (outcome.status, "Undo the edit" in outcome.err) == (1, True)


def test_the_exhibit_says_so_on_its_page(cut_off, tmp_path):
    cut_off.rig = saved(tmp_path, EDITED)
    with stepped_exhibit(hall=cut_off, state_dir=cut_off.disk.folder) as page:
        assert asks(page, "confirm")["rig_has_changed"]
