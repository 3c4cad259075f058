"""The exhibit, stepped by its tests: none of them waits for time to pass."""

import json
import shutil
from math import inf

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.exhibit.exhibit import RETRY_S
from hanoi_exhibit.exhibit.operator import ALONE_S, ATTENDED_S
from hanoi_exhibit.exhibit.questions import DOUBLE_CLICK_S
from hanoi_exhibit.exhibit.turn import IDLE_S
from hanoi_exhibit.rig.files import rig_text
from tests.support.exhibit import states
from tests.support.hall import in_a_hall
from tests.support.rigs import simulation_of
from tests.support.stepped_exhibit import asks, at_rest, clean, stepped_exhibit


@pytest.mark.parametrize("rigs", ["arm", "gantry max7219-32x8", "wled"])
def test_it_plays_there_and_back_and_every_move_is_announced(rigs):
    with stepped_exhibit(*rigs.split(), speed=40) as page:
        page.until(lambda: page.request("GET", "/api/state")[1]["clock"])  # the bus is up
        with page.listener() as listener:
            heard = states(listener)
            seen = []
            while [moves for moves, _ in seen[-7:]] != [3, 1, 2, 3, 1, 2, 3]:
                announced = page.next_state()
                while (state := next(heard)) | {"age": 0} != announced | {"age": 0}:
                    assert state["clock"] <= announced["clock"]
                now = (state["moves"], state["position"])
                if state["moves"] and now not in seen[-1:]:
                    seen.append(now)
                assert len(seen) < 12
        assert sorted([seen[-4][1], seen[-1][1]]) == [[[], [], [2, 1]], [[2, 1], [], []]]


def test_paused_it_makes_only_the_steps_that_are_asked_for():
    with stepped_exhibit() as page:
        at_rest(page)
        for made in range(5):  # which is into the second round
            page.run_for(2)
            assert page.state["day"]["moves"] == made
            page.operator("step")


def test_a_pause_does_not_use_up_a_visitors_time():
    with stepped_exhibit(speed=1) as page:
        page.turn()
        at_rest(page)
        page.operator("step")
        page.run_for(IDLE_S + 1)
        assert (page.state["turn"]["phase"], page.state["turn"]["idle_left"]) == ("halted", None)


def test_the_operator_steps_changes_the_disks_and_sets_the_position():
    with stepped_exhibit() as page:
        at_rest(page)
        page.operator("set-disks", disks=3)
        page.reaches(status="paused", position=[[3, 2, 1], [], []])
        page.operator("step")
        page.reaches(status="paused", position=[[3, 2], [], [1]], moves=1)
        page.operator("set-position", position="/2,1/3")
        page.reaches(position=[[], [2, 1], [3]])
        page.operator("set-speed", speed=10)
        page.operator("step")
        page.reaches(status="paused", position=[[1], [2], [3]], rate=10)
        assert page.world() == clean([1], [2], [3])


def test_stop_latches_however_often_it_is_pressed_and_start_does_not_clear_it():
    with stepped_exhibit(speed=inf) as page:
        page.reaches(status="playing")
        for _ in range(3):
            page.operator("stop")
            day = page.reaches(status="stopped")["day"]
        page.operator("start")
        clock = page.state["clock"]
        assert (
            page.reaches(lambda state: state["clock"] > clock + 60, status="stopped")["day"] == day
        )
        page.operator("clear")
        page.reaches(lambda state: state["day"]["moves"] > day["moves"] + 5)
        assert at_rest(page) and page.world()["drops"] == 0  # noqa: PT018


def test_a_stop_overtakes_a_position_that_has_just_been_stated():
    with stepped_exhibit(speed=5) as page:
        page.reaches(status="playing")
        assert page.operator("set-position", position="B") == "pause-first"
        at_rest(page)
        assert page.operator("set-position", position="B") == {}
        page.operator("stop")
        page.reaches(status="stopped")


