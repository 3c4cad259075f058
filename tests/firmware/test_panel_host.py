"""What a host can have of a panel: its presses, and colours and strips of its own."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hanoi_exhibit.motion.panel_colours import DARKEST, colour_warnings
from hanoi_exhibit.protocol.frames import Frame
from hanoi_exhibit.protocol.presses import Presses
from hanoi_exhibit.rig.palette import light_of
from tests.support.client import Client
from tests.support.commands import hanoi
from tests.support.panels import described, position, press, stored
from tests.support.rigs import rig, saved

OWN = ["#FF0000", "#FFD000", "#0060FF"]


def test_presses_are_reported_only_when_asked_for(chip):
    client = described("ws2812-32x8", chip)
    press(client, "A")
    assert client.say("0 PING").startswith("0 STATE")
    assert client.hear() is None
    assert client.do("BUTTONS") == "OK"
    press(client, "BAC", bounces=3)
    assert client.say("0 PING").startswith("0 STATE")
    assert client.hear() == "0 PRESS count=3 pegs=213"


def test_with_a_host_a_press_starts_no_game_of_the_panels_own(chip):
    client = described("ws2812-32x8", chip)
    client.do("STORE disks=2 ms=600")
    client.do("SHOW pegs=123 count=0")
    press(client, "AAB")
    client.hear_all(1.5)
    assert position(client) == "3/2/1"


def test_buttons_and_colours_need_a_described_panel_and_numbers_in_range():
    client = Client("ws2812-32x8")
    assert client.do("BUTTONS") == client.do("COLOUR disk=1 red=255 green=0 blue=0") == "ERR setup"
    client = described("ws2812-32x8")
    for numbers in [(0, 255, 0, 0), (9, 255, 0, 0), (1, 256, 0, 0), (1, 255, -1, 0), (1, 9, 9, 9)]:
        assert client.do("COLOUR disk={} red={} green={} blue={}".format(*numbers)) == "ERR range"


@given(st.lists(st.tuples(st.sampled_from("123"), st.integers(0, 2)), max_size=30))
def test_the_host_takes_each_press_once_though_reports_are_lost_or_repeated(pushes):
    presses = Presses()
    presses.expect()
    digits = ""
    for count, (digit, arrivals) in enumerate(pushes, start=1):
        digits += digit
        is_needed = count % 9 == 0 or count == len(pushes)
        for _ in range(arrivals + is_needed):
            presses.hear(Frame(0, f"PRESS count={count} pegs={digits[-9:]}"))
    assert "".join(presses.take()) == digits.translate(str.maketrans("123", "ABC"))


def top_disk_light(client):
    return next(row[4] for row in client.world.grid() if max(row[4]) > 5 and any(row[3]))


def test_the_files_colours_are_shown_and_stored(chip):
    client = stored("ws2812-32x8", chip, disks=3, panel={"colours": OWN})
    client.hear_all(1.62)
    assert position(client) == "3,2,1//"
    red, green, blue = top_disk_light(client)
    assert (red > 0, green, blue) == (True, 0, 0)


@given(st.tuples(*[st.integers(0, 140)] * 3))
def test_the_board_takes_every_colour_that_the_host_does(parts):
    changes = {"colours": ["#{:02X}{:02X}{:02X}".format(*parts)]}
    assume(sum(light_of(changes["colours"][0])) >= DARKEST)
    client = described("ws2812-32x8", panel=changes)
    assert client.do("SHOW pegs=1 count=0") == "DONE"


@pytest.mark.parametrize(
    ("colours", "warned"),
    [
        (OWN, []),
        (["#FF0000", "#FFFFFF", "#FA0505"], ["hard to tell apart: 1 and 3."]),
        (["#FF0000", "#FFFFFF", "#008000"], ["colour-blind visitors will confuse these disks"]),
    ],
)
def test_colours_that_look_alike_get_a_warning_and_still_play(tmp_path, colours, warned):
    spec = rig("ws2812-32x8", panel={"colours": colours})
    outcome = hanoi("run --speed max --rig", saved(tmp_path, spec))
    assert outcome.status == 0
    assert len(colour_warnings(spec, 3)) == len(warned)
    assert [words for words in warned if words in outcome.err] == warned


@pytest.mark.parametrize("height", [3, 4, 8, 29, 60, 144, 170])
def test_strips_of_any_length_play(tmp_path, height):
    spec = rig("ws2812-towers", panel={"height": height, "current_limit": 2000})
    report = hanoi("run --speed max --json --rig", saved(tmp_path, spec)).json
    assert report["world"]["position"] == [[], [], [3, 2, 1]]
