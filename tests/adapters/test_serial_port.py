import errno
import socket

import pytest
from serial import SerialException

from hanoi_exhibit import RigError
from hanoi_exhibit.adapters.serial_port import SerialPort


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (SerialException(errno.EACCES, "Permission denied"), "dialout"),
        (SerialException(errno.EBUSY, "Device or resource busy"), "another program"),
        (SerialException(errno.ENOENT, "No such file"), "Ports found"),
        (SerialException("could not open port 'COM3': PermissionError(13)"), "another program"),
        (SerialException("could not open port 'COM3': FileNotFoundError(2)"), "Ports found"),
        (SerialException("Could not configure port"), "plug it in again"),
    ],
)
def test_each_reason_for_not_opening_has_its_own_advice(monkeypatch, error, advice):
    def refuse(*arguments, **options):
        raise error

    monkeypatch.setattr("serial.serial_for_url", refuse)
    with pytest.raises(RigError, match=f"Cannot open COM3: .*{advice}"):
        SerialPort("COM3")


@pytest.mark.parametrize(
    "url", ["wat://x", "hwgrep://[", "socket://127.0.0.1", "socket://127.0.0.1:port"]
)
def test_a_malformed_url_is_reported(url):
    with pytest.raises(RigError, match="Check the address"):
        SerialPort(url)


def test_a_port_that_disappears_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = SerialPort(f"socket://127.0.0.1:{server.getsockname()[1]}")
        server.accept()[0].close()
        with pytest.raises(RigError, match="has gone"):
            [port.read(0) for _ in range(500)]
        port.close()