def test_a_double_click_does_not_answer_the_next_question():
    with stepped_exhibit(disks=3, speed=2) as page:
        page.reaches(lambda state: state["motion"], holding=True)
        page.operator("set-disks", disks=2)
        page.operator("stop")
        page.reaches(status="stopped")
        assert page.operator("set-position", position="3/2,1/") == {}
        assert page.reaches(status="needs-help")["question"]["code"] == "aloft"
        assert page.operator("clear") == "new-question"
        page.run_for(DOUBLE_CLICK_S)
        assert page.operator("clear") == {}


def test_a_board_that_is_missing_when_the_disks_are_changed_does_not_end_the_show():
    with in_a_hall("gantry", 2) as hall, stepped_exhibit(hall=hall) as page:
        page.reaches(status="waiting")
        hall.injector.inject("unplug")
        page.until(lambda: hall.injector.unplugged)
        page.operator("set-disks", disks=4)
        asks(page, "restack")
        page.operator("clear")
        page.reaches(status="recovering", setback="port")
        hall.wait(20)
        page.run_for(RETRY_S)
        assert asks(page, "restack")["position"] == [[4, 3, 2, 1], [], []]


def test_a_port_that_was_found_under_a_new_name_is_remembered_with_other_disks():
    with in_a_hall("gantry", 2) as hall, stepped_exhibit(hall=hall) as page:
        first_name = hall.port_name
        page.reaches(status="waiting")
        page.operator("start")
        page.reaches(status="playing")
        hall.injector.inject("unplug")
        page.reaches(status="recovering")
        page.reaches(status="playing")
        assert hall.port_name != first_name
        page.operator("set-disks", disks=3)
        asks(page, "restack")
        hall.world.restack([[3, 2, 1], [], []])
        page.operator("clear")
        state = page.reaches(lambda state: state["setback"] or state["status"] == "playing")
        assert (state["setback"], len(state["position"][0]) >= 2) == (None, True)


