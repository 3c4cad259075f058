"""A visitor's page, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, click, fits, join, tap
from tests.support.exhibit import eventually, exhibit

pytestmark = pytest.mark.needs_tool


SETTLE_MS = 800  # a tap just after the controls have changed is ignored
BOXES = """() => [...document.querySelectorAll("#game button, #play-towers")]
  .map((node) => [node.id, JSON.stringify(node.getBoundingClientRect())])"""
NOTE_VIBRATIONS = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);"


def test_a_visitors_game_on_a_french_phone(visit):
    name = "<img src=x>Zoé"
    with exhibit() as show:
        page = visit(show, "#play", locale="fr-FR", **PHONE)
        page.get_by_label("Pseudo").fill(name)
        click(page, "Rejoindre la file")
        expect(page.locator("#play-title")).to_have_text(re.compile("À vous de jouer"))
        source, goal = show.state["source"], show.state["goal"]

        tap(page, source, "B", source, "B")
        expect(page.locator("#play-message")).to_contain_text("Le disque 2 ne peut pas aller")
        click(page, "Annuler")
        expect(page.locator("#play-score")).to_contain_text("0 coup")
        click(page, "Indice")
        expect(page.locator("#play-words")).to_contain_text(f"disque 1, de {source} vers B")
        tap(page, source, "B")
        page.keyboard.type(f"{source}{goal}2{goal}".lower())
        expect(page.locator("#play-title")).to_contain_text("Parfait")
        expect(page.locator("#play-leaders bdi")).to_have_text(name)
        assert (page.locator("img[src=x]").count(), fits(page)) == (0, True)
        expect(page.locator("#play-leaders li")).to_contain_text("3 coups · 2 aides")

        show.reaches(status="playing", turn=None)
        page.wait_for_timeout(SETTLE_MS)
        join(page, name)
        assert show.reaches(status="visitor")["turn"]["name"] == name
        page.wait_for_timeout(SETTLE_MS)
        click(page, "Finir pour moi")
        expect(page.locator("#play-title")).to_contain_text("La machine a terminé")


def test_no_tap_is_lost_when_a_visitor_is_quicker_than_the_network(visit):
    with exhibit() as show:
        page, held = visit(show, "#play"), []
        click(page, "Join the queue")
        expect(page.locator("#game")).to_be_visible()
        source, goal = show.state["source"], show.state["goal"]
        page.keyboard.type("b")
        expect(page.locator("#play-message")).to_contain_text("Peg B is empty")
        page.route("**/api/visitor/move", lambda route: held.append(route), times=1)
        page.keyboard.type(f"{source}B{source}{goal}B{goal}".lower())
        # Playwright runs route handlers only during a call of its own.
        eventually(lambda: page.evaluate("0") or held)[0].continue_()
        expect(page.locator("#play-title")).to_contain_text("Perfect")


def test_nothing_moves_under_a_finger_and_leaving_asks_first(visit):
    with exhibit(disks=3) as show:
        page = visit(show, "#play", **PHONE)
        join(page)
        expect(page.locator("#game")).to_be_visible()
        boxes = page.evaluate(BOXES)
        page.locator("#hint").dblclick()
        expect(page.locator("#play-words")).to_contain_text("Try disk 1")
        assert page.evaluate(BOXES) == boxes
        tap(page, "B")
        expect(page.locator("#play-message")).to_be_in_viewport(ratio=1)
        assert page.evaluate(BOXES) == boxes
        expect(page.locator("#leave")).to_be_in_viewport(ratio=1)

        page.locator("#leave").dblclick()  # whose second tap answers "no"
        click(page, "Leave")
        expect(page.locator("#play-message")).to_contain_text("Leave this game?")
        assert show.state["turn"]
        click(page, "Yes, leave")
        show.reaches(turn=None)


def test_a_result_outlasts_a_reload_a_new_tab_and_the_next_visitor(visit):
    with exhibit(disks=1, speed=1) as show:
        page = visit(show, "#play")
        join(page, "Léa")
        state = show.reaches(status="visitor")
        tap(page, state["source"], state["goal"])
        expect(page.locator("#play-words")).to_contain_text("number 1 on the leaderboard")
        show.operator("set-speed", speed=10)
        show.visitor("leave", ticket=show.turn("Tom"))
        page.reload()
        for each in (page, visit(show, "#play", beside=page)):
            expect(each.locator("#play-title")).to_have_text("Perfect!")


@pytest.mark.parametrize("remembers", [True, False])
def test_after_a_restart_a_phone_has_its_own_game_or_none(visit, tmp_path, remembers):
    with exhibit(state_dir=tmp_path / "first") as show:
        page = visit(show, "#play")
        join(page, "Léa")
        expect(page.locator("#game")).to_be_visible()
    expect(page.locator("#play-title")).to_have_text("No connection")
    folder = tmp_path / ("first" if remembers else "second")
    with exhibit(state_dir=folder, listen=show.address) as again:
        again.visitor("join", name="Tom")
        assert again.reaches(status="visitor")["turn"]["number"] == 1
        expect(page.locator("#headline")).to_contain_text("Léa" if remembers else "Tom")
        expect(page.locator("#play-title")).to_have_text(
            "Your turn!" if remembers else "Your turn?"
        )


def test_a_waiting_visitor_is_called_and_then_warned(visit, monkeypatch):
    monkeypatch.setattr("hanoi_exhibit.exhibit.snapshot.WARNING_S", 43)
    with exhibit() as show:
        ticket = show.turn("Tom")
        page = visit(show, "#play", script=NOTE_VIBRATIONS, **PHONE)
        join(page)
        expect(page.locator("#play-words")).to_contain_text("One person is before you")
        page.click("nav [href='#lesson']")
        show.visitor("leave", ticket=ticket)
        expect(page.locator("#game")).to_be_visible()
        expect(page.locator("#play-message")).to_contain_text("Your turn ends in")
        assert len(page.evaluate("buzzes")) == 2
        show.operator("pause")
        expect(page.locator("#play-title")).to_have_text("Your game is on hold")


def test_someone_alone_at_a_laptop_chooses_the_disks(visit):
    with exhibit() as show:
        page = visit(show, "#play")
        page.locator("#play-disks").get_by_role("button", name="4").click()
        expect(page.locator("#play-words")).to_contain_text("Move the 4 disks")
        assert show.state["disks"] == 2
        join(page)
        expect(page.locator("#play-score")).to_contain_text("the target is 15")
        expect(visit(show, "#play").locator("#play-disks")).to_be_hidden()
