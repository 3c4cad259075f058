"""A real serial port, or a pyserial URL."""

import errno
import re
import sys
import time
from contextlib import suppress

import serial
from serial.tools.list_ports import comports

from hanoi_exhibit.board_limits import BAUD
from hanoi_exhibit.errors import RigError

POLL_S = 0.01  # fixed, as changing a timeout reconfigures the port
WRITE_TIMEOUT_S = 2

# After an unplug, pyserial also lets these through.
_PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
if sys.platform != "win32":
    import termios

    _PORT_ERRORS += (termios.error,)
# Its URL handlers raise these for a malformed address.
_OPEN_ERRORS: tuple[type[Exception], ...] = (
    *_PORT_ERRORS,
    ValueError,
    KeyError,
    TypeError,
    re.error,
)


class SerialPort:
    def __init__(self, name: str) -> None:
        self._name = name
        # pyserial's RFC 2217 client refuses a write timeout; its socket has its own.
        write_timeout = None if name.lower().startswith("rfc2217:") else WRITE_TIMEOUT_S
        try:
            self._serial = serial.serial_for_url(
                name, BAUD, timeout=POLL_S, write_timeout=write_timeout, exclusive=True
            )
        except _OPEN_ERRORS as error:
            raise RigError("port", f"Cannot open {name}: {_advice(name, error)}") from None
        self._opened = time.monotonic()

    def now(self) -> float:
        return time.monotonic() - self._opened

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except _PORT_ERRORS:
            raise self._lost() from None

    def read(self, deadline: float) -> bytes:
        try:
            return self._serial.read(max(1, self._serial.in_waiting))
        except _PORT_ERRORS:
            raise self._lost() from None

    def close(self) -> None:
        with suppress(*_PORT_ERRORS):
            self._serial.close()

    def _lost(self) -> RigError:
        return RigError(
            "port-lost",
            f"{self._name} has gone; the board finishes its command and holds. Check the cable "
            "and where the disks are, then run again with --from.",
        )


def _advice(name: str, error: Exception) -> str:
    number, text = getattr(error, "errno", None), str(error)
    if "://" in name:
        return f"{text.rpartition(': ')[2].rstrip('.')}. Check the address, and that it is running."
    # On Windows pyserial passes the cause on only as text, and "denied" means "in use".
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return "another program is using it. Close that one, often the Arduino serial monitor."
    if number == errno.EACCES:
        return "permission denied. Run `sudo usermod -aG dialout $USER`, then log in again."
    if number == errno.ENOENT or "FileNotFoundError" in text:
        found = ", ".join(sorted(port.device for port in comports())) or "none"
        return f"there is no such port. Check the cable. Ports found: {found}."
    return f"{text.rstrip('.')}. Check that it is the board's port, and plug it in again."
