"""`hanoi run` plays a student's moves as far as they are legal, and no further."""

import pytest

from tests.support.commands import hanoi
from tests.support.submissions import FUNCTION, SCRIPT, SWAPPED, hand_in

RUN = "run --rig gantry --speed max --json"


def handed_in(tmp_path, source, name="lea.py"):
    return hand_in(tmp_path, {name: source}) / name


def test_a_function_is_played_with_the_disks_that_are_asked_for(tmp_path):
    outcome = hanoi(f"{RUN} --disks 2 --program", handed_in(tmp_path, FUNCTION))
    assert (outcome.status, outcome.json["solved"]) == (0, True)
    assert outcome.json["world"] == {"position": [[], [], [2, 1]], "collisions": 0, "drops": 0}


def test_a_wrong_program_stops_before_its_refused_move(tmp_path):
    outcome = hanoi(f"{RUN} --program", handed_in(tmp_path, SWAPPED))
    assert (outcome.status, outcome.json["solved"], outcome.json["moves"]) == (1, False, 4)
    assert outcome.json["world"] == {"position": [[3], [2], [1]], "collisions": 0, "drops": 0}
    assert (outcome.json["error"]["code"], outcome.json["error"]["line"]) == ("illegal-move", 4)
    assert outcome.err.index("Played: 4 moves") < outcome.err.index("Move 5, from B to C")
    assert "solved" not in outcome.err


@pytest.mark.parametrize(
    ("moves", "played", "position"),
    [
        ("A B\nA B\n", 1, [[3, 2], [1], []]),
        ("A B\nB A\nC A\n", 2, [[3, 2, 1], [], []]),
        ("A C\nA B\nC B\n", 3, [[3], [2, 1], []]),
    ],
)
def test_a_wrong_list_is_played_only_on_request(tmp_path, moves, played, position):
    file = handed_in(tmp_path, moves, "moves.txt")
    assert hanoi(f"{RUN} --disks 3 --moves", file).json["moves"] == 0
    outcome = hanoi(f"{RUN} --disks 3 --until-wrong --moves", file)
    assert (outcome.status, outcome.json["moves"]) == (1, played)
    assert outcome.json["world"]["position"] == position


@pytest.mark.parametrize(
    ("options", "source", "status"),
    [("", "def hanoi(\n", 1), ("--disks 4", SCRIPT, 2), ("--to B", SCRIPT, 2)],
)
def test_nothing_moves_if_there_is_nothing_to_play(tmp_path, options, source, status):
    outcome = hanoi(f"{RUN} {options} --program", handed_in(tmp_path, source))
    assert outcome.status == status
    assert "world" not in outcome.json
