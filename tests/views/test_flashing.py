"""No pixel may flash more than three times in any second: on the LEDs, or on a screen."""

import io
import re
from itertools import cycle, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from hanoi_exhibit import InputError
from hanoi_exhibit.motion.panel_fit import check_panel, most_disks
from hanoi_exhibit.rig.palette import light_of
from hanoi_exhibit.views.gif_parts import CAPTION_HEIGHT, PanelPart
from hanoi_exhibit.views.panel_pegs import peg_columns
from tests.support.commands import hanoi
from tests.support.panels import described, film, finish, most_flashes, playing
from tests.support.rigs import PANELS, rig, saved, simulation_of

QUICKEST = {"move_time": 0.6}


def test_the_measure_counts_flashes_of_a_tenth_or_more():
    def blinking(hertz, depth):
        values = cycle([(200, 200, 200), (200 - depth,) * 3])
        return [(n / (2 * hertz), [light]) for n, light in enumerate(islice(values, 40))]

    assert most_flashes(blinking(2.9, 200)) == 3
    assert most_flashes(blinking(4, 21)) > 3
    assert most_flashes(blinking(10, 19)) == 0


@pytest.mark.parametrize("name", PANELS)
@pytest.mark.parametrize(("disks", "brightness"), [(1, 5), (3, 100), (5, 20)])
@pytest.mark.slow
def test_at_the_quickest_pace(tmp_path, name, disks, brightness):
    file = saved(tmp_path, rig(name, panel=QUICKEST | {"brightness": brightness}))
    with playing(file, disks=disks) as session:
        frames = film(simulation_of(session, 0).world)
        for move in [
            "AB",
            "BA",
            "AB",
            "BC",
            "CB",
            "BA",
        ]:  # the worst: landing, and straight off again
            session.move(*move)
        finish(session, "C" if disks < 5 else "5,4/3,2,1/")
        session.controller.state.cheer()
    assert 1 <= most_flashes(frames) <= 3


def test_with_eight_disks_beside_a_robot_that_outruns_the_panel(tmp_path):
    quick = {"steps_per_mm": 20, "speed": 1700, "acceleration": 90_000}
    jaws = {"open_time": 0.04, "shut_time": 0.04}
    robot = rig("gantry", x=quick, z=quick, gripper=jaws, simulation={"jaw_speed": 90_000})
    with playing(saved(tmp_path, robot), "ws2812-32x8", disks=8) as session:
        world, began = simulation_of(session, 0).world, session.seconds
        frames = film(world)
        finish(session, "8,7,6//5,4,3,2,1")
        assert (session.seconds - began) / 31 < 0.6
    assert 0 < most_flashes(frames) <= 3
    assert world.verdict()["position"] == [[8, 7, 6], [], [5, 4, 3, 2, 1]]


@pytest.mark.slow
@settings(max_examples=25)
@given(st.sampled_from(["ws2812-32x8", "max7219-32x8"]), st.data())
def test_any_panel_on_the_least_current_allowed_is_legible_steady_and_within_it(name, data):
    sides = st.tuples(st.integers(3, 40), st.integers(1, 12))
    if name.startswith("max"):
        sides = st.sampled_from([(8, 8), (16, 16), (24, 8), (64, 8)])
    size = dict(zip(("width", "height"), data.draw(sides), strict=True)) | {"brightness": 100}
    disks = data.draw(st.integers(1, most_disks(rig(name, panel=size))))
    with pytest.raises(InputError) as refusal:
        check_panel(rig(name, panel=size | {"current_limit": 1}), disks)
    limit = int(re.search(r"needs (\d+)", str(refusal.value))[1])

    client = described(name, panel=size | {"current_limit": limit})
    world, frames, draw = client.world, [], []
    client.do(f"SHOW pegs={'1' * disks} count=254")

    def note(now):
        frames.append((now, world.leds.lights(world.leds.state)))
        draw.append(world.leds.milliamps())

    world.on_change = note
    for source, target in ("13", "31", "12"):
        client.do(f"SLIDE from={source} to={target} count=255 ms=600")
    assert world.verdict()["position"] == [list(range(disks, 1, -1)), [1], []]
    client.do("CHEER")
    assert (most_flashes(frames) <= 3, max(draw) <= limit) == (True, True)


def test_a_client_cannot_make_it_flash():
    client = described("ws2812-32x8")
    frames = film(client.world)
    for text in ["SHOW pegs=111 count=7", "CARD first=0 pixels=256 channel=1"] * 6:
        client.begin(text)
        client.say("0 STOP")
        assert client.next_reply() == "DONE"
    assert 0 < most_flashes(frames) <= 3


def test_on_its_own_with_a_child_hammering_the_button():
    client = described("ws2812-16x16")
    client.do("STORE disks=1 ms=600")
    client.hear_all(3)
    frames = film(client.world)
    for pause in [0.05, 0.3, 0.58, 0.62, 0.7, 0.75, 1.1, 1.3, 0.6, 0.61, 0.62, 4]:
        for client.probe.buttons, seconds in ((1, 0.04), (0, pause)):
            client.hear_all(seconds)
    assert 0 < most_flashes(frames) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("speed", [1, 2, 2.5, 7, 30])
def test_in_a_recording_at_any_speed(tmp_path, speed, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    rounds, gif = round(2 * speed) + 2, tmp_path / "a.gif"
    hanoi(f"run --rig ws2812-32x8 --disks 1 --rounds {rounds} --speed {speed} --record", gif)
    part = PanelPart(32, 8, peg_columns(32, 3))
    middles = [part.middle_of(column, row) for column in range(32) for row in range(8)]
    frames, now = [], 0
    with Image.open(gif) as image:
        for picture in ImageSequence.Iterator(image):
            rgb = picture.convert("RGB")
            leds = [rgb.getpixel((x, CAPTION_HEIGHT + y)) for x, y in middles]
            frames.append((now, [light_of("#" + bytes(led).hex()) for led in leds]))
            now += picture.info["duration"] / 1000
    assert 0 < most_flashes(frames) <= 3


@pytest.mark.parametrize(("speed", "rate"), [(1, 25), (2, 25), (2.1, 4), (1000, 4)])
def test_the_terminal_is_redrawn_too_slowly_to_flash_when_sped_up(monkeypatch, speed, rate):
    rates = []
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr("rich.live.Live.start", lambda live: rates.append(live.refresh_per_second))
    with playing("ws2812-32x8", view=io.StringIO(), speed=speed):
        assert rates == [rate]


@pytest.mark.parametrize(("disks", "speed", "frame_ms"), [(1, 2, 40), (3, 30, 250)])
@pytest.mark.slow
def test_a_recording_of_a_robot_is_too_slow_to_flash_when_sped_up(tmp_path, disks, speed, frame_ms):
    gif = tmp_path / "a.gif"
    hanoi(f"run --rig gantry --disks {disks} --speed {speed} --record", gif)
    with Image.open(gif) as image:
        assert min(frame.info["duration"] for frame in ImageSequence.Iterator(image)) == frame_ms