def test_changing_the_disks_does_not_read_the_rig_file_again(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(rig_text("gantry"))
    with stepped_exhibit(file) as page:
        at_rest(page)
        file.write_text("half edited")
        page.operator("set-disks", disks=3)
        page.reaches(status="paused", position=[[3, 2, 1], [], []])


@pytest.mark.parametrize("stated_first", [False, True])
def test_a_position_is_never_taken_for_another_number_of_disks(stated_first):
    with stepped_exhibit() as page:
        at_rest(page)
        if stated_first:
            assert page.operator("set-position", position="/2,1/") == {}
        page.operator("set-disks", disks=3)
        assert page.operator("set-position", position="/2,1/") == "busy"
        page.reaches(status="paused", position=[[3, 2, 1], [], []])
        page.operator("step")
        page.reaches(status="paused", moves=1)
        assert page.world() == clean([3, 2], [], [1])


def test_after_a_pause_a_stop_and_another_position_it_plans_afresh():
    with stepped_exhibit(disks=3) as page:
        at_rest(page)
        page.operator("step")
        page.reaches(status="paused", moves=1)
        page.operator("stop")
        page.reaches(status="stopped")
        page.operator("set-position", position="/3,2,1/")
        page.operator("start")
        page.reaches(position=[[], [], [3, 2, 1]])
        assert page.world() == clean([], [], [3, 2, 1])


@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_a_stop_switch_is_noticed_while_the_rig_is_idle(name):
    with stepped_exhibit(name) as page:
        at_rest(page)
        page.run_for(1)
        simulation_of(page.exhibit.session).chip.probe.stop_switch = 1
        page.run_for(0.1)
        assert page.state["status"] == "stopped"


def test_a_machines_hold_button_is_noticed_while_it_is_idle():
    with stepped_exhibit("grbl") as page:
        at_rest(page)
        simulation_of(page.exhibit.session).write(b"!")
        page.run_for(0.2)
        assert page.state["status"] == "stopped"


@pytest.mark.parametrize("fault", ["reset", "unplug"])
def test_no_other_fault_makes_a_paused_robot_move(fault):
    with stepped_exhibit() as page:
        page.reaches(moves=1)
        position = at_rest(page)["position"]
        device = simulation_of(page.exhibit.session)
        before = device.world.sight()
        page.operator("inject", fault=fault)
        page.run_for(3)
        assert device.noise.injected[fault] == 1
        assert (device.world.sight(), page.state["status"]) == (before, "paused")
        page.operator("step")
        page.reaches(lambda state: state["position"] != position, status="paused")


def test_every_fault_can_be_shown_off_and_a_simulation_answers_its_own_calls():
    with stepped_exhibit(speed=inf) as page:
        injected = simulation_of(page.exhibit.session).noise.injected
        for fault in page.reaches(status="playing")["injectable"]:
            page.operator("inject", fault=fault)
            page.until(lambda: injected.get(fault))  # noqa: B023
            page.clock.sleep(2 * ATTENDED_S)  # the operator has walked away
            rounds = page.state["day"]["rounds"]
            page.reaches(lambda state: state["day"]["rounds"] > rounds + 1)  # noqa: B023
        state = at_rest(page)
        assert {"port-lost", "reset", "missed", "dropped"} <= set(state["day"]["faults"])
        assert page.world()["position"] == state["position"]


@pytest.mark.parametrize(("attended", "patience_s"), [(False, ALONE_S / 10), (True, ATTENDED_S)])
def test_a_simulation_waits_longer_for_help_if_an_operator_is_about(attended, patience_s):
    with stepped_exhibit(speed=10) as page:
        page.reaches(holding=True)
        page.exhibit.session.open_rigs.robot_world.restack([[], [], []])
        if attended:
            page.operator("sign-in")
        page.reaches(status="needs-help")
        asked_at = page.clock.now()
        page.clock.sleep(patience_s - 0.5)
        page.until(lambda: not page.exhibit.operator.actions.questions.shown)
        assert page.clock.now() - asked_at == pytest.approx(patience_s, abs=0.1)


def test_an_illegal_move_is_explained_and_never_sent():
    with stepped_exhibit() as page:
        ticket = page.turn()
        source = page.state["source"]
        assert page.visitor("move", ticket="guess", source=source, target="B") == "not-your-turn"
        page.visitor("move", ticket=ticket, source=source, target="B")
        before = page.reaches(moves=1, move=None)
        body = json.dumps({"ticket": ticket, "source": source, "target": "B"})
        error = page.request("POST", "/api/visitor/move", body)[1]["error"]
        assert (error["rule"], error["disks"]) == ("on-smaller", [2, 1])
        later = page.reaches(lambda state: state["clock"] > before["clock"] + 5)
        assert later["wire"] == before["wire"]


def test_a_real_robot_waits_for_the_operator_before_moving_or_obeying_phones(tmp_path):
    state_dir = tmp_path / "state"
    with in_a_hall("gantry", Position.parse("/1/")) as hall:
        with stepped_exhibit(disks=1, hall=hall, state_dir=state_dir) as page:
            state = page.reaches(status="waiting")
            assert (state["simulated"], state["injectable"], state["wire"][0][:7]) == (
                False,
                [],
                "0 HELLO",
            )
            assert page.visitor("join") == "not-allowed"
            page.operator("pause")
            page.operator("set-position", position="/1/")
            page.operator("allow", visitors=True)
            page.operator("set-speed", speed=0.5)
            page.reaches(status="paused")
            page.operator("start")
            page.reaches(position=[[], [], [1]])
            ticket, state = page.turn(), page.state
            page.visitor("move", ticket=ticket, source=state["source"], target="B")
            page.reaches(lambda state: state["turn"]["moves"] == state["moves"] == 1)
            assert hall.world.verdict() == clean([], [1], [])
            shutil.copytree(state_dir, tmp_path / "crashed")
            at_rest(page)
            page.operator("allow", visitors=False)
            assert page.visitor("hint", ticket=ticket) == "not-your-turn"
        with stepped_exhibit(disks=3, hall=hall, state_dir=tmp_path / "crashed") as page:
            assert page.reaches(status="waiting")["question"]["position"] == [[], [1], []]
