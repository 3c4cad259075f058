"""macOS has two names for each port."""

from types import SimpleNamespace

import pytest

from hanoi_exhibit import RigError
from hanoi_exhibit.session.ports.auto_port import find_board
from hanoi_exhibit.session.ports.serial_port import SerialPort


@pytest.fixture
def listing(monkeypatch):
    def listing(*names):
        uno = {"description": "Uno", "vid": 0x2341, "pid": 0x43, "serial_number": None}
        ports = [SimpleNamespace(device=name, **uno) for name in names]
        monkeypatch.setattr("hanoi_exhibit.session.ports.serial_port.comports", lambda: ports)

    return listing


def test_a_board_with_two_names_counts_once(listing):
    listing("/dev/tty.usbmodem1", "/dev/cu.usbmodem1")
    assert find_board(None) == "/dev/cu.usbmodem1"


def test_a_board_with_only_a_tty_name_is_found(listing):
    listing("/dev/tty.usbmodem1")
    assert find_board(None) == "/dev/tty.usbmodem1"


def test_two_boards_are_still_two(listing):
    listing("/dev/cu.usbmodem1", "/dev/tty.usbmodem1", "/dev/cu.usbmodem2", "/dev/tty.usbmodem2")
    with pytest.raises(RigError, match=r"which of /dev/cu\.usbmodem1, /dev/cu\.usbmodem2 is"):
        find_board(None)


def test_a_board_that_is_taken_under_its_other_name_is_left_alone(listing):
    listing("/dev/cu.usbmodem1", "/dev/cu.usbmodem2")
    assert find_board(None, taken=["/dev/tty.usbmodem1"]) == "/dev/cu.usbmodem2"


def test_an_open_port_is_not_its_own_look_alike(listing, monkeypatch):
    listing("/dev/cu.usbmodem1", "/dev/tty.usbmodem1")
    monkeypatch.setattr("serial.serial_for_url", lambda *arguments, **options: None)
    monkeypatch.setattr("os.path.realpath", str)
    port = SerialPort()
    port.open("/dev/tty.usbmodem1")
    assert list(port.scan()) == ["/dev/tty.usbmodem1"]
