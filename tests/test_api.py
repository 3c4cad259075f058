import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import hanoi_exhibit
from hanoi_exhibit import HanoiError, IllegalMoveError, InputError, Move, RigError, open_rig
from tests.support.rigs import ROBOTS, SO101, simulation_of


def hanoi(rig, n, start=1, fin=3, aux=2):
    if n:
        hanoi(rig, n - 1, start, aux, fin)
        rig.move(start, fin)
        hanoi(rig, n - 1, aux, fin, start)


@pytest.mark.parametrize("name", ROBOTS | SO101)
def test_a_students_recursion_drives_any_rig(name, capsys):
    with open_rig(name) as rig:
        hanoi(rig, 3)
    assert (str(rig.position), rig.moves, rig.simulated) == ("//3,2,1", 7, True)
    assert simulation_of(rig._session).world.verdict()["position"] == [[], [], [3, 2, 1]]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("name", ROBOTS | SO101)
def test_an_illegal_move_raises_and_the_rig_plays_on(name):
    with open_rig(name, start="2/1/") as rig:
        with pytest.raises(IllegalMoveError, match="disk 2 may not lie on the smaller disk 1"):
            rig.move(1, 2)
        assert rig.move("b", "C") == Move(1, "B", "C")
        assert rig.move(3, 1) == Move(1, "C", "A")  # the disk that was just put down
    world = simulation_of(rig._session).world.verdict()
    assert world == {"position": [[2, 1], [], []], "collisions": 0, "drops": 0}


def test_it_parks_even_when_the_program_fails():
    rig = open_rig()
    rig.move(1, 3)
    with pytest.raises(ZeroDivisionError), rig:
        _ = 1 / 0
    rig.close()
    assert simulation_of(rig._session).chip.probe.now[2:5] == pytest.approx(
        [1500, 1600, 1350], abs=1
    )
    with pytest.raises(RigError, match="closed"):
        rig.move(1, 2)


def test_watching_through_a_pipe_prints_each_move(capsys):
    with open_rig(disks=1, watch=True, speed=1000) as rig:
        rig.move(1, 2)
    assert capsys.readouterr().out == "1: disk 1 from A to B, giving /1/\n"


@pytest.mark.parametrize(
    "arguments",
    [
        {"rig": 3},
        {"port": 3},
        {"disks": 6},
        {"start": "1,2//"},
        {"speed": -1},
        {"port": "loop://", "speed": 2},
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(InputError):
        open_rig(**arguments)


@pytest.mark.parametrize("name", ["arm", "wled"])
def test_a_program_that_never_closes_its_rig_still_ends_quietly(name):
    program = f"from hanoi_exhibit import *; rig = open_rig('{name}'); rig.move(1, 2)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_public_names_exist_and_errors_share_a_root():
    exported = [getattr(hanoi_exhibit, name) for name in hanoi_exhibit.__all__]
    errors = [each for each in exported if each.__name__.endswith("Error")]
    assert len(errors) == 4
    assert all(issubclass(error, HanoiError) for error in errors)


def test_a_second_thread_gets_a_clear_error_and_the_first_move_is_finished():
    def from_another_thread(use):
        with ThreadPoolExecutor(1) as pool:
            refusals.append(pool.submit(use).exception())

    def interfere(tool, gap):
        if not refusals:
            from_another_thread(lambda: rig.move(1, 2))
            from_another_thread(rig.clear)

    refusals = []
    with open_rig("gantry") as rig:
        simulation_of(rig._session).world.tracer = interfere
        rig.move(1, 3)
        assert [error.code for error in refusals] == ["in-use", "in-use"]
        assert "Another thread" in str(refusals[0])
        from_another_thread(lambda: rig.move(1, 2))  # one after another is fine
    assert (refusals[-1], str(rig.position)) == (None, "3/2/1")
