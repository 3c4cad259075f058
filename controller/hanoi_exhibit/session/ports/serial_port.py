"""A real serial port, or a pyserial URL."""

import errno
import os
import re
import shutil
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import serial
from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.rig.board_limits import BAUD
from hanoi_exhibit.session.ports.baud_search import BaudSearch
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated
from hanoi_exhibit.system.state_folder import Lock, file_name, state_folder

POLL_S = 0.01  # fixed, as changing a timeout reconfigures the port
WRITE_TIMEOUT_S = 2
RESET_S = 0.05
# Arduino's two, WCH, FTDI, Silicon Labs, SparkFun, Espressif and Raspberry Pi; then printers' ST,
# Leaflabs and OpenMoko. Other ports are never opened unless they are named.
_BOARD_MAKERS = {0x2341, 0x2A03, 0x1A86, 0x0403, 0x10C4, 0x1B4F, 0x303A, 0x2E8A}
_BOARD_MAKERS |= {0x0483, 0x1EAF, 0x1D50}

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


class Listed(NamedTuple):
    """This is one serial port, as the system lists it."""

    name: str
    description: str
    may_be_a_board: bool


def list_ports() -> list[Listed]:
    return sorted(Listed(p.device, p.description, p.vid in _BOARD_MAKERS) for p in _each_once())


def usb_ids(name: str) -> tuple[int, int] | None:
    """The maker and the product of a USB port, without opening it."""
    wanted = {listed_name(name).lower(), listed_name(os.path.realpath(name)).lower()}
    for port in _each_once():
        if listed_name(port.device).lower() in wanted and port.vid and port.pid is not None:
            return port.vid, port.pid
    return None


def listed_name(name: str) -> str:
    """macOS has two names for each port. Opening its `tty.` one may wait for a modem's carrier."""
    return re.sub(r"^/dev/tty\.", "/dev/cu.", name)


def _each_once() -> list[ListPortInfo]:
    ports = list(comports())
    names = {port.device for port in ports}
    twins = {name for name in names if listed_name(name) in names - {name}}
    return [port for port in ports if port.device not in twins]


def no_board_advice() -> str:
    sentences = [_("Check the cable: some carry only power.")]
    if shutil.which("brltty"):
        brltty = _(
            "brltty, the braille display service, takes CH340 boards for its own: if nobody here "
            "needs it, uninstall it."
        )
        sentences.append(brltty)
    if sys.platform == "win32":
        sentences.append(_("A clone may need its CH340 driver."))
    return " ".join(sentences)


