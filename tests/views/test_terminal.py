import io
from dataclasses import replace
from functools import partial

import pytest
from rich.console import Console

from hanoi_exhibit import Move, Position
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.rig.palette import DISK_COLOURS
from hanoi_exhibit.session.kinds import robot_kind
from hanoi_exhibit.views.terminal import Scene, TowerView
from tests.support.rigs import ROBOTS, mechanism_for, rig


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
    mechanism, status = in_flight(name, ROBOTS[name])
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    console = Console(file=stream, width=width, height=height, legacy_windows=False)
    picture = partial(robot_kind(rig(name)).picture, mechanism)
    scene = Scene(title, lambda: status, lambda: 0, 2, robot_picture=picture)
    console.print(TowerView(scene, console).render())
    stream.seek(0)
    return stream.read().splitlines()


@pytest.mark.parametrize("name", ROBOTS)
def test_the_disk_in_flight_is_drawn_once_above_the_pegs(name):
    mechanism, status = in_flight(name)
    picture = robot_kind(rig(name)).picture(mechanism, 80)
    pixels = picture.draw(status, status.pose_at(0))
    flying, resting = ([at for at in pixels if pixels[at] == DISK_COLOURS[n]] for n in (0, 1))
    assert all(picture.centres["A"] + 5 < x < picture.centres["C"] - 5 for x, _ in flying)
    assert min(y for _, y in flying) > 12
    assert 0 < len(flying) < len(resting)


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


@pytest.mark.parametrize(("name", "seconds"), [("gantry", 82), ("arm", 149)])
def test_the_time_left_starts_near_the_time_that_five_disks_take(name, seconds):
    assert 31 * mechanism_for(rig(name), 5).typical_move_seconds == pytest.approx(seconds, rel=0.1)
