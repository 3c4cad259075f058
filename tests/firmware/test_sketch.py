"""The MAX7219 sketch, compiled by arduino-builder and run on emulated boards."""

import pytest

from tests.support.client import frame
from tests.support.commands import hanoi
from tests.support.rigs import rig
from tests.support.sketch import BOARDS, SketchPanel, compiled

pytestmark = pytest.mark.needs_tool
RIG = "max7219-32x8"
THERE = ["2,1//", "2/1/", "/1/2", "//2,1"]
BACK = ["/1/2", "2/1/", "2,1//"]
FIRST_CALL = "  hanoi(disks - 1, from, spare, to);\n"

# One build serves for every mistake, as the number of the round chooses it.
MISTAKES = """
  static int settings = 0;  // the core has a variable of this name
  settings++;
  if (settings == 1) moveDisk('A', 'D');
  if (settings == 2) moveDisk('B', 'C');
  if (settings == 3) moveDisk('A', 'A');
  if (settings == 4) { moveDisk('A', 'C'); moveDisk('A', 'C'); moveDisk('A', 'B'); }
  if (settings == 5) { delay(2000); moveDisk('A', 'B'); }
  return;
"""


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Gives the program of a sketch with two disks, after some edits to its .ino."""
    place = tmp_path_factory.mktemp("sketch")
    programs = {}

    def program(board, *edits):
        if (board, edits) not in programs:
            folder = place / "Fair"
            assert hanoi(f"sketch --rig {RIG} --disks 2 --force --out", folder).status == 0
            text = (folder / "Fair.ino").read_text()
            for old, new in (("moveTime = 1200", "moveTime = 600"), *edits):
                assert old in text
                text = text.replace(old, new)
            (folder / "Fair.ino").write_text(text)
            programs[board, edits] = compiled(folder, board, place / board)
        return programs[board, edits]

    return program


@pytest.fixture
def mega(build):
    return SketchPanel(rig(RIG), "mega", build("mega"))


def state_of(panel):
    panel.printed = ""
    panel.board.write(frame("0 PING"))
    panel.wait(0.1)
    return panel.printed.partition("*")[0].removeprefix("0 STATE ")


@pytest.mark.parametrize("board", BOARDS)
def test_it_solves_there_and_back_with_no_host(build, board):
    panel = SketchPanel(rig(RIG), board, build(board))
    assert panel.watch(8.5) == THERE + BACK
    assert panel.chip.library.avr_untouched_ram() >= 256


def test_a_visitor_interrupts_the_recursion_and_wins(mega):
    mega.wait(2)
    mega.press("B")
    mega.wait(2)
    assert mega.position == "2,1//"
    mega.press("A", "C")
    mega.wait(1.2)
    assert mega.position == "2//1"
    mega.press("A", "C")  # the larger disk, which is refused
    mega.wait(3.4)
    assert mega.position == "2//1"
    mega.press(*"CBACBC")
    assert mega.watch(2.8)[-2:] == ["/1/2", "//2,1"]
    mega.wait(7)  # confetti, and the scores
    assert mega.watch(3.5)[-4:] == THERE
    assert "moveDisk" not in mega.printed
    assert "Your function" not in mega.printed


def test_the_fourth_button_gives_the_recursion_another_disk(mega):
    mega.wait(2)
    mega.press("disks")
    assert {"3,2,1//", "3,2//1", "3/2/1"} <= set(mega.watch(2.2))


def test_two_hosts_in_turn_take_over_with_no_reset_and_then_it_goes_on_alone(mega):
    mega.wait(2)
    for disks, tower in ((3, "//3,2,1"), (1, "//1")):
        mega.solve_from_a_host(RIG, disks)
        assert mega.position == tower
    assert mega.watch(6)[-4:] == THERE
    assert mega.printed.count("HELLO") == 1


def test_the_longest_line_survives_a_frame(mega):
    mega.wait(1.7)
    for _ in range(20):  # at every phase of a frame
        mega.printed = ""
        mega.board.write(frame("0 PING " + "x" * 65))
        mega.wait(0.051)
        assert mega.printed.startswith("0 STATE alone")


def test_a_line_that_lost_its_ending_is_refused_without_spoiling_the_next(mega):
    mega.wait(1.5)
    mega.printed = ""
    mega.board.write(b"0 P")
    mega.wait(0.06)
    assert mega.printed.startswith("0 ERR damaged")
    assert state_of(mega).startswith("alone")


def test_what_a_host_stores_stays_until_the_sketchs_settings_change(mega, build):
    mega.wait(1.5)
    for line in (
        "1 PANEL width=32 height=8 tile_width=8 tile_height=8",
        "2 WIRING pixels=0 tiles=1 order=123",
        "3 LIGHT level=50 limit_ma=450",
        "4 STORE disks=4 ms=900",
    ):
        mega.board.write(frame(line))
        mega.wait(0.15)
    mega.board.reset()
    mega.wait(1.4)
    assert "boot=1 " in mega.printed
    assert state_of(mega) == "alone at=1111"
    mega.chip.upload(build("mega", ("disks = 2", "disks = 5")))
    mega.board.reset()
    mega.wait(1.4)
    assert state_of(mega) == "alone at=11111"


def test_a_refused_setting_is_explained_and_a_host_can_still_play(mega, build):
    mega.wait(1.3)  # so that good settings are stored
    mega.chip.upload(build("mega", ("moveTime = 600", "moveTime = 100")))
    mega.board.reset()
    assert mega.watch(7.5) == []
    assert mega.printed.count("Check moveTime: from 600 to 60000 milliseconds.\n") == 2
    mega.solve_from_a_host(RIG, 1)
    assert mega.position == "//1"


def test_a_pin_that_is_given_twice_is_refused(build):
    panel = SketchPanel(rig(RIG), "uno", build("uno", ("clockPin = 13", "clockPin = 5")))
    assert panel.watch(4.5) == []
    assert panel.printed.count("Check the pins: ") == 2


def test_a_late_mistake_is_named_by_its_number(build):
    detours = "  for (int i = 0; i < 5; i++) { moveDisk('A', 'B'); moveDisk('B', 'A'); }\n"
    mistake = "  moveDisk('C', 'A');\n  return;\n"
    panel = SketchPanel(rig(RIG), "uno", build("uno", (FIRST_CALL, detours + mistake)))
    panel.watch(11)
    assert "Move 11, from C to A: there is no disk on C.\n" in panel.printed


def test_each_mistake_of_a_students_function_is_explained_and_the_round_starts_again(build):
    panel = SketchPanel(rig(RIG), "uno", build("uno", (FIRST_CALL, MISTAKES)))
    assert panel.watch(19) == ["2,1//", "2//1", "2,1//"]
    assert panel.watch(1.5) == ["2,1//"]  # the delay has not hurried the move that follows it
    assert panel.watch(3.3)[-2:] == ["2/1/", "2,1//"]
    assert panel.printed.splitlines()[2:7] == [
        "Move 1: moveDisk was given a peg that is not 'A', 'B' or 'C'.",
        "Move 1, from B to C: there is no disk on B.",
        "Move 1, from A to A: the two pegs must differ.",
        "Move 2, from A to C: a disk cannot go on a smaller one.",
        "Your function ended before the whole tower had reached its goal.",
    ]
