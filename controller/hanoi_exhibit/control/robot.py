"""The controller of a game that a robot plays."""

from collections.abc import Sequence
from typing import Any

from hanoi_exhibit.control.controller import Controller
from hanoi_exhibit.control.entry import Doubt
from hanoi_exhibit.control.motions import RobotMotions
from hanoi_exhibit.control.recovery import Recovery
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.sensors import Sensor, Touch
from hanoi_exhibit.control.start import Beginning
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.protocol.dialect import Dialect, PoseSource
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.script import Script
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule


class RobotController(Controller):
    """A robot's controller makes each move a pick and a place.

    It finds the disks with the `sensors` that it is given, and then by touch if it can.
    """

    def __init__(
        self, state: RunState, dialect: Dialect[Any], rule: Rule, sensors: Sequence[Sensor] = ()
    ) -> None:
        super().__init__(state, dialect.channel, rule)
        self.mechanism: Mechanism = dialect.mechanism
        self.is_parked_by_hand = dialect.pose_source is PoseSource.RECORD
        self._dialect = dialect
        self._motions = RobotMotions(dialect, state)
        if self.mechanism.gripper.senses_disks:
            sensors = [*sensors, Touch(self._motions.feel)]
        self._recovery = Recovery(dialect, self._motions, sensors, state)
        self._now = 0.0
        self._switch_works = False  # until it has been seen to
        self._moves_at_last_fault: int | None = None
        state.stand_at(self.mechanism.home)

    @property
    def can_stop(self) -> bool:
        return self._dialect.can_stop

    def believe(self, position: Position) -> None:
        self._recovery.believe(position)

    def _connect(self, beginning: Beginning) -> Script:
        return self._recovery.connect(beginning)

    def _carry_out(self, move: Move) -> Script:
        if self._dialect.is_hot:
            yield from self._rest_until_cool()
        if self._motions.homing_is_due:
            yield from self._check_steps()
        elif self._motions.height_check_is_due:
            yield from self._motions.check_height(move.source, self._trusted_stacks())
            yield from self._recovery.find_disks()
        yield from self._motions.pick(move, self._trusted_stacks())
        yield from self._motions.place(move)

    def _verify(self) -> Script:
        """The touch comes first, while the jaws are still at the disk that they have let go."""
        yield from self._recovery.verify()
        if self._motions.may_have_slipped:
            yield from self._check_steps()
        else:
            yield from self._recovery.find_disks()
        yield from self._check_the_switch()

    def _check_the_switch(self) -> Script:
        if self.mechanism.gripper.senses_disks:
            self._switch_works = False
            yield from self._withdraw()
            yield from self._motions.check_the_switch()
        self._switch_works = True

    def _park(self) -> Script:
        if self._motions.may_have_slipped:
            yield from self._check_steps()
        yield from self._withdraw()
        yield from self._dialect.relax()

    def _rest_until_cool(self) -> Script:
        self.state.notice(fault("hot"))
        yield from self._park()
        yield from self.state.save()
        yield from self._dialect.cool_down()
        self.state.mark_recovered()

    def _check_steps(self) -> Script:
        yield from self._withdraw()
        yield from self._motions.home(self.state.entry.axes)
        yield from self._recovery.find_disks()

    def _withdraw(self) -> Script:
        return self._motions.withdraw(self._trusted_stacks())

    def _trusted_stacks(self) -> Position | None:
        """Those that it may pass close over. After a fault, a move has to go well first."""
        if self.status.moves == self._moves_at_last_fault or self.state.entry.doubt != Doubt.NONE:
            return None
        return self.status.position

    def _respond(self, error: RigError, times: int) -> Script:
        self._moves_at_last_fault = self.status.moves
        self.state.stand_at(self.status.pose_at(self._now))
        return self._recovery.respond(error, times)

    def _restore(self) -> Script:
        yield from self._recovery.restore()
        if not self._switch_works:
            yield from self._check_the_switch()

    def _keep_status_current(self, now: float) -> None:
        self._now = now
        motion_began = self._runner.channel.accepted_at if self.status.path else None
        self.state.follow_board(self._runner.command, motion_began)
