"""The controller of a game that a robot plays."""

from collections.abc import Sequence
from typing import Any

from hanoi_exhibit.control.controller import Controller
from hanoi_exhibit.control.entry import Doubt
from hanoi_exhibit.control.motions import RobotMotions
from hanoi_exhibit.control.recovery import Recovery
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.sensors import Sensor, Touch
from hanoi_exhibit.control.sight import Outlook, Sight
from hanoi_exhibit.control.start import Beginning
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.protocol.dialect import Dialect, PoseSource
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule


class RobotController(Controller):
    """A robot's controller makes each move a pick and a place.

    It finds the disks with any camera, then with the `sensors` that it is given, and then by touch.
    """

    def __init__(
        self,
        state: RunState,
        dialect: Dialect[Any],
        rule: Rule,
        sensors: Sequence[Sensor] = (),
        has_camera: bool = False,
    ) -> None:
        super().__init__(state, dialect.channel, rule)
        self.mechanism: Mechanism = dialect.mechanism
        self.is_parked_by_hand = dialect.pose_source is PoseSource.RECORD
        self._dialect = dialect
        self._motions = RobotMotions(dialect, state)
        self._sight = Sight(state, lambda: self._motions.withdraw(None)) if has_camera else None
        if self._sight:
            sensors = [self._sight, *sensors]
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

    @property
    def can_verify(self) -> bool:
        return self._recovery.can_sense

    def withdraw(self) -> None:
        """Go to the park pose, with the motors still on."""
        self._begin(self._withdraw)

    def look(self) -> None:
        """Put the camera's reading in the status, and act on nothing."""

        def script() -> Script:
            self.state.set_reading(None)
            if self._sight:
                yield from self._sight.look()

        self._begin_at_rest(script)

    def believe(self, position: Position) -> None:
        self._recovery.believe(position)

    def _connect(self, beginning: Beginning) -> Script:
        return self._recovery.connect(beginning)

    def _carry_out(self, move: Move) -> Script:
        """A camera may leave the move unmade, and its player must then choose again."""
        if not (yield from self._camera_allows_a_move()):
            return
        before = self.status.position
        has_waited = yield from self._do_any_upkeep(move.source)
        if has_waited and not (yield from self._camera_allows_a_move()):
            return
        if self.status.position != before:
            return
        yield from self._motions.pick(move, self._trusted_stacks())
        yield from self._motions.place(move)

    def _do_any_upkeep(self, source: str) -> Task[bool]:
        """Whether there was any. It takes long enough for a hand to come."""
        if was_hot := self._dialect.is_hot:
            yield from self._rest_until_cool()
        if self._motions.homing_is_due:
            yield from self._check_steps()
        elif self._motions.height_check_is_due:
            yield from self._motions.check_height(source, self._trusted_stacks())
            yield from self._recovery.find_disks()
        else:
            return was_hot
        return True

    def _camera_allows_a_move(self) -> Task[bool]:
        outlook = (yield from self._sight.check_before_a_move()) if self._sight else Outlook.CLEAR
        if outlook is Outlook.DOUBTFUL:
            self.state.set_doubt(Doubt.DISKS)
            yield from self._recovery.find_disks()
        return outlook is Outlook.CLEAR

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
