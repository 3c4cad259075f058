"""Visitors play on a panel alone. Only its buttons' pins and its light are used."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import IllegalMoveError, Position, solve
from hanoi_exhibit.protocol import panel
from hanoi_exhibit.rig.board_limits import PATIENCE_S
from tests.support.panels import (
    film,
    most_flashes,
    picture,
    position,
    positions_seen,
    press,
    stored,
)

BOTH = ["ws2812-32x8", "max7219-32x8"]
PERFECT = "AB" + "AC" + "BC"  # for 2 disks
FOUR_MOVES = "AC" + "CB" + "AC" + "BC"
MOVE_S = 1.05  # for a lift and a landing

THREE = ["###", "..#", ".##", "..#", "###"]
FOUR = ["#.#", "#.#", "###", "..#", "..#"]
CUP = ["###", "###", ".#.", ".#.", "###"]


def in_a_game(name="ws2812-32x8", chip="wasm", disks=2, **changes):
    client = stored(name, chip, disks, **changes)
    client.hear_all(1.2)
    start_a_game(client)
    return client


def start_a_game(client):
    press(client, "B")
    client.hear_all(0.7)


def play(client, pegs):
    press(client, pegs)
    client.hear_all(len(pegs) / 2 * MOVE_S)


def cropped(rows):
    """The part of a picture that is lit."""
    rows = [row for row in rows if "#" in row]
    left = min((row.index("#") for row in rows), default=0)
    right = max((row.rindex("#") for row in rows), default=0)
    return [row[left : right + 1] for row in rows]


def best(digit):
    return [f"{cup}.{row}" for cup, row in zip(CUP, digit, strict=True)]


def when_shown(client, page, seconds=20):
    """The seconds until the panel shows that, or None."""
    began = client.board.now
    while client.board.now < began + seconds:
        client.hear_all(0.2)
        if cropped(picture(client)) == page:
            return client.board.now - began
    return None


def power_cut(client):
    client.board.reset()
    client.hear_all(1.2)


@pytest.mark.parametrize("name", BOTH)
def test_a_game_on_bouncing_buttons_ends_with_its_number_of_moves(chip, name):
    client = stored(name, chip)
    client.hear_all(2.6)
    assert position(client) != "2,1//"
    press(client, "C", bounces=4)
    client.hear_all(1.5)
    assert position(client) == "2,1//"
    for pegs, expected in [("AC", "2//1"), ("CB", "2/1/"), ("AC", "/1/2")]:
        press(client, pegs, bounces=4)
        client.hear_all(MOVE_S)
        assert position(client) == expected
    press(client, "BC", bounces=4)
    assert when_shown(client, FOUR)


@pytest.mark.parametrize("name", BOTH)
def test_a_lifted_disk_hovers_until_it_is_put_back(chip, name):
    client = in_a_game(name, chip)
    tower = picture(client)
    play(client, "A")
    hovering = picture(client)
    client.hear_all(1)
    assert tower != hovering == picture(client)
    press(client, "A")
    client.hear_all(0.7)
    assert picture(client) == tower  # with no move counted on the lamps


@pytest.mark.parametrize("name", BOTH)
def test_a_refused_disk_goes_back_and_is_not_counted(chip, name):
    client = in_a_game(name, chip)
    play(client, "AB")
    before = picture(client)
    frames = film(client.world)
    press(client, "AB")
    client.hear_all(3.2)
    assert frames
    assert picture(client) == before


def after(start, pegs):
    """What those presses should leave, worked out by the host's own rules."""
    lifted = None
    for peg in pegs:
        if lifted is None:
            lifted = peg if start.stacks["ABC".index(peg)] else None
            continue
        with suppress(IllegalMoveError):
            start = start.after(lifted, peg)
        lifted = None
    return start, lifted


@settings(max_examples=15)
@given(st.text("ABC", max_size=16))
def test_no_press_is_lost_however_soon_it_follows_the_last(pegs):
    client = in_a_game("max7219-32x8", disks=4)
    expected, lifted = after(Position.tower(4, "A"), pegs)
    press(client, pegs + (lifted or ""), down_s=0.03, up_s=0.03)
    client.hear_all(2 * len(pegs) + 1)
    assert position(client) == str(expected)


@pytest.mark.needs_tool
def test_no_press_is_lost_while_the_largest_panel_is_sent_its_frames():
    size = {"width": 32, "height": 16, "current_limit": 2000}
    client = in_a_game(chip="avr", disks=3, panel=size)
    press(client, "ACABCB", down_s=0.06, up_s=0.06)
    client.hear_all(3 * MOVE_S)
    assert position(client) == "3/2,1/"


