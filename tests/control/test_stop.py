from math import dist

import pytest

from hanoi_exhibit import Position, RigError, open_rig
from tests.support.rigs import Game, flawless, rig, simulation_of

AFTER = Position.parse("3,2//1")


def press_the_switch(game):
    game.board.chip.probe.stop_switch = 1


def press_space(game):
    game.typed.append(" ")


def call_stop(game):
    game.stop()


@pytest.mark.parametrize("stop", [press_the_switch, press_space, call_stop])
@pytest.mark.parametrize(
    ("name", "move_s", "coasts_s"), [("gantry", 2.8, 0.015), ("arm", 3.2, 0.25)]
)
def test_at_any_instant_it_halts_keeps_the_grip_and_carries_on(name, move_s, coasts_s, stop):
    for tenth in range(10):
        game = Game(rig(name))
        samples, pressed = game.record(), []
        game.at(move_s * tenth / 10, lambda: (stop(game), pressed.append(len(samples))))  # noqa: B023
        with pytest.raises(RigError, match="was stopped"):
            game.move("A", "C")
        game.wait(10)
        still = samples[pressed[0] + round(coasts_s / 0.005) :]
        assert max(dist(sample[:3], still[0][:3]) for sample in still) < 0.5
        with pytest.raises(RigError, match="was stopped"):
            game.move("A", "B")
        game.board.chip.probe.stop_switch = 0
        game.do(game.controller.answer)
        assert (game.controller.status.position, game.world.verdict()) == (AFTER, flawless(AFTER))


def stopped_in_the_air(name):
    game = Game(rig(name))
    game.when(lambda: (game.world.sight().carried or (0, 0))[1] > 60, lambda: call_stop(game))
    with pytest.raises(RigError, match="Disk 1 should be in the jaws"):
        game.move("A", "C")
    return game


@pytest.mark.parametrize("name", ["gantry", "arm"])
@pytest.mark.parametrize("stated", ["3,2,1//", "3,2//1"])
def test_stating_the_position_does_not_drop_a_held_disk(name, stated):
    game = stopped_in_the_air(name)
    game.do(game.controller.answer, stated)
    assert game.world.verdict() == flawless(AFTER)


def test_if_the_stacks_changed_under_a_held_disk_it_is_to_be_taken_out():
    game = stopped_in_the_air("gantry")
    with pytest.raises(RigError, match=r"Take it out.*A: 3; B: 1; C: 2"):
        game.do(game.controller.answer, "3/1/2")
    game.world.restack([[3], [1], [2]])
    game.do(game.controller.answer)
    assert game.solve().world.verdict() == flawless(Position.tower(3, "C"))


def test_it_cannot_be_cleared_while_the_switch_is_down():
    game = Game(rig("gantry"))
    game.at(1.5, lambda: press_the_switch(game))
    for attempt in (lambda: game.move("A", "C"), lambda: game.do(game.controller.answer)):
        with pytest.raises(RigError, match="stop switch, release it"):
            attempt()


def test_a_reset_does_not_clear_a_tap_on_the_switch_that_the_host_never_heard_of():
    game = Game(rig("gantry"))
    press_the_switch(game)
    game.wait(0.1)
    game.board.chip.probe.stop_switch = 0
    game.board.reset()
    with pytest.raises(RigError, match="was stopped"):
        game.move("A", "C")
    assert game.world.transfers == 0


@pytest.mark.parametrize("name", ["arm", "gantry", "ws2812-32x8"])
def test_the_apis_stop_latches_until_it_is_cleared(name):
    with open_rig(name) as exhibit:
        exhibit.stop()
        for _ in range(2):
            with pytest.raises(RigError) as raised:
                exhibit.move(1, 3)
            assert (raised.value.code, raised.value.position_survived) == ("stopped", True)
        exhibit.clear()
        assert exhibit.moves == 0
        exhibit.move(1, 3)
        exhibit.move(1, 2)
    assert simulation_of(exhibit._session).world.verdict()["position"] == [[3], [2], [1]]
