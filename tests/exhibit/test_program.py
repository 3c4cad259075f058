"""The exhibit plays a student's program."""

import json
import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest

from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.program_file import ProgramFile, Version
from hanoi_exhibit.exhibit.program_snapshot import listing_of
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.program import Call, Outcome
from hanoi_exhibit.system.language import Language, speaking
from tests.support.exhibit import eventually
from tests.support.hall import in_a_hall
from tests.support.programs import Student, crashed, recursive
from tests.support.rigs import simulation_of
from tests.support.stepped_exhibit import asks, at_rest, clean, stepped_exhibit

PANEL = "ws2812-32x8"


@pytest.fixture
def showing(tmp_path):
    @contextmanager
    def showing(program, *rigs, disks=2, **options):
        student = Student(tmp_path, program)
        with stepped_exhibit(
            *rigs,
            disks=disks,
            program_file=student.file,
            tell=student.told.append,
            state_dir=tmp_path / "state",
            **options,
        ) as page:
            yield page, student

    return showing


def stage(page, name, **values):
    return page.reaches(lambda state: state["program"]["stage"] == name, **values)


def moves_until(page, name):
    """Each move that is under way before that stage, with what is said of the program."""
    moves = []
    while (state := page.next_state())["program"]["stage"] != name:
        assert not state["cheering"]
        if state["move"] and (not moves or moves[-1][0] != Move(*state["move"])):
            moves.append((Move(*state["move"]), state["program"]))
    return moves


def stack_of(program):
    return tuple(Call(call["text"], call["line"]) for call in program["calls"])


@pytest.mark.parametrize("rig", ["gantry", PANEL])
def test_a_right_program_is_played_in_step_applauded_and_played_again(showing, rig):
    program = recursive(2)
    with showing(program, rig) as (page, _):
        played = moves_until(page, "solved")
        assert [move for move, _ in played] == program.moves
        assert [stack_of(said) for _, said in played] == program.stacks
        assert {(said["line"], said["messages"]) for _, said in played} == {(5, None)}
        state = page.state
        assert (state["phase"], state["moves"], state["day"]["rounds"]) == ("applause", 3, 1)
        assert state["verified"] == state["has_robot"]
        assert stage(page, "rewinding", status="tidying")["program"]["line"] is None
        state = stage(page, "playing")
        assert (state["position"], state["moves"], state["total"]) == ([[2, 1], [], []], 0, 3)


def test_its_own_moves_are_played_and_not_the_planners(showing):
    detour = [Move(1, "A", "B"), Move(1, "B", "A"), Move(1, "A", "B"), Move(1, "B", "C")]
    program = replace(recursive(1), outcome=Outcome.SOLVED, moves=detour, stacks=())
    with showing(program, PANEL, disks=1) as (page, _):
        played = moves_until(page, "solved")
        assert [(move, said["line"]) for move, said in played] == [(m, None) for m in detour]


def test_a_refused_move_is_shown_and_never_tried(showing):
    program = recursive(2, swapped=True)
    with showing(program) as (page, student):
        assert [move for move, _ in moves_until(page, "wrong")] == [Move(1, "A", "C")]
        wire = page.state["wire"]
        page.run_for(10)
        state = page.state
        assert (state["phase"], state["status"], state["wire"]) == ("held", "waiting", wire)
        assert (state["cheering"], state["day"]["rounds"]) == (False, 0)
        assert page.world() == clean([2], [], [1])
        said = state["program"]
        assert (said["refused"], said["refusal"]["rule"]) == ([2, "A", "C"], "on-smaller")
        assert (said["line"], stack_of(said)) == (5, program.stacks[1])
        assert student.told == ["lea.py: The verdict."]


def test_the_terminal_gives_the_verdict_in_its_own_language(showing):
    with speaking(Language.FR), showing(crashed(), PANEL) as (_, student):
        assert student.told[0].endswith("Le verdict.")


@pytest.mark.parametrize("outcome", [Outcome.ERROR, Outcome.LIMIT, Outcome.UNFINISHED])
def test_a_wrong_program_is_not_applauded_even_with_the_tower_moved(showing, outcome):
    with showing(replace(recursive(2), outcome=outcome, line=8), PANEL) as (page, _):
        assert len(moves_until(page, "wrong")) == 3
        page.run_for(2)
        state = page.state
        assert (state["phase"], state["day"]["rounds"], state["program"]["line"]) == ("held", 0, 8)


