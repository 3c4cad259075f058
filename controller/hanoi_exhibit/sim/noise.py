"""The faults that can be injected, and those of the serial line itself."""

from collections.abc import Iterable
from random import Random

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _

MECHANICAL = ("missed-pick", "dropped-disk", "lost-steps", "limit-glitch")
BY_HAND = ("moved-disk", "removed-disk", "swapped-disks")
PER_MOVE = ("unplug", "reset", "host-freeze", *MECHANICAL, *BY_HAND)
DEFAULT_RATES = {
    "bit-flip": 0.002,
    "byte-loss": 0.002,
    "reply-loss": 0.05,
    **dict.fromkeys(PER_MOVE, 0.1),
    "boot-noise": 1.0,
}
MODEM_PROBE = b"AT\r" * 3


def read_faults(settings: Iterable[str]) -> dict[str, float]:
    """Read `NAME` or `NAME=RATE` settings."""
    rates = {}
    for setting in settings:
        name, equals, written = setting.partition("=")
        if name not in DEFAULT_RATES:
            raise InputError(
                _("There is no fault {name!r}. Use {faults}.").format(
                    name=name, faults=", ".join(DEFAULT_RATES)
                )
            )
        try:
            rates[name] = float(written.replace(",", ".")) if equals else DEFAULT_RATES[name]
        except ValueError:
            rates[name] = -1
        if not 0 <= rates[name] <= 1:
            raise InputError(
                _("The rate of {name} must be from 0 to 1, not {written!r}.").format(
                    name=name, written=written
                )
            )
    return rates


class LineNoise:
    def __init__(self, rates: dict[str, float], random: Random) -> None:
        self.injected = dict.fromkeys(rates, 0)
        self.rates, self.random = dict(rates), random

    def spoil(self, data: bytes) -> bytes:
        loss_rate = self.rates.get("byte-loss")
        flip_rate = self.rates.get("bit-flip")
        if loss_rate is None and flip_rate is None:
            return data
        draw = self.random.random
        spoiled = bytearray()
        for byte in data:
            if loss_rate is not None and draw() < loss_rate:
                self.injected["byte-loss"] += 1
            elif flip_rate is not None and draw() < flip_rate:
                self.injected["bit-flip"] += 1
                spoiled.append(byte ^ 1 << self.random.randrange(8))
            else:
                spoiled.append(byte)
        return bytes(spoiled)

    def spoil_reply(self, line: bytes) -> bytes:
        return b"" if line.strip() and self._strikes("reply-loss") else self.spoil(line)

    def at_boot(self) -> tuple[bytes, bytes]:
        """What a bootloader babbles to the host, and what ModemManager tries on the board."""
        if not self._strikes("boot-noise"):
            return b"", b""
        return self.random.randbytes(self.random.randint(1, 200)), MODEM_PROBE

    def draws(self, fault: str) -> bool:
        return fault in self.rates and self.random.random() < self.rates[fault]

    def _strikes(self, fault: str) -> bool:
        if not self.draws(fault):
            return False
        self.injected[fault] += 1
        return True
