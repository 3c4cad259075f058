"""Faults of the serial line."""

from collections.abc import Iterable
from random import Random

from hanoi_exhibit.errors import InputError

DEFAULT_RATES = {"bit-flip": 0.002, "byte-loss": 0.002, "reply-loss": 0.05}


def read_faults(settings: Iterable[str]) -> dict[str, float]:
    """Read `NAME` or `NAME=RATE` settings."""
    rates = {}
    for setting in settings:
        name, equals, written = setting.partition("=")
        if name not in DEFAULT_RATES:
            raise InputError(f"There is no fault {name!r}. Use {', '.join(DEFAULT_RATES)}.")
        try:
            rates[name] = float(written.replace(",", ".")) if equals else DEFAULT_RATES[name]
        except ValueError:
            rates[name] = -1
        if not 0 <= rates[name] <= 1:
            raise InputError(f"The rate of {name} must be from 0 to 1, not {written!r}.")
    return rates


class LineNoise:
    def __init__(self, rates: dict[str, float], random: Random) -> None:
        self.injected = dict.fromkeys(rates, 0)
        self._rates, self._random = rates, random

    def spoil(self, data: bytes) -> bytes:
        if not self._rates:
            return data
        return bytes(
            byte ^ 1 << self._random.randrange(8) if self._strikes("bit-flip") else byte
            for byte in data
            if not self._strikes("byte-loss")
        )

    def spoil_reply(self, line: bytes) -> bytes:
        return b"" if line.strip() and self._strikes("reply-loss") else self.spoil(line)

    def _strikes(self, fault: str) -> bool:
        if fault not in self._rates or self._random.random() >= self._rates[fault]:
            return False
        self.injected[fault] += 1
        return True
