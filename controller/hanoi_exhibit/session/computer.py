"""What a session uses of the computer that it runs on."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from hanoi_exhibit.session.journal import Journal
from hanoi_exhibit.session.ports.port import UsbPort
from hanoi_exhibit.session.ports.serial_port import SerialPort
from hanoi_exhibit.system.awake import keep_screen_on, stay_awake
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.keyboard import Keyboard, terminal_keyboard


@dataclass(frozen=True)
class Computer:
    """A computer is the clock, ports, disk and keyboard of this machine, unless a test says not."""

    clock: Clock = field(default_factory=Clock)
    serial_port: Callable[[tuple[int, ...]], UsbPort] = SerialPort  # given its baud rates
    journal: Callable[[Path], Journal] = Journal
    keyboard: Keyboard = terminal_keyboard
    stay_awake: Callable[[], AbstractContextManager[bool]] = stay_awake
    keep_screen_on: Callable[[], AbstractContextManager[bool]] = keep_screen_on


THIS_COMPUTER = Computer()
