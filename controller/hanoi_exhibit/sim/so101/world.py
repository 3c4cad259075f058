"""The quick world, for a gripper whose jaw stalls on what it holds."""

from collections.abc import Iterable, Sequence
from math import pi, radians, tan

from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.sim.mechanics import Tool
from hanoi_exhibit.sim.probe import JAWS, Outputs
from hanoi_exhibit.sim.so101.mechanics import PADS_PAST_THE_TOOL, So101Mechanics
from hanoi_exhibit.sim.world import World

KG_A_MM3 = 1.24e-6  # solid PLA
LEAST_SQUEEZE_MV = 150
TIP_MM = 1  # of a fingertip, too round to hold
SLOPE_BEGINS = 2  # mm behind the pads' middle, from where a finger's lower edge rises
LEAST_COVER = 2  # mm of the hub


class So101World(World):
    """This world tells the arm what it holds, so that the weight and the stall are real."""

    mechanics: So101Mechanics

    def __init__(
        self, spec: So101Spec, mechanics: So101Mechanics, stacks: Iterable[Sequence[int]]
    ) -> None:
        super().__init__(spec, mechanics, stacks)
        self.gap = mechanics.gap
        self._slope = tan(radians(spec.arm.pitch))

    def observe(self, outputs: Outputs) -> None:
        held = self._held
        self.mechanics.payload = self._kilograms(held.disk) if held else 0
        self.mechanics.narrowest_gap = self._puzzle.hub_diameter if held else 0
        self._woken = self._woken or any(outputs[:JAWS])
        super().observe(outputs)

    def _move_jaws(self, pulse: int, tool: Tool) -> None:
        """Here `pulse` is the millivolts on the jaw's motor, which shuts it when negative."""
        before = self.gap
        self.gap = self.mechanics.gap
        if self._held and pulse > -LEAST_SQUEEZE_MV:
            self._let_go(self._held, tool)
        elif not self._held and self.gap <= self._puzzle.hub_diameter < before:
            self._grip(tool)
        self._jaws_moving = self.gap != before

    def _grip(self, tool: Tool) -> None:
        """The fingers are short and sloping, so they may miss a hub that is ahead or behind."""
        peg = self._peg_under(tool)
        if not peg:
            return
        ahead = (peg.x - tool.x) * tool.along_x + (peg.y - tool.y) * tool.along_y
        rise = max(0, PADS_PAST_THE_TOOL - ahead - SLOPE_BEGINS) * self._slope
        cover = len(peg.stack) * self._pitch - (tool.z + self._finger_bottom + rise)
        if ahead <= self._gripper.finger_width / 2 - TIP_MM and cover >= LEAST_COVER:
            super()._grip(tool)

    def _kilograms(self, disk: int) -> float:
        puzzle = self._puzzle
        plate = puzzle.plate_radius(disk) ** 2 * puzzle.plate_thickness
        hub = (puzzle.hub_diameter / 2) ** 2 * puzzle.hub_height
        hole = (puzzle.hole_diameter / 2) ** 2 * puzzle.pitch
        return pi * (plate + hub - hole) * KG_A_MM3
