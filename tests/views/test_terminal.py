import io
from dataclasses import replace

import pytest
from rich.console import Console

from hanoi_exhibit import Move, Position
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.views.arrangement import Moment
from hanoi_exhibit.views.robot_pixels import RobotPixels
from hanoi_exhibit.views.terminal import Scene, TowerView, believed_moment
from tests.support.rigs import MACHINES, ROBOTS, SO101, mechanism_for, rig
from tests.views.looking import as_image, middle_of_disk, picture_of


def in_flight(name, disks=3):
    """A mechanism, and its status half way from A to C with disk 1."""
    mechanism, tower = mechanism_for(rig(name), disks), Position.tower(disks, "A")
    grip = mechanism.pick(mechanism.home, "A", tower).end
    path = mechanism.place(grip, "C", tower)
    status = Status(
        tower,
        move=Move(1, "A", "C"),
        holding=True,
        total=31,
        command="PLACE n=3 to=7200,0 ms=670",
        pose=grip,
        path=path,
    )
    return mechanism, replace(status, began=-path.seconds * 0.45, seconds=path.seconds)


def screen(name, width=80, height=24, encoding="utf-8", title="[my] rig"):
    _mechanism, status = in_flight(name, ROBOTS[name])
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    console = Console(file=stream, width=width, height=height, legacy_windows=False)
    scene = Scene(title, lambda: status, lambda: 0, 2, robot_picture=picture_of(name))
    console.print(TowerView(scene, console).render())
    stream.seek(0)
    return stream.read().splitlines()


@pytest.mark.parametrize("name", ROBOTS)
def test_the_disk_in_flight_is_drawn_once_above_the_pegs(name):
    _mechanism, status = in_flight(name)
    picture = picture_of(name)
    moment = believed_moment(picture, status, now=0)
    assert (moment.held, moment.stacks) == (1, ((3, 2), (), ()))

    pixels = RobotPixels(picture, 80, 36)
    image = as_image(pixels.rows(moment))
    flying_x, flying_y = middle_of_disk(image, 1)
    resting_x, resting_y = middle_of_disk(image, 2)
    peg_a, _peg_b, peg_c = pixels.label_columns
    assert resting_x == pytest.approx(peg_a + 0.5, abs=1)
    assert peg_a + 5 < flying_x < peg_c - 3
    assert flying_y < resting_y - 12


@pytest.mark.parametrize("name", ROBOTS | SO101 | MACHINES)
def test_every_disk_of_the_tallest_tower_can_be_told_apart_in_24_rows(name):
    disks = (ROBOTS | SO101 | MACHINES)[name]
    picture = picture_of(name)
    stacks = Position.tower(disks, "A").stacks
    moment = Moment(picture.extremes[1], picture.gripper.open_gap, stacks)
    image = as_image(RobotPixels(picture, 80, 36).rows(moment))
    # The arms have parts of disk 6's colour, and disk 8 is white like the fingers.
    heights = [middle_of_disk(image, disk)[1] for disk in range(1, min(disks, 7) + 1)]
    assert heights == sorted(heights)


@pytest.mark.parametrize("name", ROBOTS)
def test_without_colours_the_letters_are_under_pegs_that_stand_clear(name):
    *_rest, labels, _doing, _command, _bar = lines = screen(name)
    assert labels.split() == ["A", "B", "C"]
    column = labels.index("C")
    around_peg = [line.ljust(80)[column - 3 : column + 4] for line in lines]
    assert sum(cells.strip() in ("█", "██", "███") for cells in around_peg) >= 4


@pytest.mark.parametrize("name", ROBOTS)
@pytest.mark.parametrize(("width", "height"), [(80, 24), (40, 12)])
@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "ascii"])
def test_the_view_fits_and_says_what_is_happening(name, width, height, encoding):
    lines = screen(name, width, height, encoding)
    assert len(lines) < height
    assert max(map(len, lines)) <= width
    assert lines[0].startswith("[my] rig")
    assert lines[-3:-1] == ["Move 1: disk 1 from A to C", "> PLACE n=3 to=7200,0 ms=670"]
    assert "0/31  0:0" in lines[-1]


@pytest.mark.parametrize(("name", "seconds"), [("gantry", 82), ("arm", 103)])
def test_the_time_left_starts_near_the_time_that_five_disks_take(name, seconds):
    assert 31 * mechanism_for(rig(name), 5).typical_move_seconds == pytest.approx(seconds, rel=0.1)
