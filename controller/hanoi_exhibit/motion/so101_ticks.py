"""A path as one place for each tick, for an arm whose host must stream it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Place = Sequence[float]  # a pose, or the axes

TICK_S = 0.025
EASING = 4  # ticks, over which the acceleration builds up. A servo ramps its goal, and cannot jump.


class Leg(NamedTuple):
    """A leg goes evenly to its end."""

    end: Place
    ms: float


class Ramp:
    """A ramp smooths a run of places: it gives the mean of the latest, and eases that."""

    def __init__(self, start: Place, ramp_ms: int) -> None:
        ticks = max(1, round(ramp_ms / 1000 / TICK_S))
        self.ticks_to_rest = ticks + EASING - 1
        self._places = deque([start] * ticks, maxlen=ticks)
        self._means = deque([start] * EASING, maxlen=EASING)

    def after(self, place: Place) -> Place:
        self._places.append(place)
        self._means.append(_mean(self._places))
        return _mean(self._means)


def places_along(start: Place, legs: Iterable[Leg]) -> Iterator[Place]:
    ms = TICK_S * 1000
    for leg in legs:
        while ms <= leg.ms:
            yield [a + (b - a) * ms / leg.ms for a, b in zip(start, leg.end, strict=True)]
            ms += TICK_S * 1000
        ms -= leg.ms
        start = leg.end


def _mean(places: deque[Place]) -> Place:
    return [sum(values) / len(places) for values in zip(*places, strict=True)]
