"""`hanoi sketch`, and the boards for which `flash` points to it. Nothing here needs a compiler."""

import re
from types import SimpleNamespace

import pytest

from hanoi_exhibit.protocol.faults import rejection
from hanoi_exhibit.rig.files import rig_text
from tests.support.commands import hanoi
from tests.support.tools import ROOT

MAX7219 = "sketch --rig max7219-32x8 --out"
WS2812 = "sketch --rig ws2812-32x8 --out"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Fair"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*")}


def test_the_sketch_is_short_and_has_the_very_same_core(folder):
    outcome = hanoi(WS2812, folder)
    assert outcome.status == 0
    assert "Adafruit NeoPixel" in outcome.out
    assert len((folder / "Fair.ino").read_text().splitlines()) < 80
    core = ROOT / "firmware/core"
    for source in [*core.glob("*.[ch]"), *core.glob("panel/*")]:
        if source.name != "max7219.c":
            assert (folder / "src" / source.name).read_bytes() == source.read_bytes()


@pytest.mark.parametrize(("rig", "warns"), [("ws2812-32x8", True), ("ws2812-towers", False)])
def test_it_says_when_an_uno_cannot_hold_the_sketch(folder, rig, warns):
    assert ("too little memory" in hanoi(f"sketch --rig {rig} --out", folder).out) == warns


def test_colours_that_look_alike_get_a_warning(tmp_path, folder):
    text = rig_text("ws2812-16x16").replace("[panel]", '[panel]\ncolours = ["#ff0000", "#fe0000"]')
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    assert "1 and 2" in hanoi("sketch --rig", tmp_path / "mine.toml", "--out", folder).err


def test_a_host_explains_a_board_that_cannot_hold_its_panel():
    assert "too little memory" in str(rejection("SHOW pegs=111 count=0", "setup"))


def test_the_rig_file_gives_the_settings(tmp_path, folder):
    text = rig_text("ws2812-16x16").replace("[panel]", '[panel]\ncolours = ["#ff0000"]')
    text = re.sub(r"(?m)^move_time = \S+", "move_time = 2.5", text)
    text = re.sub(r"(?m)^corner = \S+", 'corner = "bottom-right"', text)
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    assert hanoi("sketch --disks 6 --out", folder, "--rig", tmp_path / "mine.toml").status == 0
    settings = dict(re.findall(r"panel\.(\S+) = (\S+);", (folder / "Fair.ino").read_text()))
    expected = {"disks": "6", "moveTime": "2500", "height": "16", "corner": "BOTTOM_RIGHT"}
    expected |= {"colours[0]": "0xFF0000", "colours[1]": "0x56B4E9"}
    assert settings.items() >= expected.items()


def test_every_problem_that_the_firmware_names_has_a_sentence(folder):
    hanoi(MAX7219, folder)
    named = re.findall(r"(?m)^    ([A-Z_]+),$", (folder / "src/arduino_board.h").read_text())
    explained = re.findall(r"case (\w+):", (folder / "src/messages.h").read_text())
    assert ["NO_PROBLEM", *explained] == named


def test_an_unedited_sketch_is_replaced_and_nothing_of_the_old_leds_is_left(folder):
    hanoi(WS2812, folder)
    ino = folder / "Fair.ino"
    ino.write_bytes(ino.read_bytes().replace(b"\n", b"\r\n"))
    (folder / "src/mine.h").write_text("// mine")
    assert hanoi(MAX7219, folder).status == 0
    assert not (folder / "src/ws2812.c").exists()
    assert (folder / "src/mine.h").exists()
    assert not any(b"#include <Adafruit" in content for content in contents(folder).values())


@pytest.mark.parametrize("name", ["Fair.ino", "src/game.c"])
def test_an_edited_file_is_overwritten_only_by_force(folder, name):
    hanoi(MAX7219, folder)
    fresh = contents(folder)
    (folder / name).write_text("// my week's work")
    edited = contents(folder)
    outcome = hanoi(WS2812, folder)
    assert (outcome.status, "--force" in outcome.err, contents(folder)) == (2, True, edited)
    assert hanoi(MAX7219, folder, "--force").status == 0
    assert contents(folder) == fresh


@pytest.mark.parametrize(("name", "cause"), [("Fair.ino", "--force"), ("Blink.ino", "another")])
def test_somebody_elses_sketch_is_left_alone(folder, name, cause):
    folder.mkdir()
    (folder / name).write_text("void setup() {}")
    outcome = hanoi(MAX7219, folder)
    assert (outcome.status, cause in outcome.err) == (2, True)
    assert contents(folder) == {folder / name: b"void setup() {}"}


def test_the_current_folder_gives_its_name(folder, monkeypatch):
    folder.mkdir()
    monkeypatch.chdir(folder)
    assert hanoi(MAX7219, ".").status == 0
    assert (folder / "Fair.ino").is_file()


@pytest.mark.parametrize("name", ["my fair", "hanoï", "-a", "a.", "x" * 64, "con"])
def test_a_name_that_the_ide_does_not_take_is_refused(tmp_path, name):
    outcome = hanoi(MAX7219, tmp_path / name)
    assert (outcome.status, "MyHanoi" in outcome.err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Name one in --rig"),
        ("--rig gantry", "Only a ws2812 or max7219"),
        ("--rig wled", "Only a ws2812 or max7219"),
        ("--rig max7219-32x8 --disks 6", "at most 5"),
        ("--rig max7219-32x8 --disks 0", "at least 1"),
    ],
)
def test_what_cannot_be_a_sketch_is_refused(folder, arguments, cause):
    outcome = hanoi(f"sketch {arguments} --out", folder)
    assert (outcome.status, cause in outcome.err, folder.exists()) == (2, True, False)


def test_a_file_in_the_folders_place_is_reported(folder):
    folder.write_text("a file")
    outcome = hanoi(MAX7219, folder)
    assert (outcome.status, "Cannot write" in outcome.err) == (2, True)


@pytest.mark.parametrize("port", ["auto", "COM99"])
@pytest.mark.parametrize(
    ("maker", "product", "board"),
    [
        (0x2341, 0x0042, "Mega"),
        (0x2A03, 0x8036, "Leonardo"),
        (0x2341, 0x1002, "Uno R4"),
        (0x2E8A, 0x000A, "Pico"),
        (0x303A, 0x1001, "ESP32"),
    ],
)
def test_flash_names_another_board_and_points_to_sketch(monkeypatch, port, maker, product, board):
    ports = [SimpleNamespace(device="COM99", description="USB", vid=maker, pid=product)]
    monkeypatch.setattr("hanoi_exhibit.session.ports.serial_port.comports", lambda: ports)
    outcome = hanoi(f"flash --rig ws2812-32x8 --port {port}")
    assert (outcome.status, board in outcome.err, "`hanoi sketch`" in outcome.err) == (
        1,
        True,
        True,
    )
