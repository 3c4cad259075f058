from contextlib import closing
from time import sleep

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from hypothesis import given
from hypothesis import strategies as st

from hanoi_exhibit.exhibit.contact import Contact
from hanoi_exhibit.sim.finger import Finger
from tests.support.commands import hanoi
from tests.support.exhibit import eventually, exhibit
from tests.support.rigs import rig, saved, simulation_of
from tests.support.stepped_exhibit import stepped_exhibit

PINS = {"peg_a": 5, "peg_b": 6, "peg_c": 13, "start": 19, "stop": 26, "lamp": 16, "buzzer": 20}
BOUNCES = st.lists(st.floats(1e-5, 0.01), max_size=6).map(lambda gaps: gaps * 2)


@given(st.lists(st.tuples(BOUNCES, st.floats(0.02, 3), BOUNCES, st.booleans()), max_size=8))
def test_each_press_counts_once_however_it_bounces_and_noise_does_not(presses):
    contact, now, counted = Contact(), 1.0, 0
    for making, held, breaking, spike in presses:
        gaps = [*making, held, *breaking, 0.03, *[50e-6, 0.03] * spike]
        for edge, gap in enumerate(gaps):
            counted += contact.presses(now, edge % 2 == 0)
            now += gap
    assert counted + contact.presses(now + 1) == len(presses)


@pytest.fixture
def pins(monkeypatch):
    with closing(MockFactory()) as factory:
        monkeypatch.setattr(Device, "pin_factory", factory)
        yield lambda name: factory.pin(PINS[name])
        factory.reset()


@pytest.fixture
def page(pins, tmp_path):
    with exhibit(saved(tmp_path, rig("gantry", pins=PINS))) as page:
        yield page


def bounce(pin, down):
    for closed in (down, not down, down, not down, down):
        pin.drive_low() if closed else pin.drive_high()
    sleep(0.03)


def press(*pins):
    for pin in pins:
        bounce(pin, down=True)
        bounce(pin, down=False)


def test_a_whole_game_on_bouncing_buttons(page, pins):
    press(pins("peg_b"))
    state = page.reaches(status="visitor")
    source, spare, goal = (
        pins(f"peg_{peg.lower()}") for peg in (state["source"], "B", state["goal"])
    )
    press(source, spare, source, spare)
    refused = page.reaches(lambda state: state["buttons"]["refusal"], moves=1)
    assert refused["buttons"]["refusal"]["rule"] == "on-smaller"
    press(source, source, source, goal, spare, goal)
    result = page.reaches(lambda state: state["result"])["result"]
    assert (result["ending"], result["moves"]) == ("solved", 3)
    assert any(state for _, state in pins("buzzer").states)


def test_start_pauses_and_stop_cannot_be_cleared_while_it_is_held(page, pins):
    page.reaches(status="playing")
    eventually(lambda: pins("lamp").state)
    press(pins("start"))
    page.reaches(status="paused")
    bounce(pins("stop"), down=True)
    page.reaches(status="stopped")
    eventually(lambda: not pins("lamp").state)
    press(pins("start"))
    assert (page.operator("clear"), page.state["status"]) == ("stop-held", "stopped")
    bounce(pins("stop"), down=False)
    press(pins("start"))
    page.reaches(status="playing")


def test_with_no_pins_it_refuses_rather_than_pretend(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-at-all")
    monkeypatch.setattr(Device, "pin_factory", None)
    outcome = hanoi("show --listen 127.0.0.1:0 --rig", saved(tmp_path, rig("gantry", pins=PINS)))
    assert (outcome.status, "hanoi-exhibit[pi]" in outcome.err) == (1, True)


def test_a_panels_own_buttons_play_a_visitors_turn():
    with stepped_exhibit("ws2812-32x8", speed=1) as page:
        board = simulation_of(page.exhibit.session)
        finger = Finger(board.chip.probe)

        def press_until(pegs, condition):
            for peg in pegs:
                finger.press(peg)
            return page.until(lambda: finger.act(board.now) or condition(page.state))

        assert page.reaches(status="playing")["buttons"] is None
        press_until("B", lambda state: state["status"] == "visitor")
        source, goal = page.state["source"], page.state["goal"]
        pegs = [source, "B", source, "B"]
        refusal = press_until(pegs, lambda state: state["buttons"]["refusal"])
        assert refusal["rule"] == "on-smaller"
        pegs = [source, source, source, goal, "B", goal]
        result = press_until(pegs, lambda state: state["result"])
        assert (result["ending"], result["moves"]) == ("solved", 3)
