"""Chromium, with no connection of its own to anywhere."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.tools import missing

_QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"]
PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}


@contextmanager
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "msedge")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        missing("Chromium on the PATH")
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{name}" for name in _QUIET)]
        yield playwright.chromium.launch(executable_path=path, args=flags)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def tap(page, *pegs):
    for peg in pegs:
        page.locator("#play-towers .peg").nth("ABCDEFGH".index(peg)).click()


def join(page, name=""):
    page.fill("#nickname", name)
    page.click("#join-button")
    page.wait_for_selector("#join", state="hidden")


def unlocked(visit, show, **options):
    """The operator's view."""
    page = visit(show, f"#token={show.token}", **options)
    page.click("nav [href='#operator']")
    page.wait_for_selector("#console")
    return page
