"""The operator's page, in real Chromium."""

import json
import re

import pytest
import segno
from playwright.sync_api import expect

from hanoi_exhibit.exhibit.questions import DOUBLE_CLICK_S
from hanoi_exhibit.exhibit.web.server import Address
from tests.support.browser import PHONE, click, unlocked
from tests.support.commands import virtual_board
from tests.support.exhibit import exhibit

pytestmark = pytest.mark.needs_tool


def test_a_fault_that_the_operator_asks_for_is_counted(visit):
    with exhibit() as show:
        page = visit(show, f"#token={show.token}", viewport={"width": 1280, "height": 800})
        page.get_by_role("link", name="Operator").click()
        # In a turn the next grip is a pick, and not a touch, which is repeated with no fault.
        ticket = show.turn()
        click(page, "Missed pick")
        show.reaches(faults_due=["missed-pick"])
        source = next(peg for peg, stack in enumerate(show.state["position"]) if stack)
        show.visitor("move", ticket=ticket, source="ABC"[source], target="B")
        expect(page.locator("#day-faults")).to_contain_text("The jaws closed on nothing")
        expect(page.locator("#fault-news")).to_have_text("Missed pick: it has struck.")


def test_a_recovery_from_the_operators_page(visit):
    with exhibit(disks=3) as show:
        page = visit(show, f"#token={show.token}", viewport={"width": 1280, "height": 800})
        page.get_by_role("link", name="Operator").click()
        assert show.token not in page.url
        expect(page.get_by_role("button", name="Missed pick")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.locator("#status")).to_have_text("Stopped")
        click(page, "Pause")
        click(page, "Hands clear: end the stop")
        show.reaches(status="paused")

        click(page, "Lost steps")
        expect(page.locator("#fault-news")).to_have_text("Lost steps: when the robot next moves.")
        expect(page.get_by_role("button", name="Lost steps", pressed=True)).to_be_visible()
        show.exhibit.session.open_rigs.simulations[show.exhibit.session.rigs.lead]._due.clear()

        show.exhibit.session.open_rigs.robot_world.restack([[], [], []])  # onto the floor
        click(page, "One move")
        expect(page.locator("#position-title")).to_have_text("A disk has fallen or been moved.")
        page.wait_for_timeout(1000 * DOUBLE_CLICK_S)  # a quicker answer is refused as unread
        pegs = page.locator("#true-towers .peg")
        for disk, peg in ((3, 1), (2, 2)):  # no round has disk 3 on B, so this is a change
            page.get_by_label(f"Disk {disk}, on").drag_to(pegs.nth(peg), force=True)
        for _ in range(2):
            page.get_by_label("Disk 1, on").press("ArrowLeft")
        click(page, "Hands clear: use this position")
        show.reaches(status="paused", position=[[1], [3], [2]])
        click(page, "Start")
        rounds = show.state["day"]["rounds"]
        show.reaches(lambda state: state["day"]["rounds"] > rounds)


@pytest.fixture
def on_a_board(tmp_path):
    truth = tmp_path / "truth.json"
    with (
        virtual_board("--rig gantry --disks 2 --truth", truth) as port,
        exhibit(ports=[port]) as show,
    ):
        show.truth = lambda: json.loads(truth.read_text())
        yield show


def test_a_draft_never_counts_until_it_is_used(visit, on_a_board):
    show = on_a_board
    page = unlocked(visit, show)
    click(page, "Pause")
    click(page, "Hands clear: start")
    expect(page.locator("#status")).to_have_text("Paused")
    page.get_by_label("Disk 1, on").press("ArrowRight")
    expect(page.locator("#position-words")).to_contain_text("only a draft")
    for button in ("#answer", "#start", "#step"):
        expect(page.locator(button)).to_be_disabled()
    page.keyboard.press("p")
    page.keyboard.press("Escape")
    click(page, "Hands clear: end the stop")
    expect(page.locator("#use-position")).to_be_disabled()
    click(page, "Start")
    state = show.reaches(cheering=True)
    assert show.truth() == {"position": state["position"], "collisions": 0, "drops": 0}
    assert (state["moves"], state["day"]["calls"]) == (3, 0)


