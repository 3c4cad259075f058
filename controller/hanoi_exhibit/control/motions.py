"""A robot's motions. Each is in the journal before it is sent."""

from collections.abc import Callable
from typing import Any

from hanoi_exhibit.control.entry import Doubt
from hanoi_exhibit.control.run_state import Ledger
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.protocol.dialect import Dialect
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Move, Position

DRIFT_MM = 0.6  # less is within what a cheap switch repeats to
WARY_MOVES = 5  # between homings after a slip; it doubles with each one that finds none


class Hands:
    def __init__(self, mechanism: Mechanism, dialect: Dialect, ledger: Ledger) -> None:
        self.mechanism, self.dialect, self._ledger = mechanism, dialect, ledger
        self.homed_after = 0  # moves
        self.home_every = mechanism.rehome_every or 0

    def pick(self, move: Move, stacks: Position | None) -> Script:
        """With no `stacks` to go by, it comes from above the highest there can be."""
        self._ledger.show(move=move, cheering=False)
        if stacks:
            path = self._plan(self.mechanism.pick, move.source, stacks)
        else:
            height = len(self._ledger.entry.position.on(move.source))
            path = self._plan(self.mechanism.reach, move.source, height)
        yield from self._follow(self.dialect.pick, path)

    def place(self, move: Move) -> Script:
        position = self._ledger.entry.position
        self._ledger.show(move=move, holding=True)
        path = self._plan(self.mechanism.place, move.target, position)
        yield from self._follow(self.dialect.place, path, carrying=move)
        self._ledger.settle(position.after(move.source, move.target))

    def feel(self, peg: str, height: int) -> Task[bool]:
        """Whether the jaws meet a hub at the top of a stack of `height` disks."""
        path, found = self._plan(self.mechanism.reach, peg, height), True
        try:
            yield from self._follow(self.dialect.pick, path)
        except RigError as error:
            if error.code != Reason.MISSED:
                raise
            self._arrive(path)
            found = False
        yield from self.dialect.open_jaws(self.mechanism)
        return found

    def withdraw(self, stacks: Position | None) -> Script:
        if self._ledger.status.pose != self.mechanism.home:
            yield from self._follow(self.dialect.travel, self._plan(self.mechanism.park, stacks))

    def wake(self, pulses: tuple[int, ...]) -> Script:
        for axis in self.mechanism.axes:
            yield from robot.wake(axis, pulses[axis.number])
        self._ledger.show(pose=self.mechanism.pose_when_homed(pulses))

    def home(self, counted: tuple[int, ...] | None) -> Script:
        """Any difference from the steps that were `counted` is reported, and put right."""
        ledger = self._ledger
        if counted:
            self.home_every = min(2 * self.home_every, self.mechanism.rehome_every or 0)
        for axis in self.mechanism.axes:
            found = yield from self.dialect.home(axis)
            drift = (
                abs(found - counted[axis.number]) / axis.per_mm
                if counted and found is not None
                else 0
            )
            if drift > DRIFT_MM:
                self.home_every = min(self.home_every, WARY_MOVES)
                cause = f"Axis {'XZ'[axis.number]} was {drift:.1f} mm out."
                advice = "If that keeps happening, check its belt, or lower its speed."
                ledger.notice(RigError("lost-steps", f"{cause} {advice}"))
                if not self.mechanism.gripper.switch:  # nothing has vouched for the last moves
                    ledger.note(doubt=Doubt.DISKS)
        self.homed_after = ledger.status.moves
        ledger.show(pose=self.mechanism.home)

    def _plan(self, planner: Callable[..., Path], *arguments: object) -> Path:
        try:
            return planner(self._ledger.status.pose, *arguments)
        except InputError:  # only from a pose that no plan led to
            raise fault("limp") from None

    def _follow(
        self, command: Callable[[Mechanism, Path], Script], path: Path, **intent: Any
    ) -> Script:
        gripper, path = self.mechanism.gripper, path.at_pace(self._ledger.status.pace)
        busy_s = round(path.seconds + max(gripper.open_time, gripper.shut_time), 3)
        yield from self._ledger.save(axes=None, busy_s=busy_s, parked=False, **intent)
        self._ledger.show(path=path, seconds=path.seconds, began=None)
        yield from command(self.mechanism, path)
        self._arrive(path)

    def _arrive(self, path: Path) -> None:
        """The next intent, or the end of the job, saves this outcome."""
        self._ledger.note(axes=path.waypoints[-1].axes, busy_s=0)
        self._ledger.show(pose=path.end, path=None, began=None)
