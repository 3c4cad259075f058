"""A Raspberry Pi's buttons, lamp and buzzer."""

import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.exhibit.contact import Contact
from hanoi_exhibit.rig.spec import Pins
from hanoi_exhibit.system.language import _

BUTTONS = (*(f"peg_{peg}" for peg in "abcdefgh"), "start", "stop")
MOST_EDGES = 1_000


class Gpio:
    """This class reads the buttons on a Raspberry Pi's pins, and works its lamp and buzzer.

    `stop` is called at the first touch of its button, from gpiozero's thread.
    """

    def __init__(self, pins: Pins, stop: Callable[[], None], cleanup: ExitStack) -> None:
        from gpiozero import LED, Buzzer, DigitalInputDevice

        self._edges: deque[tuple[str, float, bool]] = deque(maxlen=MOST_EDGES)
        self._contacts = {name: Contact() for name in BUTTONS}
        self._stop = stop
        self._blink_s = -1.0
        self._devices: dict[str, Any] = {}
        kinds = dict.fromkeys(BUTTONS, partial(DigitalInputDevice, pull_up=True))
        for name, kind in (kinds | {"lamp": LED, "buzzer": Buzzer}).items():
            pin = getattr(pins, name)
            if pin is None:
                continue
            try:
                with warnings.catch_warnings(action="ignore"):  # one for each library it lacks
                    device = cleanup.enter_context(kind(pin))
            except Exception as error:  # each pin library has exceptions of its own
                advice = _(
                    "Cannot use GPIO{pin} for pins.{name}: {cause}. On a Raspberry Pi, install "
                    "hanoi-exhibit[pi] and join the gpio group. Elsewhere, leave [pins] out."
                )
                raise RigError("no-pins", advice.format(pin=pin, name=name, cause=error)) from None
            self._devices[name] = device
            if name in BUTTONS:
                device.when_activated = partial(self._edge, name, True)
                device.when_deactivated = partial(self._edge, name, False)
        if "stop" in self.buttons_down():
            stop()

    def buttons_down(self) -> list[str]:
        return [name for name in BUTTONS if name in self._devices and self._devices[name].is_active]

    def presses(self) -> Iterator[str]:
        now = time.monotonic()
        while self._edges:
            name, then, closed = self._edges.popleft()
            if self._contacts[name].presses(then, closed):
                yield name
        yield from (name for name, contact in self._contacts.items() if contact.presses(now))

    def light(self, blink_s: float) -> None:
        """Steadily, with 0."""
        lamp = self._devices.get("lamp")
        if lamp and blink_s != self._blink_s:
            if blink_s:
                lamp.blink(blink_s, blink_s)
            else:
                lamp.on()
        self._blink_s = blink_s

    def beep(self, seconds: float, times: int = 1) -> None:
        buzzer = self._devices.get("buzzer")
        if buzzer:
            buzzer.beep(seconds, seconds, times)

    def _edge(self, name: str, closed: bool) -> None:
        if name == "stop" and closed:
            self._stop()
        self._edges.append((name, time.monotonic(), closed))
