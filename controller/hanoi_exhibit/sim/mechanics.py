"""From a board's outputs to where the tool truly is. Nothing here is shared with the planner."""

from abc import ABC, abstractmethod
from cmath import rect
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, copysign, exp, floor, radians
from typing import NamedTuple

from hanoi_exhibit.rig.spec import ArmSimulation, ArmSpec, GantrySpec, MachineSpec, Servo, Stepper
from hanoi_exhibit.sim.probe import FAR, SAMPLE_MS, STEPPERS, Outputs

SAMPLE_S = SAMPLE_MS / 1000
SERVO_LAG_S = 0.03  # the time constant of a servo's own control loop
Y = STEPPERS  # a G-code machine's, among the outputs
OVERTRAVEL = 5  # mm from the switch, or the far end of travel, to the frame


class Tool(NamedTuple):
    x: float
    y: float
    z: float
    # The fingers point this way, and close across it.
    along_x: float
    along_y: float
    at_hard_stop: bool


class Box(NamedTuple):
    """A box holds every place of the tool for a while, during which its fingers point along x."""

    left: float
    right: float
    y: float
    bottom: float
    top: float


class Switch(NamedTuple):
    """Its state, and the step counts between which that holds."""

    pressed: bool
    least: int
    most: int


UNWIRED = Switch(False, -FAR, FAR)


class Mechanics(ABC):
    """A robot's moving parts. They turn a board's outputs into the true place of the tool."""

    pegs: list[tuple[float, float]]  # x and y of each, with the first at the origin
    finger_length: float
    palm_overhead = True
    usable_chamfer = 0.3  # A slide comes down so stiffly that any more stalls it.
    give = 0.0  # mm by which a peg or a seat can push it aside, with no harm done
    has_switches = True  # Their wires can glitch.
    has_steppers = False  # They can slip, and each has a home switch.
    reports_jaws_at_once = False  # Its chip ends a run as soon as the jaws' pulse changes.

    @abstractmethod
    def follow(self, outputs: Outputs) -> Tool:
        """Let one sample's time pass."""

    def box_around(self, samples: Sequence[Outputs]) -> Box | None:
        """Where these samples take the tool, or None if they must be followed one by one."""
        return None

    def switches(self, outputs: Outputs) -> list[Switch]:
        return [UNWIRED] * STEPPERS

    def slip(self, x: float, z: float) -> None:  # noqa: B027 - only steppers slip
        """Move the tool without the motors knowing."""

    def park(self) -> None:  # noqa: B027 - a robot that homes need not be parked
        """Do what a person does with a limp robot."""


class _Carriage:
    def __init__(self, axis: Stepper, start: float) -> None:
        self._start, self._switch = start, axis.switch
        self._mm_per_step = (-1 if axis.reversed else 1) / axis.steps_per_mm
        self._closes_upward = (axis.switch - start) / self._mm_per_step > 0
        self.least = min(axis.min, axis.switch) - OVERTRAVEL
        self.most = max(axis.max, axis.switch) + OVERTRAVEL
        self._place_switch()

    def mm(self, steps: int) -> float:
        return self._start + steps * self._mm_per_step

    def span(self, counts: Sequence[int]) -> tuple[float, float]:
        """The least and the most mm among these step counts."""
        one_end = self.mm(min(counts))
        other_end = self.mm(max(counts))
        return (one_end, other_end) if one_end <= other_end else (other_end, one_end)

    def slip(self, mm: float) -> None:
        self._start += mm
        self._place_switch()

    def switch(self, steps: int) -> Switch:
        return self._below_edge if steps <= self._below_edge.most else self._above_edge

    def _place_switch(self) -> None:
        """Work out the step count at which the switch changes."""
        closes_at = (self._switch - self._start) / self._mm_per_step
        last_below = ceil(closes_at - 1e-6) - 1 if self._closes_upward else floor(closes_at + 1e-6)
        self._below_edge = Switch(not self._closes_upward, -FAR, last_below)
        self._above_edge = Switch(self._closes_upward, last_below + 1, FAR)


class GantryMechanics(Mechanics):
    has_steppers = True
    reports_jaws_at_once = True

    def __init__(self, spec: GantrySpec) -> None:
        self._origin = spec.pegs[0]
        self.pegs = [(peg - self._origin, 0.0) for peg in spec.pegs]
        self.finger_length = spec.gripper.finger_width / 2
        # It was left somewhere clear of the disks, and has to find its switches.
        self._x = _Carriage(spec.x, (spec.pegs[0] + spec.pegs[1]) / 2)
        self._z = _Carriage(spec.z, min(spec.z.max, spec.puzzle.peg_height))

    def follow(self, outputs: Outputs) -> Tool:
        x, z = self._x.mm(outputs[0]), self._z.mm(outputs[1])
        free = self._x.least < x < self._x.most and self._z.least < z < self._z.most
        return Tool(x - self._origin, 0, z, 1, 0, not free)

    def box_around(self, samples: Sequence[Outputs]) -> Box | None:
        columns = zip(*samples, strict=True)
        left, right = self._x.span(next(columns))
        bottom, top = self._z.span(next(columns))
        x_is_free = self._x.least < left and right < self._x.most
        z_is_free = self._z.least < bottom and top < self._z.most
        if not (x_is_free and z_is_free):
            return None
        return Box(left - self._origin, right - self._origin, 0, bottom, top)

    def switches(self, outputs: Outputs) -> list[Switch]:
        return [self._x.switch(outputs[0]), self._z.switch(outputs[1])]

    def slip(self, x: float, z: float) -> None:
        self._x.slip(x)
        self._z.slip(z)


