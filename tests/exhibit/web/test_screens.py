"""What every screen shows, in real Chromium."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from hanoi_exhibit.exhibit.mirror import open_mirror
from hanoi_exhibit.exhibit.web.server import Address
from tests.support.browser import PHONE, click, fits, join, tap
from tests.support.exhibit import LOOPBACK, Page, RedisServer, eventually, exhibit

pytestmark = pytest.mark.needs_tool


CANVAS = "document.querySelector('#rigs canvas').toDataURL()"
VIEWS = [f"nav [href='#{view}']" for view in ("show", "play", "operator", "lesson")]
CHAPTERS = [f"#chapters > :nth-child({number})" for number in range(1, 7)]
# Lists that can grow without limit scroll, and a long nickname is shortened.
CUT_OFF = """(pageScrolls) => [...document.querySelectorAll("body *")]
  .filter((node) => node.checkVisibility({ visibilityProperty: true }))
  .filter((node) => !node.closest(".list, svg, bdi, option, h1, #play-leaders"))
  .filter((node) => {
    const box = node.getBoundingClientRect();
    const style = getComputedStyle(node);
    const isFrame = node.matches(".card, button:not(.disk), header");
    const holdsIn = (isFrame || style.overflow !== "visible") && !node.matches("input, .peg");
    const excess = Math.max(
      node.scrollHeight - node.clientHeight, node.scrollWidth - node.clientWidth);
    const isBelow = !pageScrolls && box.bottom > innerHeight + 1;
    return (holdsIn && excess > 1) || isBelow || box.right > innerWidth + 1;
  })
  .map((node) => `${node.tagName}#${node.id}.${node.className} ${node.textContent.slice(0, 30)}`)"""
LIKE_IOS_15 = """delete AbortSignal.timeout; delete CanvasRenderingContext2D.prototype.roundRect;
  delete Array.prototype.at; delete window.structuredClone; delete Object.hasOwn;"""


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
        expect(page.locator("#stale")).to_be_in_viewport(ratio=1)
        expect(page.locator("#status")).to_have_text("No connection")


def test_a_followers_page_stays_stale_once_the_exhibit_has_died(visit):
    with closing(RedisServer()) as server, open_mirror(server.url, [], LOOPBACK) as (_, url):
        with exhibit(redis=server.url):
            page = visit(Page(url))
            expect(page.locator("#status")).to_have_text("Playing")
        expect(page.locator("#status")).to_have_text("No connection")
        eventually(lambda: Page(url).state.get("age", 0) > 3)
        page.reload()
        expect(page.locator("#mirror")).to_be_visible()
        assert page.inner_text("#status") == page.inner_text("#headline") == "No connection"


def test_an_old_phone_can_watch_and_play(visit):
    with exhibit("gantry", "ws2812-32x8", disks=1) as show:
        page = visit(show, "#play", script=LIKE_IOS_15, **PHONE)
        join(page)
        state = show.reaches(status="visitor")
        tap(page, state["source"], state["goal"])
        expect(page.locator("#play-title")).to_have_text("Perfect!")
        for selector in VIEWS + CHAPTERS:
            page.click(selector)


@pytest.fixture(scope="module")
def busy_exhibit(tmp_path_factory):
    """It is paused, deep in the recursion, with a full leaderboard and a code for phones."""
    with (
        pytest.MonkeyPatch.context() as patch,
        exhibit(disks=8, state_dir=tmp_path_factory.mktemp("show")) as show,
    ):
        patch.setattr(Address, "url_for_phones", lambda self: "http://192.168.100.100:8000/")
        show.operator("pause")
        show.reaches(status="paused")
        if not show.state["moves"]:
            show.operator("step")
        show.reaches(lambda state: state["moves"])  # or the visitor's turn would begin instead
        scores = show.exhibit.operator.actions.schedule.turns.scores
        for number in range(10):
            scores.record(f"Marie-Charlotte {number}", (8, 3, "classic"), 255 + number, 12, 345.6)
        show.visitor("join", name="Jean-Baptiste Dupont")
        show.reaches(lambda state: state["join_url"], status="paused")
        yield show


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("size", [(1024, 768), (1366, 650), (1920, 1080), (375, 553)], ids=str)
def test_nothing_is_cut_off(visit, busy_exhibit, size, language):
    place = f"?lang={language}#token={busy_exhibit.token}"
    page = visit(busy_exhibit, place, viewport={"width": size[0], "height": size[1]})
    expect(page.locator("#pipe-call")).to_contain_text("hanoi")
    for selector in VIEWS + CHAPTERS:
        page.click(selector)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert page.evaluate(CUT_OFF, size[0] < 900) == [], selector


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
        for selector in VIEWS + CHAPTERS:
            page.click(selector)
            page.evaluate("new Promise(requestAnimationFrame)")
            assert min(page.evaluate(CONTRASTS))[0] >= 4.5
            assert fits(page), selector
            assert not re.search(r"NaN|undefined|[{}]|\bthe\b", page.inner_text("body"))
