"""What an exhibit keeps in its files."""

import json
import shutil
from pathlib import Path

import pytest

from hanoi_exhibit import InputError
from hanoi_exhibit.exhibit.json_file import JsonFile
from hanoi_exhibit.exhibit.memory import FRESH_S
from hanoi_exhibit.exhibit.scores import Day, Score, Scores
from tests.support.stepped_exhibit import SteppedClock, at_rest, stepped_exhibit

FORMAT_1 = Path(__file__).parent / "format1"
FILES = ["scores.json", "exhibit.json"]
DAMAGE = ["", "[]", "\0" * 99, '{"format": "x"}', '{"format": 1, "scores": [1], "asked": 1}']


def read_scores(path):
    return JsonFile(path, Scores, pytest.fail).read()


def test_scores_and_the_token_survive_a_restart_until_they_are_removed(tmp_path):
    name = "'); DROP <b>é"
    with stepped_exhibit(disks=1, state_dir=tmp_path) as page:
        ticket = page.turn(name)
        page.visitor("move", ticket=ticket, source=page.state["source"], target=page.state["goal"])
        leaders = page.reaches(lambda state: state["leaders"])["leaders"]
        assert read_scores(tmp_path / "scores.json").scores[0].name == name
    with stepped_exhibit(disks=1, state_dir=tmp_path) as again:
        state = again.state
        assert (again.token, state["leaders"], state["day"]["games"]) == (page.token, leaders, 1)
        again.operator("remove-score", number=leaders[0]["number"])
    assert read_scores(tmp_path / "scores.json").scores == []


def test_a_kill_loses_no_place_no_game_and_no_setting(tmp_path):
    with stepped_exhibit(state_dir=tmp_path) as page:
        page.operator("set-disks", disks=3)
        page.operator("set-speed", speed=4)
        ticket = page.turn("Léa")
        waiting = page.visitor("join", name="Tom")
        page.visitor("move", ticket=ticket, source="A", target="C")
        page.visitor("move", ticket=ticket, source="A", target="B")
        before = page.reaches(moves=1, holding=True)
        page.kill()
    with stepped_exhibit(state_dir=tmp_path) as page:
        state = page.reaches(position=[[3], [2], [1]])
        for key in ("turn", "queue", "series", "speed", "disks"):
            assert state[key] == before[key]
        assert (state["moves"], state["day"]["moves"]) == (2, before["day"]["moves"] + 1)
        assert page.visitor("standing", ticket=waiting["ticket"])["number"] == waiting["number"]
        assert page.visitor("join")["number"] == waiting["number"] + 1


def test_after_a_long_break_the_queue_has_gone_and_its_numbers_are_not_used_again(tmp_path):
    clock = SteppedClock()
    with stepped_exhibit(state_dir=tmp_path, clock=clock) as page:
        ticket = page.turn()
        at_rest(page)
    clock.sleep(FRESH_S + 10)
    with stepped_exhibit(state_dir=tmp_path, clock=clock) as page:
        page.reaches(status="playing", turn=None)
        assert page.visitor("standing", ticket=ticket)["number"] is None
        assert page.visitor("join")["number"] == 2


@pytest.mark.parametrize("changed", [{"disks": 4}, {"rule": "cyclic"}, {"speed": 2}])
def test_an_option_that_has_changed_overrides_the_memory(tmp_path, changed):
    with stepped_exhibit(state_dir=tmp_path) as page:
        page.operator("set-speed", speed=4)
        page.turn("Léa")
    with stepped_exhibit(state_dir=tmp_path, **changed) as page:
        assert page.reaches(status="visitor", **changed)["turn"]["name"] == "Léa"


def test_format_1_of_the_memory_opens_whole(tmp_path):
    shutil.copy(FORMAT_1 / "exhibit.json", tmp_path)
    saved = json.loads((tmp_path / "exhibit.json").read_text())
    clock = SteppedClock()
    clock.sleep(saved["saved_at"] - clock.date_and_time())
    with stepped_exhibit(state_dir=tmp_path, clock=clock) as page:
        state = page.reaches(position=[[3], [2], [1]])
        assert (state["turn"]["name"], state["turn"]["moves"], state["queue"]) == ("Léa", 2, [3])
        assert (state["speed"], state["result"]["ending"]) == (4, "left")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_format_1_of_the_scores_opens_whole(tmp_path, encoding):
    path = tmp_path / "scores.json"
    path.write_text((FORMAT_1 / "scores.json").read_text("utf-8"), encoding, newline="\r\n")
    day = Day("2026-12-25", 40, 3, 2, 1, {"reset": 1})
    assert read_scores(path) == Scores([Score(2, "Zoé", 3, 9, 1, 41.5, day.date)], 2, day)


def test_a_damaged_file_is_set_aside_and_never_over_an_older_one(tmp_path):
    path = tmp_path / "scores.json"
    told = []
    for text in DAMAGE:
        path.write_text(text)
        assert JsonFile(path, Scores, told.append).read() is None
    kept = sorted(tmp_path.iterdir())
    assert [each.read_text() for each in kept] == DAMAGE
    assert kept[0].name == "scores.json.damaged"
    assert all(each.name in line for each, line in zip(kept, told, strict=True))


@pytest.mark.parametrize("seconds", ["NaN", "Infinity", "1e999"])
def test_a_time_that_no_page_could_read_counts_as_damage(tmp_path, seconds):
    path = tmp_path / "scores.json"
    text = (FORMAT_1 / "scores.json").read_text("utf-8")
    path.write_text(text.replace("41.5", seconds), "utf-8")
    assert JsonFile(path, Scores, print).read() is None


@pytest.mark.parametrize("name", FILES)
def test_the_exhibit_plays_in_spite_of_a_damaged_file(tmp_path, name):
    (tmp_path / name).write_text(DAMAGE[-1])
    with stepped_exhibit(state_dir=tmp_path) as page:
        page.reaches(moves=1)
    assert (tmp_path / f"{name}.damaged").read_text() == DAMAGE[-1]


@pytest.mark.parametrize("name", FILES)
def test_a_file_from_a_newer_release_is_reported_and_kept(tmp_path, name):
    (tmp_path / name).write_text('{"format": 2}')
    with pytest.raises(InputError, match="rename it"), stepped_exhibit(state_dir=tmp_path):
        pass
    assert (tmp_path / name).read_text() == '{"format": 2}'
