"""The build guides agree with the firmware, the presets and the printed parts."""

import csv
import re
from xml.etree import ElementTree

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.files import PRESETS
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.session.rigs import RigSet
from hardware.draw.wiring import drawings
from tests.support.rigs import MACHINES, SO101
from tests.support.tools import ROOT

HARDWARE = ROOT / "hardware"
GUIDES = {
    "gantry": ["gantry"],
    "arm": ["arm", "mearm"],
    "ws2812": ["ws2812-32x8", "ws2812-16x16", "ws2812-towers"],
    "max7219": ["max7219-32x8"],
    "wled": ["wled"],
}
# How a CNC Shield V3 is wired.
SHIELD = {"D2": "X driver", "D5": "X driver", "D4": "Z driver", "D7": "Z driver", "D8": "enable"}
SHIELD |= {"D9": "X limit", "D10": "Y limit", "D11": "Z limit", "D12": "SpnEn", "A0": "Abort"}

each_guide = pytest.mark.parametrize("guide", GUIDES)


def page(name):
    return (HARDWARE / name).read_text(encoding="utf-8")


def pin_rows(name):
    """Signal, pin and the next cell."""
    return re.findall(r"^\| `(\w+)` \| ([AD]\d+) \| (.*?) \|", page(name), re.MULTILINE)


def firmware_pins(guide):
    """Those that pins.h lists for the image that the guide's presets run."""
    if guide == "wled":
        return {}
    image = load_rig(GUIDES[guide][0]).firmware
    header = (ROOT / "firmware/boards/avr/pins.h").read_text(encoding="utf-8")
    robot = image in ("stepper", "servo")
    headings = ("Both robots", f"The {image} image") if robot else ("The LED images",)
    other_led = "WS2812" if image == "max7219" else "MAX7219"
    return {
        name: f"D{number}" if int(number) < 14 else f"A{int(number) - 14}"
        for section in header.split("\n\n/* ")
        if section.startswith(headings)
        for name, number in re.findall(r"#define PIN_(\w+) (\d+)", section)
        if not name.startswith(other_led)
    }


def parts_list(guide):
    return list(csv.DictReader(page(f"{guide}/parts.csv").splitlines()))


def test_every_preset_has_a_guide():
    built = [preset for presets in GUIDES.values() for preset in presets]
    assert sorted([*built, *SO101, *MACHINES]) == PRESETS
    assert "docs/machines.md" in page("README.md")


def test_the_table_of_rigs_agrees_with_the_parts_lists_and_the_presets():
    rows = [line.split(" | ") for line in page("README.md").splitlines() if line.startswith("| [")]
    assert len(rows) == 9
    for guide, preset, _owned, cost, _tools, _time, disks, seconds, _tested in rows:
        rigs = RigSet([preset.strip("`")])
        assert int(disks) == rigs.most_disks(20, 3)
        assert int(seconds) == round(rigs.lead.move_seconds(Position.tower(5, "A")))
        if rigs.lead.name not in MACHINES | SO101:
            parts = parts_list(re.search(r"\((\w+)/", guide)[1])
            needed = [row for row in parts if row["for"] in ("all", rigs.lead.name)]
            prices = [int(r["quantity"]) * float(r["estimated price each (EUR)"]) for r in needed]
            assert cost == f"€{sum(prices):.0f}"


@each_guide
def test_the_pin_tables_match_the_firmware(guide):
    expected = sorted(firmware_pins(guide).items())
    assert len(expected) == {"gantry": 10, "arm": 6, "ws2812": 5, "max7219": 7, "wled": 0}[guide]
    assert sorted(row[:2] for row in pin_rows(f"{guide}/README.md")) == expected
    image = {"gantry": "stepper", "arm": "servo"}.get(guide, guide)
    assert sorted(row[:2] for row in pin_rows("README.md") if image in row[2]) == expected


@each_guide
def test_the_diagrams_match_the_firmware(guide):
    diagrams = list((HARDWARE / guide).glob("wiring*.svg"))
    assert diagrams
    for path in diagrams:
        labels = "\n".join(ElementTree.parse(path).getroot().itertext())
        assert set(re.findall(r"(\w+) ([AD]\d+)$", labels, re.M)) == set(
            firmware_pins(guide).items()
        )


def test_the_shields_headers_are_on_those_pins():
    assert {pin: header for _, pin, header in pin_rows("gantry/README.md")} == SHIELD
    labels = [
        label
        for label in ElementTree.parse(HARDWARE / "gantry/wiring.svg").getroot().itertext()
        if label.strip()
    ]
    for signal, pin in firmware_pins("gantry").items():
        wired_to = labels[labels.index(f"{signal} {pin}") + 1]
        assert wired_to == (
            "on the shield" if re.search("driver|enable", SHIELD[pin]) else SHIELD[pin]
        )


def test_the_committed_drawings_are_current():
    assert {name: page(name) for name, _ in drawings()} == dict(drawings())


@each_guide
def test_a_guide_has_every_section_and_says_that_it_is_unbuilt(guide):
    text = page(f"{guide}/README.md")
    assert re.findall("^## (.*)", text, re.M) == [
        "Wiring",
        "Power budget",
        "Assembly",
        "First power-on",
    ]
    assert "not been built" in " ".join(text.split())
    assert "![" in text.partition("## Assembly")[2]


@each_guide
def test_a_parts_list_has_quantities_specifications_and_estimates(guide):
    rows = parts_list(guide)
    assert len(rows) > 5
    for row in rows:
        assert row["for"] in ("all", "over 450 mA", *GUIDES[guide])
        assert int(row["quantity"]) > 0 < float(row["estimated price each (EUR)"])
        assert all(row.values())


@pytest.mark.parametrize("folder", ["gantry/print", "arm/print-arm", "arm/print-mearm"])
def test_a_parts_list_has_the_screws_and_rails_that_the_parts_are_drawn_for(folder):
    bought = {row["part"]: row["quantity"] for row in parts_list(folder.partition("/")[0])}
    needed = re.findall(r"^ +(\d+)  (?!\S+\.stl)(.*)", page(f"{folder}/list.txt"), re.M)
    assert len(needed) > 5
    assert [(bought.get(name), name) for _, name in needed] == needed


@pytest.mark.parametrize("guide", ["ws2812", "max7219", "wled"])
def test_a_panels_budget_matches_its_preset(guide):
    for preset in GUIDES[guide]:
        panel = load_rig(preset).panel
        dark = panel.pixels * limits.WS2812_DARK_MA
        lit = panel.pixels * 3 * 20
        if guide == "max7219":
            dark, lit = panel.pixels // 64 * limits.MAX7219_IDLE_MA, panel.pixels // 8 * 40
        row = f"| `{preset}` | {panel.pixels} | {dark} mA | {panel.current_limit} mA |"
        assert f"{row} {(dark + lit) / 1000:.1f} A |" in page(f"{guide}/README.md")
