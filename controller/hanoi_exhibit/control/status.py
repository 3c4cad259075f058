"""What the controller believes."""

from dataclasses import dataclass

from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.protocol.frame_channel import Command
from hanoi_exhibit.puzzle.position import Move, Position


@dataclass(frozen=True)
class Status:
    """It is replaced whole, so displays and views may follow it from other threads."""

    position: Position  # changes when a move is finished
    moves: int = 0
    round_began: int = 0  # at this many moves
    total: int | None = None  # moves, by the end of the game
    paused: bool = False
    pace: float = 1  # of the next motion, against the rig file's speeds
    setback: str | None = None  # the fault that it is recovering from
    move: Move | None = None
    holding: bool = False
    began: float | None = None  # when the present motion did
    seconds: float = 0  # that it takes
    command: str = ""
    cheering: bool = False
    errand: tuple[Command, ...] = ()  # for panels to run instead of showing the game
    pose: Pose = Pose(0, 0, 0)  # noqa: RUF009 - a robot's, at its last rest point
    path: Path | None = None

    @property
    def flying(self) -> Move | None:
        """The move, once its disk has started."""
        return self.move if self.holding and self.began is not None else None

    def pose_at(self, now: float) -> Pose:
        if self.path is None or self.began is None:
            return self.pose
        return self.path.pose_after(now - self.began)

    def part_of_move(self, now: float) -> float:
        """From 0 to 1. A robot's pick is the first half."""
        if self.move is None:
            return 0
        part = 0 if self.began is None else min(1, (now - self.began) / self.seconds)
        return (self.holding + part) / 2 if self.path else part
