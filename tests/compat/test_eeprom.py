"""A panel that holds what the release's `hanoi store` saved plays alone on today's firmware."""

from itertools import islice, pairwise

import pytest

from hanoi_exhibit import Position, solve
from tests.compat.release import RELEASE
from tests.support.client import Client
from tests.support.panels import described, film

EEPROM = RELEASE / "eeprom"
GLANCE_S = 0.02
MOVES_WATCHED = 3


@pytest.fixture(params=["wasm", pytest.param("avr", marks=pytest.mark.needs_tool)])
def chip(request):
    """The same test runs on the simulator's image and on the shipped .hex."""
    return request.param


def switched_on(image, chip):
    """Return a client of a panel that has just started with the release's EEPROM.

    The rig file only tells the simulated LEDs how they are wired. The board is told nothing.
    """
    client = Client(EEPROM / f"{image}.toml", chip)
    stored = (EEPROM / f"{image}.bin").read_bytes()
    if chip == "avr":
        client.chip.write_eeprom(stored)
    else:
        client.probe.stored[: len(stored)] = stored
    client.board.reset()
    return client


def wait_for(client, position):
    """Let the panel play until its light shows that position."""
    deadline = client.board.now + 3
    while Position(client.world.verdict()["position"]) != position:
        assert client.board.now < deadline, f"the panel never shows {position}"
        client.hear_all(GLANCE_S)


@pytest.mark.parametrize(("image", "disks", "pace"), [("ws2812", 4, 0.9), ("max7219", 5, 0.7)])
def test_a_panel_plays_alone_with_the_stored_disks_and_pace(chip, image, disks, pace):
    client = switched_on(image, chip)
    expected = Position.tower(disks, "A")
    wait_for(client, expected)

    landing_times = []
    for move in islice(solve(disks), MOVES_WATCHED):
        expected = expected.after(move.source, move.target)
        wait_for(client, expected)
        landing_times.append(client.board.now)

    for earlier, later in pairwise(landing_times):
        assert later - earlier == pytest.approx(pace, abs=0.05)
    assert client.say("0 PING").startswith("0 STATE alone")


@pytest.mark.parametrize(("image", "disks"), [("ws2812", 4), ("max7219", 5)])
def test_a_panel_has_the_stored_wiring_colours_and_brightness(chip, image, disks):
    """It must draw the tower just as it does when a host sends it the same settings."""
    hosted = described(EEPROM / f"{image}.toml")
    assert hosted.do(f"SHOW pegs={'1' * disks} count=0") == "DONE"
    hosted.hear_all(GLANCE_S)
    tower = hosted.world.leds.lights(hosted.world.leds.state)

    alone = switched_on(image, chip)
    frames = film(alone.world)
    wait_for(alone, Position.tower(disks, "A"))
    assert tower in [lights for _, lights in frames]
