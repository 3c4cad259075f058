"""The page is complete in both languages."""

import json
import re

from hanoi_exhibit.protocol import faults
from hanoi_exhibit.sim.faults import INJECTABLE
from tests.support.tools import ROOT

PACKAGE = ROOT / "controller/hanoi_exhibit"
EN, FR = (json.loads((PACKAGE / f"exhibit/web/static/{n}.json").read_bytes()) for n in ("en", "fr"))


def source(*patterns):
    return "".join(file.read_text("utf-8") for each in patterns for file in PACKAGE.glob(each))


def test_both_have_the_same_phrases_with_the_same_blanks():
    def blanks(book):
        return {key: set(re.findall(r"\{\w+\}", words)) for key, words in book.items()}

    assert blanks(EN) == blanks(FR)


def test_every_phrase_fault_and_refusal_has_words():
    page = source("exhibit/web/static/*.js", "exhibit/web/static/*.html")
    wanted = set(re.findall(r'(?:\bt\(|data-t=|data-label=)"([^"]+)"', page))
    refusals = re.findall(r'RefusedError\(\s*"(.*?)"', source("exhibit/*.py"))
    codes = set(faults._ADVICE) - {"no-greeting", "no-machine", "unfinished", "abandoned"}
    for kind, names in {"error": refusals, "fault": codes, "inject": INJECTABLE}.items():
        wanted |= {f"{kind}.{name}" for name in names}
    assert (len(wanted) > 120, wanted - set(EN)) == (True, set())


def test_the_page_writes_no_html_and_needs_no_internet():
    page = source("exhibit/web/static/*").replace("http://www.w3.org/2000/svg", "")
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|https?://", page)
