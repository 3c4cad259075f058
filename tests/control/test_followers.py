"""Panels beside a robot, or leading a game of their own."""

import sys

import pytest

from hanoi_exhibit import RigError
from hanoi_exhibit.session import computer
from hanoi_exhibit.session.computer import Computer
from tests.support.commands import hanoi
from tests.support.panels import film, finish, playing
from tests.support.rigs import PANELS, rig, saved, simulation_of


def stacks(position):
    return [list(stack) for stack in position.stacks]


def go_silent(board):
    """Returns a function that brings it back."""
    board.noise.spoil = lambda data: b""
    return lambda: delattr(board.noise, "spoil")


@pytest.mark.parametrize(("name", "most"), PANELS.items())
def test_every_preset_plays_its_most_disks_on_usb_power(name, most):
    with playing(name, disks=most) as session:
        world, draw = simulation_of(session, 0).world, []
        world.on_change = lambda now: draw.append(world.leds.milliamps())
        goal = ",".join(map(str, range(most, 3, -1))) + "//3,2,1"
        finish(session, goal)
        session.controller.state.cheer()
    assert world.verdict()["position"] == stacks(session.controller.status.position)
    assert max([*draw, world.leds.milliamps()]) <= 450
    assert session.retries == 0


@pytest.mark.parametrize("robot", ["arm", "gantry"])
def test_panels_keep_in_step_with_a_robot_and_do_not_slow_it(robot):
    with playing(robot) as alone:
        finish(alone)
        seconds = alone.seconds
    with playing("max7219-32x8", robot, "ws2812-16x16") as session:
        board = simulation_of(session)
        frames, heights = film(simulation_of(session, 1).world), []
        board.world.tracer = lambda tool, gap: heights.append((board.now, gap))
        finish(session)
        assert session.seconds == pytest.approx(seconds, abs=0.001)
    # The panel moves only while the robot holds a disk, give or take the serial links.
    holding = [now for now, gap in heights if gap < session.rigs.robot.spec.gripper.open_gap]
    assert len(frames) > 7 * 50
    assert max(min(abs(now - held) for held in holding[::5]) for now, _ in frames[::7]) < 0.1
    for world in session.open_rigs.panel_worlds:
        assert world.verdict() == board.world.verdict()


def test_a_dead_panel_never_delays_the_robot_and_rejoins_with_the_present_picture():
    with playing("gantry", disks=4) as alone:
        finish(alone)
        seconds = alone.seconds
    with playing("gantry", "ws2812-32x8", disks=4) as session:
        panel = simulation_of(session, 0)
        revive = go_silent(panel)
        finish(session, "4/3,2,1/")
        assert "ws2812-32x8 is missing" in session.open_rigs.missing_panels()[0]
        assert panel.world.verdict()["position"] == [[4, 3, 2, 1], [], []]
        revive()
        panel.reset()
        finish(session, "2,1//4,3")
        assert panel.world.verdict()["position"] in (
            [[2, 1], [], [4, 3]],
            [[2, 1], [3], [4]],
        )
        finish(session)
        assert session.seconds == pytest.approx(seconds, abs=0.001)
    assert session.open_rigs.missing_panels() == []
    assert panel.world.verdict()["position"] == [[], [], [4, 3, 2, 1]]


def test_a_panel_that_never_showed_the_end_is_reported(capsys):
    with playing("gantry", "ws2812-32x8", disks=1, view=sys.stdout) as session:
        go_silent(simulation_of(session, 0))
        session.move("A", "C")
    assert "The panel has stopped answering" in capsys.readouterr().err


def test_a_port_that_fails_in_an_unforeseen_way_is_reported(monkeypatch):
    monkeypatch.setattr(computer, "THIS_COMPUTER", Computer(serial_port=lambda baud: 1 / 0))
    outcome = hanoi("run --rig ws2812-32x8 --port x")
    assert (outcome.status, "ZeroDivisionError" in outcome.err) == (1, True)


def test_a_leading_panel_that_restarts_is_waited_for():
    with playing("ws2812-32x8") as session:
        board = simulation_of(session, 0)
        session.move("A", "C")
        board.reset()
        finish(session)
    assert board.world.verdict()["position"] == [[], [], [3, 2, 1]]


def test_a_leading_panel_that_stays_away_ends_the_run():
    with playing("ws2812-32x8") as session:
        go_silent(simulation_of(session, 0))
        with pytest.raises(RigError):
            session.move("A", "C")
        assert (session.controller.status.moves, 40 < session.seconds < 46) == (0, True)


@pytest.mark.parametrize("name", ["ws2812-towers", "max7219-32x8"])
def test_a_noisy_line_costs_only_time(name):
    faults = "--fault bit-flip=0.01 --fault byte-loss=0.01 --fault reply-loss=0.2"
    report = hanoi(f"run --speed max --json --rig {name} --rounds 2 {faults}").json
    assert (report["solved"], report["world"]["position"]) == (True, [[3, 2, 1], [], []])
    assert report["retries"] > 0


@pytest.mark.parametrize(
    "wrong",
    [
        {"corner": "top-right"},
        {"corner": "bottom-left"},
        {"zigzag": False},
        {"colour_order": "RGB"},
        {"colour_order": "GRBW"},
    ],
)
def test_the_world_reads_the_light_so_wrong_wiring_is_not_solved(tmp_path, wrong):
    spec = rig("ws2812-32x8")
    file = saved(tmp_path, rig("ws2812-32x8", simulation=spec.wiring.model_dump() | wrong))
    report = hanoi("run --speed max --json --disks 2 --rig", file).json
    assert (report["solved"], report["world"]["position"] == [[], [], [2, 1]]) == (False, False)


def test_a_panels_counts_never_change_under_a_reader_on_another_thread():
    with playing("gantry", "ws2812-32x8") as session:
        follower = session.open_rigs.panels[0].follower
        being_read = follower.detected
        follower.lose(RigError("port-lost", ""))
        assert (being_read, session.detected) == ({}, {"port-lost": 1})
