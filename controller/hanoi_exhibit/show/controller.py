"""The core: it takes requests, bytes and the time, and gives back bytes and a deadline."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.link.channel import Channel
from hanoi_exhibit.link.frames import Frame
from hanoi_exhibit.link.robot import RobotLink, Script
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.puzzle.position import Move, Position


class MoveRequest(NamedTuple):
    source: int | str
    target: int | str


@dataclass(frozen=True)
class Status:
    """What the controller believes. It is replaced whole, so another thread may draw it."""

    position: Position  # changes when a move is finished
    pose: Pose  # at the last rest point
    moves: int = 0
    move: Move | None = None
    holding: bool = False
    command: str = ""
    path: Path | None = None
    path_began: float | None = None

    def pose_at(self, now: float) -> Pose:
        if self.path is None or self.path_began is None:
            return self.pose
        return self.path.pose_after(now - self.path_began)

    def part_of_move(self, now: float) -> float:
        """From 0 to 1, with the pick as the first half."""
        if self.move is None or self.path is None:
            return 0
        elapsed = 0 if self.path_began is None else now - self.path_began
        return (self.holding + min(1, elapsed / self.path.seconds)) / 2


class Controller:
    """Call `step` with what arrived, by `deadline` at the latest, for as long as it is `busy`."""

    def __init__(self, mechanism: Mechanism, position: Position, rig_name: str) -> None:
        self.status = Status(position, mechanism.home)
        self.fault: RigError | None = None
        self.channel = Channel()
        self._mechanism = mechanism
        self._link = RobotLink(mechanism, rig_name)
        self._script: Script | None = None

    @property
    def busy(self) -> bool:
        return self._script is not None

    @property
    def deadline(self) -> float:
        return self.channel.deadline

    def greet(self) -> None:
        self._begin(self._link.greet())

    def home(self) -> None:
        self._begin(self._link.home())

    def request(self, request: MoveRequest) -> Move:
        """The one gate: an illegal move raises here, and nothing is sent."""
        if self.fault:
            raise self.fault
        move = self.status.position.legal_move(*request)
        self._begin(self._carry_out(move))
        return move

    def park(self) -> None:
        self._begin(self._go_to_park())

    def stop(self) -> None:
        """Overtakes whatever is running."""
        self._begin(self._link.stop())

    def step(self, received: bytes, now: float) -> bytes:
        try:
            if reply := self.channel.receive(received, now):
                self._advance(reply)
            if self.channel.accepted_at != self.status.path_began:
                self.status = replace(self.status, path_began=self.channel.accepted_at)
            return self.channel.transmit(now) if self.busy else b""
        except RigError as error:
            self.fail(error)
            return b""

    def fail(self, error: RigError) -> None:
        """Give up and call for a person: the disks may no longer be where `status` says."""
        self._script, self.fault = None, error

    def _begin(self, script: Script) -> None:
        self._script = script
        self._advance(None)

    def _advance(self, reply: Frame | None) -> None:
        assert self._script is not None
        try:
            command = next(self._script) if reply is None else self._script.send(reply)
        except StopIteration:
            self._script = None
            self.status = replace(self.status, command="")
        else:
            self.channel.begin(command)
            self.status = replace(self.status, command=str(command.text))

    def _carry_out(self, move: Move) -> Script:
        position = self.status.position
        pick = self._mechanism.pick(self.status.pose, move.source, position)
        place = self._mechanism.place(pick.end, move.target, position)
        self.status = replace(self.status, move=move, path=pick)
        yield from self._link.pick(pick)
        self.status = replace(self.status, pose=pick.end, holding=True, path=place, path_began=None)
        yield from self._link.place(place)
        self.status = Status(
            position.after(move.source, move.target), place.end, self.status.moves + 1
        )

    def _go_to_park(self) -> Script:
        if self.status.pose != self._mechanism.home:
            path = self._mechanism.park(self.status.pose, self.status.position)
            self.status = replace(self.status, path=path)
            yield from self._link.travel(path)
            self.status = replace(self.status, pose=path.end, path=None)
