"""The goals that put a soft servo where it is wanted.

An STS3215 pushes only in proportion to its error, so under any load it stands some degrees from its
goal. The goal is set beyond by a forecast of that load, and the encoder corrects the forecast.
"""

from collections import deque
from math import copysign, tanh

from hanoi_exhibit.motion.so101_chain import COUNTS_A_DEGREE, COUNTS_A_RADIAN
from hanoi_exhibit.motion.so101_ticks import TICK_S

# From the Rhoban team's measurements of this servo, for their BAM project.
STIFFNESS = 0.079  # N m a radian, for each volt and each unit of gain
DAMPING = 0.62  # N m for each radian a second
FRICTION = 0.05  # N m

ACCELERATION = 254  # in 100 counts/s2: the most that is still a limit, as LeRobot sets it

OUTER_STIFFNESS = 4  # N m a radian, that the host adds. Its delay allows little more.
TRIM_RATE = 4  # the part of an error that is added to the trim in a second
MOST_ERROR = 1.5 * COUNTS_A_DEGREE  # of which the trim takes any notice
MOST_TRIM = 8 * COUNTS_A_DEGREE
SLOW = 5 * COUNTS_A_DEGREE  # a second. In a faster joint, an error is mostly one of timing.
CREEPING = 2 * COUNTS_A_DEGREE  # a second
SURE_WEIGHT = 0.03  # N m, that holds a joint at one end of its play


class Joint:
    """A joint works out one servo's goal in each tick. Its values are counts from its zero."""

    def __init__(self, gain: int, volts: float, inertia: float, backlash: float) -> None:
        self._radians_a_newton_metre = 1 / (STIFFNESS * max(1, gain) * volts)
        self._inertia = inertia
        self._half_play = backlash * COUNTS_A_DEGREE / 2
        self._direction = 0.0
        self._trim = 0.0
        self._error = 0.0
        self._wanted: deque[float] = deque(maxlen=3)  # in the latest ticks

    def begin(self, position: float, goal: float | None, weight: float) -> float:
        """Take over a servo, and return where its link is. A limp one has no goal to keep."""
        link = position - self._take_up(weight)
        self._wanted.extend([link] * 3)
        if goal is not None:
            self._trim = goal - position - self._sag(weight)
        return link

    def goal_for(self, wanted: float, weight: float) -> float:
        self._wanted.append(wanted)
        first, middle, last = self._wanted
        acceleration = (last - 2 * middle + first) / TICK_S**2
        if abs(self._speed) > CREEPING:
            self._direction = copysign(1, self._speed)
        if abs(self._speed) > SLOW and not weight:
            self._trim = 0  # it was for friction, and would put the next stop off to one side
        friction = FRICTION * COUNTS_A_RADIAN * tanh(self._speed / CREEPING)
        effort = DAMPING * self._speed + self._inertia * acceleration + friction
        lead = effort * self._radians_a_newton_metre
        # The servo's own ramp stays far enough behind its goal to stop there.
        lead += self._speed * abs(self._speed) / (2 * 100 * ACCELERATION)
        lead += self._error * OUTER_STIFFNESS * self._radians_a_newton_metre
        return middle + self._take_up(weight) + self._sag(weight) + lead + self._trim

    def goal_to_hold(self, position: float, weight: float) -> float:
        """A moving joint has gone on since `position` was read, and should not turn back."""
        gone_on = self._speed * 2 * TICK_S
        return position + gone_on + self._sag(weight) + _within(self._trim, MOST_ERROR)

    def error_at(self, position: float, weight: float) -> float:
        """The bus and the servo's own ramp put it two ticks behind what is wanted."""
        return self._wanted[0] + self._take_up(weight) - position

    def is_astray(self, error: float, most: float) -> bool:
        """If the stream has been held up, the servo has run on to its last goal."""
        run_on = abs(self._speed) * (DAMPING * self._radians_a_newton_metre + 2 * TICK_S)
        is_ahead = error * self._speed < 0
        return abs(error) > most + (run_on if is_ahead else 0)

    def correct(self, error: float) -> None:
        trust = 1 / (1 + (self._speed / SLOW) ** 2)
        self._error = _within(error, MOST_ERROR)
        change = self._error * TRIM_RATE * trust * TICK_S
        self._trim = _within(self._trim + change, MOST_TRIM)

    @property
    def _speed(self) -> float:
        return (self._wanted[2] - self._wanted[0]) / (2 * TICK_S)

    def _sag(self, weight: float) -> float:
        return -weight * self._radians_a_newton_metre * COUNTS_A_RADIAN

    def _take_up(self, weight: float) -> float:
        """A link hangs at the low end of its play.

        One that bears no weight trails its shaft, or coasts past it, so it gets half as much.
        """
        if weight:
            return -self._half_play * tanh(weight / SURE_WEIGHT)
        return self._half_play * self._direction / 2


def _within(value: float, most: float) -> float:
    return max(-most, min(most, value))
