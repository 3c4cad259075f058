"""The two worlds serve the same callers, and the quick one passes nothing that physics fails."""

import json
import sys

import pytest

from hanoi_exhibit import InputError, Position, RigError
from hanoi_exhibit.sim.faults import impossible_faults
from hanoi_exhibit.sim.mechanics import GantryMechanics
from hanoi_exhibit.sim.physics.machines import GantryBodies
from hanoi_exhibit.sim.physics.world import PhysicsWorld
from hanoi_exhibit.sim.truth import TruthFile
from tests.sim.misbuilt import harm, play
from tests.support.client import Client
from tests.support.rigs import Game, flawless, rig, simulate_robot

SOLVED = flawless(Position.tower(3, "C"))

# Each runs from an error that both worlds pass to one that physics fails.
SWEEPS = {
    "gantry, B in x": [{"x": mm} for mm in (4, 5, 5.5, 6)],
    "gantry, B in y": [{"y": mm} for mm in (3, 5, 6)],
    "gantry, A and C apart": [{"x": (-mm, 0, mm)} for mm in (2, 2.5, 3, 4)],
    "gantry, low": [{"z": -mm} for mm in (1, 1.5, 2)],
    "gantry, high": [{"z": mm} for mm in (1.5, 6)],
    "arm, B in x": [{"x": mm} for mm in (7, 8, 11)],
    "arm, A and C in y": [{"y": (mm, 0, -mm)} for mm in (4, 4.5, 5, 6)],
    "arm, C and A in y": [{"y": (-mm, 0, mm)} for mm in (4, 4.5, 5, 6)],
    "arm, low": [{"z": -mm} for mm in (3.5, 4.2, 5)],
    "arm, servos": [{"servos": (-degrees,) * 3} for degrees in (1, 1.5, 2)],
    "mearm, B in y": [{"y": -mm} for mm in (7, 8, 9)],
    "mearm, A and C in y": [{"y": (-mm, 0, mm)} for mm in (4, 7)],
    "mearm, low": [{"z": -mm} for mm in (3, 4, 5)],
}


def needs_mujoco(test):
    return pytest.mark.needs_tool(pytest.mark.usefixtures("mujoco")(test))


@needs_mujoco
@pytest.mark.parametrize("sweep", SWEEPS)
def test_the_quick_world_passes_nothing_that_physics_fails(sweep):
    name, builds = sweep.partition(",")[0], SWEEPS[sweep]
    true, quick = (
        [play(name, physics, until_harm=True, **build).clean for build in builds]
        for physics in (True, False)
    )
    assert (quick[0], true[-1]) == (True, False)
    assert [build for build, t, q in zip(builds, true, quick, strict=True) if q and not t] == []


def test_in_the_quick_world_an_offset_at_one_peg_is_carried_to_the_next():
    assert play("gantry", False, x=(4, 4, 4)).clean
    assert play("gantry", False, moves=1, x=(-4, 0, 4)).fault == "dropped"


def test_without_mujoco_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "mujoco", None)
    with pytest.raises(RigError, match="`physics` extra") as raised:
        simulate_robot(rig("gantry"), [[1], [], []], physics=True)
    assert raised.value.code == "no-simulator"


@needs_mujoco
def test_shapes_that_cannot_exist_are_refused():
    with pytest.raises(InputError, match="cannot build"):
        simulate_robot(rig("gantry", puzzle={"hole_diameter": 60}), [[1], [], []], physics=True)


@needs_mujoco
def test_it_takes_more_than_three_pegs():
    spec, stacks = rig("gantry"), [[2], [], [], [3], [1]]
    mechanics = GantryMechanics(spec)
    mechanics.pegs = [(90.0 * peg, 0.0) for peg in range(5)]
    client = Client("gantry")
    client.board.world = world = PhysicsWorld(spec, GantryBodies(spec, mechanics), stacks)
    client.home()
    assert harm(world.verdict()) == {"position": stacks, "collisions": 0, "drops": 0}


@needs_mujoco
@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_a_carried_disk_looks_the_same_in_both(name, tmp_path):
    def look(physics):
        game, seen = Game(rig(name), physics=physics), []
        truth = TruthFile(tmp_path / "truth.json", game.world)

        def note():
            truth.refresh()
            seen.extend([game.world.sight(), json.loads((tmp_path / "truth.json").read_text())])

        game.when(lambda: game.world.sight().carried and game.world.sight().x > 60, note)
        game.move("A", "C")
        return seen

    (true, true_verdict), (quick, quick_verdict) = look(True), look(False)
    assert harm(true_verdict) == quick_verdict == SOLVED | {"position": [[3, 2], [], []]}
    assert true.stacks == quick.stacks
    assert (*true.carried, true.z, true.gap) == pytest.approx(
        (*quick.carried, quick.z, quick.gap), abs=0.5
    )


@needs_mujoco
@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_a_missed_pick_is_tried_again(name):
    game = Game(rig(name), physics=True)
    game.port._board.inject("missed-pick")
    assert (harm(game.solve().world.verdict()), game.detected) == (SOLVED, {"missed": 1})


@needs_mujoco
@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_a_disk_that_slips_out_falls_back_down_its_peg(name):
    game = Game(rig(name), physics=True)
    assert not game.world.lose_disk()
    game.when(lambda: (game.world.sight().carried or (0, 0))[1] > 50, game.world.lose_disk)
    assert harm(game.solve().world.verdict()) == SOLVED | {"drops": 1}
    assert (game.detected, game.world.transfers) == ({"dropped": 1}, 7)


@needs_mujoco
def test_lost_steps_are_found_by_homing():
    game = Game(rig("gantry", rehome_every=2), physics=True)
    assert impossible_faults(game.board) == set()
    game.move("A", "C")
    game.world.mechanics.slip(4, 0)
    assert (harm(game.solve().world.verdict()), game.detected) == (SOLVED, {"lost-steps": 1})


@needs_mujoco
@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_a_reset_drops_the_disk_and_a_person_puts_things_right(name):
    game = Game(rig(name), physics=True)
    game.when(lambda: game.world.sight().carried and game.world.sight().x > 20, game.board.reset)
    with pytest.raises(RigError):
        game.move("A", "C")
    assert (game.world.verdict()["position"], game.world.drops) == ([[3, 2], [], []], 1)
    collisions = game.world.collisions
    if name == "arm":
        game.world.mechanics.park()
    game.world.restack([[3, 2], [1], []])
    game.do(game.controller.answer, "3,2/1/")
    assert harm(game.solve().world.verdict()) == SOLVED | {"drops": 1, "collisions": collisions}