def test_a_real_robots_counts_are_not_cut_off(visit, on_a_board):
    page = unlocked(visit, on_a_board, viewport={"width": 1366, "height": 650})
    expect(page.locator("#day-faults")).to_be_in_viewport(ratio=1)


def test_a_change_of_disks_is_checked_and_can_be_cancelled(visit, on_a_board):
    show = on_a_board
    page = unlocked(visit, show)
    page.locator("#disks").get_by_role("button", name="3").click()
    expect(page.locator("#position-words")).to_contain_text("Stack 3 disks")
    click(page, "Hands clear: start")
    expect(page.locator("#position-words")).to_contain_text("did not find the 3", timeout=60_000)
    click(page, "Hands clear: keep 2 disks")
    expect(page.locator("#position-title")).to_have_text("Check the disks.")
    assert show.truth() == {"position": [[2, 1], [], []], "collisions": 0, "drops": 0}


def test_it_says_finishing_the_move_until_the_robot_is_still(visit):
    with exhibit("arm", speed=1) as show:
        page = unlocked(visit, show)
        show.reaches(lambda state: state["move"], holding=False)
        page.keyboard.press("p")
        expect(page.locator("#status")).to_have_text("Finishing the move")
        expect(page.locator("#status")).to_have_text("Paused")
        assert show.state["motion"] is None


def test_locking_locks_every_tab_which_can_still_stop_it_but_a_phone_cannot(visit):
    with exhibit() as show:
        page = unlocked(visit, show)
        other = visit(show, "#operator", beside=page)
        expect(other.locator("#console")).to_be_visible()
        click(page, "Lock this screen")
        expect(other.locator("#sign-in")).to_be_visible()
        assert show.token not in other.evaluate("JSON.stringify(localStorage)")

        phone = visit(show, **PHONE)
        expect(phone.locator("#status")).not_to_have_text("Getting ready")
        expect(phone.locator("#stop")).to_be_hidden()
        phone.keyboard.press("Escape")
        other.keyboard.press("p")
        moves = show.state["day"]["moves"]
        show.reaches(lambda state: state["day"]["moves"] > moves + 3)
        other.reload()
        click(other, "STOP")
        show.reaches(status="stopped")


def test_the_code_for_the_operators_phone_is_shown_only_on_request(visit, monkeypatch):
    monkeypatch.setattr(Address, "url_for_phones", lambda self: "http://192.0.2.1:8000/")
    with exhibit() as show:
        page = unlocked(visit, show)
        code = page.locator("#phone-code path")
        expect(code).to_have_count(0)
        click(page, "Use my phone")
        wanted = segno.make_qr(f"http://192.0.2.1:8000/#token={show.token}").matrix
        drawn = {tuple(map(int, at)) for at in re.findall(r"M(\d+) (\d+)", code.get_attribute("d"))}
        dark = {(x + 4, y + 4) for y, row in enumerate(wanted) for x, bit in enumerate(row) if bit}
        assert drawn == dark
        click(visit(show, "#operator", beside=page), "Lock this screen")
        expect(code).to_have_count(0)


TAKE_THE_OTHER_CONNECTIONS = """Promise.all([1, 2, 3, 4, 5].map((n) => new Promise((resolve) => {
  new EventSource(`api/events?${n}`).onopen = () => resolve();
})))"""
DROP_LONG_TIMERS = """() => {
  const setTimer = window.setTimeout;
  window.setTimeout = (action, ms) => (ms < 100 ? setTimer(action, ms) : 0);
}"""


def test_stop_gets_through_however_many_tabs_are_open(visit):
    with exhibit("arm", speed=1) as show:
        page = visit(show, f"#token={show.token}")
        expect(page.locator("#stop")).to_be_visible()
        page.evaluate(TAKE_THE_OTHER_CONNECTIONS)
        page.evaluate(DROP_LONG_TIMERS)  # so that only a stop that goes at once can arrive
        page.keyboard.press("Escape")
        show.reaches(status="stopped")
