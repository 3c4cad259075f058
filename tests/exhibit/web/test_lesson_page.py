"""The lesson, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from hanoi_exhibit import solve
from tests.support.browser import click
from tests.support.exhibit import exhibit

pytestmark = pytest.mark.needs_tool


WATCH_LINES = """() => {
  window.lines = new Set();
  window.lags = [];
  const text = (selector) => document.querySelector(selector)?.textContent;
  const look = () => setTimeout(() => {
    lines.add(text("#chapter pre .now"));
    lags.push(text("#count") !== text("#lesson-count"));
    requestAnimationFrame(look);
  });
  look();
}"""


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

        page.locator("#lesson-disks").select_option("4")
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
        click(page, "Rules")
        click(page, "Follow the machine")
        expect(page.locator("#lesson-count")).to_have_text("Move 1 of 7")


@pytest.mark.parametrize(
    ("pegs", "rule", "fewest", "with_ten"),
    [(4, "classic", "5 moves", "49"), (3, "cyclic", "21 moves", "24,959")],
)
def test_a_variant_has_its_own_counts_and_the_rest_is_labelled(visit, pegs, rule, fewest, with_ten):
    with exhibit("ws2812-32x8", disks=3, pegs=pegs, rule=rule) as show:
        page = visit(show, "#lesson")
        chapter = page.locator("#chapter")
        expect(chapter).to_contain_text(f"that takes {fewest}")
        expect(chapter.locator("li")).to_have_count(3 if rule == "classic" else 4)
        click(page, "How long?")
        expect(chapter).to_contain_text(with_ten)
        expect(chapter).not_to_contain_text(re.compile("doubles|1,023"))
        for tab in ("Recursion", "Four stages", "Odd or even", "Binary"):
            click(page, tab)
            expect(chapter).to_contain_text("This chapter is about the classic puzzle")


@pytest.mark.parametrize("name", ["ws2812-32x8", "gantry"])
def test_the_code_runs_line_by_line_in_step_with_the_caption(visit, name):
    with exhibit(name, disks=4, speed=1) as show:
        show.reaches(moves=1)
        page = visit(show, "?chapter=recursion#lesson", reduced_motion="no-preference")
        expect(page.locator("#lesson-count")).to_contain_text("of 15")
        page.evaluate(WATCH_LINES)
        page.wait_for_function("() => lines.size >= 5 && lags.length >= 40")
        lags = page.evaluate("lags")
        assert sum(lags) <= len(lags) / 10  # a state may come between two frames


def test_a_pause_leaves_the_strip_as_it_was(visit):
    with exhibit("grbl", disks=4) as show:
        show.reaches(lambda state: state["moves"])
        show.operator("pause")
        show.reaches(status="paused")
        strip = visit(show).locator("#pipeline code")
        expect(strip).to_have_text([re.compile(each) for each in ("hanoi", "disk", "^[GM]", "ok")])


def test_a_clicker_is_enough_and_the_address_keeps_the_place(visit):
    with exhibit() as show:
        page = visit(show, "#lesson")
        count = page.locator("#lesson-count")
        page.locator("#lesson-disks").select_option("1")
        page.locator("#lesson-disks").focus()
        expect(count).to_have_text("Move 0 of 1")
        page.keyboard.press("ArrowRight")
        expect(count).to_have_text("Move 1 of 1")
        for key, words in (("PageDown", "A new call"), ("PageDown", "stopping condition")):
            page.keyboard.press(key)
            expect(page.locator("#chapter .note")).to_contain_text(words)
        click(page, "Français")
        elsewhere = visit(show, page.url.removeprefix(show.url))
        expect(elsewhere.locator("#chapter .note")).to_contain_text("condition d’arrêt")  # noqa: RUF001
        expect(elsewhere.locator("#chapter .note code")).to_have_text("n")
        page.keyboard.press("PageDown")
        click(page, "Revenir au début")
        expect(page.locator("#chapter .note")).to_contain_text("Nouvel appel")
        page.keyboard.press("PageUp")
        expect(page.locator("#chapter h2")).to_contain_text("trois règles")
