"""The operator never loses the true position of a real robot's disks."""

from contextlib import contextmanager

import pytest

from tests.support.hall import in_a_hall
from tests.support.rigs import rig, saved
from tests.support.stepped_exhibit import asks, at_rest, clean, stepped_exhibit


@pytest.fixture(params=["gantry"])
def hall(request):
    with in_a_hall(request.param, 3) as hall:
        yield hall


@pytest.fixture
def launch(hall, tmp_path):
    return lambda disks=3: stepped_exhibit(disks=disks, hall=hall, state_dir=tmp_path)


@contextmanager
def paused_after_two_moves(launch):
    with launch() as page:
        asks(page, "confirm")
        page.operator("start")
        page.reaches(moves=1, holding=True)
        assert at_rest(page)["position"] == [[3], [2], [1]]
        yield page


def test_paused_is_said_only_once_the_robot_is_still(launch, hall):
    with launch() as page:
        asks(page, "confirm")
        page.operator("start")
        page.reaches(holding=True)
        page.operator("pause")
        assert (page.state["phase"], page.state["status"]) == ("finishing", "playing")
        page.reaches(phase="paused")
        page.operator("set-position", position="3,2//1")  # it homes, and feels the pegs
        page.reaches(phase="starting")
        page.reaches(phase="paused")
        still = hall.world.sight()
        page.run_for(1)
        assert hall.world.sight() == still


@pytest.mark.parametrize("hall", ["gantry", "arm"], indirect=True)
@pytest.mark.parametrize("disks", [1, 4])
@pytest.mark.slow
def test_other_disks_are_felt_for_before_any_is_carried(launch, hall, disks):
    with paused_after_two_moves(launch) as page:
        page.operator("set-disks", disks=disks)
        asks(page, "restack")
        page.operator("start")  # without restacking
        page.reaches(lambda state: not state["question"])
        assert asks(page, "restack")["disks_not_found"] == disks
        assert (hall.world.verdict(), hall.world.transfers) == (clean([3], [2], [1]), 2)
        assert page.state["position"] == [[3], [2], [1]]

        tower = list(range(disks, 0, -1))
        hall.world.restack([tower, [], []])
        page.operator("clear")
        page.reaches(position=[[], [], tower])
        assert hall.world.verdict() == clean([], [], tower)


def test_a_change_of_disks_can_be_cancelled_and_the_round_goes_on(launch, hall):
    with paused_after_two_moves(launch) as page:
        page.operator("set-disks", disks=5)
        asks(page, "restack")
        page.operator("set-disks", disks=3)
        page.operator("start")
        assert page.reaches(cheering=True)["moves"] == hall.world.transfers == 7
        assert hall.world.verdict() == clean([], [], [3, 2, 1])


def test_disks_that_were_moved_before_the_change_was_cancelled_are_noticed(launch, hall):
    with paused_after_two_moves(launch) as page:
        page.operator("set-disks", disks=5)
        asks(page, "restack")
        hall.world.restack([[3, 2, 1], [], []])
        page.operator("set-disks", disks=3)
        assert asks(page, "moved")["position"] == [[3], [2], [1]]
        assert hall.world.verdict() == clean([3, 2, 1], [], [])


def test_a_stop_overtakes_the_answer_that_the_disks_are_restacked(launch, hall):
    with paused_after_two_moves(launch) as page:
        page.operator("set-disks", disks=2)
        asks(page, "restack")
        page.operator("clear")
        page.operator("stop")
        asks(page, "stopped")
        page.operator("clear")
        asks(page, "restack")


@pytest.mark.parametrize("asked_for", [3, 5])
@pytest.mark.slow
def test_after_a_clean_end_the_known_position_is_offered(launch, hall, asked_for):
    with paused_after_two_moves(launch):
        pass
    with launch(asked_for) as page:
        if asked_for != 3:
            asks(page, "restack")
            page.operator("set-disks", disks=3)
        assert asks(page, "confirm")["position"] == [[3], [2], [1]]
        page.operator("start")
        page.reaches(cheering=True)
        assert hall.world.verdict() == clean(*page.state["position"])


@pytest.mark.parametrize("hall", ["gantry", "arm"], indirect=True)
@pytest.mark.slow
def test_disks_that_were_stacked_on_a_between_two_runs_are_found_there(launch, hall):
    with paused_after_two_moves(launch):
        pass
    hall.world.restack([[3, 2, 1], [], []])
    with launch() as page:
        assert asks(page, "confirm")["position"] == [[3], [2], [1]]
        page.operator("start")
        assert page.reaches(cheering=True)["moves"] == 7
        assert hall.world.verdict() == clean([], [], [3, 2, 1])


def test_the_operators_choice_of_disks_outlasts_a_restart_of_the_same_command(launch, hall):
    with launch() as page:
        asks(page, "confirm")
        page.operator("set-disks", disks=2)
        asks(page, "restack")
        hall.world.restack([[2, 1], [], []])
        page.operator("start")
        page.reaches(moves=1)
    with launch() as page:
        assert sorted(map(len, asks(page, "confirm")["position"])) in ([0, 1, 1], [0, 0, 2])


@pytest.mark.parametrize("switch", [True, False])
def test_after_a_kill_in_mid_move_it_finds_the_position_and_keeps_the_rest(tmp_path, switch):
    def launch():
        return stepped_exhibit(disks=3, hall=hall, state_dir=tmp_path / "state")

    with in_a_hall(saved(tmp_path, rig("gantry", gripper={"switch": switch})), 3) as hall:
        with launch() as page:
            asks(page, "confirm")
            page.operator("set-speed", speed=0.5)
            page.operator("start")
            page.reaches(lambda state: state["motion"], moves=2, holding=True)
            page.kill()
        hall.wait(10)
        with launch() as page:
            question = asks(page, "confirm")
            assert (question["unsure_move"], question["senses"]) == ([1, "C", "B"], switch)
            if switch:
                page.operator("start")
            else:
                page.operator("set-position", position="3/2,1/")
            state = page.reaches(cheering=True)
            assert (state["moves"], state["day"]["moves"], state["speed"]) == (7, 7, 0.5)
            assert (hall.world.verdict(), hall.world.transfers) == (clean([], [], [3, 2, 1]), 7)


def test_an_answer_counts_only_for_the_question_that_was_seen(launch):
    with paused_after_two_moves(launch) as page:
        page.operator("stop")
        first = asks(page, "stopped")["id"]
        assert page.operator("set-position", position="A", question=0) == "new-question"
        assert page.operator("start", question=0) == "new-question"
        assert page.operator("clear", question=first) == {}
        page.reaches(status="paused")
        page.operator("stop")
        asks(page, "stopped")
        assert page.operator("clear", question=first) == "new-question"


def test_a_position_counts_only_if_the_disks_are_as_they_were_seen(launch):
    with paused_after_two_moves(launch) as page:
        seen = page.state["position"]
        page.operator("step")
        page.reaches(status="paused", moves=3)
        assert page.operator("set-position", position="A", question=0, seen=seen) == "disks-moved"


def test_with_no_journal_yet_a_smaller_tower_is_still_felt_for_from_above(launch, hall):
    with launch() as page:
        asks(page, "confirm")
        page.operator("set-disks", disks=1)
        asks(page, "restack")
        page.operator("start")  # without restacking
        page.reaches(lambda state: not state["question"])
        assert asks(page, "restack")["disks_not_found"] == 1
        assert hall.world.verdict() == clean([3, 2, 1], [], [])
