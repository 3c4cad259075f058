"""The steps of calibrating any robot: its axes, its grip, its pegs, and a rehearsal."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from statistics import fmean
from typing import ClassVar, Generic, TypeVar

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.person import Person, Step, agrees, give_up

S = TypeVar("S", bound=RobotSpec)


class RobotCalibration(ABC, Generic[S]):
    """A calibration leads a person through the steps that correct a robot's rig file.

    Each kind of robot has a subclass, which its row in the table of kinds names.
    """

    jog_directions: ClassVar[tuple[str, ...]] = ("across", "up", "out")

    def __init__(
        self, bench: Bench, person: Person, make_mechanism: Callable[[S, int], Mechanism]
    ) -> None:
        self._bench = bench
        self._person = person
        self._make_mechanism = make_mechanism

    def run(self, spec: S) -> S:
        """Returns the spec with what was found."""
        spec = self._find_axes(spec)
        spec = self._check_the_grip(spec)
        spec = self._find_pegs(spec)
        self._rehearse(spec)
        return spec

    @abstractmethod
    def _find_axes(self, spec: S) -> S:
        """Leave the robot able to go to any pose, with the puzzle in place and no disks on it."""

    @abstractmethod
    def _with_pegs(self, spec: S, pegs: list[Pose], too_low: float) -> S:
        """`too_low` is by how much the tool was lower than it believed."""

    def _height_between_pegs(self) -> float:
        return self._bench.mechanism.home.z

    def _across(self, mm: float, peg: Pose) -> float:
        """A sideways nudge at that peg, in the unit of `Pose.across`."""
        return mm

    def _mechanism(self, spec: S) -> Mechanism:
        try:
            return self._make_mechanism(type(spec).model_validate(spec.model_dump()), 1)
        except ValueError as error:
            cause = str(error) if isinstance(error, InputError) else _("A value is out of range.")
            advice = _("With what was measured: {cause} Correct the build, and try again.")
            raise give_up(advice.format(cause=cause)) from None

    def _check_the_grip(self, spec: S) -> S:
        return self._with_grip_switch(spec, self._shut_the_empty_jaws())

    def _shut_the_empty_jaws(self) -> bool:
        """Whether the robot noticed that they were empty."""
        bench = self._bench
        standing_still = bench.mechanism.straight(bench.pose, bench.pose)
        ending = bench.ending(bench.dialect.pick(standing_still))
        bench.do(bench.dialect.open_jaws())
        return ending == Reason.MISSED

    def _with_grip_switch(self, spec: S, works: bool) -> S:
        words = _("The grip switch did not close when the empty jaws shut. Is one fitted?")
        if not works and agrees(self._person, Step("grip-switch", words)):
            raise give_up(_("Check its wire, and that it clicks once the jaws pass a hub's width."))
        gripper = spec.gripper.model_copy(update={"switch": works})
        return spec.model_copy(update={"gripper": gripper})

    def _find_pegs(self, spec: S) -> S:
        bench = self._bench
        above = self._height_between_pegs()
        found = []
        for name, peg in bench.mechanism.pegs.items():
            bench.go(bench.pose._replace(z=above))
            bench.go(peg._replace(z=above))
            self._jog_to_the_tip(name, peg)
            found.append(bench.pose)
        bench.go(bench.pose._replace(z=above))

        heights = [pose.z for pose in found]
        spread = max(heights) - min(heights)
        if spread > 2 * (spec.gripper.release_height + 1):
            advice = _("The pegs' tips differ by {spread:.1f} mm in height. Level the board.")
            raise give_up(advice.format(spread=spread))
        at_tip = spec.puzzle.peg_height - bench.mechanism.finger_bottom
        return self._with_pegs(spec, found, too_low=fmean(heights) - at_tip)

    def _jog_to_the_tip(self, name: str, peg: Pose) -> None:
        words = _("Centre the jaws on peg {peg}, with the fingers' lower edges level with its tip.")
        step = Step("peg", words.format(peg=name), name)
        for index, mm in self._person.jog(step, self.jog_directions):
            here = self._bench.pose
            nudged = {
                "across": here._replace(across=here.across + self._across(mm, peg)),
                "up": here._replace(z=here.z + mm),
                "out": here._replace(reach=here.reach + mm),
            }
            with suppress(InputError):  # it is at the end of its travel
                self._bench.go(nudged[self.jog_directions[index]])

    def _rehearse(self, spec: S) -> None:
        bench = self._bench
        mechanism = self._mechanism(spec)
        words = _("It will go slowly down each peg, with its jaws open.")
        self._person.prepare(Step("rehearse", words))
        bench.adopt(mechanism)
        for name in mechanism.pegs:
            bench.follow(mechanism.reach(bench.pose, name, 1))
        bench.follow(mechanism.park(bench.pose, None))
        words = _("Did it stay centred on each peg, and touch nothing?")
        if not agrees(self._person, Step("verdict", words)):
            raise give_up(_("Check that nothing is loose, and calibrate again."))
