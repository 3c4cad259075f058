"""What the controller is doing, for those who watch it."""

from dataclasses import dataclass

from hanoi_exhibit.control.reading import Reading
from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.puzzle.position import Move, Position

ORIGIN = Pose(0, 0, 0)


@dataclass(frozen=True)
class Status:
    """A status says where the disks are, and what is moving.

    It is replaced whole and never changed, so panels and views may read it from other threads.
    """

    position: Position  # changes when a move is finished
    moves: int = 0
    round_began: int = 0  # at this many moves
    total: int | None = None  # moves, by the end of the game
    pace: float = 1  # of the next motion, against the rig file's speeds
    fault_code: str | None = None  # of the fault that it is recovering from
    move: Move | None = None
    last_move: Move | None = None
    holding: bool = False
    began: float | None = None  # when the present motion did
    seconds: float = 0  # that it takes
    command: str = ""
    verified: bool = False  # a sensor has found the disks so, and nothing has happened since
    reading: Reading | None = None  # the camera's latest, until the next pick
    cheering: bool = False
    panel_commands: tuple[Command, ...] = ()  # for panels to run instead of showing the game
    pose: Pose = ORIGIN  # a robot's, at its last rest point
    path: Path | None = None

    @property
    def move_under_way(self) -> Move | None:
        """The move, once its disk has started."""
        if self.holding and self.began is not None:
            return self.move
        return None

    def pose_at(self, now: float) -> Pose:
        if self.path is None or self.began is None:
            return self.pose
        return self.path.pose_after(now - self.began)

    def part_of_move(self, now: float) -> float:
        """From 0 to 1. A robot's pick is the first half, and its place is the second."""
        if self.move is None:
            return 0
        part = 0 if self.began is None else min(1, (now - self.began) / self.seconds)
        if not self.path:
            return part
        return 0.5 + part / 2 if self.holding else part / 2
