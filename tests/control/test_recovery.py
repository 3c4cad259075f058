"""Touch, retries and calls for help."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import Position, RigError, solve
from hanoi_exhibit.control.sensors import Touch
from hanoi_exhibit.sim.noise import DEFAULT_RATES
from tests.support.commands import hanoi
from tests.support.rigs import Game, flawless, positions, rig

SOLVED = flawless(Position.tower(3, "C"))


def felt(truth, candidates, disks=None):
    def feel(peg, height):
        assert height >= len(truth.on(peg)), "it rams the stack"
        return height == len(truth.on(peg))
        yield

    with pytest.raises(StopIteration) as finished:
        next(Touch(feel).identify(candidates, disks))
    return finished.value.value


def heights(position):
    return list(map(len, position.stacks))


@settings(max_examples=200)
@given(positions(5), positions(5), st.data())
def test_touch_tells_before_from_after_and_from_any_other_heights(before, other, data):
    pegs = [peg for peg in "ABC" if before.on(peg)]
    source = min(pegs, key=lambda peg: before.on(peg)[-1])
    after = before.after(source, data.draw(st.sampled_from("ABC".replace(source, ""))))
    for truth in (before, after):
        assert felt(truth, [before, after]) == truth
    assert (felt(other, [before], 5) == before) == (heights(other) == heights(before))


def reset_over(game, x):
    game.when(lambda: game.world.sight().carried and game.world.sight().x >= x, game.board.reset)


@pytest.mark.parametrize("x", [0, 180])
def test_after_a_reset_it_feels_which_peg_the_disk_is_on(x):
    game = Game(rig("gantry"))
    reset_over(game, x)
    verdict = game.solve().world.verdict()
    assert (verdict["position"], verdict["collisions"]) == (SOLVED["position"], 0)
    assert game.world.transfers == 7


def test_a_disk_on_the_table_is_asked_about_and_play_goes_on_from_what_is_stated():
    game = Game(rig("gantry"))
    reset_over(game, 40)
    with pytest.raises(RigError, match=r"A: 3 2 1; B: empty; C: empty\. Disk 1 was on") as raised:
        game.move("A", "C")
    assert (raised.value.code, raised.value.position_survived) == ("moved", False)
    game.world.restack([[3, 2], [1], []])
    with pytest.raises(RigError, match="by touch"):  # a slip of the operator's
        game.do(game.controller.answer, "3,2//1")
    game.do(game.controller.answer, "3,2/1/")
    assert game.solve().world.verdict() == SOLVED | {"drops": 1}


def test_a_rig_with_no_switch_always_asks():
    game = Game(rig("gantry", gripper={"switch": False}))
    reset_over(game, 180)
    with pytest.raises(RigError, match="no grip switch"):
        game.move("A", "C")
    game.do(game.controller.answer, "3,2//1")
    assert game.solve().world.verdict()["position"] == SOLVED["position"]


def test_an_arm_that_is_reset_in_mid_move_does_not_stir_until_it_is_parked():
    game = Game(rig("arm"))
    game.at(0.5, game.board.reset)
    with pytest.raises(RigError, match="park pose"):
        game.move("A", "C")
    assert not any(game.board.chip.probe.now[2:])


def test_missed_picks_are_retried_a_bounded_number_of_times():
    game = Game(rig("gantry"))
    grabs = []
    game.world.fumbles = lambda: grabs.append(1) or True
    with pytest.raises(RigError):
        game.move("A", "C")
    assert (game.world.collisions, 2 < len(grabs) < 8) == (0, True)


def test_homing_at_intervals_finds_and_mends_lost_steps():
    game = Game(rig("gantry", rehome_every=2))
    game.move("A", "C")
    game.world.mechanics.slip(1.2, 0)
    assert game.solve().world.verdict() == SOLVED
    assert list(game.controller.state.detected.items()) == [("lost-steps", 1)]


def test_after_a_slip_it_homes_sooner():
    game = Game(rig("gantry"))
    game.world.mechanics.slip(1.2, 0)
    game.do(game.controller.home)
    game.world.mechanics.slip(1.2, 0)
    for move in islice(solve(3), 6):
        game.move(move.source, move.target)
    assert game.detected == {"lost-steps": 2}


def test_a_gripper_that_has_slipped_down_is_found_long_before_the_next_homing():
    game = Game(rig("gantry"), 7)
    game.world.mechanics.slip(0, -3)
    for move in islice(solve(7), 17):
        game.move(move.source, move.target)
    assert game.detected == {"lost-steps": 1}
    assert game.world.sight().z == pytest.approx(game.controller.status.pose.z, abs=0.1)


def test_nothing_moves_while_the_journal_cannot_be_written():
    game = Game(rig("gantry"))
    full_until, samples = game.port.now() + 30, game.record()
    game.save = lambda entry: "Full." if game.port.now() < full_until else None
    assert game.solve().world.verdict() == SOLVED
    assert (len(set(samples[20:6000])), game.detected) == (1, {"disk-full": 1})


@pytest.mark.parametrize("name", ["gantry", "arm", "ws2812-32x8", "wled"])
@pytest.mark.parametrize("fault", [name for name in DEFAULT_RATES if name != "swapped-disks"][3:])
@pytest.mark.slow
def test_every_fault_can_be_injected_and_is_survived(name, fault):
    outcome = hanoi(f"run --rig {name} --disks 2 --speed max --json --seed 1 --fault {fault}=0.6")
    assert (outcome.json["error"], outcome.json["solved"]) == (None, True)
    assert bool(outcome.json["faults"][fault]) != (f"{fault} is not simulated" in outcome.err)
