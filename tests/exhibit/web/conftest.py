import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """A function that opens a page in a browser of its own, or beside another page in its."""
    contexts = []
    problems = []

    def visit(show, place="", beside=None, script="", **options):
        if beside:
            page = beside.context.new_page()
        else:
            contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | options))
            page = contexts[-1].new_page()
        if script:
            page.add_init_script(script)
        page.on("pageerror", problems.append)
        page.on("request", lambda asked: asked.url.startswith(show.url) or problems.append(asked))
        page.goto(show.url + place)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []
