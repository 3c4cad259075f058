"""Hands on the puzzle, and the check before a round is called solved."""

from random import Random

import pytest

from hanoi_exhibit import Position, RigError, open_rig
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.sim.hand import meddle
from tests.support.commands import a_person_types, hanoi
from tests.support.hall import in_a_hall
from tests.support.rigs import flawless, rig, saved, simulate_robot, simulation_of

CONFIRMED = Afresh(confirmed=True)
CANNOT_FEEL = "cannot feel its disks"


def stacks(position):
    return [list(stack) for stack in position.stacks]


def after_moves(hall, count, spoiled):
    """A hand leaves the disks so, as soon as that many moves have been made."""
    hands = [spoiled]

    def act():
        if hands and hall.world.transfers == count:
            hall.world.restack(hands.pop())

    hall.crashes_now = act


def play(hall, goal, rounds=1):
    with hall.session(game=Game(goal, hall.start, rounds), start=CONFIRMED) as session:
        session.play()
    return session.controller.status


@pytest.mark.parametrize(
    ("fault", "outcomes"),
    [
        ("moved-disk", {"[[4], [3, 2], [1]]", "[[4, 1], [3], [2]]", "[[4], [3, 2, 1], []]"}),
        ("removed-disk", {"[[4], [3, 2], []]", "[[4, 1], [3], []]"}),
        ("swapped-disks", {"[[4, 2], [3, 1], []]"}),
    ],
)
def test_a_hand_keeps_the_rules(fault, outcomes):
    world = simulate_robot(rig("gantry"), [[4, 1], [3, 2], []]).world
    seen = set()
    for seed in range(20):
        world.restack([[4, 1], [3, 2], []])
        assert meddle(fault, world, Random(seed))
        seen.add(str(world.verdict()["position"]))
    assert seen == outcomes


@pytest.mark.parametrize(
    ("name", "start", "goal", "moves", "spoiled"),
    [
        pytest.param("gantry", "1//2", "//2,1", 0, [[1], [2], []], id="it-falls-lower"),
        pytest.param("arm", "1//2", "//2,1", 1, [[], [], [2]], id="after-the-last-move"),
        pytest.param("gantry", "2,1//", "2//1", 1, [[], [2], [1]], id="another-stack"),
        pytest.param("gantry", "//2,1", "//2,1", 0, [[1], [], [2]], id="no-move-to-make"),
    ],
)
def test_no_run_ends_solved_with_a_stack_of_the_wrong_height(name, start, goal, moves, spoiled):
    goal = Position.parse(goal)
    with in_a_hall(name, Position.parse(start)) as hall:
        after_moves(hall, moves, spoiled)
        status = play(hall, goal)
        assert hall.world.verdict()["position"] == stacks(goal)
        assert (status.verified, hall.calls) == (True, ["moved"])


def test_every_round_is_checked():
    """The next round's pick would not notice, since it is from another peg."""
    with in_a_hall("gantry", Position.parse("2,1//")) as hall:
        after_moves(hall, 1, [[], [], [1]])
        moves_at_calls = []
        restack = hall.world.restack
        hall.world.restack = lambda to: moves_at_calls.append(hall.world.transfers) or restack(to)
        play(hall, Position.parse("2//1"), rounds=2)
        assert moves_at_calls == [1, 1]  # the hand, and then the operator


@pytest.mark.parametrize("name", ["gantry", "grbl"])
def test_a_move_that_the_board_finished_alone_is_not_taken_for_one_never_made(name, tmp_path):
    """With this hand, the heights after the move are those that were believed before it."""
    file = saved(tmp_path, rig(name, gripper={"switch": True}))
    goal = Position.parse("3/2,1/")
    with in_a_hall(file, Position.parse("3,1/2/")) as hall:
        hall.world.restack([[3, 2, 1], [], []])
        hall.crashes_now = lambda: hall.world.transfers == 1
        assert not hall.survives(lambda: play(hall, goal))
        hall.crashes_now = lambda: False
        with hall.session(start=Resume()) as session:
            session.play()
        assert (hall.world.verdict()["position"], hall.calls) == (stacks(goal), ["moved"])


def test_a_slip_that_spoils_the_check_calls_nobody():
    with open_rig("gantry", disks=1) as robot:
        robot.move("A", "C")
        simulation_of(robot._session).world.mechanics.slip(0, 2.5)
        assert robot.verify()
        assert robot._session.detected == {"lost-steps": 1}


def test_a_tower_is_checked_by_one_grip(tmp_path):
    log = tmp_path / "serial.log"
    outcome = hanoi("run --rig gantry --disks 1 --speed max --json --log-serial", log)
    grips = log.read_text().count(" PICK ")
    on_nothing = log.read_text().count(" missed")
    assert (outcome.json["verified"], grips - on_nothing, on_nothing) == (True, 2, 2)


def test_a_program_learns_of_a_hand_when_it_closes_the_rig():
    robot = open_rig("gantry", disks=1)
    robot.move("A", "C")
    assert (robot.verified, robot.verify(), robot.verified) == (False, True, True)
    simulation_of(robot._session).world.restack([[], [1], []])
    with pytest.raises(RigError, match="by touch"):
        robot.close()
    assert (robot.verified, robot._session.controller.status.cheering) == (False, False)
    robot.close()


def test_touch_cannot_see_a_swap():
    line = "run --rig gantry --from 2,1// --to 2/1/ --speed max --json --fault swapped-disks=1"
    report = hanoi(line).json
    assert (report["error"]["code"], report["solved"]) == ("world-disagrees", False)
    assert (report["verified"], report["operator_calls"]) == (True, 0)


@pytest.mark.parametrize(("name", "words"), [("marlin", 2), ("ws2812-32x8", 0)])
def test_a_rig_with_no_sensor_only_assumes(name, words):
    outcome = hanoi(f"run --rig {name} --disks 1 --speed max --json --yes")
    assert (outcome.json["solved"], outcome.json["verified"]) == (True, False)
    before, _, after = outcome.err.partition("1/1")
    assert before.count(CANNOT_FEEL) + after.count("Not verified") == words


def test_the_start_question_says_that_the_rig_cannot_feel(tmp_path):
    file = saved(tmp_path, rig("gantry", gripper={"switch": False}))
    with in_a_hall(file, 1) as hall, a_person_types("n") as screen:
        with pytest.raises(RigError, match="Nothing has moved"), hall.session():
            pass
        assert CANNOT_FEEL in screen.getvalue()
        assert hall.world.verdict() == flawless(hall.start)


@pytest.mark.slow
@pytest.mark.parametrize("world", ["geometric", "physics"])
@pytest.mark.parametrize("fault", ["moved-disk", "removed-disk"])
@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_the_simulated_operator_mends_what_hands_do(name, fault, world):
    if world == "physics":
        pytest.importorskip("mujoco")
    line = f"run --rig {name} --disks 2 --speed max --json --world {world} --fault {fault}=0.4"
    reports = [hanoi(line, "--seed", seed).json for seed in range(2 if world == "physics" else 10)]
    for report in reports:  # two hands can add up to a swap, so only the heights are sure
        assert report["verified"]
        assert list(map(len, report["world"]["position"])) == [0, 0, 2]
    assert any(report["operator_calls"] for report in reports)
