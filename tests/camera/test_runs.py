"""Whole runs and exhibits with `--camera sim`."""

import json
from base64 import b64decode
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from playwright.sync_api import expect

from hanoi_exhibit import Position
from hanoi_exhibit.camera.pictures import decode
from hanoi_exhibit.exhibit.mixing import CLEAR_S
from hanoi_exhibit.session.camera_setup import with_a_camera
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import RigSet
from tests.support.browser import chromium, click
from tests.support.commands import hanoi
from tests.support.exhibit import exhibit
from tests.support.stepped_exhibit import clean, stepped_exhibit

pytestmark = pytest.mark.needs_tool


@pytest.mark.parametrize("rig", ["gantry", "arm", "so101", "marlin"])
def test_every_hand_is_caught_and_only_a_missing_disk_calls_a_person(rig):
    faults = "--fault swapped-disks=0.5 --fault moved-disk=0.2 --fault removed-disk=0.15"
    report = hanoi(f"run --rig {rig} --camera sim --speed max --json --seed 4 {faults}").json
    assert (report["solved"], report["verified"], report["world"]["drops"]) == (True, True, 0)
    assert report["faults"]["swapped-disks"] > 0
    assert report["operator_calls"] == report["faults"]["removed-disk"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run --camera 0", "takes `--camera sim`"),
        ("run --port COM3 --camera sim", "for a simulated robot"),
        ("run --port COM3 --camera film.mp4", "a device number"),
        ("run --rig ws2812-32x8 --camera sim", "for a robot"),
        ("run --rig gantry --disks 0 --camera sim", "from 1 to 8"),
        ("calibrate --rig arm --camera sim --only pegs", "Leave out --only"),
    ],
)
def test_a_camera_that_cannot_serve_is_refused(line, words):
    outcome = hanoi(line)
    assert (outcome.status, words in outcome.err) == (2, True)


@cache
def taught_camera():
    options = Options(Position.tower(3, "A"))
    with with_a_camera("sim", RigSet(["gantry"]), options, None, print) as ready:
        return ready.camera


@contextmanager
def mixed_up():
    with stepped_exhibit(disks=3, speed=4, camera=taught_camera()) as page:
        page.reaches(lambda state: state["moves"] == 1)
        assert page.visitor("mix") == page.visitor("mix") == {}
        page.reaches(
            lambda state: (state["camera"]["reading"] or {}).get("trouble"), phase="mixing"
        )
        yield page


def readable(page):
    return page.reaches(lambda state: state["camera"]["solution"])


def test_it_solves_a_mix_in_the_moves_that_it_announced_and_only_after_a_press():
    with mixed_up() as page:
        assert page.visitor("solve-mix") == "not-ready"
        solution = readable(page)["camera"]["solution"]
        mixed = page.world()
        page.run_for(2 * CLEAR_S)
        assert (page.state["phase"], page.state["position"]) == ("mixing", mixed["position"])
        page.visitor("solve-mix")
        page.visitor("join", name="Léa")  # who must wait for the end
        state = page.reaches(phase="applause")
        assert (state["moves"], state["verified"]) == (solution["moves"], True)
        assert (solution["goal"], page.world()) == ("C", clean([], [], [3, 2, 1]))
        assert page.visitor("mix") == "no-mix"


def test_a_hand_that_comes_back_undoes_the_press():
    with mixed_up() as page:
        readable(page)
        page.visitor("solve-mix")
        page.run_for(CLEAR_S / 2)
        assert page.state["camera"]["mix"] == "starting"
        page.exhibit.session.camera.source.show_a_hand(4)
        page.run_for(3 * CLEAR_S)
        assert (page.state["camera"]["mix"], page.state["moves"]) == ("open", 0)


def test_it_waits_after_the_press_however_long_the_view_was_clear_before():
    with mixed_up() as page:
        readable(page)
        page.run_for(2 * CLEAR_S)
        page.visitor("solve-mix")
        pressed_at = page.clock.now()
        page.until(lambda: not page.exhibit.session.controller.state.entry.parked)
        assert page.clock.now() >= pressed_at + CLEAR_S


def test_a_camera_that_has_just_frozen_starts_nothing_and_the_operator_can_end_the_mix():
    with mixed_up() as page:
        readable(page)
        source = page.exhibit.session.camera.source
        frozen = source.picture()
        source.picture = lambda: frozen
        page.visitor("solve-mix")
        page.run_for(2 * CLEAR_S)
        assert page.exhibit.session.controller.state.entry.parked
        source.picture = lambda: None
        page.reaches(lambda state: state["camera"]["mix"] == "open")
        assert page.visitor("end-mix") == "not-found"
        page.operator("end-mix")
        assert page.reaches(phase="applause")["verified"]


def test_only_the_operator_gets_the_picture():
    with mixed_up() as page:
        answer = page.operator("picture")
        assert decode(b64decode(answer["jpeg"])).shape == (480, 640, 3)
        assert page.visitor("picture") == "not-found"
        assert page.request("POST", "/api/operator/picture")[0] == 401
        assert len(json.dumps(page.state["camera"])) < 200
        page.operator("allow", visitors=False)
        assert page.visitor("solve-mix") == "not-allowed"


def test_the_page_mixes_and_shows_the_operator_the_picture():
    with ExitStack() as cleanup:
        show = cleanup.enter_context(exhibit(disks=3, speed=4, camera=taught_camera()))
        page = cleanup.enter_context(chromium()).new_page()
        page.goto(f"{show.url}#token={show.token}")
        click(page, "Mix them up")
        expect(page.locator("#subline")).to_contain_text("This mix takes", timeout=30_000)
        page.click("nav [href='#operator']")
        click(page, "Camera")
        expect(page.locator("#webcam-words")).to_contain_text("The camera sees")
        assert page.evaluate("document.getElementById('webcam-picture').width") == 640
        page.click("nav [href='#show']")
        expect(page.locator("#webcam-dialog")).to_be_hidden()
        page.wait_for_timeout(1000)
        click(page, "Hands clear: start")
        expect(page.locator("#headline")).to_contain_text("Solved in", timeout=30_000)
