"""Driving an arm whose torque is on: a goal for each servo in each tick, and a watch on each."""

from collections import Counter
from collections.abc import Callable

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.motion.path import Path
from hanoi_exhibit.motion.so101 import So101
from hanoi_exhibit.motion.so101_chain import COUNTS_A_DEGREE, Axes
from hanoi_exhibit.motion.so101_ticks import TICK_S, Leg, Place, Ramp, places_along
from hanoi_exhibit.protocol.faults import OFF_COURSE, fault
from hanoi_exhibit.protocol.feetech import packets
from hanoi_exhibit.protocol.feetech.bus import GRIPPER, JOINTS, SERVOS, Bus
from hanoi_exhibit.protocol.feetech.jaws import Jaws
from hanoi_exhibit.protocol.feetech.joint import Joint
from hanoi_exhibit.protocol.feetech.packets import OVERLOADED, Register, State
from hanoi_exhibit.protocol.script import ReadClock, Script, Task
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.rig.so101_spec import SERVO_NAMES
from hanoi_exhibit.system.language import _

SURE = 3  # readings in a row
MOST_ERROR = 5 * COUNTS_A_DEGREE
MOST_LOAD = 950  # in 0.1%
ON_COURSE = 1.5 * COUNTS_A_DEGREE
PATIENCE = round(2 / TICK_S)  # ticks, for the arm to catch up or for the jaws
JAWS_HEAD_START = 6  # ticks
DISK_KG = 0.02


def _nothing() -> None:
    pass


