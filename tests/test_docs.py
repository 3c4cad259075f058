"""The manual's examples run, and its tables match the code."""

import doctest
import re

import pytest

from hanoi_exhibit import RigError
from hanoi_exhibit.protocol import faults
from hanoi_exhibit.protocol.words import Reason, Verb
from hanoi_exhibit.rig.files import rig_text
from hanoi_exhibit.session.kinds import load_rig
from tests.support.client import Client, frame
from tests.support.commands import hanoi
from tests.support.tools import ROOT

RECOVERY = "docs/recovery.md"
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("hardware/**/*.md")),
]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def block(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_readmes_program_solves_the_puzzle(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    names = {}
    exec(block("README.md", "python"), names)
    assert str(names["rig"].position) == "//3,2,1"


def test_the_python_pages_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_the_protocols_example_works_on_the_firmware():
    names = {}
    exec(block("docs/protocol.md", "python"), names)
    client = Client("gantry", stacks=((1,), (), ()))
    for line in block("docs/protocol.md", "text").splitlines():
        body, wire = line[2:].partition("*")[0], line[2:].encode() + b"\n"
        assert names["frame"](body.encode()) == wire == frame(body)
        if line.startswith(">"):
            client.board.write(wire)
        else:
            assert client.hear(2.9) == body
    assert client.world.verdict() == {"position": [[], [], [1]], "collisions": 0, "drops": 0}


def test_every_command_reason_and_fault_is_documented():
    for word in (*Verb, *Reason):
        assert re.sub(r"\{\w+\}", "", word) + "`" in page("docs/protocol.md")
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("controller/**/*.py"))
    codes = {*faults._ADVICE, *re.findall(r'(?:Rig|Journal)Error\(\s*"([a-z-]+)"', source)}
    rows = re.findall(r"^\| (`.*?) \|.*\| (yes|no|in the kept file) \|$", page(RECOVERY), re.M)
    survives = {code: word != "no" for cell, word in rows for code in re.findall("`(.*?)`", cell)}
    for code in codes - {"closed"}:
        assert survives[code] == RigError(code, "").position_survived


def test_the_pin_table_matches_the_firmware():
    table = re.findall(r"\| `(\w+)` \| ([AD])(\d+) \|", page("hardware/README.md"))
    defined = re.findall(r"#define PIN_(\w+) (\d+)", page("firmware/boards/avr/pins.h"))
    assert len(defined) == 21
    assert {name: int(n) + 14 * (bank == "A") for name, bank, n in table} == {
        name: int(n) for name, n in defined
    }


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
        target = (path.parent / file if file else path).read_bytes().decode(errors="replace")
        headings = re.findall("^#+ (.*)", target, re.MULTILINE)
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings]


def test_the_pis_pins_and_service_are_accepted(tmp_path):
    (file := tmp_path / "rig.toml").write_text(rig_text("arm") + block("docs/pi.md", "toml"))
    assert len(load_rig(file).pins.model_dump(exclude_none=True)) == 7
    flags = re.findall(
        r" (--[a-z-]+)", page("hardware/pi/hanoi@.service").partition("ExecStart")[2]
    )
    assert len(flags) == 4
    assert all(flag in hanoi("show --help").out for flag in flags)
