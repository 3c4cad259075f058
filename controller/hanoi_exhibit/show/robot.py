"""A game that a robot plays."""

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.link import robot
from hanoi_exhibit.link.script import Script, ScriptRunner, greet
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.show.controller import Controller
from hanoi_exhibit.show.status import Status


class RobotController(Controller):
    def __init__(self, mechanism: Mechanism, position: Position, rig_name: str) -> None:
        super().__init__(Status(position, pose=mechanism.home))
        self.mechanism, self._rig_name = mechanism, rig_name
        self._runner = ScriptRunner()
        self.channel = self._runner.channel

    @property
    def busy(self) -> bool:
        return self._runner.busy

    @property
    def deadline(self) -> float:
        return self.channel.deadline

    @property
    def move_seconds(self) -> float:
        return self.mechanism.typical_move_seconds

    @property
    def retries(self) -> int:
        return self.channel.retries

    def greet(self) -> None:
        self._runner.begin(greet(self.mechanism.firmware, self._rig_name))

    def home(self) -> None:
        self._runner.begin(robot.home(self.mechanism))

    def park(self) -> None:
        self._runner.begin(self._go_to_park())

    def stop(self) -> None:
        self._runner.begin(robot.stop())

    def step(self, received: bytes, now: float) -> bytes:
        try:
            self._runner.receive(received, now)
            began, command = self.channel.accepted_at, self._runner.command
            if (began, command) != (self.status.began, self.status.command):
                self._update(began=began, command=command)
            return self.channel.transmit(now) if self.busy else b""
        except RigError as error:
            self.fail(error)
            return b""

    def fail(self, error: RigError) -> None:
        super().fail(error)
        self._runner.abandon()

    def _carry_out(self, move: Move) -> None:
        self._runner.begin(self._pick_and_place(move))

    def _pick_and_place(self, move: Move) -> Script:
        mechanism, position = self.mechanism, self.status.position
        pick = mechanism.pick(self.status.pose, move.source, position)
        place = mechanism.place(pick.end, move.target, position)
        self._update(move=move, path=pick, seconds=pick.seconds, cheering=False)
        yield from robot.pick(mechanism, pick)
        self._update(pose=pick.end, holding=True, path=place, seconds=place.seconds, began=None)
        yield from robot.place(mechanism, place)
        self._finish(move, pose=place.end, path=None)

    def _go_to_park(self) -> Script:
        if self.status.pose != self.mechanism.home:
            path = self.mechanism.park(self.status.pose, self.status.position)
            self._update(path=path)
            yield from robot.travel(path)
            self._update(pose=path.end, path=None)
