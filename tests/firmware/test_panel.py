from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import Position, solve
from hanoi_exhibit.motion.panel_fit import most_disks
from hanoi_exhibit.protocol import panel
from hanoi_exhibit.tools.calibration.wiring import _every_wiring
from tests.support.client import Client, frame
from tests.support.panels import described, film, picture, position, positions_seen, stored, wirings
from tests.support.rigs import positions

BOTH = ["ws2812-32x8", "max7219-32x8"]
BIGGEST = {"width": 32, "height": 16, "current_limit": 2000}


@pytest.mark.parametrize("name", BOTH)
def test_it_is_dark_until_told_what_it_is(chip, name):
    client = Client(name, chip)
    assert client.greeting == f"0 HELLO hanoi-{name.partition('-')[0]} level=1 boot=0 last=0"
    assert client.do("SHOW pegs=111 count=0") == "ERR setup"
    client.hear_all(0.7)
    assert not any(client.world.leds.state)


def test_the_picture_with_its_binary_lamps(chip):
    client = described("ws2812-32x8", chip)
    assert client.do("SHOW pegs=321 count=5") == "DONE"
    client.hear_all(0.02)
    assert picture(client) == [
        ".............#...#..............",
        *["." * 32] * 5,
        "..#####.....#######...#########.",
        "." * 32,
    ]


@pytest.mark.parametrize("name", BOTH)
def test_bad_commands_are_refused(chip, name):
    client = described(name, chip)
    for text, reply in [
        ("SLIDE from=1 to=2 count=1 ms=600", "ERR setup"),
        ("PANEL width=33 height=16 tile_width=33 tile_height=16", "ERR range"),
        ("PANEL width=32 height=8 tile_width=5 tile_height=8", "ERR range"),
        ("PANEL width=32 height=8 tile_width=0 tile_height=8", "ERR range"),
        ("PANEL width=2 height=8 tile_width=2 tile_height=8", "ERR range"),
        *((f"WIRING pixels=0 tiles=0 order={n}", "ERR range") for n in (122, 124, 1230, 1235, 12)),
        ("SHOW pegs=141 count=0", "ERR range"),
        ("SHOW pegs=-11 count=0", "ERR range"),
        ("SHOW pegs=111111111 count=0", "ERR range"),
        ("CARD first=250 pixels=7 channel=1", "ERR range"),
        ("STORE disks=3 ms=599", "ERR range"),
        ("SHOW pegs=112 count=0", "DONE"),
        ("SLIDE from=1 to=2 count=1 ms=600", "ERR illegal"),
        ("SLIDE from=3 to=2 count=1 ms=600", "ERR illegal"),
        ("SLIDE from=2 to=2 count=1 ms=600", "ERR illegal"),
        ("SLIDE from=2 to=1 count=1 ms=599", "ERR range"),
        ("LIGHT level=255 limit_ma=32", "OK"),
        ("SHOW pegs=111 count=0", "ERR setup"),
    ]:
        assert client.do(text) == reply, text


