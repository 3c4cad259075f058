import json
import shutil
import signal
import sys
from contextlib import ExitStack
from math import inf
from pathlib import Path

import pytest

from hanoi_exhibit import InputError
from hanoi_exhibit.exhibit.scores import Day, Score, Scores
from hanoi_exhibit.exhibit.scores_file import ScoresFile
from tests.support.commands import started, virtual_board
from tests.support.exhibit import Page, eventually, exhibit, states


def clean(*stacks):
    return {"position": list(stacks), "collisions": 0, "drops": 0}


def at_rest(page):
    page.operator("pause")
    return page.reaches(status="paused")


@pytest.mark.parametrize("rigs", ["arm", "gantry max7219-32x8", "wled"])
def test_it_plays_there_and_back_and_every_move_is_announced(rigs):
    with exhibit(*rigs.split(), speed=40) as page, page.listener() as listener:
        seen = []
        for state in states(listener):
            if (now := (state["moves"], state["position"])) not in seen[-1:] and state["moves"]:
                seen.append(now)
            if [moves for moves, _ in seen[-7:]] == [3, 1, 2, 3, 1, 2, 3]:
                break
            assert len(seen) < 12
        assert sorted([seen[-4][1], seen[-1][1]]) == [[[], [], [2, 1]], [[2, 1], [], []]]


def test_the_operator_steps_changes_the_disks_and_sets_the_position():
    with exhibit() as page:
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
    with exhibit(speed=inf) as page:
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
    with exhibit(speed=5) as page:
        page.reaches(status="playing")
        assert page.operator("set-position", position="B") == "pause-first"
        at_rest(page)

        def both():
            page.host.desk.set_position("B")
            page.host.stop_wanted.set()

        page.host.inbox.post(both)
        page.reaches(status="stopped")


def test_a_double_click_does_not_answer_the_next_question(monkeypatch):
    monkeypatch.setattr("hanoi_exhibit.exhibit.actions.DOUBLE_CLICK_S", 600)
    with exhibit(disks=3, speed=2) as page:
        page.reaches(lambda state: state["motion"], holding=True)
        page.operator("set-disks", disks=2)
        page.operator("stop")
        page.reaches(status="stopped")
        assert page.operator("set-position", position="3/2,1/") == {}
        assert page.reaches(status="needs-help")["question"]["code"] == "aloft"
        assert page.operator("clear") == "new-question"


def test_a_board_that_is_missing_when_the_disks_are_changed_does_not_end_the_show():
    with ExitStack() as plugged_in:
        port = plugged_in.enter_context(virtual_board("--rig gantry --tcp"))
        with exhibit(ports=[port]) as page:
            page.reaches(status="waiting")
            plugged_in.close()
            page.operator("set-disks", disks=4)
            page.reaches(status="recovering", setback="port")


def test_every_fault_can_be_shown_off_and_a_simulation_answers_its_own_calls(monkeypatch):
    monkeypatch.setattr("hanoi_exhibit.exhibit.exhibit.ATTENDED_S", 0)
    with exhibit(speed=inf) as page:
        for fault in page.reaches(status="playing")["injectable"]:
            page.operator("inject", fault=fault)
            eventually(lambda: page.host._lineup.lead.board.noise.injected.get(fault))  # noqa: B023
            rounds = page.state["day"]["rounds"]
            page.reaches(lambda state: state["day"]["rounds"] > rounds + 1)  # noqa: B023
        state = at_rest(page)
        assert {"port-lost", "reset", "missed", "dropped"} <= set(state["day"]["faults"])
        assert page.world()["position"] == state["position"]


def test_an_illegal_move_is_explained_and_never_sent():
    with exhibit() as page:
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


def test_scores_and_the_token_survive_a_restart_until_they_are_removed(tmp_path):
    name = "'); DROP <b>é"
    with exhibit(disks=1, state_dir=tmp_path) as page:
        ticket, state = page.turn(name), page.state
        page.visitor("move", ticket=ticket, source=state["source"], target=state["goal"])
        leaders = page.reaches(lambda state: state["leaders"])["leaders"]
        assert ScoresFile(tmp_path / "scores.json").scores.scores[0].name == name
    with exhibit(disks=1, state_dir=tmp_path) as again:
        state = again.state
        assert (again.token, state["leaders"], state["day"]["games"]) == (page.token, leaders, 1)
        again.operator("remove-score", number=leaders[0]["number"])
    assert ScoresFile(tmp_path / "scores.json").scores.scores == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_format_1_of_the_scores_opens_whole(tmp_path, encoding):
    text = (Path(__file__).parent / "format1/scores.json").read_text("utf-8")
    (path := tmp_path / "scores.json").write_text(text, encoding, newline="\r\n")
    day = Day("2026-12-25", 40, 3, 2, 1, {"reset": 1})
    assert ScoresFile(path).scores == Scores([Score(2, "Zoé", 3, 9, 1, 41.5, day.date)], 2, day)


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format": 1, "scores": [1]}'])
def test_scores_that_cannot_be_read_are_reported_and_kept(tmp_path, text):
    (path := tmp_path / "scores.json").write_text(text)
    with pytest.raises(InputError, match="rename it"), exhibit(state_dir=tmp_path):
        pass
    assert path.read_text() == text


def test_a_real_robot_waits_for_the_operator_before_moving_or_obeying_phones(tmp_path):
    truth, state_dir = tmp_path / "truth.json", tmp_path / "state"
    with virtual_board("--rig gantry --disks 1 --from B --truth", truth) as port:
        with exhibit(disks=1, ports=[port], state_dir=state_dir) as page:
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
            ticket, state = page.turn(), page.state
            page.visitor("move", ticket=ticket, source=state["source"], target="B")
            page.reaches(lambda state: state["turn"]["moves"] == state["moves"] == 1)
            assert json.loads(truth.read_text()) == clean([], [1], [])
            shutil.copytree(state_dir, tmp_path / "crashed")
            at_rest(page)
            page.operator("allow", visitors=False)
            assert page.visitor("hint", ticket=ticket) == "not-your-turn"
        with exhibit(disks=3, ports=[port], state_dir=tmp_path / "crashed") as page:
            assert page.reaches(status="waiting")["question"]["position"] == [[], [1], []]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_the_command_opens_a_browser_and_ends_cleanly(tmp_path, monkeypatch, ending, status):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with started("show --rig gantry --speed 10 --listen 127.0.0.1:0") as child:
        page = Page(child.stdout.readline().strip())
        page.reaches(moves=1)
        url, _, page.token = (tmp_path / "opened").read_text().strip().partition("#token=")
        assert (url, page.operator("sign-in")) == (page.url, {})
        with page.listener():
            child.send_signal(ending)
            assert (child.wait(), "Traceback" in child.stderr.read()) == (status, False)
