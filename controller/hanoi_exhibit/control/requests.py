"""What the controller asks the session to do, since it does no I/O itself."""

from dataclasses import dataclass
from enum import Enum, auto

from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.script import Request
from hanoi_exhibit.puzzle.position import Position


@dataclass(frozen=True)
class Save(Request):
    """This request makes an entry durable.

    Its outcome is None, or what to tell a person if the entry cannot be written.
    """

    entry: Entry


@dataclass(frozen=True)
class Reopen(Request):
    """This request opens the robot's port. Its outcome is whether that may be another board's."""

    stranger: bool = False  # the last one opened was some other board's


@dataclass(frozen=True)
class Look(Request):
    """This request asks the camera. Its outcome is a reading, or None while that is not ready."""

    since: float  # on the rig's clock. An older picture will not do.


class Topic(Enum):
    """A topic is what a question is about."""

    GIVE_UP = auto()  # may an unfinished run be given up?
    RIG_CHANGED = auto()  # may a run be resumed with a rig file that has been edited?
    START = auto()  # do the disks stand as stated?
    FAULT = auto()  # may the rig carry on?


@dataclass(frozen=True)
class Question(Request):
    """This request asks the operator, and nothing moves until there is an answer.

    Its outcome is the position that they state, or None for "carry on".
    """

    topic: Topic
    text: str
    position: Position  # how the disks should stand
    error: RigError  # that ends the run if nobody can answer
