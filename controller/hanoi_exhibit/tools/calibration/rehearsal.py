"""A simulated robot that is built a little wrong, with the hands and the ruler that it needs."""

from math import copysign, sqrt
from typing import NamedTuple

from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.rig.spec import GantrySpec, RobotSpec
from hanoi_exhibit.session.kinds import robot_kind
from hanoi_exhibit.sim.board import VirtualBoard
from hanoi_exhibit.sim.device import Conditions
from hanoi_exhibit.sim.mechanics import ArmMechanics
from hanoi_exhibit.sim.so101.mechanics import So101Mechanics
from hanoi_exhibit.system.language import N_, _
from hanoi_exhibit.tools.calibration.gantry import WAYS
from hanoi_exhibit.tools.calibration.person import Prompt
from hanoi_exhibit.tools.calibration.rehearsal_hand import guide_by_hand
from hanoi_exhibit.views.arrangement import Moment
from hanoi_exhibit.views.space import Point

SETTLE_S = 0.2  # for a servo to catch up, or a switch to be noticed
_BY_HAND = {
    "stop-switch": N_("A simulated finger has pressed the stop switch, and released it."),
    "centre": N_("A simulated hand does that for you."),
    "park": N_("A simulated hand does that for you."),
    "hold-switch": N_("A simulated hand does that for you."),
    "guide": N_("A simulated hand does that for you."),
    "foot": N_("A simulated hand does that for you."),
    "hold": N_("A simulated hand does that for you."),
    "let-go": N_("A simulated hand does that for you."),
    "grip-switch": N_("This simulated robot has no grip switch."),
    "jaws-work": N_("The simulated jaws have shut, and opened again."),
}


class Gauge(NamedTuple):
    """A gauge is one thing that a person would read from a ruler or a protractor."""

    name: str
    value: float
    aim: float
    unit: str


class RehearsalRobot:
    """This is the robot of a rehearsal. It tells what a person who stood by it would see."""

    def __init__(self, built: RobotSpec) -> None:
        kind = robot_kind(built)
        board = kind.simulation(built, [[] for _peg in built.pegs], Conditions())
        self.board = board
        self.picture = kind.picture(built)
        self._built = built
        self._world = board.world
        self._before = board.world.sight()
        self._collisions_before = 0

    def moment(self) -> Moment:
        sight = self._world.sight()
        pose = self.picture.pose_at(Point(sight.x, sight.y, sight.z))
        return Moment(pose, sight.gap, tuple(() for _peg in self._built.pegs))

    def settle(self) -> None:
        until = self.board.now + SETTLE_S
        while self.board.now < until:
            self.board.read(until)

    def do_by_hand(self, prompt: Prompt) -> None:
        """Do what the prompt asks of a person's hands."""
        world = self._world
        world.glitching = None
        if isinstance(self._built, So101Spec) and isinstance(world.mechanics, So101Mechanics):
            guide_by_hand(prompt, self._built, world.mechanics)
        elif prompt.topic == "hold-switch":
            world.glitching = "x" if prompt.part == "x" else "z"
        elif prompt.topic == "stop-switch":
            assert isinstance(self.board, VirtualBoard)
            for level in (1, 0):
                self.board.chip.probe.stop_switch = level
                self.settle()
        elif prompt.topic == "centre":
            sight = world.sight()
            between_pegs = world.mechanics.pegs[1][0] / 2
            half_way_up = self._built.puzzle.peg_height / 2
            world.mechanics.slip(between_pegs - sight.x, half_way_up - sight.z)
        self.settle()
        if prompt.topic in ("watch", "ruler"):
            self._before = world.sight()
        elif prompt.topic == "trial":
            self._collisions_before = world.collisions

    def seen(self, prompt: Prompt) -> str:
        """What a person would need to have seen, to answer it."""
        axis = prompt.part.upper()
        if prompt.topic in ("direction", "distance"):
            mm = getattr(self._world.sight(), prompt.part) - getattr(self._before, prompt.part)
            way = WAYS[prompt.part][0 if mm > 0 else 1]
            words = _("The simulated {axis} has moved by {mm:.1f} mm: {way}.")
            return words.format(axis=axis, mm=abs(mm), way=_(way))
        if prompt.topic == "switch-end":
            assert isinstance(self._built, GantrySpec)
            stepper = getattr(self._built, prompt.part)
            way = WAYS[prompt.part][0 if stepper.switch > stepper.max else 1]
            return _("The simulated {axis} has its switch: {way}.").format(axis=axis, way=_(way))
        if prompt.topic == "verdict":
            if self._world.collisions > self._collisions_before:
                return _("The simulated jaws have hit something.")
            return _("The simulated jaws have touched nothing.")
        return _(_BY_HAND[prompt.topic]) if prompt.topic in _BY_HAND else ""

    def gauges(self, prompt: Prompt) -> dict[str, Gauge]:
        """By the direction of the jog that changes each."""
        mechanics = self._world.mechanics
        if prompt.topic == "gap":
            return {"either": Gauge(_("gap"), self._world.gap, prompt.value, "mm")}
        if prompt.topic == "angle":
            assert isinstance(mechanics, ArmMechanics)
            angle = mechanics.angles[("base", "shoulder", "elbow").index(prompt.part)]
            return {"either": Gauge(_("angle"), angle, prompt.value, "deg")}
        return self._gauges_at(prompt.part)

    def _gauges_at(self, peg: str) -> dict[str, Gauge]:
        sight = self._world.sight()
        puzzle = self._built.puzzle
        x, y = self._world.mechanics.pegs[PEGS.index(peg)]
        tool = self.moment().pose
        aim = self.picture.pose_at(Point(x, y, sight.z))
        out = tool.reach - aim.reach
        # An arm's `across` is an angle, so only its sign is used.
        squared = (sight.x - x) ** 2 + (sight.y - y) ** 2 - out**2
        across = copysign(sqrt(max(0, squared)), tool.across - aim.across)
        fingers = sight.z + puzzle.plate_thickness + self._built.gripper.finger_lift
        return {
            "across": Gauge(_("sideways"), across, 0, "mm"),
            "up": Gauge(_("height"), fingers - puzzle.peg_height, 0, "mm"),
            "out": Gauge(_("outward"), out, 0, "mm"),
        }
