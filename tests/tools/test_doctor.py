import errno
from contextlib import closing
from types import SimpleNamespace

import pytest
from serial import SerialException

from hanoi_exhibit.session.ports import identify as enquiry
from hanoi_exhibit.sim.port import NoBoard
from tests.support.commands import hanoi, virtual_board
from tests.support.exhibit import RedisServer
from tests.support.rigs import port_to, rig, saved, simulate_robot


@pytest.fixture
def plug(monkeypatch):
    ports = []
    monkeypatch.setattr("hanoi_exhibit.session.ports.serial_port.comports", lambda: ports)
    return lambda name, vid=0x2341: ports.append(
        SimpleNamespace(device=name, description="a thing", vid=vid, pid=1, serial_number=name)
    )


@pytest.mark.slow
def test_it_says_what_is_on_each_board_and_auto_picks_the_right_one(plug):
    with virtual_board("--rig arm") as arm, virtual_board("--rig gantry --disks 1") as gantry:
        plug(arm), plug(gantry), plug("a-modem", 0x12D1)
        outcome = hanoi("doctor")
        assert outcome.status == 0
        for words in (f"{arm}: it runs hanoi-servo", "0 of 200 pings lost", "a thing; not opened"):
            assert words in outcome.out
        assert hanoi("run --rig gantry --disks 1 --yes --json --port auto").json["solved"]
        assert "Cannot tell which" in hanoi("flash --port auto").err
        wrong = hanoi(f"doctor --rig gantry --json --port {arm}")
        assert (wrong.status, "hanoi flash" in wrong.json["checks"][-1]["words"]) == (1, True)


@pytest.mark.parametrize("command", ["doctor", "flash", "run --rig ws2812-32x8", "run"])
def test_with_no_board_auto_says_so(plug, command):
    outcome = hanoi(f"{command} --port auto")
    assert (outcome.status, "some carry only power" in outcome.out + outcome.err) == (1, True)


def test_a_laptop_with_nothing_plugged_in_is_fine(plug):
    assert hanoi("doctor").status == 0


def test_a_rig_with_no_port_gets_a_warning(plug):
    outcome = hanoi("doctor --rig gantry --json --lang fr")
    assert [check["subject"] for check in outcome.json["checks"] if check["warning"]] == ["rig"]
    assert "machine: elle n'a pas de port" in outcome.err


def test_it_reads_the_journal_in_the_state_folder_that_it_is_given(plug, tmp_path):
    (tmp_path / "journal.sqlite").write_text("not a journal")
    outcome = hanoi("doctor --rig gantry --port auto --state-dir", tmp_path)
    assert "PROBLEM journal" in outcome.out


def test_it_measures_a_noisy_line_a_restart_and_the_stop_switch_and_moves_nothing():
    board = simulate_robot(rig("gantry"), [[], [], []], {"bit-flip": 0.002})
    port = port_to(board)
    assert enquiry.identify(port) == ("stepper", "1")
    assert 5 < enquiry.measure(port).lost < 40
    board.noise.rates.clear()
    board.chip.probe.stop_switch, write = 1, port.write
    pings = iter(range(999))
    port.write = lambda data: board.reset() if next(pings) == 50 else write(data)
    assert enquiry.measure(port)[2:] == (1, "stopped")
    assert not any(board.chip.probe.now)


@pytest.mark.parametrize(
    ("banner", "name"),
    [(b"\r\nGrbl 1.1h ['$' for help]\r\n", "grbl"), (b"start\n", "marlin"), (b"Ada\r\n", "wled")],
)
def test_other_firmware_is_known_by_its_banner(banner, name):
    port = port_to(NoBoard())
    assert enquiry.identify(port) is None
    port.read = lambda until: banner
    assert enquiry.identify(port).firmware == name


def test_a_port_that_will_not_open_gets_its_next_step(plug, monkeypatch):
    def refuse(*arguments, **options):
        raise SerialException(errno.EACCES, "Permission denied")

    plug("/dev/ttyUSB7")
    monkeypatch.setattr("serial.serial_for_url", refuse)
    assert (
        "PROBLEM /dev/ttyUSB7: Cannot open /dev/ttyUSB7: permission denied" in hanoi("doctor").out
    )


@pytest.mark.needs_tool
def test_redis_gpio_and_the_rig_file(plug, tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr("gpiozero.Device.pin_factory", None)
    with closing(RedisServer()) as server:
        line = f"doctor --redis {server.url} --rig"
        outcome = hanoi(line, saved(tmp_path, rig("arm", pins={"stop": 4})))
        assert (outcome.status, "GPIO" in outcome.out, "it answers" in outcome.out) == (
            0,
            True,
            True,
        )
    assert (
        hanoi(line, saved(tmp_path, rig("arm", pins={"stop": 4, "lamp": 4}))).out.count("PROBLEM")
        == 2
    )
    assert "PROBLEM rig: Cannot read" in hanoi("doctor --rig nothing").out
