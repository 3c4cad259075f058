"""The journals of runs that were killed with a disk in the jaws still open and resume."""

import shutil
from contextlib import closing
from dataclasses import asdict

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.session import computer
from hanoi_exhibit.session.journal import Journal
from tests.compat.release import RELEASE, assert_all_found, rig_file
from tests.compat.serial_log import read_log, replay
from tests.support.commands import hanoi
from tests.support.hall import in_a_hall
from tests.support.rigs import flawless

JOURNALS = RELEASE / "journals"

GANTRY_ENTRY = {
    "firmware": "stepper",
    "position": {"stacks": [[3, 2], [1], []]},
    "game": {
        "goal": {"stacks": [[], [3, 2, 1], []]},
        "then": {"stacks": [[3, 2, 1], [], []]},
        "rounds": 1,
        "rule": "classic",
    },
    "carrying": [2, "A", "C"],
    "aloft": False,
    "doubt": "none",
    "axes": None,
    "busy_s": 2.244,
    "parked": False,
}
ARM_ENTRY = {
    "firmware": "servo",
    "position": {"stacks": [[2], [1], []]},
    "game": {
        "goal": {"stacks": [[], [], [2, 1]]},
        "then": {"stacks": [[2, 1], [], []]},
        "rounds": 2,
        "rule": "classic",
    },
    "carrying": [2, "A", "C"],
    "aloft": False,
    "doubt": "none",
    "axes": None,
    "busy_s": 2.872,
    "parked": False,
}
SIMULATED_ENTRY = {
    "firmware": "stepper",
    "position": {"stacks": [[2], [1], []]},
    "game": {
        "goal": {"stacks": [[], [], [2, 1]]},
        "then": {"stacks": [[2, 1], [], []]},
        "rounds": 1,
        "rule": "cyclic",
    },
    "carrying": [1, "B", "C"],
    "aloft": False,
    "doubt": "none",
    "axes": None,
    "busy_s": 1.95,
    "parked": False,
}


def copy_journal(name, folder):
    """Tests open only copies, because SQLite rewrites a journal that it opens after a crash."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in (JOURNALS / name).glob("*.sqlite*"):
        shutil.copyfile(file, folder / file.name)


def repeat_the_killed_run(hall, name, landed):
    """Leave the robot as the killed host did, by sending it the same lines.

    The log ends with a PLACE and its OK. The journal was synced before that PLACE was sent, so it
    would be the same if the host had died without sending it, and the disk had never landed.
    """
    lines = read_log(JOURNALS / name / "serial.log")
    if not landed:
        lines = lines[:-2]
    # How many greetings a real port carries is a matter of chance, so they are left out.
    hall.wait(2)
    replay(hall.board, [line for line in lines if " HELLO" not in line.text])
    hall.wait(5)


@pytest.mark.parametrize(
    ("name", "file", "entry"),
    [
        pytest.param("gantry", "journal.sqlite", GANTRY_ENTRY, id="gantry"),
        pytest.param("arm", "journal.sqlite", ARM_ENTRY, id="arm"),
        pytest.param("simulated", "simulated.sqlite", SIMULATED_ENTRY, id="simulated"),
    ],
)
def test_a_journal_opens_at_its_last_entry(tmp_path, name, file, entry):
    copy_journal(name, tmp_path)
    with closing(Journal(tmp_path / file)) as journal:
        assert_all_found(entry, asdict(journal.last))


@pytest.mark.parametrize("landed", [True, False], ids=["landed", "not-landed"])
@pytest.mark.parametrize(
    ("name", "disks", "last_peg", "moves_in_the_game"),
    [
        pytest.param("gantry", 3, "B", 7, id="gantry"),
        pytest.param("arm", 2, "A", 6, id="arm"),
    ],
)
def test_a_real_robot_resumes_by_the_shortest_way(
    name, disks, last_peg, moves_in_the_game, landed, monkeypatch
):
    with in_a_hall(rig_file(name), disks) as hall:
        repeat_the_killed_run(hall, name, landed)
        moves_made = 2 if landed else 1
        assert hall.world.transfers == moves_made
        copy_journal(name, hall.disk.folder)

        monkeypatch.setattr(computer, "THIS_COMPUTER", hall.computer)
        command = f"run --resume --json --port {hall.port_name} --rig"
        outcome = hanoi(command, rig_file(name), "--state-dir", hall.disk.folder)

        assert outcome.status == 0, outcome.err
        assert outcome.json["solved"]
        assert outcome.json["operator_calls"] == 0
        assert hall.world.verdict() == flawless(Position.tower(disks, last_peg))
        assert hall.world.transfers == moves_in_the_game


def test_a_simulated_run_resumes_by_its_own_rule(tmp_path):
    copy_journal("simulated", tmp_path)
    outcome = hanoi("run --rig gantry --resume --speed max --json --state-dir", tmp_path)
    assert outcome.status == 0, outcome.err
    assert outcome.json["solved"]
    assert outcome.json["world"] == flawless(Position.tower(2, "C"))
    assert outcome.json["moves"] == 6  # by the classic rule, it would take 2
