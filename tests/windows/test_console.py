"""A Windows console: its keys, and its closing."""

from contextlib import closing

import pytest

from hanoi_exhibit.session.journal import Journal
from tests.support.terminal import DOWN, LEFT, RIGHT, UP

pytestmark = pytest.mark.needs_tool

CTRL_C = "\x1b[24~"  # F12, which `.ci/windows` makes stand for it
ESC = "\x1b"
GAUGES = r"(-?[\d.]+) mm -> 0\s*height\D*?(-?[\d.]+) mm -> 0\s*Steps"

# Wine never reports a closed console. Windows calls CtrlRoutine on a new thread, and then kills.
CLOSED_ON_REQUEST = """
import ctypes, os, sys, threading, time
from hanoi_exhibit.cli.main import main
from hanoi_exhibit.system import signals

def close():
    while not os.path.exists("close"):
        time.sleep(0.05)
    ctypes.windll.kernelbase.CtrlRoutine(2)
    os._exit(7)

signals.CONSOLE_GRACE_S = 200  # this computer may be busy
threading.Thread(target=close).start()
main(sys.argv[1:])
"""


def read_gauges(screen):
    return [float(number) for number in screen.sees(GAUGES).groups()]


def is_parked(state_folder):
    with closing(Journal(state_folder / "simulated.sqlite")) as journal:
        return journal.last.parked and not journal.last.finished


def test_each_arrow_key_jogs_its_own_way(windows):
    with windows.console("calibrate --rig gantry --only pegs") as screen:
        screen.answers("Enter:")
        before = read_gauges(screen)
        for key, way in [(RIGHT, [1, 0]), (DOWN, [0, -1]), (LEFT, [-1, 0]), (UP, [0, 1])]:
            screen.types(key)
            while (after := read_gauges(screen)) == before:
                pass
            assert [round(new - old) for new, old in zip(after, before, strict=True)] == way
            before = after
        screen.types("\t")
        screen.sees("Steps: coarse")
        screen.types(ESC)
        screen.answers(r"Which\?", "q")
        assert screen.status() == 1
    screen.sees("REHEARSAL")


def test_keys_pause_and_stop_a_run_and_ctrl_c_leaves_it_to_be_resumed(windows):
    run = "run --rig gantry --disks 5 --state-dir état"
    with windows.console(f"{run} --speed 2") as screen:
        screen.sees("Move 1")
        screen.types("p")
        screen.sees("Paused")
        screen.types("p")
        screen.sees(r"Move \d")
        screen.types(" ")
        screen.answers("quit:", "y")
        screen.sees(r"Carrying on.*Move \d")
        screen.types(CTRL_C)
        assert screen.status() == 130
    assert is_parked(windows.folder / "état")

    report = windows.hanoi(f"{run} --resume --speed max --json").json
    assert report["world"] == {"position": [[], [], [5, 4, 3, 2, 1]], "collisions": 0, "drops": 0}
    assert report["moves"] < 31


def test_the_robot_parks_before_a_closed_console_ends_the_program(windows):
    run = "run --rig gantry --disks 6 --speed 4 --state-dir état"
    with windows.python("-c", CLOSED_ON_REQUEST, *run.split()) as child:
        assert child.stdout.readline().startswith("1/"), child.stderr.read()
        (windows.folder / "close").touch()
        child.communicate()
    assert child.returncode == 7
    assert is_parked(windows.folder / "état")
