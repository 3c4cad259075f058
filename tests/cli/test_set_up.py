import pytest

from hanoi_exhibit.session.kinds import load_rig
from tests.support.commands import hanoi


@pytest.mark.parametrize(
    ("name", "firmware"),
    [
        ("gantry", "stepper"),
        ("mearm", "servo"),
        ("ws2812-towers", "ws2812"),
        ("max7219-32x8", "max7219"),
    ],
)
def test_flash_saves_the_image_for_the_rig(tmp_path, name, firmware):
    assert hanoi(f"flash --rig {name} --save", tmp_path / "a.hex").status == 0
    records = (tmp_path / "a.hex").read_text().split()
    program = b"".join(bytes.fromhex(record[9:-2]) for record in records)
    assert f"hanoi-{firmware}".encode() in program
    assert records[-1] == ":00000001FF"


def test_init_writes_a_file_that_reads_as_the_preset(tmp_path):
    assert hanoi("init --rig mearm", tmp_path / "é rig.toml").status == 0
    assert load_rig(tmp_path / "é rig.toml") == load_rig("mearm")


@pytest.mark.parametrize("command", ["init", "flash --save", "run --log-serial", "run --trace"])
def test_a_rig_file_is_never_overwritten(tmp_path, command):
    (mine := tmp_path / "mine.toml").write_text("calibrated")
    assert hanoi(command, mine).status == 2
    assert mine.read_text() == "calibrated"


@pytest.mark.parametrize("command", ["init", "flash --save", "board --truth"])
def test_a_place_that_cannot_be_written_is_reported(tmp_path, command):
    outcome = hanoi(command, tmp_path / "no" / "file")
    assert (outcome.status, outcome.out, "Cannot write" in outcome.err) == (2, "", True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("store --rig ws2812-32x8", "--port"),
        ("store --rig wled --port loop://", "Only a ws2812 or max7219"),
        ("store --rig ws2812-32x8 --port loop:// --pace 0.2", "would flash"),
        ("store --rig ws2812-32x8 --port loop:// --pace nan", "pace must be"),
        ("store --rig ws2812-32x8 --port loop:// --pace 0,8", "decimals with a point"),
        ("store --rig max7219-32x8 --port loop:// --disks 6", "at most 5"),
        ("calibrate --rig ws2812-32x8 --port loop://", "hanoi init --rig ws2812-32x8"),
        ("flash --rig wled --save x.hex", "keeps its own firmware"),
    ],
)
def test_what_makes_no_sense_for_a_panel_is_refused(arguments, cause):
    outcome = hanoi(arguments)
    assert (outcome.status, cause in outcome.err) == (2, True)


def test_help_and_version():
    assert "solve" in hanoi("").out
    assert hanoi("--version").out.startswith("hanoi-exhibit 0.")


def test_flash_with_no_port_is_a_rehearsal_and_says_so_first_and_last(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    outcome = hanoi("flash --rig arm")
    lines = outcome.out.splitlines()
    assert (outcome.status, "REHEARSAL" in lines[0], "REHEARSAL" in lines[-2]) == (0, True, True)
    assert "simulated board now holds hanoi-servo" in outcome.out
