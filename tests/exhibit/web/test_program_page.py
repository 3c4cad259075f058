"""A student's program on the page: under `hanoi show --program`, and watched from Python."""

import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, fits
from tests.support.commands import started
from tests.support.submissions import SCRIPT, SWAPPED

pytestmark = pytest.mark.needs_tool

WATCHED = """
import sys, webbrowser
from hanoi_exhibit import open_rig
webbrowser.open = lambda url: print(url, flush=True)
with open_rig("gantry", disks=2, watch="browser", speed=10) as rig:
    rig.move(1, 2)
    sys.stdin.readline()
    {then}
"""


def test_the_page_follows_the_students_own_lines_and_replays_a_saved_file(visit, tmp_path):
    file = tmp_path / "léa.py"
    file.write_text(f"{SWAPPED}# <img src=x>\n", "utf-8")
    line = "show --rig gantry --speed 10 --no-browser --listen 127.0.0.1:0 --program"
    with started(line, file) as child:
        show = SimpleNamespace(url=child.stdout.readline().strip())
        page = visit(show)
        expect(page.locator("#headline")).to_contain_text("refused")
        expect(page.locator("#listing .now")).to_contain_text('print("De", depart')
        expect(page.locator("#listing")).to_contain_text("# <img src=x>")
        expect(page.locator("#calls")).to_contain_text("hanoi(3, 'A', 'C', 'B')")
        expect(page.locator("#verdict")).to_contain_text("two arguments are swapped")
        expect(page.locator("#refusal")).to_be_visible()
        phone = visit(show, locale="fr-FR", **PHONE)
        expect(phone.locator("#verdict")).to_contain_text("deux arguments sont inversés")
        assert fits(phone)

        file.write_text(SCRIPT, "utf-8")
        expect(page.locator("#verdict")).to_contain_text("Solved in 7 moves")
        expect(page.locator("#listing")).not_to_contain_text("img")


@contextmanager
def watched(visit, then):
    command = [sys.executable, "-c", WATCHED.format(then=then)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as child:
        try:
            url, _, token = child.stdout.readline().strip().partition("#")
            page = visit(SimpleNamespace(url=url), f"#{token}")
            expect(page.locator("#count")).to_have_text("Moves: 1")
            yield page, child
        finally:
            child.kill()


@pytest.mark.parametrize(
    ("then", "headline", "status"),
    [
        ("rig.move(1, 3); rig.move(2, 3)", "The tower is on peg C, after 3 moves.", 0),
        ("rig.move(1, 2)", "Move 2 is refused.", 1),
        ("pass", "The puzzle is not solved.", 0),
    ],
)
def test_a_watched_program_leaves_its_ending_on_the_page(visit, then, headline, status):
    with watched(visit, then) as (page, child):
        child.communicate("\n")
        assert child.returncode == status
        expect(page.locator("#headline")).to_have_text(headline)
        expect(page.locator("#status")).to_have_text("The program has ended")


def test_the_page_outlasts_a_long_wait_and_can_stop_a_watched_program(visit):
    with watched(visit, "rig.move(1, 3)") as (page, child):
        page.wait_for_timeout(3_000)
        expect(page.locator("#stale")).to_be_hidden()
        with page.expect_response("**/api/operator/stop"):
            page.click("#stop")
        assert "RigError" in child.communicate("\n")[1]
        expect(page.locator("#headline")).to_have_text("The run has ended on a fault.")
