"""The world with forces, for an arm whose servos read their joints back from it."""

from collections.abc import Iterable, Iterator, Sequence

from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.sim.mechanics import Tool
from hanoi_exhibit.sim.physics.engine import Touch
from hanoi_exhibit.sim.physics.mjcf import Part
from hanoi_exhibit.sim.physics.so101_bodies import PLAYS, SHAFTS, So101Bodies
from hanoi_exhibit.sim.physics.world import PhysicsWorld
from hanoi_exhibit.sim.probe import JAWS, Outputs
from hanoi_exhibit.sim.robot_world import Verdict
from hanoi_exhibit.sim.so101.mechanics import So101Mechanics
from hanoi_exhibit.sim.so101.world import LEAST_SQUEEZE_MV

FOLDED_REACH = 190  # mm, within which the fingers may lie on the board


class So101PhysicsWorld(PhysicsWorld):
    """This world takes the millivolts on six motors, and tells the mechanics how they turned."""

    mechanics: So101Mechanics

    def __init__(
        self, spec: So101Spec, mechanics: So101Mechanics, stacks: Iterable[Sequence[int]]
    ) -> None:
        super().__init__(spec, So101Bodies(mechanics), stacks)
        self._tool = mechanics.locate()
        self.gap = mechanics.gap

    def verdict(self) -> Verdict:
        """Only the host knows where the tool was meant to be."""
        verdict = super().verdict()
        del verdict["following_error_mm"]
        return verdict

    def _drives_for(self, outputs: Outputs) -> list[float]:
        self._woken = self._woken or any(outputs[:JAWS])
        is_squeezing = outputs[JAWS] <= -LEAST_SQUEEZE_MV
        self._aim_gap = self._gripper.shut_gap if is_squeezing else self._gripper.open_gap
        return [millivolts / 1000 for millivolts in outputs]

    def _move(self) -> tuple[Tool, float]:
        self._engine.hold(self._drives)
        self.mechanics.shafts = self._engine.positions(SHAFTS)
        self.mechanics.plays = self._engine.positions(PLAYS)
        return self.mechanics.locate(), self.mechanics.gap

    def _touches(self) -> Iterator[Touch]:
        is_folded = abs(complex(self._tool.x, self._tool.y) - self.mechanics.foot) < FOLDED_REACH
        for touch in super()._touches():
            if not (is_folded and (touch.part, touch.other) == (Part.BOARD, Part.FINGER)):
                yield touch
