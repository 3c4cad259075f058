"""The stock gripper. Where its one moving jaw stalls tells a hub from nothing."""

from collections import deque
from statistics import fmean

from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.motion.so101 import So101
from hanoi_exhibit.motion.so101_chain import Axes
from hanoi_exhibit.motion.so101_ticks import EASING, TICK_S
from hanoi_exhibit.protocol.feetech.bus import GRIPPER, STILL_COUNTS, Bus

# In mm.
STALL = 2.5  # short of shut, by which the jaw has met something
WIDER_THAN_A_HUB = 8
STEP = 65 * TICK_S  # a little more than the gap changes in a tick
AHEAD = 7  # of the gap as last read, since the arm takes some ticks to follow
LEAD = 4  # of the goal, beyond that. The jaw needs as much to reach its speed.
STARTING = 4  # ticks, in which a jaw that stood still may not yet have been seen to move


class Jaws:
    """The jaws shut in steps until they are near a hub, and then all the way.

    So if the host dies, the one moving jaw cannot sweep a hub aside, nor leave a grip half tight.
    """

    def __init__(self, bus: Bus, mechanism: So101) -> None:
        self._bus = bus
        self._gripper = mechanism.gripper
        self._hub = mechanism.puzzle.hub_diameter
        self._zero = mechanism.spec.servos.gripper.zero
        state = bus.states[GRIPPER]
        self._wanted = chain.gap_at((state.goal if state.torque else state.position) - self._zero)
        # The gap in the latest ticks, with no leap that a spoiled reading could make.
        self._followed = deque([self._gaps[-1]] * EASING, maxlen=EASING)
        self._ticks_squeezing = 0

    @property
    def are_empty(self) -> bool:
        return max(self._gaps) <= self._gripper.shut_gap + STALL

    @property
    def have_met(self) -> bool:
        """Whether they have shut as far as they will, and are not waiting for the next step."""
        if self._ticks_squeezing < STARTING:
            return False
        moved = abs(self._bus.states[GRIPPER].position - self._bus.earlier[GRIPPER].position)
        return moved <= STILL_COUNTS and max(self._gaps) < self._hub + WIDER_THAN_A_HUB

    @property
    def hold_a_hub(self) -> bool:
        is_meant_shut = abs(self._wanted - self._gripper.shut_gap) < STEP
        is_squeezing = self._bus.states[GRIPPER].torque == 1 and is_meant_shut
        is_hub = min(self._gaps) < self._hub + WIDER_THAN_A_HUB and not self.are_empty
        return is_squeezing and is_hub

    def are_wider_than(self, gap: float) -> bool:
        return min(self._gaps) > gap

    def open(self) -> None:
        self._wanted = self._gripper.open_gap

    def shut(self) -> None:
        self._wanted = self._gripper.shut_gap

    def next_goal(self) -> int:
        """Let a tick pass."""
        gap = self._gaps[-1]
        heading_for = max(self._wanted, min(self._hub, gap))
        soon = gap + max(-AHEAD, min(AHEAD, heading_for - gap))
        followed = self._followed[-1]
        followed += max(-STEP, min(STEP, soon - followed))
        self._followed.append(followed)
        if self._bus.states[GRIPPER].goal - self._zero > chain.jaw_for(self._hub):
            self._ticks_squeezing = 0
        else:
            self._ticks_squeezing += 1
        next_step = followed - LEAD
        if next_step > max(self._hub, self._wanted):
            return chain.jaw_for(next_step)
        return chain.jaw_for(self._wanted)

    def pan_to_centre(self, axes: Axes) -> float:
        """The arm turns as the jaw moves, so that the two pads close evenly.

        The mean keeps a lost reading from jerking the arm.
        """
        return chain.pan_to_centre(fmean(self._followed), axes)

    @property
    def _gaps(self) -> list[float]:
        """By the two latest readings."""
        states = (self._bus.earlier[GRIPPER], self._bus.states[GRIPPER])
        return [chain.gap_at(state.position - self._zero) for state in states]
