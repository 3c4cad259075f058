"""The steps that every robot has: its grip switch, its pegs, and a trial of what was found."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from statistics import fmean
from typing import ClassVar, Generic, TypeVar

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.rig.files import Place
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import Person, Prompt, StepError, agrees
from hanoi_exhibit.tools.calibration.steps import Step

S = TypeVar("S", bound=RobotSpec)

ABOVE_THE_LAST_TIP_MM = 3

Mistakes = dict[Part, dict[Place, object]]


class RobotCalibration(ABC, Generic[S]):
    """A calibration holds the steps that correct a robot's rig file, and what they have found.

    Each kind of robot has a subclass, which its row in the table of kinds names.
    """

    jog_directions: ClassVar[tuple[str, ...]] = ("across", "up", "out")

    def __init__(
        self, spec: S, bench: Bench, person: Person, make_mechanism: Callable[[S, int], Mechanism]
    ) -> None:
        self.spec = spec  # with all that has been found, but for the pegs
        self.tips: dict[str, Pose] = {}
        self._bench = bench
        self._person = person
        self._make_mechanism = make_mechanism
        self._driven_as: S | None = None  # if the robot knows where it is: by which spec
        self._motors_are_free = False  # they can be moved one at a time, clear of the puzzle

    @staticmethod
    @abstractmethod
    def mistakes(spec: S) -> Mistakes:
        """How the robot of a rehearsal differs from its file, by the part that finds it out."""

    def steps(self, parts: Collection[Part]) -> list[Step]:
        has_motors = Part.MOTORS in parts
        if has_motors:
            parts = {*parts, Part.PEGS}
        steps = self._first_steps()
        for name in PEGS[: len(self.spec.pegs)]:
            title = _("peg {peg}").format(peg=name)
            steps.append(Step(f"peg-{name}", title, Part.PEGS, partial(self._find_peg, name)))
        trial = Step("trial", _("a slow trial"), None, partial(self._try_it, has_motors))
        return [*(step for step in steps if step.part in parts), trial]

    def result(self) -> S:
        """The spec, with the pegs too if they have been found."""
        if not self.tips:
            return self.spec
        tips = [self.tips[name] for name in sorted(self.tips)]
        heights = [tip.z for tip in tips]
        spread = max(heights) - min(heights)
        if spread > 2 * (self.spec.gripper.release_height + 1):
            advice = _(
                "The pegs' tips differ by {spread:.1f} mm in height. Do the wrong one again; or "
                "level the board, and do them all again."
            )
            raise StepError(advice.format(spread=spread))
        at_tip = self.spec.puzzle.peg_height - self._bench.mechanism.finger_bottom
        return self._with_pegs(tips, too_low=fmean(heights) - at_tip)

    def recover(self) -> None:
        """After a step that was cut short, nothing is assumed of where the robot is."""
        self._driven_as = None
        self._motors_are_free = False
        self._bench.recover()

    @abstractmethod
    def _first_steps(self) -> list[Step]:
        """Those that come before the pegs."""

    @abstractmethod
    def _with_pegs(self, pegs: list[Pose], too_low: float) -> S:
        """`too_low` is by how much the tool was lower than it believed."""

    def _wake(self, mechanism: Mechanism) -> None:
        """Have the bench adopt it from an unknown state, with the puzzle in place and empty."""
        words = _("Take the disks off. It will now go to its switches. Keep hands clear.")
        self._person.prepare(Prompt("puzzle", words))
        self._bench.adopt(mechanism)

    def _spec_for_jogging(self) -> S:
        return self.spec

    def _height_between_pegs(self) -> float:
        return self._bench.mechanism.home.z

    def _across(self, mm: float, peg: Pose) -> float:
        """A sideways nudge at that peg, in the unit of `Pose.across`."""
        return mm

    def _correct(self, **tables: object) -> None:
        self.spec = self.spec.model_copy(update=tables)

    def _drive_as(self, spec: S) -> None:
        """Leave the robot above the pegs, and able to go to any pose."""
        if self._driven_as is None:
            self._wake(self._mechanism(spec))
        elif self._driven_as != spec:
            self._bench.adopt(self._mechanism(spec))
        self._driven_as = spec
        self._motors_are_free = False
        self._rise()

    def _rise(self) -> None:
        self._bench.go(self._bench.pose._replace(z=self._height_between_pegs()))

    def _mechanism(self, spec: S) -> Mechanism:
        try:
            return self._make_mechanism(type(spec).model_validate(spec.model_dump()), 1)
        except ValueError as error:
            cause = str(error) if isinstance(error, InputError) else _("A value is out of range.")
            advice = _("With what was measured: {cause} Correct the build, or measure again.")
            raise StepError(advice.format(cause=cause)) from None

    def _grip_step(self) -> Step:
        return Step("grip", _("the grip switch"), Part.SWITCHES, self._check_the_grip_switch)

    def _shut_the_empty_jaws(self) -> bool:
        """Whether the robot noticed that they were empty."""
        self._drive_as(self._spec_for_jogging())
        bench = self._bench
        standing_still = bench.mechanism.straight(bench.pose, bench.pose)
        ending = bench.ending(bench.dialect.pick(standing_still))
        bench.do(bench.dialect.open_jaws())
        return ending == Reason.MISSED

    def _check_the_grip_switch(self) -> None:
        works = self._shut_the_empty_jaws()
        words = _("The grip switch did not close when the empty jaws shut. Is one fitted?")
        if not works and agrees(self._person, Prompt("grip-switch", words)):
            advice = _("Check its wire, and that it clicks once the jaws pass a hub's width.")
            raise StepError(advice)
        self._correct(gripper=self.spec.gripper.model_copy(update={"switch": works}))

    def _find_peg(self, name: str) -> None:
        self._drive_as(self._spec_for_jogging())
        bench = self._bench
        peg = bench.mechanism.pegs[name]
        bench.go(peg._replace(z=self._height_between_pegs()))
        with suppress(InputError):  # it is beyond the travel
            bench.go(self._likely_tip(name))
        words = _("Centre the jaws on peg {peg}, with the fingers' lower edges level with its tip.")
        prompt = Prompt("peg", words.format(peg=name), name)
        for index, mm in self._person.jog(prompt, self.jog_directions):
            here = bench.pose
            nudged = {
                "across": here._replace(across=here.across + self._across(mm, peg)),
                "up": here._replace(z=here.z + mm),
                "out": here._replace(reach=here.reach + mm),
            }
            with suppress(InputError):  # it is at the end of its travel
                bench.nudge(nudged[self.jog_directions[index]])
        tip = bench.pose
        self._rise()
        self.tips[name] = tip

    def _likely_tip(self, name: str) -> Pose:
        """A puzzle moves as a whole, so the peg before shows where to look, from a little above."""
        pegs = self._bench.mechanism.pegs
        before = PEGS[PEGS.index(name) - 1]
        if name == PEGS[0] or before not in self.tips:
            return self._bench.pose
        tip = self.tips[before]
        return Pose(
            across=pegs[name].across + tip.across - pegs[before].across,
            reach=pegs[name].reach + tip.reach - pegs[before].reach,
            z=min(self._bench.pose.z, tip.z + ABOVE_THE_LAST_TIP_MM),
        )

    def _try_it(self, to_the_foot: bool) -> None:
        """Only new values for the motors need the pegs' whole length to prove them."""
        self._drive_as(self.result())
        bench = self._bench
        words = _("It will go slowly down each peg, with its jaws open.")
        self._person.prepare(Prompt("trial", words))
        height = 1 if to_the_foot else self.spec.puzzle.most_disks
        for name in bench.mechanism.pegs:
            bench.follow(bench.mechanism.reach(bench.pose, name, height))
        bench.follow(bench.mechanism.park(bench.pose, None))
        bench.do(bench.dialect.relax())
        words = _("Did it stay centred on each peg, and touch nothing?")
        if not agrees(self._person, Prompt("verdict", words)):
            advice = _(
                "Check that nothing is loose, and do again the pegs that it missed. "
                "If it went too high or too low on all of them, do the motors again."
            )
            raise StepError(advice)
