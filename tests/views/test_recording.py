import pytest
from PIL import Image, ImageColor, ImageSequence

from hanoi_exhibit.rig.palette import DISK_COLOURS
from tests.support.commands import hanoi


def side_of_the_orange_disk(picture):
    """As a fraction of the width, leaving out the lamps at the top."""
    small, orange = picture.convert("RGB").reduce(4), ImageColor.getrgb(DISK_COLOURS[0])
    spots = [
        x / small.width
        for x in range(small.width)
        for y in range(small.height // 4, small.height)
        if max(abs(a - b) for a, b in zip(small.getpixel((x, y)), orange, strict=True)) < 30
    ]
    return sum(spots) / len(spots)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rigs", ["arm", "gantry", "ws2812-32x8", "ws2812-towers", "wled", "gantry --rig ws2812-32x8"]
)
def test_a_recording_shows_the_disk_go_from_left_to_right_in_real_time(tmp_path, rigs):
    gif = tmp_path / "run.gif"
    report = hanoi(f"run --speed max --disks 1 --json --rig {rigs} --record", gif).json
    with Image.open(gif) as image:
        assert (image.width, image.info["loop"]) == (640, 0)
        first = side_of_the_orange_disk(image)
        seconds = sum(picture.info["duration"] for picture in ImageSequence.Iterator(image)) / 1000
        image.seek(image.n_frames - 1)
        assert first < 0.45 < 0.55 < side_of_the_orange_disk(image)
        assert image.n_frames > 20
    assert seconds == pytest.approx(report["seconds"], abs=2)


def test_a_recording_that_would_be_too_long_is_refused_at_once(tmp_path):
    outcome = hanoi("run --disks 5 --rounds 10 --record", tmp_path / "run.gif")
    assert (outcome.status, "Raise --speed" in outcome.err) == (2, True)
    assert not list(tmp_path.iterdir())
