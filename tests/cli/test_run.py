import csv
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from hanoi_exhibit.rig.files import rig_text
from tests.support.commands import hanoi
from tests.support.rigs import ROBOTS, SO101, rig

FAST = "run --speed max"


@pytest.mark.parametrize("name", ROBOTS | SO101)
def test_json_reports_the_whole_run(name):
    outcome = hanoi(f"{FAST} --rig {name} --json")
    report = outcome.json
    assert 20 < report.pop("seconds") < 45 + 1  # and two tests of the grip switch
    assert (outcome.status, report) == (
        0,
        {
            "simulated": True,
            "solved": True,
            "verified": True,
            "moves": 7,
            "position": [[], [], [3, 2, 1]],
            "retries": 0,
            "operator_calls": 0,
            "detected": {},
            "faults": {},
            "world": {"position": [[], [], [3, 2, 1]], "collisions": 0, "drops": 0},
            "error": None,
        },
    )


def test_piped_it_prints_a_line_a_move_and_then_that_it_is_solved():
    outcome = hanoi(f"{FAST} --disks 2")
    *moves, last = outcome.out.splitlines()
    assert moves == [
        "1/3: disk 1 from A to B, giving 2/1/",
        "2/3: disk 2 from A to C, giving /1/2",
        "3/3: disk 1 from B to C, giving //2,1",
    ]
    assert last.startswith("Puzzle solved: 3 moves")
    assert "arm, simulated" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "moves", "position"),
    [
        ("--disks 2 --rounds 2", 6, [[2, 1], [], []]),
        ("--disks 2 --rounds 3 --to B", 9, [[], [2, 1], []]),
        ("--from 3//2,1 --to 2,1//3", 5, [[2, 1], [], [3]]),
        ("--from C", 0, [[], [], [3, 2, 1]]),
        ("--disks 0", 0, [[], [], []]),
    ],
)
@pytest.mark.parametrize("name", ["arm", "gantry"])
def test_rounds_and_other_ends(name, arguments, moves, position):
    report = hanoi(f"{FAST} --json --rig {name} {arguments}").json
    assert (report["solved"], report["moves"]) == (True, moves)
    assert report["world"] == {"position": position, "collisions": 0, "drops": 0}


def test_faults_are_counted():
    report = hanoi(f"{FAST} --json --fault bit-flip --fault reply-loss=0.1 --seed 4").json
    assert report["solved"]
    assert min(report["retries"], *report["faults"].values()) > 0
    assert list(report["faults"]) == ["bit-flip", "reply-loss"]


def test_a_failed_run_still_gives_one_json_object():
    outcome = hanoi(f"{FAST} --json --fault reply-loss=1")
    report = outcome.json
    assert (outcome.status, report["solved"], report["error"]["code"]) == (1, False, "no-greeting")
    assert report["world"]["position"] == [[3, 2, 1], [], []]


def test_a_run_that_drops_disks_fails(tmp_path):
    (file := tmp_path / "rig.toml").write_text(rig_text("arm").replace("= 3.5", "= 15"))
    outcome = hanoi(f"{FAST} --disks 1 --json --rig", file)
    assert (outcome.status, outcome.json["solved"], outcome.json["world"]["drops"]) == (1, False, 1)


def test_it_is_not_solved_if_the_world_disagrees(monkeypatch):
    verdict = {"position": [[1], [], []], "collisions": 0, "drops": 0}
    monkeypatch.setattr("hanoi_exhibit.sim.world.World.verdict", lambda world: verdict)
    outcome = hanoi(f"{FAST} --disks 1 --json")
    assert (outcome.status, outcome.json["solved"]) == (1, False)


@pytest.mark.parametrize(("name", "peg_c"), [("gantry", 180), ("arm", 202.3)])
def test_the_trace_is_the_true_pose_every_5_ms(tmp_path, name, peg_c):
    report = hanoi(f"{FAST} --json --rig {name} --disks 1 --trace", tmp_path / "t.csv").json
    header, *rows = csv.reader((tmp_path / "t.csv").read_text().splitlines())
    rows = [list(map(float, row)) for row in rows]
    assert header == ["t_s", "x_mm", "y_mm", "z_mm", "jaw_mm"]
    assert [row[0] for row in rows] == pytest.approx([0.005 * n for n in range(1, len(rows) + 1)])
    assert rows[-1][0] == pytest.approx(report["seconds"], abs=0.006)
    hub = rig(name).puzzle.hub_diameter
    held = [row[1:4] for row, next_row in pairwise(rows) if row[4] == hub and row[4] == next_row[4]]
    assert held[0] == pytest.approx([0, 0, 0], abs=1.5)
    assert held[-1][:2] == pytest.approx([peg_c, 0], abs=1.5)