class SerialPort:
    """This is the `UsbPort` of a real board.

    It is closed until `open`. Its clock runs on from one opening to the next. Given several
    `bauds`, it writes at each in turn, until a line of text comes back.
    """

    def __init__(self, bauds: tuple[int, ...] = (BAUD,)) -> None:
        self.baud = bauds[0]
        self._baud_search = BaudSearch(bauds)
        self._name = ""
        self._began = time.monotonic()
        self._serial: serial.Serial | None = None
        self._lock: Lock | None = None

    @property
    def is_open(self) -> bool:
        return self._serial is not None

    def now(self) -> float:
        return time.monotonic() - self._began

    def scan(self) -> dict[str, object]:
        """USB ports only. The one last opened is listed under the name that it was given."""
        device = listed_name(os.path.realpath(self._name))
        usb = {p.device: (p.vid, p.pid, p.serial_number) for p in _each_once() if p.vid is not None}
        return {
            self._name if listed_name(name) == device else name: looks
            for name, looks in usb.items()
        }

    def open(self, name: str) -> None:
        # pyserial's RFC 2217 client refuses a write timeout; its socket has its own.
        write_timeout = None if name.lower().startswith("rfc2217:") else WRITE_TIMEOUT_S
        if "://" in name:  # a server may let a second client in, and reset its board for it
            with suppress(OSError):
                lock = state_folder("locks") / file_name("port", name)
                refusal = _("Another hanoi is using {port}. End that one first.")
                self._lock = Lock(lock, refusal.format(port=name))
        try:
            self._serial = serial.serial_for_url(
                name, self.baud, timeout=POLL_S, write_timeout=write_timeout, exclusive=True
            )
        except _OPEN_ERRORS as error:
            self.close()
            code = "port-busy" if getattr(error, "errno", None) == errno.EBUSY else "port"
            raise RigError(code, _advice(name, error)) from None
        self._name = name

    def reset_board(self) -> None:
        """Opening usually does, but not if the last program left DTR up."""
        assert self._serial is not None
        with suppress(*_PORT_ERRORS):  # a pty has no such lines
            for level in (False, True):
                time.sleep(RESET_S)
                self._serial.dtr = level
                self._serial.rts = level

    def write(self, data: bytes) -> None:
        if not self._serial:
            raise self._lost()
        if baud := self._baud_search.next_to_try(self.now()):
            self._try_baud(baud)
        try:
            self._serial.write(data)
        except _PORT_ERRORS:
            raise self._lost() from None

    def read(self, deadline: float) -> bytes:
        if not self._serial:
            time.sleep(POLL_S)
            return b""
        try:
            data: bytes = self._serial.read(max(1, self._serial.in_waiting))
        except _PORT_ERRORS:
            raise self._lost() from None
        self._baud_search.hear(data)
        return data

    def close(self) -> None:
        if self._serial:
            with suppress(*_PORT_ERRORS):
                self._serial.close()
        if self._lock:
            self._lock.close()
        self._serial = None
        self._lock = None

    def _try_baud(self, baud: int) -> None:
        """On the open port, since opening it again would restart the board."""
        assert self._serial is not None
        with suppress(ValueError, *_PORT_ERRORS):  # not every adapter has every rate
            self._serial.baudrate = baud
            self.baud = baud

    def _lost(self) -> RigError:
        self.close()
        advice = _("{port} has gone. Check its cable.")
        return RigError("port-lost", advice.format(port=self._name))


def _advice(name: str, error: Exception) -> str:
    """Why the port cannot be opened, and what to do."""
    number = getattr(error, "errno", None)
    text = str(error)
    if "://" in name:
        advice = _("Cannot open {port}: {cause}. Check the address, and that it is running.")
        cause = re.split(r": |\] ", text)[-1].rstrip(".")  # after any [Errno 111]
        return advice.format(port=name, cause=translated(cause))
    # On Windows pyserial passes the cause on only as text, and "denied" means "in use".
    if re.search(r"None, 31\)|WinError 31\b", text):
        return _(
            "Cannot open {port}: Windows error 31, which CH340 clones give with the newest driver. "
            "Roll the driver back in Device Manager."
        ).format(port=name)
    if number == errno.EBUSY:
        return _(
            "Cannot open {port}: another program is using it. Close the Arduino serial monitor, "
            "or hanoi. ModemManager does so for 10 s after plugging in."
        ).format(port=name)
    if number == errno.EAGAIN or "PermissionError" in text:
        return _(
            "Cannot open {port}: another program is using it. Close the Arduino serial monitor, "
            "or hanoi."
        ).format(port=name)
    if number == errno.EACCES:
        return _(
            "Cannot open {port}: permission denied. "
            "Run `sudo usermod -aG dialout $USER`, then log in again."
        ).format(port=name)
    if number == errno.ENOENT or "FileNotFoundError" in text:
        found = ", ".join(port.name for port in list_ports())
        if found:
            advice = _("Cannot open {port}: there is no such port. Ports found: {found}. {advice}")
        else:
            advice = _("Cannot open {port}: there is no such port. Ports found: none. {advice}")
        return advice.format(port=name, found=found, advice=no_board_advice())
    advice = _(
        "Cannot open {port}: {cause}. Check that it is the board's port, and plug it in again."
    )
    return advice.format(port=name, cause=text.rstrip("."))