class Stream:
    """A stream takes over the servos as they stand, and leads them along paths.

    Each goal would leave the arm on its path, so it is safe wherever the stream ends.
    The path advances by ticks and not by the clock, so a slow host never makes the arm leap.
    """

    def __init__(self, bus: Bus, mechanism: So101) -> None:
        self.is_carrying = False
        self._bus = bus
        self._mechanism = mechanism
        encoders = mechanism.spec.encoders
        self._zeros = {servo: each.zero for servo, each in zip(SERVOS, encoders, strict=True)}
        self._goals = {servo: _goal_that_moves_nothing(bus.states[servo]) for servo in SERVOS}
        self._errors = dict.fromkeys(JOINTS, 0.0)
        self._troubles: Counter[int] = Counter()
        self._weights = dict(zip(JOINTS, chain.weight_on(self._positions()), strict=True))
        self._joints: dict[int, Joint] = {}
        links = []
        for servo, inertia in zip(JOINTS, chain.INERTIAS, strict=True):
            joint = Joint(bus.settings[servo].gain, bus.volts, inertia, mechanism.spec.arm.backlash)
            goal = self._goals[servo] - self._zeros[servo] if bus.states[servo].torque else None
            links.append(joint.begin(self._position(servo), goal, self._weights[servo]))
            self._joints[servo] = joint
        self.jaws = Jaws(bus, mechanism)
        # These are as the mechanism plans them: for the middle of the gap.
        self.axes: Axes = [links[0] - self.jaws.pan_to_centre(links), *links[1:]]

    def send_goals(self) -> Script:
        """Make sure of the latest goals, which the servos will hold until the next."""
        if any(self._bus.states[servo].goal != goal for servo, goal in self._goals.items()):
            yield from self._bus.set(Register.GOAL, self._goals)

    def follow(self, path: Path, near_the_end: Callable[[], None] = _nothing) -> Script:
        """The poses are smoothed, and not the axes, so that a lift stays straight."""
        legs = [Leg(waypoint.pose, waypoint.ms) for waypoint in path.waypoints]
        return self._go_along(path.start, legs, self._mechanism.exact_axes, near_the_end)

    def swing(self, legs: list[Leg]) -> Script:
        """Turn each joint evenly. The ends of these legs are axes."""
        return self._go_along(self.axes, legs, list, _nothing)

    def open_jaws(self, gap: float) -> Script:
        """Wait only for that gap. They go on opening during the next motion."""
        self.is_carrying = False
        self.jaws.open()
        if not (yield from self._hold_until(lambda: self.jaws.are_wider_than(gap), "OPEN")):
            raise _blocked(GRIPPER)

    def follow_and_shut(self, path: Path) -> Script:
        """The jaws start to shut once they are beside the hub."""
        yield from self.follow(path, near_the_end=self.jaws.shut)
        yield from self._hold_until(lambda: self.jaws.have_met, "SHUT")

    def halt(self) -> Script:
        """A moving arm trails its goals, so they are brought back to where it is."""
        now = yield ReadClock()
        if not self._may_be_led(now):
            yield from self._bus.tick("STOP", urgent=True)
            return
        for servo, joint in self._joints.items():
            self._set_goal(servo, joint.goal_to_hold(self._position(servo), self._weights[servo]))
        yield from self._bus.tick("STOP", packets.write(Register.GOAL, self._goals), urgent=True)
        yield from self.send_goals()

    def _go_along(
        self,
        start: Place,
        legs: list[Leg],
        axes_at: Callable[[Place], Axes],
        near_the_end: Callable[[], None],
    ) -> Script:
        ramp = Ramp(start, self._mechanism.ramp_ms)

        def go_on_to(place: Place) -> Script:
            self.axes = axes_at(ramp.after(place))
            return self._tick("FOLLOW")

        before = None
        for place in places_along(start, legs):
            # An arm that is behind would cut the corner, so it is waited for in the pause there.
            for _tick in range(PATIENCE if place == before else 0):
                if self._worst_error <= ON_COURSE:
                    break
                yield from go_on_to(place)
            yield from go_on_to(place)
            before = place
        for ticks_left in range(ramp.ticks_to_rest, 0, -1):
            if ticks_left <= JAWS_HEAD_START:
                near_the_end()
            yield from go_on_to(legs[-1].end)
        if not (yield from self._hold_until(lambda: self._worst_error <= ON_COURSE, "ARRIVE")):
            raise _blocked(max(JOINTS, key=lambda servo: abs(self._errors[servo])))

    def _hold_until(self, is_done: Callable[[], bool], text: str) -> Task[bool]:
        for _tick in range(PATIENCE):
            if is_done():
                return True
            yield from self._tick(text)
        return False

    def _tick(self, text: str) -> Script:
        """Send the goals for `axes`, and check what comes back."""
        while not self._may_be_led((yield ReadClock())):
            self._check((yield from self._bus.tick(text)))
        self._set_goal(GRIPPER, self.jaws.next_goal())
        wanted = [self.axes[0] + self.jaws.pan_to_centre(self.axes), *self.axes[1:]]
        weights = chain.weight_on(wanted, DISK_KG if self.is_carrying else 0)
        for (servo, joint), value, weight in zip(
            self._joints.items(), wanted, weights, strict=True
        ):
            self._weights[servo] = weight
            self._set_goal(servo, joint.goal_for(value, weight))

        heard = yield from self._bus.tick(text, packets.write(Register.GOAL, self._goals))
        self._check(heard)
        for servo, joint in self._joints.items():
            if servo in heard:
                joint.correct(self._errors[servo])

    def _check(self, heard: dict[int, State]) -> None:
        for servo in heard:
            if joint := self._joints.get(servo):
                self._errors[servo] = joint.error_at(self._position(servo), self._weights[servo])
            trouble = self._trouble_with(servo)
            self._troubles[servo] = self._troubles[servo] + 1 if trouble else 0
            if trouble and self._troubles[servo] >= SURE:
                raise trouble

    def _trouble_with(self, servo: int) -> RigError | None:
        state = self._bus.states[servo]
        if self._has_let_go(servo):
            return fault("reset")
        if servo == GRIPPER:
            return fault(Reason.DROPPED) if self.is_carrying and self.jaws.are_empty else None
        is_straining = state.load >= MOST_LOAD or state.error & OVERLOADED
        if is_straining or self._joints[servo].is_astray(self._errors[servo], MOST_ERROR):
            return _blocked(servo)
        return None

    def _may_be_led(self, now: float) -> bool:
        """A goal would switch on a servo that has lost its power, and whip the fallen arm."""
        return self._bus.is_fresh(now) and not any(map(self._has_let_go, SERVOS))

    def _has_let_go(self, servo: int) -> bool:
        """Power-up clears the torque and the acceleration. A goal brings back only the first."""
        state = self._bus.states[servo]
        return state.torque != 1 or state.acceleration == 0

    @property
    def _worst_error(self) -> float:
        return max(map(abs, self._errors.values()))

    def _set_goal(self, servo: int, counts: float) -> None:
        settings = self._bus.settings[servo]
        goal = round(self._zeros[servo] + counts)
        self._goals[servo] = max(settings.lowest, min(settings.highest, goal))

    def _position(self, servo: int) -> int:
        return self._bus.states[servo].position - self._zeros[servo]

    def _positions(self) -> list[int]:
        return [self._position(servo) for servo in JOINTS]


def _goal_that_moves_nothing(state: State) -> int:
    """A servo that bears weight would sink if its position became its goal."""
    return state.goal if state.torque == 1 else state.position


def _blocked(servo: int) -> RigError:
    advice = _(
        "Something holds the arm back at {name}, so it has stopped. "
        "Clear its way, and take any disk out of the jaws."
    )
    return RigError(OFF_COURSE, advice.format(name=SERVO_NAMES[servo]))
