"""The world must catch what is wrong, or its verdict on what is right means nothing."""

from contextlib import suppress

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.motion import arm
from tests.support.client import Client
from tests.support.rigs import Game, flawless, rig

TOWER = ((3, 2, 1), (), ())
GRIP = "PICK n=1 to=0,800 ms=900"
UP, OVER_B = "VIA n=1 to=0,4000 ms=700", "VIA n=2 to=3600,4000 ms=700"


def outcome(spec, built):
    """The first fault of a game, if it has one, and the world's verdict."""
    game = Game(spec, built=built)
    with suppress(RigError):
        game.solve()
    return next(iter(game.detected), None), game.world.verdict()


def gantry_after(*commands, stacks=TOWER):
    client = Client("gantry", stacks=stacks).home()
    assert client.do("MOVE n=1 to=0,4200 ms=100") == "DONE"
    *_, reply = (client.do(text) for text in commands)
    return reply, *client.world.verdict().values()


def test_a_right_path_is_clean():
    carried = gantry_after(GRIP, UP, OVER_B, "PLACE n=3 to=3600,0 ms=700")
    assert carried == ("DONE", [[3, 2], [1], []], 0, 0)


def test_going_sideways_before_clearing_the_peg_strips_the_disk():
    low = ["VIA n=1 to=0,3000 ms=700", "VIA n=2 to=3600,3000 ms=700", "PLACE n=3 to=3600,0 ms=700"]
    assert gantry_after(GRIP, *low) == ("FAIL dropped", [[3, 2, 1], [], []], 1, 1)


def test_a_disk_carried_into_the_side_of_a_peg_falls_off():
    dip = ["VIA n=2 to=1500,4000 ms=400", "VIA n=3 to=1500,3000 ms=400"]
    reply, position, collisions, drops = gantry_after(
        GRIP, UP, *dip, "PLACE n=4 to=3600,3000 ms=700"
    )
    assert (reply, position, drops) == ("FAIL dropped", [[3, 2], [], []], 1)
    assert collisions >= 1


@pytest.mark.parametrize(("steps_high", "drops"), [(56, 0), (70, 1)])
def test_a_release_more_than_1_5_mm_high_is_a_drop(steps_high, drops):
    carried = gantry_after(GRIP, UP, OVER_B, f"PLACE n=3 to=3600,{steps_high} ms=700")
    assert carried == ("DONE", [[3, 2], [1], []], 0, drops)


def test_a_release_between_pegs_loses_the_disk():
    assert gantry_after(GRIP, UP, "PLACE n=2 to=1800,4000 ms=700")[1:] == ([[3, 2], [], []], 0, 1)


def test_pressing_a_disk_into_a_stack_is_a_collision():
    pressed = gantry_after(
        "PICK n=1 to=0,0 ms=900",
        UP,
        OVER_B,
        "PLACE n=3 to=3600,360 ms=700",
        stacks=((1,), (2,), ()),
    )
    assert pressed == ("DONE", [[], [2, 1], []], 1, 0)


@pytest.mark.parametrize(("z", "collisions"), [(800, 0), (700, 1)])
def test_open_fingers_pass_hubs_and_pegs_but_not_plates(z, collisions):
    sweep = [f"MOVE n=1 to=0,{z} ms=900", f"MOVE n=1 to=7200,{z} ms=900"]
    assert gantry_after(*sweep, stacks=((), (3, 2, 1), ()))[2] == collisions


def test_shut_fingers_do_not_pass_a_hub():
    sweep = ["PICK n=1 to=0,0 ms=900", "MOVE n=1 to=7200,0 ms=900"]
    assert gantry_after(*sweep, stacks=((), (1,), ()))[2] >= 1


def test_the_cone_guides_a_disk_on_to_a_peg_5_mm_off():
    assert outcome(rig("gantry"), rig("gantry", pegs=[0, 95, 180])) == (
        None,
        flawless(Position.tower(3, "C")),
    )


@pytest.mark.parametrize(
    ("name", "pegs"),
    [
        ("gantry", [0, 90, 172]),
        ("arm", [{"radius": 270, "angle": angle} for angle in (-22, 0, 25)]),
        ("mearm", [{"radius": r, "angle": a} for r, a in ((150, -40), (150, 0), (138, 40))]),
    ],
)
def test_a_peg_beyond_the_capture_radius_knocks_the_disk_off(name, pegs):
    fault, verdict = outcome(rig(name), rig(name, pegs=pegs))
    assert (fault, verdict["position"], verdict["drops"]) == ("dropped", [[3, 2], [], []], 1)
    assert verdict["collisions"] >= 1


@pytest.mark.parametrize(
    ("name", "built"),
    [("gantry", {"z": {"switch": 103}}), ("arm", {"arm": {"riser": 80}})],
)
def test_a_tool_5_mm_too_low_crashes_even_if_the_disks_arrive(name, built):
    assert outcome(rig(name), rig(name, **built))[1]["collisions"] >= 1


@pytest.mark.parametrize(
    ("name", "built"),
    [("gantry", {"z": {"switch": 114}}), ("arm", {"arm": {"riser": 69}})],
)
def test_a_tool_6_mm_too_high_misses(name, built):
    assert outcome(rig(name), rig(name, **built)) == ("missed", flawless(Position.tower(3, "A")))


def test_a_lift_in_joint_space_binds_on_the_peg(monkeypatch):
    monkeypatch.setattr(arm, "MAX_BOW", 50)
    assert outcome(rig("mearm"), rig("mearm"))[1]["collisions"] >= 1


def test_an_empty_claw_cannot_swing_through_a_peg():
    game = Game(rig("arm"))
    game.mechanism._empty = game.mechanism._empty._replace(height=40)
    game.move("A", "C")
    game.move("A", "B")
    assert game.world.collisions >= 1


def test_a_motor_wired_backward_hits_the_frame():
    with pytest.raises(RigError, match="`reversed`"):
        Game(rig("gantry"), built=rig("gantry", x={"reversed": True}))
    client = Client("gantry", x={"reversed": True}).set_up()
    client.do("HOME axis=0 at=-600 speed=6000")
    assert client.world.collisions == 1
