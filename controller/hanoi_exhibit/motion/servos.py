"""Hobby servos: the pulses for a line of poses, and how soon each can be reached."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from hanoi_exhibit.motion.path import Axis, Pose, Waypoint
from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.requirements import require
from hanoi_exhibit.rig.spec import Servo
from hanoi_exhibit.system.language import _

Angles = tuple[float, ...]  # of the joints, in the order of the firmware's axes
Pulses = tuple[int, ...]


class Leg(NamedTuple):
    """A leg is a step of the tool, which the servos make at a steady speed."""

    end: Pose
    angles: Angles
    least_ms: int  # the servos may need longer


class Servos:
    """This class turns legs into waypoints that keep to each servo's speed and acceleration."""

    def __init__(self, joints: dict[str, Servo], ramp_ms: int) -> None:
        self._servos = list(joints.values())
        self._ramp_ms = ramp_ms
        self.axes = tuple(_axis(number, *joint) for number, joint in enumerate(joints.items()))
        self._take_up_ms = 2 + ceil(max(s.dead_band / s.speed for s in self._servos) * 1000)

    def angles_at(self, pulses: Pulses) -> Angles:
        return tuple(map(_angle, self._servos, pulses))

    def waypoints(self, legs: Sequence[Leg]) -> list[Waypoint]:
        """The first leg ends where the tool already is. It only takes up the slack."""
        exact = [tuple(map(_pulse, self._servos, leg.angles)) for leg in legs]
        by_servo = map(_leading, zip(*exact, strict=True), self._servos, self.axes)
        pulses = list(zip(*by_servo, strict=True))
        steps = [
            [b - a for a, b in zip(before, after, strict=True)]
            for before, after in pairwise(pulses)
        ]
        durations = [
            max(leg.least_ms, self._ms_at_full_speed(step))
            for leg, step in zip(legs[1:], steps, strict=True)
        ]
        durations = [self._take_up_ms, *self._slowed_for_reversals(steps, durations)]
        return [
            Waypoint(leg.end, axes, ms)
            for leg, axes, ms in zip(legs, pulses, durations, strict=True)
        ]

    def centring(self, pose: Pose) -> Waypoint:
        """From the park pose to exactly its pulses, which lead in neither direction."""
        return Waypoint(pose, tuple(axis.home_at for axis in self.axes), self._ramp_ms)

    def _ms_at_full_speed(self, step: list[int]) -> int:
        times = (abs(us) * 1000 / axis.speed for us, axis in zip(step, self.axes, strict=True))
        return max(1, ceil(max(times)))

    def _slowed_for_reversals(self, steps: list[list[int]], durations: list[int]) -> list[int]:
        """The board accelerates by the difference between the speeds of legs a ramp apart.

        The ramp allows for starting and stopping, but a servo that turns back may need more.
        """
        slowed = list(durations)
        most = [s.acceleration * s.us_per_degree * self._ramp_ms / 1e6 for s in self._servos]
        for early in range(len(steps)):
            for late in range(early + 1, len(steps)):
                if sum(slowed[early + 1 : late]) >= self._ramp_ms:
                    break
                excess = max(
                    abs(after / slowed[late] - before / slowed[early]) / change
                    for before, after, change in zip(steps[early], steps[late], most, strict=True)
                )
                if excess > 1:
                    slowed[early] = ceil(slowed[early] * excess)
                    slowed[late] = ceil(slowed[late] * excess)
        return slowed


def _leading(pulses: Sequence[int], servo: Servo, axis: Axis) -> list[int]:
    """A servo trails its pulse by half its dead band, so each pulse leads by that much.

    A servo that is standing still takes up the slack for its next turn. One that turns back by
    less than the lead keeps it, since the board's rounding would swallow so short a turn.
    """
    lead = round(servo.dead_band / 2 * servo.us_per_degree)
    turns = [0, *(after - before for before, after in pairwise(pulses))]
    led = []
    direction = 0
    furthest = pulses[0]
    for index, pulse in enumerate(pulses):
        turn = next(filter(None, turns[index:]), 0)
        is_still = turns[index] == 0
        gone_back = (furthest - pulse) * direction
        if turn and (is_still or gone_back > lead):
            direction = 1 if turn > 0 else -1
            furthest = pulse
        elif gone_back < 0:
            furthest = pulse
        led.append(min(axis.max, max(axis.min, pulse + direction * lead)))
    return led


def _pulse(servo: Servo, angle: float) -> int:
    turn = (angle - servo.center) * servo.gear * (-1 if servo.reversed else 1)
    return round(round(servo.center_us + turn * servo.us_per_degree, 4))


def _angle(servo: Servo, pulse: int) -> float:
    turn = (pulse - servo.center_us) / servo.us_per_degree
    return servo.center + turn / servo.gear * (-1 if servo.reversed else 1)


def _axis(number: int, name: str, servo: Servo) -> Axis:
    low, high = sorted((_pulse(servo, servo.min), _pulse(servo, servo.max)))
    speed = ceil(servo.speed * servo.us_per_degree)
    require(
        servo.min <= servo.park <= servo.max,
        _("{name}.park must lie from {name}.min to {name}.max").format(name=name),
    )
    require(
        low >= limits.MIN_PULSE_US and high <= limits.MAX_PULSE_US,
        _(
            "{name}.min and {name}.max need pulses of {low} to {high} us, and a servo "
            "takes {shortest} to {longest}; narrow them"
        ).format(
            name=name, low=low, high=high, shortest=limits.MIN_PULSE_US, longest=limits.MAX_PULSE_US
        ),
    )
    require(
        speed <= limits.MAX_SPEED, _("{name}.speed is beyond any servo; lower it").format(name=name)
    )
    return Axis(number, low, high, speed, _pulse(servo, servo.park), 0, limits.WAKE_MS / 1000)