def test_a_program_with_no_moves_is_explained_while_nothing_moves(showing):
    stack = tuple(Call(f"hanoi({-n})" + "x" * 999, 2) for n in range(1000))
    with showing(crashed(stacks=[stack], start=Position.tower(5, "A")), PANEL) as (page, _):
        page.run_for(3)
        state = page.state
        said = state["program"]
        assert (state["position"], said["stage"], said["line"]) == ([[2, 1], [], []], "wrong", 1)
        assert said["messages"] == {"en": "The verdict.", "fr": "Le verdict."}
        assert [call["depth"] for call in said["calls"]] == [0, 1, *range(991, 1000)]
        assert len(json.dumps(said)) < 3000


def test_a_save_in_mid_move_takes_effect_at_the_next_rest_point(showing):
    with showing(recursive(2)) as (page, student):
        before = page.reaches(moves=1, holding=True)["program"]["version"]
        student.save(recursive(2, swapped=True))
        assert page.next_state()["program"]["version"] == before
        assert stage(page, "rewinding")["position"] == [[], [1], [2]]
        assert stage(page, "playing")["position"] == [[2, 1], [], []]
        stage(page, "wrong", moves=1)
        assert page.world() == clean([2], [], [1])
        student.save(recursive(2, swapped=True))
        stage(page, "rewinding")
        stage(page, "wrong", moves=1)
        assert page.state["day"]["rounds"] == 0


def test_a_save_ends_the_applause(showing):
    with showing(recursive(2), PANEL) as (page, student):
        stage(page, "solved")
        student.save(crashed())
        assert not stage(page, "wrong")["cheering"]


def test_each_step_is_one_move_and_the_last_shows_the_refusal(showing):
    program = recursive(2, swapped=True)
    with showing(program, PANEL) as (page, student):
        assert at_rest(page)["moves"] == 0
        page.operator("step")
        said = page.reaches(phase="paused", moves=1)["program"]
        assert (said["stage"], stack_of(said)) == ("playing", program.stacks[0])
        page.operator("step")
        stage(page, "wrong", phase="paused")
        page.operator("step")  # with nothing to play, this must not be kept for later
        page.run_for(1)
        student.save(program)
        page.run_for(2)
        state = page.state
        assert (state["program"]["stage"], state["position"]) == ("rewinding", [[2], [], [1]])


def test_disks_that_were_moved_are_put_back_and_the_program_carries_on(showing):
    program = recursive(2)
    with showing(program) as (page, _):
        page.reaches(holding=True)
        assert at_rest(page)["moves"] == 1
        page.operator("set-position", position="/2/1")
        page.operator("start")
        stage(page, "rejoining")
        state = stage(page, "playing")
        assert (state["position"], state["moves"]) == ([[2], [1], []], 1)
        stage(page, "solved", moves=3)
        assert page.world() == clean([], [], [2, 1])


@pytest.mark.parametrize("fault", ["dropped-disk", "moved-disk", "reset"])
def test_after_a_fault_it_is_still_solved_in_its_own_moves(showing, fault):
    with showing(recursive(2)) as (page, _):
        page.reaches(holding=True)
        page.operator("inject", fault=fault)
        state = stage(page, "solved", moves=3)
        assert state["faults_struck"] == {fault: 1}
        assert page.world()["position"] == [[], [], [2, 1]]


def test_a_simulation_takes_the_programs_disks_and_its_start(showing):
    from_b = replace(recursive(1), start=Position.tower(1, "B"), moves=[Move(1, "B", "C")])
    with showing(recursive(3), PANEL) as (page, student):
        stage(page, "playing", position=[[3, 2, 1], [], []])
        student.save(from_b)
        stage(page, "playing", position=[[], [1], []], source="B", goal="C")
        stage(page, "solved", moves=1)


def test_too_many_disks_are_explained_and_the_next_save_is_played(showing):
    with showing(recursive(6), "max7219-32x8") as (page, student):
        state = stage(page, "too-many-disks", phase="held")
        assert (state["program"]["disks"], state["most_disks"]) == (6, 5)
        assert "6 disks, and this rig holds 5" in student.told[-1]
        student.save(recursive(1))
        stage(page, "solved")


