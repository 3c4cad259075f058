import errno
import socket
from unittest.mock import patch

import pytest
from serial import SerialException

from hanoi_exhibit import RigError
from hanoi_exhibit.session.ports.serial_port import _PORT_ERRORS, SerialPort


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (SerialException(errno.EACCES, "Permission denied"), "dialout"),
        (SerialException(errno.EBUSY, "Device or resource busy"), "another program"),
        (SerialException(errno.ENOENT, "No such file"), "Ports found"),
        (SerialException("could not open port 'COM3': PermissionError(13)"), "another program"),
        (SerialException("could not open port 'COM3': FileNotFoundError(2)"), "Ports found"),
        (SerialException("Could not configure port"), "plug it in again"),
        (SerialException("Cannot configure port: PermissionError(13, 'x', None, 31)"), "CH340"),
    ],
)
def test_each_reason_for_not_opening_has_its_own_advice(monkeypatch, error, advice):
    def refuse(*arguments, **options):
        raise error

    monkeypatch.setattr("serial.serial_for_url", refuse)
    with pytest.raises(RigError, match=f"Cannot open COM3: .*{advice}"):
        SerialPort().open("COM3")


@pytest.mark.parametrize("installed", [True, False])
def test_brltty_is_named_only_where_it_could_be_the_cause(monkeypatch, installed):
    def refuse(*arguments, **options):
        raise SerialException(errno.ENOENT, "No such file")

    monkeypatch.setattr("serial.serial_for_url", refuse)
    monkeypatch.setattr("shutil.which", lambda name: installed)
    with pytest.raises(RigError) as raised:
        SerialPort().open("/dev/ttyUSB0")
    assert ("brltty" in str(raised.value)) == installed


@pytest.mark.parametrize("error", [*_PORT_ERRORS, SerialException])
def test_whatever_an_unplugged_port_raises_closes_it(error):
    def fail(*arguments):
        raise error(5, "Input/output error")

    for use in (lambda port: port.read(0), lambda port: port.write(b"x")):
        (port := SerialPort()).open("loop://")
        unplugged = patch.multiple(port._serial, read=fail, write=fail, close=fail)
        with unplugged, pytest.raises(RigError, match="has gone"):
            use(port)
        assert not port.is_open


@pytest.mark.parametrize(
    "url", ["wat://x", "hwgrep://[", "socket://127.0.0.1", "socket://127.0.0.1:port"]
)
def test_a_malformed_url_is_reported(url):
    with pytest.raises(RigError, match="Check the address"):
        SerialPort().open(url)


def test_a_port_that_disappears_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as server:
        (port := SerialPort()).open(f"socket://127.0.0.1:{server.getsockname()[1]}")
        server.accept()[0].close()
        with pytest.raises(RigError, match="has gone"):
            [port.read(0) for _ in range(500)]
        port.close()
