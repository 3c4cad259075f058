"""A grip switch that never closes must not vouch for anything."""

import pytest

from hanoi_exhibit import RigError
from tests.support.rigs import Game, rig, simulate_robot


@pytest.mark.parametrize(
    ("name", "as_built"),
    [
        ("gantry", {"switch": False}),
        ("arm", {"switch": False}),
        ("grbl", {"switch": False}),
        ("grbl", {"shut": ["M3 S900"], "open": ["M3 S300"]}),
    ],
)
def test_it_is_found_out_before_any_disk_is_carried(name, as_built):
    board = simulate_robot(rig(name, gripper=as_built), [[2, 1], [], []])
    with pytest.raises(RigError, match="grip switch did not close"):
        Game(rig(name), 2, board=board)
    assert board.world.verdict() == {"position": [[2, 1], [], []], "collisions": 0, "drops": 0}


def test_a_wire_that_comes_off_in_mid_round_is_found_out_at_its_end():
    game = Game(rig("gantry"), 1)
    game.world._gripper = rig("gantry", gripper={"switch": False}).gripper
    game.move("A", "C")
    with pytest.raises(RigError, match="grip switch did not close"):
        game.do(game.controller.verify)
    assert not game.controller.status.verified