def test_the_operator_may_choose_other_disks_and_come_back(showing):
    with showing(recursive(2), PANEL) as (page, _):
        page.operator("set-disks", disks=3)
        stage(page, "other-disks", phase="held")
        page.operator("set-disks", disks=2)
        stage(page, "solved")


def test_a_real_robot_waits_to_be_restacked_whatever_is_saved_next(showing):
    with in_a_hall("gantry", 2) as hall, showing(crashed(), hall=hall) as (page, student):
        asks(page, "confirm")
        student.save(recursive(2, swapped=True))
        assert stage(page, "playing", phase="waiting")["moves"] == 0
        page.operator("start")
        stage(page, "wrong")
        student.save(recursive(1))
        question = asks(page, "restack")
        assert question["position"] == [[1], [], []]
        student.save(recursive(2))  # hands may be at the disks
        page.run_for(3)
        assert (page.state["question"], hall.world.transfers) == (question, 1)
        student.save(recursive(1))
        page.run_for(1)
        hall.world.restack(((1,), (), ()))
        page.operator("start")
        stage(page, "solved")
        assert hall.world.verdict() == clean([], [], [1])


def test_visitors_play_only_if_allowed_and_the_program_then_starts_again(showing):
    with showing(recursive(2, swapped=True), PANEL) as (page, _):
        stage(page, "wrong")
        assert page.visitor("join") == "not-allowed"
        page.operator("allow", visitors=True)
        assert page.visitor("join", disks=1) == "not-alone"
        ticket = page.turn("Ada")
        state = page.state
        assert (state["program"]["stage"], state["program"]["refused"]) == ("ready", None)
        spare = ({"A", "B", "C"} - {state["source"], state["goal"]}).pop()
        start, goal = state["source"], state["goal"]
        for source, target in [(start, spare), (start, goal), (spare, goal)]:
            page.visitor("move", ticket=ticket, source=source, target=target)
        assert page.reaches(phase="applause")["result"]["ending"] == "solved"
        state = stage(page, "wrong")
        assert (state["position"], state["day"]["rounds"]) == ([[2], [], [1]], 0)


def test_a_restart_plays_it_from_its_start(showing):
    with showing(recursive(2), PANEL) as (page, _):
        page.reaches(moves=2)
    with showing(recursive(2), PANEL) as (page, _):
        assert [move for move, _ in moves_until(page, "solved")] == recursive(2).moves


def test_a_stop_does_not_wait_for_a_program_that_is_running(tmp_path):
    path = tmp_path / "lea.py"
    path.write_text("first")
    may_finish = threading.Event()

    def run(path):
        if path.read_text() != "first":
            may_finish.wait()
        return recursive(2)

    file = ProgramFile(path, run, print)
    with file.watched(), stepped_exhibit(program_file=file) as page:
        try:
            path.write_text("a slow one")
            eventually(lambda: file.is_running)
            page.reaches(holding=True)
            page.operator("stop")
            assert page.reaches(status="stopped")["program"]["is_running"]
            assert simulation_of(page.exhibit.session).world.transfers == 0
        finally:
            may_finish.set()


def test_the_source_has_its_own_route_and_no_state_has_it_or_a_path(showing, tmp_path):
    program = recursive(2)
    with showing(program, PANEL) as (page, student):
        assert page.request("GET", "/api/program")[1]["lines"] == program.source.splitlines()
        student.save(crashed("one\r\ntwo\fstill two\rthree\n"))
        version = stage(page, "wrong")["program"]["version"]
        eventually(lambda: page.request("GET", "/api/program")[1]["version"] == version)
        assert page.request("GET", "/api/program")[1]["lines"] == ["one", "two\fstill two", "three"]
        served = json.dumps(page.request("GET", "/api/state")[1])
        assert "lea.py" in served
        assert "still two" not in served
        assert tmp_path.name not in served
        assert page.request("POST", "/api/program", "{}")[0] == 405


def test_without_a_program_there_is_no_source():
    with stepped_exhibit(PANEL) as page:
        assert (page.state["program"], page.request("GET", "/api/program")[0]) == (None, 404)


def test_a_huge_source_is_cut_to_what_a_follower_accepts():
    listing = listing_of(Version(crashed(("é" * 9000 + "\n") * 400)))
    assert len(listing["lines"]) + listing["left_out"] == 400
    assert bus.MAX_BYTES / 2 < len(json.dumps(listing)) < bus.MAX_BYTES - 64 * 1024
