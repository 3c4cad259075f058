from dataclasses import replace
from statistics import median

import pytest
from PIL import Image, ImageChops, ImageSequence

from hanoi_exhibit import Move, Position
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.views import gif_parts
from hanoi_exhibit.views.arrangement import Moment
from hanoi_exhibit.views.gif import REST_MS, GifRecorder
from hanoi_exhibit.views.gif_parts import CAPTION_HEIGHT, RobotPart, paint_caption
from hanoi_exhibit.views.joints import place_joints
from hanoi_exhibit.views.layout import lay_out
from hanoi_exhibit.views.panel_pegs import peg_columns
from hanoi_exhibit.views.recording import Caption, robot_painter, true_moment
from tests.support.commands import hanoi
from tests.support.panels import described, playing
from tests.support.rigs import MACHINES, ROBOTS, SO101, Game, rig
from tests.views.looking import middle_of_disk, picture_of, places_of_disk


def side_of_the_orange_disk(picture):
    """As a fraction of the width, leaving out the lamps at the top."""
    lower = picture.crop((0, picture.height // 2, picture.width, picture.height))
    return middle_of_disk(lower, 1)[0] / picture.width


@pytest.mark.slow
@pytest.mark.parametrize(
    "rigs", ["arm", "gantry", "ws2812-32x8", "ws2812-towers", "wled", "gantry --rig ws2812-32x8"]
)
def test_a_recording_shows_the_disk_go_from_left_to_right_in_real_time(tmp_path, rigs):
    gif = tmp_path / "run.gif"
    report = hanoi(f"run --speed max --disks 1 --json --rig {rigs} --record", gif).json
    with Image.open(gif) as image:
        assert (image.width, image.info["loop"]) == (960, 0)
        first = side_of_the_orange_disk(image)
        seconds = sum(picture.info["duration"] for picture in ImageSequence.Iterator(image)) / 1000
        image.seek(image.n_frames - 1)
        assert first < 0.45 < 0.55 < side_of_the_orange_disk(image)
        assert image.n_frames > 20
    with playing(*rigs.split(" --rig "), disks=1) as session:
        start_up_s = session.seconds  # which is not recorded
    rests_s = 2 * REST_MS / 1000
    assert seconds == pytest.approx(report["seconds"] - start_up_s + rests_s, abs=0.5)


def test_a_recording_that_would_be_too_long_is_refused_at_once(tmp_path):
    outcome = hanoi("run --disks 5 --rounds 10 --record", tmp_path / "run.gif")
    assert (outcome.status, "Raise --speed" in outcome.err) == (2, True)
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    """Of the gantry, with two disks."""
    gif = tmp_path_factory.mktemp("recording") / "run.gif"
    hanoi("run --rig gantry --disks 2 --speed 3 --record", gif)
    with Image.open(gif) as image:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]


def largest_difference(one, other):
    return ImageChops.difference(one, other).convert("L").getextrema()[1]


@pytest.mark.slow
def test_the_frames_name_each_move_and_its_number_in_turn(frames):
    captions = [
        paint_caption("Move 1 of 3", "Disk 1, from A to B"),
        paint_caption("Move 2 of 3", "Disk 2, from A to C"),
        paint_caption("Move 3 of 3", "Disk 1, from B to C"),
    ]
    tops = [frame.crop((0, 0, frame.width, CAPTION_HEIGHT)) for frame in frames]
    seen = [
        number
        for top in tops
        for number, caption in enumerate(captions, 1)
        if largest_difference(top, caption) < 60
    ]
    assert (set(seen), seen) == ({1, 2, 3}, sorted(seen))
    assert largest_difference(tops[-1], captions[-1]) < 60


def test_a_caption_never_gives_one_move_the_number_of_another():
    caption = Caption()
    status = Status(Position.tower(3, "A"))
    assert caption.words(status) == ("Tower of Hanoi", "")
    first = ("Move 1", "Disk 1, from A to C")
    assert caption.words(replace(status, move=Move(1, "A", "C"))) == first
    assert caption.words(replace(status, moves=1)) == first
    assert caption.words(replace(status, moves=2, total=7)) == ("Move 2 of 7", "")


def test_each_peg_has_a_label_of_its_own_under_it(frames):
    picture = picture_of("gantry")
    zoom = RobotPart(picture).zoom
    letters = set()
    for foot, label in zip(picture.pegs, lay_out(picture).labels, strict=True):
        x, y = zoom.pixel(label)
        foot_x, foot_y = zoom.pixel(picture.camera.flat(foot))
        assert (x, y > foot_y) == (foot_x, True)
        y += CAPTION_HEIGHT
        words = frames[-1].crop((x - 22, y - 9, x + 22, y + 9)).convert("L")
        darkest, lightest = words.getextrema()
        assert darkest < 30 < 200 < lightest
        letters.add(words.point(lambda light: light > 128).tobytes())
    assert len(letters) == 3


def test_a_slanting_edge_is_smooth(frames):
    """Down through the baseboard's front edge, a stepped one would have only two colours."""
    frame = frames[0]
    background = frame.getpixel((0, 0))
    edge_colours = set()
    for x in range(400, 460):
        column = (frame.getpixel((x, y)) for y in reversed(range(frame.height)))
        edge_colours.add(next(colour for colour in column if colour != background))
    assert len(edge_colours) >= 4


def test_what_moves_leaves_no_trail(tmp_path):
    picture = picture_of("gantry")
    part = RobotPart(picture)
    poses = [picture.extremes[0]._replace(across=x) for x in range(0, 180, 20)]
    images = [part.paint(Moment(pose, 30, ((3, 2, 1), (), ()))) for pose in poses]
    with (tmp_path / "run.gif").open("wb") as file:
        recorder = GifRecorder(file.write, [iter(images).__next__], frame_ms=40, step=1)
        recorder.start(0)
        recorder(len(images) - 2)
        recorder.close()
    with Image.open(tmp_path / "run.gif") as gif:
        gif.seek(len(images) - 1)
        swept = gif.convert("RGB").crop((300, 0, 500, 400))
    assert largest_difference(swept, Image.new("RGB", swept.size, gif_parts.BACKGROUND)) <= 1


@pytest.mark.parametrize("name", ROBOTS | SO101 | MACHINES)
def test_the_tool_is_drawn_where_the_world_has_it(name):
    game = Game(rig(name))
    picture = picture_of(name)
    for source, target, index in (("A", "C", 2), ("A", "B", 1), ("C", "A", 0)):
        game.move(source, target)
        moment = true_moment(picture, game.world.sight())
        tool = place_joints(picture, (*moment.pose, moment.gap))["tool"].origin
        assert tool[:2] == pytest.approx(picture.pegs[index][:2], abs=2)


def test_a_disk_that_has_fallen_is_not_drawn_where_the_controller_believes_it():
    game = Game(rig("gantry"))
    paint = robot_painter(picture_of("gantry"), game.world)
    images = []

    def drop():
        images.append(paint())
        game.world.lose_disk()
        images.append(paint())
        raise InterruptedError

    game.when(lambda: game.world.sight().carried and game.world.sight().x > 30, drop)
    with pytest.raises(InterruptedError):
        game.move("A", "C")
    before, after = images
    assert game.controller.status.holding
    assert middle_of_disk(before, 1)[1] < middle_of_disk(before, 2)[1] - 80
    assert len(places_of_disk(after, 1)) < len(places_of_disk(before, 1)) / 20


@pytest.mark.parametrize("width", [8, 16, 30, 32])
def test_a_panels_labels_are_under_the_pegs_that_its_firmware_draws(width):
    client = described("ws2812-32x8", panel={"width": width})
    client.do("SHOW pegs=111 count=0")
    row = client.world.grid()[4]  # where disk 1 is on the first peg
    lit = [x for x, light in enumerate(row) if any(light)]
    *disk, second, third = lit
    assert [median(disk), second, third] == peg_columns(width, 3)
