"""The gripper of a robot that reaches straight down, with fingers longer than the pegs."""

from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts.gripper import STRIKER_TO_CAM, Tongs
from hanoi_exhibit.tools.parts.model import Part, moved, printable
from hanoi_exhibit.tools.parts.solid import RIGHT, UP, Solid, framed

NARROWEST_FINGER = 12
CAM_TO_PIVOT = 50


class HangingGripper:
    """A hanging gripper is a pair of tongs that points down at the tool's origin."""

    def __init__(self, spec: RobotSpec) -> None:
        jaws = spec.gripper
        printable(
            jaws.finger_width >= NARROWEST_FINGER,
            _("the cam needs a gripper.finger_width of 12 or more to bear on"),
        )
        striker = jaws.finger_height + 2
        pivot = striker + STRIKER_TO_CAM + CAM_TO_PIVOT
        self.tongs = Tongs(
            spec,
            pad=(0, spec.puzzle.hub_height - jaws.finger_lift),
            pad_depth=jaws.finger_width,
            depth=jaws.finger_width,
            thickness=12,
            striker=striker,
            pivot=pivot,
        )
        fingertips = spec.puzzle.plate_thickness + jaws.finger_lift
        self.pivot_height = fingertips + pivot
        self._origin = (-jaws.finger_width / 2, 0, fingertips)

    def parts(self, gap: float) -> list[Part]:
        """All but the palm, which each robot shapes to fit itself."""
        turned = [part._replace(top=part.top and RIGHT) for part in self.tongs.parts(gap)]
        return moved(turned, self.hang)

    def hang(self, solid: Solid) -> Solid:
        """From the gripper's frame to the tool's."""
        return framed(solid, self._origin, UP, RIGHT)