class _Joint:
    """A hobby servo: it lags, has a top speed, ignores small errors, and is a little off."""

    def __init__(self, servo: Servo, model: ArmSimulation, error: float) -> None:
        self._servo, self._error = servo, error
        self._gear = -servo.gear if servo.reversed else servo.gear
        self._slack = model.servo_dead_band / 2
        self._most = model.servo_speed * SAMPLE_S
        self._response = 1 - exp(-SAMPLE_S / SERVO_LAG_S)
        self.park()

    def park(self) -> None:
        self._shaft = (self._servo.park - self._servo.center) * self._gear

    def follow(self, pulse: int) -> float:
        if pulse:
            target = (pulse - self._servo.center_us) / self._servo.us_per_degree + self._error
            beyond = abs(target - self._shaft) - self._slack
            if beyond > 1e-4:
                turn = min(beyond * self._response, self._most)
                self._shaft += copysign(turn, target - self._shaft)
        return self._servo.center + self._shaft / self._gear


class ArmMechanics(Mechanics):
    palm_overhead = False
    usable_chamfer = 0.45  # The rest goes to its sway.

    def __init__(self, spec: ArmSpec, servo_errors: Sequence[float]) -> None:
        self._spec = spec
        self._joints = [
            _Joint(servo, spec.simulation, error)
            for servo, error in zip(spec.joints.values(), servo_errors, strict=True)
        ]
        self._tool_at = lru_cache(1)(self._locate)
        self.finger_length = spec.arm.tool_offset
        # The frame starts at the first peg, with x towards the last.
        spots = [_polar(peg.radius, peg.angle) for peg in spec.pegs]
        self._origin = spots[0]
        chord = spots[-1] - spots[0]
        self._turn = abs(chord) / chord
        self.pegs = [(spot.real, spot.imag) for spot in map(self._in_frame, spots)]
        self.foot = self._in_frame(0j)
        self.heading = _polar(1, 0) * self._turn  # of the base at 0 degrees

    @property
    def angles(self) -> list[float]:
        """Where the servos have brought the base, the shoulder and the elbow."""
        return [joint.follow(0) for joint in self._joints]

    def follow(self, outputs: Outputs) -> Tool:
        (base, shoulder, elbow), pulses = self._joints, outputs[STEPPERS:]
        return self._tool_at(
            base.follow(pulses[0]), shoulder.follow(pulses[1]), elbow.follow(pulses[2])
        )

    def _locate(self, base: float, shoulder: float, elbow: float) -> Tool:
        arm = self._spec.arm
        # As complex numbers: the real part is up, and the imaginary part is outward.
        wrist = _polar(arm.upper_arm, shoulder) + _polar(arm.forearm, elbow)
        outward = _polar(1, base)
        spot, along = self._in_frame(outward * (wrist.imag + arm.tool_offset)), outward * self._turn
        z = arm.base_height + wrist.real - arm.tool_drop - arm.riser
        jammed = not self._allows(base, shoulder, elbow)
        return Tool(spot.real, spot.imag, z, along.real, along.imag, jammed)

    def park(self) -> None:
        for joint in self._joints:
            joint.park()

    def _in_frame(self, spot: complex) -> complex:
        return (spot - self._origin) * self._turn

    def _allows(self, base: float, shoulder: float, elbow: float) -> bool:
        spec, linkage = self._spec, self._spec.linkage
        if linkage and not linkage.min.at(shoulder) <= elbow - shoulder <= linkage.max.at(shoulder):
            return False
        return (
            spec.base.min <= base <= spec.base.max
            and spec.shoulder.min <= shoulder <= spec.shoulder.max
            and spec.elbow.min <= elbow <= spec.elbow.max
        )


class MachineMechanics(Mechanics):
    """A G-code machine's outputs are its three axes, in micrometres."""

    reports_jaws_at_once = True

    def __init__(self, spec: MachineSpec) -> None:
        self._origin = (spec.origin.x + spec.pegs[0], spec.origin.y, spec.origin.z)
        self.pegs = [(peg - spec.pegs[0], 0.0) for peg in spec.pegs]
        self.finger_length = spec.gripper.finger_width / 2

    def follow(self, outputs: Outputs) -> Tool:
        x, y, z = self._origin
        return Tool(
            outputs[0] / 1000 - x, outputs[Y] / 1000 - y, outputs[1] / 1000 - z, 1, 0, False
        )

    def box_around(self, samples: Sequence[Outputs]) -> Box | None:
        columns = list(zip(*samples, strict=True))
        least = self.follow([min(column) for column in columns[: Y + 1]])
        most = self.follow([max(column) for column in columns[: Y + 1]])
        if least.y != most.y:
            return None
        return Box(least.x, most.x, least.y, least.z, most.z)


def _polar(length: float, degrees: float) -> complex:
    return rect(length, radians(90 - degrees))