def changed_thirds(frames, before, chain):
    """The pegs over which any pixel has differed from `before`."""
    changed = {
        at
        for _, lights in frames
        for at, (light, earlier) in enumerate(zip(lights, before, strict=True))
        if light != earlier
    }
    return {"ABC"[chain[at][0] * 3 // 32] for at in changed}


@pytest.mark.parametrize("pegs", ["", "AB", "AC", "ABAC", "ACAB", "ACABCA"])
def test_a_hint_shows_the_best_move_from_any_position_and_makes_none(pegs):
    client = in_a_game(disks=3)
    play(client, pegs)
    start, _ = after(Position.tower(3, "A"), pegs)
    move = next(iter(solve(start=start, goal="C")))
    before = client.world.leds.lights(client.world.leds.state)
    frames = film(client.world)
    press(client, "B", down_s=1.1)
    client.hear_all(2)
    thirds = changed_thirds(frames, before, client.spec.wiring.chain(client.spec.panel))
    assert (min(thirds), max(thirds)) == tuple(sorted([move.source, move.target]))
    assert frames[-1][1] == before


@pytest.mark.parametrize("pegs", ["AB", "ABA", "ACABCA"])
def test_left_alone_it_finishes_by_the_shortest_way_and_returns_to_its_loop(pegs):
    client = in_a_game("max7219-32x8", disks=3)
    play(client, pegs)
    expected = [after(Position.tower(3, "A"), pegs)[0]]
    client.hear_all(PATIENCE_S - 2)
    assert position(client) == str(expected[0])
    for move in [*solve(start=expected[0], goal="C"), *solve(3, "C", "A")]:
        expected.append(expected[-1].after(move.source, move.target))
    seen = positions_seen(client, 7 + 0.62 * len(expected))
    assert seen[: len(expected)] == list(map(str, expected))


def test_a_perfect_win_is_celebrated_for_longer():
    waits = []
    for pegs, digit in [(PERFECT, THREE), (FOUR_MOVES, FOUR)]:
        client = in_a_game()
        play(client, pegs)
        waits.append(when_shown(client, digit))
    assert waits[0] > waits[1] + 4


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTH)
def test_the_best_score_survives_a_power_cut(chip, name):
    client = in_a_game(name, chip)
    play(client, PERFECT)
    power_cut(client)
    start_a_game(client)
    play(client, FOUR_MOVES)
    assert when_shown(client, FOUR)
    assert when_shown(client, best(THREE), 4)


def test_the_memory_is_written_only_when_a_best_score_is_beaten():
    client = in_a_game("max7219-32x8")
    written = []
    for pegs in (FOUR_MOVES, FOUR_MOVES, "ACCA" + PERFECT, PERFECT, PERFECT, FOUR_MOVES):
        before = bytes(client.probe.stored)
        play(client, pegs)
        written.append(bytes(client.probe.stored) != before)
        power_cut(client)
        start_a_game(client)
    assert written == [True, False, False, True, False, False]


def test_a_power_cut_while_a_score_is_written_leaves_the_old_best():
    client = in_a_game("max7219-32x8")
    play(client, FOUR_MOVES)
    old = bytes(client.probe.stored)
    power_cut(client)
    start_a_game(client)
    play(client, PERFECT)
    new = bytes(client.probe.stored)
    changed = [at for at in range(len(old)) if old[at] != new[at]]
    assert changed
    for cut in changed:
        client.probe.stored[:] = new[:cut] + old[cut:]
        power_cut(client)
        start_a_game(client)
        play(client, "ACCA" + PERFECT)
        assert when_shown(client, best(FOUR))


def test_a_game_with_a_hint_sets_no_score():
    client = in_a_game("max7219-32x8")
    before = bytes(client.probe.stored)
    press(client, "A", down_s=1.1)
    play(client, PERFECT)
    assert when_shown(client, THREE)
    assert bytes(client.probe.stored) == before


def test_each_number_of_disks_has_its_own_best_and_a_host_can_erase_them():
    client = in_a_game("max7219-32x8", disks=1)
    play(client, "AC")
    press(client, ["disks"])
    start_a_game(client)
    play(client, PERFECT)
    assert when_shown(client, best(THREE))

    assert client.do(panel.FORGET_SCORES.text) == "OK"
    press(client, ["disks"] * 5)
    start_a_game(client)
    play(client, FOUR_MOVES)
    assert when_shown(client, best(FOUR))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", [*BOTH, "ws2812-towers"])
def test_the_flash_and_current_limits_hold_however_the_buttons_are_pressed(name, seed):
    random = Random(seed)
    colours = ["#000080", "#800000"] if seed == 3 and "ws2812" in name else []
    client = stored(name, disks=1 + seed % 2, panel={"brightness": 100, "colours": colours})
    world, frames, draw = client.world, [], []

    def note(now):
        frames.append((now, world.leds.lights(world.leds.state)))
        draw.append(world.leds.milliamps())

    world.on_change = note
    while client.board.now < 45:
        button = random.choice([*"AAABBCCC", "disks"] if seed > 1 else "ABC")
        down_s = random.choice([0.03] * 8 + [1.05])
        press(client, [button], down_s, up_s=random.choice([0.03, 0.03, 0.2, 0.4, 0.61, 1.5]))
    assert 0 < most_flashes(frames) <= 3
    assert max(draw) <= client.spec.panel.current_limit


@pytest.mark.slow
@pytest.mark.needs_tool
@pytest.mark.parametrize("name", BOTH)
def test_a_whole_game_on_the_largest_panel_leaves_ram_untouched(name):
    client = in_a_game(name, "avr", panel={"width": 32, "height": 16, "current_limit": 2000})
    press(client, "A", down_s=1.1)
    play(client, "AB" + "AB" + "AC" + "BC")
    client.hear_all(3)
    start_a_game(client)
    client.hear_all(3)
    play(client, PERFECT)
    client.hear_all(12)
    assert client.chip.library.avr_untouched_ram() >= 256
