"""What the controller needs of a robot's board, whichever protocol it speaks."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import ClassVar, Generic, NamedTuple, TypeVar

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Axis, Path
from hanoi_exhibit.protocol.channel import Channel
from hanoi_exhibit.protocol.frame_channel import MAX_TRIES, RETRY_S
from hanoi_exhibit.protocol.remarks import Tell
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.system.language import _

M = TypeVar("M", bound=Mechanism)


class PoseSource(Enum):
    """This says how a robot finds out where its axes are."""

    SWITCHES = auto()  # it homes to them
    JOINTS = auto()  # each reports where it is
    RECORD = auto()  # it cannot: the pose must have been recorded, or a person must park it


class BoardState(NamedTuple):
    """This is what a board says about itself."""

    axes: tuple[int, ...] | None  # where they are, if the board knows
    stopped: bool  # a stop has not been cleared
    holding: bool  # the jaws hold a disk


class Dialect(ABC, Generic[M]):
    """A dialect gives the script for each thing that a robot does, in one wire protocol.

    The controller reaches a robot only through its dialect. A script raises `fault("missed")`,
    `fault("dropped")` and the like when the robot reports them.
    """

    pose_source: ClassVar[PoseSource]
    opening_resets: ClassVar[bool] = True  # opening the port ends any motion, and slackens the jaws
    streams_paths: ClassVar[bool] = False  # the board sets off before it has the whole path
    meeting_s: ClassVar[float] = MAX_TRIES * RETRY_S  # spent on a port where nothing answers
    is_text: ClassVar[bool] = True  # or else the serial log shows its bytes in hexadecimal

    def __init__(self, mechanism: M, rig_name: str, channel: Channel) -> None:
        self.mechanism = mechanism
        self.rig_name = rig_name
        self.channel = channel

    @property
    def can_stop(self) -> bool:
        """False once the board has been found to finish a motion in spite of `stop`."""
        return True

    @property
    def is_hot(self) -> bool:
        """True if its motors should rest before the next move."""
        return False

    def what_to_check(self, position: Position) -> str:
        """The sentence that a person must agree to before the robot first moves."""
        sentence = _("Check that the disks stand, from the bottom up, as {stacks}.")
        return sentence.format(stacks=position.in_words())

    def adopt(self, mechanism: M) -> Script:
        """Carry on with a mechanism that calibration has corrected."""
        self.mechanism = mechanism
        return self.describe()

    def meet(self, tell: Tell) -> Script:
        """Greet a board whose port has just been opened, and `tell` what is found out about it."""
        return self.greet()

    @abstractmethod
    def greet(self) -> Script:
        """Make sure that the right board is there. Nothing moves."""

    @abstractmethod
    def recall(self) -> Task[BoardState]:
        """Ask the board what it knows."""

    @abstractmethod
    def stop(self) -> Script:
        """Halt at once, and keep the grip."""

    @abstractmethod
    def clear(self, carrying: bool) -> Script:
        """End a stop. `carrying` says that the jaws may hold a disk."""

    @abstractmethod
    def describe(self) -> Script:
        """Give the board whatever settings it needs from the rig file."""

    @abstractmethod
    def open_jaws(self) -> Script: ...

    @abstractmethod
    def travel(self, path: Path) -> Script:
        """Follow the path, and leave the jaws as they are."""

    @abstractmethod
    def pick(self, path: Path) -> Script:
        """Follow the path, and shut the jaws."""

    @abstractmethod
    def place(self, path: Path) -> Script:
        """Follow the path, and open the jaws."""

    def send_ahead(self, path: Path) -> Script:
        """If it streams paths: send all of one, so that `place` has only to wait for its end."""
        raise NotImplementedError

    def home(self, axis: Axis) -> Task[int | None]:
        """For a robot with switches: home an axis, and return where it was, if that is known."""
        raise NotImplementedError

    def wake(self, axes: tuple[int, ...]) -> Script:
        """For any other robot: power the motors at these values, which are where they stand."""
        raise NotImplementedError

    def relax(self) -> Script:
        """At the park pose: let the motors go, if this robot does. Its next motion wakes them."""
        yield from ()

    def cool_down(self) -> Script:
        """For a robot that can be hot: wait, relaxed, until it may go on."""
        raise NotImplementedError

    def program(self, start: Position, moves: Iterable[Move]) -> Iterator[str]:
        """A whole game as lines of G-code, for a machine that takes them."""
        raise not_for_gcode()


def not_for_gcode() -> InputError:
    return InputError(_("--gcode is for a grbl or a Marlin rig. Name one in --rig."))
