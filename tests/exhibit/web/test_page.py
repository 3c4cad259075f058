"""The page, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from hanoi_exhibit import solve
from hanoi_exhibit.exhibit.operator_actions import DOUBLE_CLICK_S
from tests.support.browser import chromium
from tests.support.exhibit import eventually, exhibit

pytestmark = pytest.mark.needs_tool
expect.set_options(timeout=20_000)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
CANVAS = "document.querySelector('#rigs canvas').toDataURL()"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    contexts, problems = [], []

    def visit(show, place="", **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("request", lambda asked: asked.url.startswith(show.url) or problems.append(asked))
        page.goto(show.url + place)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_visitors_game_on_a_french_phone(visit):
    name = "<img src=x>Zoé"
    with exhibit() as show:
        page = visit(show, "#play", locale="fr-FR", **PHONE)
        page.get_by_label("Pseudo").fill(name)
        click(page, "Rejoindre la file")
        expect(page.locator("#play-title")).to_have_text(re.compile("À vous de jouer"))
        source, goal = show.state["source"], show.state["goal"]

        def tap(*pegs):
            for peg in pegs:
                page.locator("#play-towers .peg").nth("ABC".index(peg)).tap()

        tap(source, "B", source, "B")
        expect(page.locator("#play-message")).to_contain_text("Le disque 2 ne peut pas aller")
        click(page, "Annuler")
        expect(page.locator("#play-score")).to_contain_text("0 coup")
        click(page, "Indice")
        expect(page.locator("#play-words")).to_contain_text(f"disque 1, de {source} vers B")
        tap(source, "B")
        page.keyboard.type(f"{source}{goal}2{goal}".lower())
        expect(page.locator("#play-title")).to_contain_text("Parfait")
        expect(page.locator("#play-leaders bdi")).to_have_text(name)
        assert (page.locator("img[src=x]").count(), fits(page)) == (0, True)

        click(page, "Rejoindre la file")
        show.reaches(queue=[2])
        show.operator("step")  # past the applause
        show.operator("start")
        click(page, "Finir pour moi")
        expect(page.locator("#play-title")).to_contain_text("La machine a terminé")


def test_no_tap_is_lost_when_a_visitor_is_quicker_than_the_network(visit):
    with exhibit() as show:
        page, held = visit(show, "#play"), []
        click(page, "Join the queue")
        expect(page.locator("#game")).to_be_visible()
        source, goal = show.state["source"], show.state["goal"]
        page.keyboard.type("b")
        expect(page.locator("#play-message")).to_contain_text("Tower B is empty")
        page.route("**/api/visitor/move", lambda route: held.append(route), times=1)
        page.keyboard.type(f"{source}B{source}{goal}B{goal}".lower())
        # Playwright runs route handlers only during a call of its own.
        eventually(lambda: page.evaluate("0") or held)[0].continue_()
        expect(page.locator("#play-title")).to_contain_text("Perfect")


def test_the_lesson_follows_the_machine_and_can_be_explored_without_moving_it(visit):
    with exhibit(disks=2) as show:
        show.operator("pause")
        show.operator("set-disks", disks=3)
        show.reaches(status="paused", position=[[3, 2, 1], [], []])
        page = visit(show, "#lesson")
        click(page, "Recursion")
        show.operator("step")
        expect(page.locator("#chapter pre .now")).to_have_text("move(start, fin)")
        expect(page.locator("#chapter .frame")).to_have_text(
            [f"hanoi({n}, start=1, fin={3 - (n == 2)}, aux={2 + (n == 2)})" for n in (3, 2, 1)]
        )
        show.reaches(status="paused", moves=1)
        for words in ("start and aux swap", "move 0 disks", "stopping condition", "Back to"):
            page.keyboard.press("ArrowRight")
            expect(page.locator("#chapter .note")).to_contain_text(words)

        page.get_by_label("Disks").first.select_option("4")
        click(page, "Binary")
        for count, move in enumerate(solve(4), start=1):
            page.get_by_label("Place in the solution").fill(str(count))
            expect(page.locator("#chapter .note")).to_contain_text(
                f"{count:04b}. The bit of disk {move.disk} has turned on, so it goes from "
                f"{move.source} to {move.target}"
            )
        for tab, words in {
            "Rules": "Never put a disk on a smaller one",
            "Four stages": "7 + 1 + 7 = 15",
            "Odd or even": "A → B → C → A",
            "How long?": "18,446,744,073,709,551,615",
        }.items():
            click(page, tab)
            expect(page.locator("#chapter")).to_contain_text(words)
        minutes = round(1023 * show.state["move_seconds"] / 60)
        expect(page.locator("#chapter")).to_contain_text(f"{minutes} minutes")
        assert show.state["moves"] == 1
        click(page, "Follow the machine")
        expect(page.locator("#lesson-count")).to_have_text("Move 1 of 7")


def test_a_recovery_from_the_operators_page(visit):
    with exhibit(disks=3) as show:
        page = visit(show, f"#token={show.token}", viewport={"width": 1280, "height": 800})
        page.get_by_role("link", name="Operator").click()
        assert show.token not in page.url
        click(page, "Missed pick")
        expect(page.locator("#day-faults")).to_contain_text("The jaws closed on nothing")
        page.keyboard.press("Escape")
        expect(page.locator("#status")).to_have_text("Stopped")
        click(page, "Pause")
        click(page, "Hands clear: clear the stop")
        show.reaches(status="paused")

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
        click(page, "Lock this screen")
        expect(page.locator("#stop")).to_be_hidden()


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


@pytest.mark.parametrize("name", ["arm", "gantry", "ws2812-16x16", "max7219-32x8"])
def test_the_picture_moves_between_states_and_says_when_it_is_stale(visit, name):
    with exhibit(name, disks=5, speed=1) as show:
        page, pictures = visit(show, reduced_motion="no-preference", **PHONE), set()
        expect(page.locator("#pipe-line")).to_have_text(re.compile(r"(PICK|PLACE|SLIDE) .*\*"))
        eventually(lambda: pictures.add(page.evaluate(CANVAS)) or len(pictures) > 12)
        assert show.state["moves"] < 6
        expect(page.locator("#stale")).to_be_hidden()
        show.operator("set-speed", speed=10)
    if name == "arm":
        expect(page.locator("#stale")).to_be_visible()


CONTRASTS = """() => {
  const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => parts(colour).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, n) => sum + c * [0.2126, 0.7152, 0.0722][n], 0.05);
  const behind = (node) => node.id === "scene" ? "rgb(43, 56, 99)"
    : parts(getComputedStyle(node).backgroundColor)[3] === 0 ? behind(node.parentNode)
    : getComputedStyle(node).backgroundColor;
  return [...document.querySelectorAll("body :not(svg *)")]
    .filter((node) => node.checkVisibility() && [...node.childNodes].some((c) => c.data?.trim()))
    .map((node) => [light(getComputedStyle(node).color) / light(behind(node)), node.textContent])
    .map(([ratio, words]) => [Math.max(ratio, 1 / ratio), words]);
}"""


def test_every_view_is_readable_and_fits_a_small_phone_in_french(visit):
    with exhibit(disks=8) as show:
        show.operator("pause")
        page = visit(show, f"#token={show.token}", **PHONE)
        click(page, "Français")
        chapters = [f"#chapters :nth-child({n})" for n in range(1, 7)]
        views = [f"nav [href='#{view}']" for view in ("show", "play", "operator", "lesson")]
        for selector in views + chapters:
            page.click(selector)
            page.evaluate("new Promise(requestAnimationFrame)")
            assert min(page.evaluate(CONTRASTS))[0] >= 4.5
            assert fits(page), selector
            assert not re.search(r"NaN|undefined|[{}]|\bthe\b", page.inner_text("body"))
