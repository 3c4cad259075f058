"""A robot's motions, from the plan to the board."""

from collections.abc import Callable
from typing import Any, ParamSpec

from hanoi_exhibit.control.entry import Doubt
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Axis, Path, Pose
from hanoi_exhibit.protocol.dialect import Dialect
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.system.language import _

DRIFT_MM = 0.6  # less is within what a cheap switch repeats to
WARY_MOVES = 5  # between homings after a slip; it doubles with each one that finds none
# A gripper that has slipped downward still takes every disk, and presses on every stack. So the
# height is also checked by itself, which costs a gantry nearly 2 s.
HEIGHT_CHECK_MOVES = 16
SMALL_PUZZLE_DISKS = 6  # its rounds are short, and each ends with a homing
SMALL_PUZZLE_HEIGHT_CHECK_MOVES = 32

P = ParamSpec("P")


class RobotMotions:
    """This class has the mechanism plan each motion, saves the intent, and has the dialect send it.

    So every motion is in the journal before the board hears of it.
    """

    def __init__(self, dialect: Dialect[Any], state: RunState) -> None:
        self._dialect = dialect
        self._mechanism: Mechanism = dialect.mechanism
        self._state = state
        self._moves_at_homing = 0
        self._moves_at_height_check = 0
        self._home_every = self._mechanism.rehome_every or 0

    @property
    def moves_since_homing(self) -> int:
        return self._state.status.moves - self._moves_at_homing

    @property
    def homing_is_due(self) -> bool:
        return 0 < self._home_every <= self.moves_since_homing

    @property
    def may_have_slipped(self) -> bool:
        """In a way that homing would show."""
        return self._mechanism.rehome_every is not None and self.moves_since_homing > 0

    @property
    def height_check_is_due(self) -> bool:
        is_small = self._mechanism.disks <= SMALL_PUZZLE_DISKS
        interval = SMALL_PUZZLE_HEIGHT_CHECK_MOVES if is_small else HEIGHT_CHECK_MOVES
        moves_since_check = self._state.status.moves - self._moves_at_height_check
        return self.may_have_slipped and moves_since_check >= interval

    @property
    def _pose(self) -> Pose:
        return self._state.status.pose

    def pick(self, move: Move, stacks: Position | None) -> Script:
        """With no `stacks` to go by, it comes from above the highest that there can be."""
        self._state.begin_pick(move)
        if stacks:
            path = _plan(self._mechanism.pick, self._pose, move.source, stacks)
        else:
            height = len(self._state.entry.position.on(move.source))
            path = _plan(self._mechanism.reach, self._pose, move.source, height)
        yield from self._follow(self._dialect.pick, path)

    def place(self, move: Move) -> Script:
        position = self._state.entry.position
        self._state.begin_place(move)
        path = _plan(self._mechanism.place, self._pose, move.target, position)
        if self._dialect.streams_paths:
            self._state.set_aloft(True)
            yield from self._follow(self._stream_and_place, path)
        else:
            yield from self._follow(self._dialect.place, path)
        self._state.settle(position.after(move.source, move.target))

    def axes_after_placing(self, move: Move) -> tuple[int, ...]:
        position = self._state.entry.position
        pick = self._mechanism.pick(self._mechanism.home, move.source, position)
        return self._mechanism.place(pick.end, move.target, position).waypoints[-1].axes

    def feel(self, peg: str, height: int) -> Task[bool]:
        """Whether the jaws meet a hub at the top of a stack of `height` disks."""
        return self._grip_and_let_go(_plan(self._mechanism.reach, self._pose, peg, height))

    def check_the_switch(self) -> Script:
        """Shut the jaws on nothing, at the park pose.

        A switch that stays open is taken for a disk, so a broken one would agree to anything.
        """
        standing_still = _plan(self._mechanism.straight, self._pose, self._pose)
        if (yield from self._grip_and_let_go(standing_still)):
            raise fault("grip-switch")

    def _grip_and_let_go(self, path: Path) -> Task[bool]:
        found = True
        try:
            yield from self._follow(self._dialect.pick, path)
        except RigError as error:
            if error.code != Reason.MISSED:
                raise
            self._state.end_motion(path)
            found = False
        yield from self._dialect.open_jaws()
        return found

    def withdraw(self, stacks: Position | None) -> Script:
        """Go to the park pose."""
        if self._pose != self._mechanism.home:
            path = _plan(self._mechanism.park, self._pose, stacks)
            yield from self._follow(self._dialect.travel, path)

    def wake(self, axes: tuple[int, ...]) -> Script:
        """Power the motors of a robot that cannot home, where they stand."""
        yield from self._dialect.wake(axes)
        self._state.stand_at(self._mechanism.pose_at(axes))

    def home(self, counted: tuple[int, ...] | None) -> Script:
        """Any difference from the steps that were `counted` is reported, and put right."""
        if counted:
            self._home_every = min(2 * self._home_every, self._mechanism.rehome_every or 0)
        for axis in self._mechanism.axes:
            yield from self._home_axis(axis, counted)
        self._moves_at_homing = self._state.status.moves
        self._moves_at_height_check = self._state.status.moves
        self._state.stand_at(self._mechanism.home)

    def check_height(self, peg: str, stacks: Position | None) -> Script:
        """Home only the axis that lifts, which is the first, on the way to `peg`."""
        path = _plan(self._mechanism.rise, self._pose, peg, stacks)
        yield from self._follow(self._dialect.travel, path)
        yield from self._home_axis(self._mechanism.axes[0], self._state.entry.axes)
        self._moves_at_height_check = self._state.status.moves

    def _home_axis(self, axis: Axis, counted: tuple[int, ...] | None) -> Script:
        found = yield from self._dialect.home(axis)
        if counted and found is not None:
            self._check_drift(axis, abs(found - counted[axis.number]) / axis.per_mm)

    def _stream_and_place(self, path: Path) -> Script:
        """Until the board has the whole path, a broken line would leave the disk in the air."""
        yield from self._dialect.send_ahead(path)
        self._state.set_aloft(False)
        yield from self._state.save()
        yield from self._dialect.place(path)

    def _check_drift(self, axis: Axis, drift_mm: float) -> None:
        if drift_mm <= DRIFT_MM:
            return
        self._home_every = min(self._home_every, WARY_MOVES)
        advice = _(
            "Axis {axis} was {drift:.1f} mm out. "
            "If that keeps happening, check its belt, or lower its speed."
        ).format(axis=axis.name, drift=drift_mm)
        self._state.notice(RigError("lost-steps", advice))
        # With no switch, nothing has vouched for the last moves. With one, it may have just felt
        # at the wrong height.
        if not self._mechanism.gripper.senses_disks or self._state.status.verified:
            self._state.set_doubt(Doubt.DISKS)

    def _follow(self, send: Callable[[Path], Script], path: Path) -> Script:
        gripper = self._mechanism.gripper
        path = path.at_pace(self._state.status.pace)
        longest_s = path.seconds + max(gripper.open_time, gripper.shut_time)
        self._state.intend_motion(round(longest_s, 3))
        yield from self._state.save()
        self._state.begin_motion(path)
        yield from send(path)
        # The next intent, or the end of the job, saves this outcome.
        self._state.end_motion(path)


def _plan(planner: Callable[P, Path], *arguments: P.args, **keywords: P.kwargs) -> Path:
    try:
        return planner(*arguments, **keywords)
    except InputError:  # only from a pose that no plan led to
        raise fault("limp") from None
