"""`calibrate` with no port, by a person who has only the screen to go by."""

import sys

import pytest

from hanoi_exhibit.rig.files import rig_text
from tests.support.commands import HANOI
from tests.support.terminal import DOWN, LEFT, RIGHT, UP, at_a_terminal

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")]

GAUGE = r" [.|O]{41} (-?[\d.]+) mm -> (\d+)"


def jog(screen, keys_by_gauge):
    """Bring each gauge to its aim. Each key press is followed by at least one changed reading."""
    pattern = " ".join(name + GAUGE for name in keys_by_gauge) + " Steps"

    def read():
        numbers = [float(number) for number in screen.sees(pattern).groups()]
        return [aim - value for value, aim in zip(numbers[::2], numbers[1::2], strict=True)]

    errors = read()
    for index, (less, more) in enumerate(keys_by_gauge.values()):
        while abs(errors[index]) > 0.55:
            before = errors
            screen.types(more if errors[index] > 0 else less)
            while errors == before:
                errors = read()
    screen.types()


def find_an_axis(screen, slip=None):
    screen.answers("Watch it. Then press Enter:")
    way = screen.sees(r"has moved by 4.0 mm: (.*?)\.\)")[1]
    screen.answers("Which\\?", 1 if way in ("up", "towards peg C's end") else 2)
    screen.answers("ruler .*? mm .*?Enter:")
    moved = screen.sees(r"has moved by ([\d.]+) mm")[1]
    screen.answers("In mm:", "twenty")
    screen.answers("Type a length .*? In mm:", slip or moved.replace(".", ","))
    if slip:
        return
    screen.answers("pencil.*?Enter:")
    screen.answers("Let the switch go.*?Enter:")
    end = screen.sees(r"has its switch: (.*?)\.\)")[1]
    screen.answers("Which\\?", 1 if end == "up" else 2)


def find_a_peg(screen, name):
    screen.sees(f"Centre the jaws on peg {name}")
    jog(screen, {"sideways": (LEFT, RIGHT), "height": (DOWN, UP)})


def test_a_rehearsal_with_slips_and_a_restart_finds_the_mistakes_and_saves_nothing(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(rig_text("gantry"))
    command = (*HANOI, "calibrate", "--rig", file)
    with at_a_terminal(*command) as screen:
        screen.answers("^REHEARSAL.*Step 1 of 9: the stop switch.*Which\\?", "yes")
        screen.answers("Step 2 of 9.*Enter:")
        for _gap in range(2):
            screen.sees("Set the gap")
            jog(screen, {"gap": (RIGHT, LEFT)})
        screen.answers("Step 3 of 9.*By hand.*Enter:")
        find_an_axis(screen, slip="200")
        screen.answers("should have moved by about 20 mm.*do step 3 again.*Which\\?")
        screen.answers("Step 3 of 9.*By hand.*Enter:")
        find_an_axis(screen)
        find_an_axis(screen)
        screen.answers("Step 5 of 9.*Enter:")
        find_a_peg(screen, "A")
        screen.sees("Centre the jaws on peg B.*Steps")

    with at_a_terminal(*command) as screen:
        screen.answers("left unfinished.*peg A\\..*Which\\?", 1)
        screen.answers("Step 7 of 9: peg B.*Enter:")
        screen.sees("Steps: medium")
        screen.types("b")
        screen.answers("6: peg A 7: peg B.*Which\\?", 6)
        screen.answers("Step 6 of 9.*Enter:")
        for name in "ABC":
            find_a_peg(screen, name)
        screen.answers("Step 9 of 9.*Enter:")
        screen.answers("touched nothing.*Which\\?", 1)
        assert screen.status() == 0
    screen.sees(r"pegs.1 = 97.0 .* x.reversed = true.* only a REHEARSAL.*--port auto`.$")
    assert file.read_text() == rig_text("gantry")


def test_quitting_says_last_that_it_was_a_rehearsal():
    with at_a_terminal(*HANOI, "calibrate", "--rig", "arm", "--only", "pegs") as screen:
        screen.answers("Step 1 of 4: peg A.*park pose.*Enter:", "q")
        assert screen.status() == 1
    screen.sees(r"is not finished. That was only a REHEARSAL.*--port auto`.$")