@settings(max_examples=120)
@given(st.sampled_from(BOTH), wirings, st.data())
def test_any_position_can_be_read_from_any_panel_however_it_is_wired(name, wiring, data):
    colour = name.startswith("ws")
    wide, high = data.draw(st.tuples(st.integers(3, 22), st.integers(1, 22))) if colour else (8, 8)
    across = data.draw(st.integers(1, min(4, 512 // (wide * high))))
    down = data.draw(st.integers(1, min(4, 512 // (wide * high * across))))
    size = {"width": wide * across, "height": high * down, "tile_width": wide, "tile_height": high}
    if colour:
        wiring["colour_order"] = "".join(
            data.draw(st.permutations(data.draw(st.sampled_from(["RGB", "RGBW"]))))
        )
    client = described(name, panel=size | {"current_limit": 2000}, wiring=wiring)
    most = most_disks(client.spec)
    shown = data.draw(st.integers(1, most).flatmap(positions))
    assert client.do(panel.show(shown, data.draw(st.integers(0, 255))).text) == "DONE"
    assert position(client) == str(shown)
    # The host's idea of how many fit is the board's.
    assert client.do(f"SHOW pegs={'1' * (most + 1)} count=0") == "ERR range"


def test_every_wiring_gives_the_same_picture():
    client = described(
        "ws2812-32x8", panel={"width": 12, "height": 9, "tile_width": 4, "tile_height": 3}
    )
    pictures = set()
    for wiring in _every_wiring("GRB"):
        client.do(panel.wire(wiring, "GRB").text)
        client.do("SHOW pegs=11213 count=5")
        lights = client.world.leds.lights(client.world.leds.state)
        pictures.add(frozenset(zip(wiring.chain(client.spec.panel), lights, strict=True)))
    assert len(pictures) == 1


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("ws2812-32x8", {}),
        ("ws2812-towers", {"wiring": {"colour_order": "BWRG"}}),
        ("ws2812-32x8", {"panel": BIGGEST | {"tile_width": 16, "tile_height": 8}}),
        ("max7219-32x8", {"panel": BIGGEST}),
    ],
)
@pytest.mark.needs_tool
def test_avr_and_webassembly_send_the_same_bytes(name, changes):
    def states(chip):
        client = described(name, chip, **changes)
        for text in ["SHOW pegs=13221 count=9", "SLIDE from=1 to=3 count=10 ms=600", "CHEER"]:
            assert client.do(text) == "DONE"
            client.hear_all(0.02)
            yield client.world.leds.state
        if chip == "avr":
            assert client.chip.measured("bad_pulses") == 0
            assert client.chip.library.avr_untouched_ram() >= 256

    assert list(states("avr")) == list(states("wasm"))


@pytest.mark.needs_tool
def test_no_byte_is_lost_while_512_rgbw_pixels_go_out():
    client = described("ws2812-32x8", "avr", panel=BIGGEST, wiring={"colour_order": "GRBW"})
    client.do("SHOW pegs=111 count=0")
    client.begin("SLIDE from=1 to=3 count=1 ms=2500")
    frames = film(client.world)
    for n in range(30):  # each burst is 240 bytes without a pause, at another moment of a frame
        client.board.write(frame("0 PING" + " " + "x" * 64) * 3)
        assert client.hear_all(0.07 + n * 0.0003) == ["0 STATE busy at=111"] * 3
    assert len(frames) > 30
    assert (client.chip.measured("overruns"), client.chip.measured("bad_pulses")) == (0, 0)


def test_a_disk_glides_between_pixels_starting_and_ending_gently():
    client = described("ws2812-32x8")
    client.do("SHOW pegs=111 count=0")
    centres = []

    def note_centre(now):
        row = [sum(light) for light in client.world.grid()[2]]
        if sum(row) > 250:  # the whole disk is up in this row
            centres.append(sum(x * value for x, value in enumerate(row)) / sum(row))

    client.world.on_change = note_centre
    client.do("SLIDE from=1 to=3 count=1 ms=1200")
    steps = [b - a for a, b in pairwise(centres)]
    assert (centres[0], centres[-1]) == (4, 26)
    assert min(steps) >= 0
    assert max(steps[:3] + steps[-3:]) < 0.1
    assert 0.4 < max(steps) < 0.6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "limit"),
    [("ws2812-32x8", 300), ("ws2812-32x8", 450), ("max7219-32x8", 80), ("max7219-32x8", 250)],
)
def test_the_board_keeps_to_the_current_limit_whatever_it_is_asked(chip, name, limit):
    client = described(name, chip, panel={"brightness": 100, "current_limit": limit})
    draw = []
    client.world.on_change = lambda now: draw.append(client.world.leds.milliamps())
    for text in [
        "SHOW pegs=13333 count=31",
        "SLIDE from=1 to=2 count=31 ms=600",
        "CHEER",
        "CARD first=0 pixels=256 channel=2",
        "SHOW pegs=1 count=0",
    ]:
        assert client.do(text) == "DONE"
    client.hear_all(0.05)
    assert 0.8 * limit < max(draw) <= limit


def test_a_limited_picture_is_as_bright_after_the_confetti_as_before():
    client = described("ws2812-32x8", panel={"brightness": 100})
    client.do("SHOW pegs=111 count=0")
    before = client.world.leds.state
    client.do("CHEER")
    assert client.world.leds.state == before


def test_the_three_pegs_are_told_apart_at_every_width():
    for width in range(3, 65):
        client = described("ws2812-32x8", panel={"width": width, "height": 4})
        client.do("SHOW pegs=321 count=0")
        assert position(client) == "1/2/3", width


def test_a_max7219_recovers_from_corrupted_registers(chip):
    client = described("max7219-32x8", chip)
    client.do("SHOW pegs=123 count=0")
    client.hear_all(0.05)
    good = client.world.grid()
    client.world.leds.state = bytes(range(191, 255))
    assert client.world.grid() != good
    client.hear_all(0.3)
    assert client.world.grid() == good


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTH)
def test_on_its_own_it_solves_there_and_back(chip, name):
    client = stored(name, chip)
    assert positions_seen(client, 9) == ["2,1//", "2/1/", "/1/2", "//2,1", "/1/2", "2/1/", "2,1//"]


@pytest.mark.parametrize("disks", [1, 4, 5])
def test_on_its_own_it_makes_the_recursions_moves(disks):
    expected = [Position.tower(disks, "A")]
    for move in [*solve(disks), *solve(disks, "C", "A"), *solve(disks)]:
        expected.append(expected[-1].after(move.source, move.target))
    seen = positions_seen(stored("ws2812-16x16", disks=disks), 7 + 0.62 * len(expected))
    assert seen[: len(expected)] == list(map(str, expected))


def test_the_button_changes_the_number_of_disks_once_a_press_however_it_bounces(chip):
    client = stored("max7219-32x8", chip, disks=4)
    client.hear_all(1.2)
    for tower in ("5,4,3,2,1//", "1//"):
        for level, seconds in [(1, 0.002), (0, 0.003)] * 4 + [(1, 0.1), (0, 0.004), (1, 0.002)]:
            client.probe.buttons = level
            client.hear_all(seconds)
        client.probe.buttons = 0
        client.hear_all(0.6)
        assert position(client) == tower


def test_a_host_takes_over_and_the_panel_goes_on_alone_when_it_leaves(chip):
    client = stored("ws2812-32x8", chip)
    client.hear_all(2)
    assert client.say("0 PING").startswith("0 STATE alone")
    for command in [*panel.describe(client.spec), panel.show(Position.parse("/3,2,1/"), 0)]:
        assert client.do(command.text) in ("OK", "DONE")
    assert positions_seen(client, 2) == ["/3,2,1/"]
    assert positions_seen(client, 2)[-2:] == ["2,1//", "2/1/"]
    assert client.do("SLIDE from=2 to=1 count=1 ms=600") == "ERR setup"


# Format 1, for ws2812-32x8 with 2 disks at 0.6 s. Boards hold these bytes: never edit them.
FORMAT_1 = bytes.fromhex("01 20 08 20 08 0c 00 02 01 03 00 33 c201 02 5802 bde2")


def test_settings_stored_in_format_1_still_play_and_damaged_ones_do_not():
    for record, seen in [(FORMAT_1, ["2,1//"]), (FORMAT_1.replace(b"\x33", b"\xff"), [])]:
        client = Client("ws2812-32x8")
        client.probe.stored[: len(record)] = record
        client.board.reset()
        assert positions_seen(client, 1.8) == seen