def test_the_serial_log_can_be_followed(tmp_path):
    hanoi(f"{FAST} --rig gantry --disks 1 --log-serial", tmp_path / "log")
    log = (tmp_path / "log").read_text().partition("# move 1: disk 1 from A to C\n")[2]
    rows = [line.partition("*")[0].split() for line in log.splitlines()]
    words = [row[1] + row[3] for row in rows if row[2] != "0"]
    assert " ".join(words).count(">PICK <OK <DONE >VIA <OK >VIA <OK >PLACE <OK <DONE") == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_does_not_end_the_run():
    outcome = hanoi(f"{FAST} --disks 1 --log-serial /dev/full")
    assert (outcome.status, "/dev/full is incomplete" in outcome.err) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run --from 1,2//", "cannot lie on the smaller"),
        ("run --disks -1", "from 0 to 1000"),
        ("run --disks 2.5", "--disks"),
        ("run --disks 6", "at most 5 disks"),
        ("run --rig nothing", "arm, gantry, grbl"),
        ("run --rig arm --rig gantry", "one robot"),
        ("run --rounds 0", "--rounds"),
        ("run --speed 0", "speed must be"),
        ("run --speed nan", "speed must be"),
        ("run --fault gremlins", "no fault 'gremlins'"),
        ("run --fault bit-flip=2", "from 0 to 1"),
        ("run --fault bit-flip=often", "from 0 to 1"),
        ("run --port loop:// --fault bit-flip", "--fault is for a simulated rig"),
        ("run --port=", "name is empty"),
        ("run --trace no/such/folder/t.csv", "Cannot write"),
        ("run --rig wled --port a --port b", "more ports than rigs"),
        ("run --rig arm --rig wled --port a --port a", "same port"),
        ("run --rig arm --port ddp://127.0.0.1", "Only a wled rig"),
        ("run --rig wled --trace t.csv", "--record"),
        ("run --rig gantry --rig max7219-32x8 --disks 6", "at most 5 do"),
        ("run --wat", "No such option"),
        ("solve -3", "cannot be negative"),
        ("solve 2.5", "integer"),
        ("solve 99999999999999999999", "from 0 to 1000"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, cause):
    outcome = hanoi(arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
    assert cause in hanoi(f"{arguments} --json").json["error"]["message"]


def test_a_refused_run_leaves_an_earlier_log_alone(tmp_path):
    (log := tmp_path / "log").write_text("yesterday")
    assert hanoi("run --disks 9 --log-serial", log).status == 2
    assert log.read_text() == "yesterday"


def test_a_port_that_will_not_open_is_never_replaced_by_the_simulator(tmp_path):
    (file := tmp_path / "rig.toml").write_text("port = 'no-such-port'\n" + rig_text("arm"))
    for outcome in (hanoi("run --json --port no-such-port"), hanoi("run --json --rig", file)):
        report = outcome.json
        assert (outcome.status, report["simulated"], report["error"]["code"]) == (1, False, "port")


def test_without_wasmtime_the_simulator_explains_itself(monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    outcome = hanoi("run")
    assert (outcome.status, "64-bit" in outcome.err) == (1, True)


@pytest.mark.parametrize("name", ["gantry", "ws2812-32x8"])
@pytest.mark.parametrize(("text", "goal"), [("A C\nC B\nB C\n", "C"), ("A B\nB A\n", "A")])
def test_a_list_that_passes_through_its_goal_is_played_to_its_end(tmp_path, name, text, goal):
    file = tmp_path / "moves.txt"
    file.write_text(text)
    outcome = hanoi(f"run --rig {name} --disks 1 --to {goal} --speed max --json --moves", file)
    assert (outcome.json["solved"], outcome.json["moves"]) == (True, text.count("\n"))
