"""What the marker makes of programs as students write them."""

from itertools import permutations, product

import pytest

from hanoi_exhibit.errors import IllegalMoveError
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.system.language import Language
from hanoi_exhibit.tools.mark.marker import program_in
from tests.support.commands import hanoi
from tests.support.submissions import (
    ARROWS,
    RETURNS,
    RIGHT,
    SCRIPT,
    SWAPPED,
    TOWERS,
    WRONG,
    hand_in,
    whole_class,
)


def marks_of(folder):
    outcome = hanoi("mark --disks 4 --timeout 30 --json", folder)
    assert outcome.status == 0, outcome.err
    return {row["file"]: row for row in outcome.json["submissions"]}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    return marks_of(whole_class(tmp_path_factory.mktemp("class"), RIGHT, WRONG))


@pytest.mark.slow
def test_right_programs_are_optimal_with_the_disks_of_their_call(marks):
    found = {name: (marks[name]["verdict"], marks[name]["moves"]) for name in RIGHT}
    assert found == {name: ("optimal", 2**disks - 1) for name, (_, disks) in RIGHT.items()}
    assert "pile.py" not in marks


@pytest.mark.slow
def test_wrong_programs_get_their_line_and_their_cause(marks):
    found = {name: (marks[name]["verdict"], marks[name]["line"]) for name in WRONG}
    assert found == {name: row[1:3] for name, row in WRONG.items()}
    for name, (*_, words) in WRONG.items():
        assert words in marks[name]["message"]


def test_a_right_game_that_proves_little_says_so(tmp_path):
    call = 'hanoi(3, "A", "B", "C")\n'
    own_move = 'print(a, "->", c); T[c].append(T[a].pop())'
    with_lists = TOWERS + ARROWS.replace('print(a, "->", c)', own_move) + call
    programs = {
        "good.py": with_lists,
        "small.py": ARROWS + call.replace("3", "2"),
        "lists.py": with_lists.replace("T[c].append", "T[a] and T[b].append"),
    }
    for name, source in programs.items():
        (tmp_path / name).write_text(source)
    rows = marks_of(tmp_path)
    assert {row["verdict"] for row in rows.values()} == {"optimal"}
    doubted = {name for name, row in rows.items() if "Read it yourself" in row["message"]}
    assert doubted == {"small.py", "lists.py"}


def recursion(names, first, second):
    return (
        f"def hanoi(n, {', '.join(names)}):\n"
        "    if n:\n"
        f"        hanoi(n - 1, {', '.join(first)})\n"
        f"        print({names[0]}, '->', {names[1]})\n"
        f"        hanoi(n - 1, {', '.join(second)})\n"
    )


def solves_in_any_order(source):
    """By running it here, with each way of giving it the pegs."""
    for pegs in permutations("ABC"):
        moves = []
        scope = {"print": lambda source, _arrow, target: moves.append((source, target))}  # noqa: B023
        exec(source, scope)
        scope["hanoi"](4, *pegs)
        position = Position.tower(4, "A")
        try:
            for move in moves:
                position = position.after(*position.legal_move(*move)[1:])
        except IllegalMoveError:
            continue
        if position.whole_on == "C":
            return True
    return False


@pytest.mark.slow
def test_the_markers_call_never_makes_a_wrong_recursion_right(tmp_path):
    orders = product(permutations("xyz"), repeat=2)
    sources = {f"{index}.py": recursion("xyz", *order) for index, order in enumerate(orders)}
    marks = marks_of(hand_in(tmp_path, sources))
    passed = {name for name, row in marks.items() if row["verdict"] in ("optimal", "solved")}
    assert passed == {name for name, source in sources.items() if solves_in_any_order(source)}
    (right,) = passed
    assert "`hanoi(n=4, x='A', y='C', z='B')`" in marks[right]["message"]
    assert all("It was called as `hanoi(n=4, x=" in row["message"] for row in marks.values())


@pytest.mark.parametrize(("source", "line"), [(SCRIPT, 4), (RETURNS, 4)])
def test_each_move_has_the_students_own_calls(tmp_path, source, line):
    program = program_in(hand_in(tmp_path, {"lea.py": source}) / "lea.py")
    calls = [[call.text[:7] for call in stack if call.text] for stack in program.stacks]
    assert [stack[-1] for stack in calls] == [f"hanoi({move.disk}" for move in program.moves]
    assert [len(stack) for stack in calls] == [3, 2, 3, 1, 3, 2, 3]
    assert {stack[-1].line for stack in program.stacks} == {line}


def test_a_wrong_program_keeps_its_legal_moves_and_speaks_both_languages(tmp_path):
    program = program_in(hand_in(tmp_path, {"lea.py": SWAPPED}) / "lea.py")
    assert (len(program.moves), program.refused) == (4, Move(2, "B", "C"))
    assert str(program.end) == "3/2/1"
    assert len(program.stacks) == 5
    assert "A: 3; B: 2; C: 1" in program.messages[Language.EN]
    assert "deux arguments sont inversés" in program.messages[Language.FR]
