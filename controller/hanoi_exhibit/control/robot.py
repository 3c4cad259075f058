"""A game that a robot plays."""

from hanoi_exhibit.control.controller import Controller
from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.motions import Hands
from hanoi_exhibit.control.recovery import Recovery
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.protocol.dialect import dialect_for
from hanoi_exhibit.protocol.script import Script
from hanoi_exhibit.puzzle.position import Move, Position


class RobotController(Controller):
    def __init__(self, mechanism: Mechanism, position: Position, rig_name: str) -> None:
        status, dialect = Status(position, pose=mechanism.home), dialect_for(mechanism)
        super().__init__(status, Entry(mechanism.firmware, position), dialect.channel())
        self.mechanism = mechanism
        self._hands = Hands(mechanism, dialect, self.ledger)
        self.recovery = Recovery(self._hands, self.ledger, self._runner.channel, rig_name)
        self.ledger.note(axes=self.recovery.park_pulses)
        self._now = 0.0
        self._trouble_after: int | None = None  # so many moves

    @property
    def move_seconds(self) -> float:
        return self.mechanism.typical_move_seconds

    def connect(self) -> None:
        self._runner.begin(self.recovery.connect())

    def believe(self, position: Position) -> None:
        self.recovery.believe(position)

    def _carry_out(self, move: Move) -> Script:
        every, before = self._hands.home_every, self.status.position
        if every and self.status.moves - self._hands.homed_after >= every:
            yield from self._check_steps()
        yield from self._hands.pick(move, before if self._trusts_the_stacks() else None)
        yield from self._hands.place(move)

    def _park(self) -> Script:
        if self.mechanism.rehome_every and self.status.moves > self._hands.homed_after:
            yield from self._check_steps()
        yield from self._withdraw()

    def _check_steps(self) -> Script:
        yield from self._withdraw()
        yield from self._hands.home(self.ledger.entry.axes)
        yield from self.recovery.find_disks()

    def _withdraw(self) -> Script:
        return self._hands.withdraw(self.status.position if self._trusts_the_stacks() else None)

    def _trusts_the_stacks(self) -> bool:
        """Enough to skim them. After a fault, a move has to go well first."""
        return self.status.moves != self._trouble_after

    def _respond(self, error: RigError, times: int) -> Script:
        self._trouble_after = self.status.moves
        self.ledger.show(pose=self.status.pose_at(self._now), path=None, began=None)
        return self.recovery.respond(error, times)

    def _restore(self) -> Script:
        return self.recovery.restore()

    def _keep_status_current(self, now: float) -> None:
        self._now, status = now, self.status
        began = self._runner.channel.accepted_at if status.path else None
        if (began, self._runner.command) != (status.began, status.command):
            self.ledger.show(began=began, command=self._runner.command)
