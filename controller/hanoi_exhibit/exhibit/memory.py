"""What an exhibit remembers through a restart. These fields are a file's format."""

from dataclasses import dataclass, field

from hanoi_exhibit.exhibit.schedule import Progress
from hanoi_exhibit.exhibit.turns import TurnsRecord
from hanoi_exhibit.exhibit.visitors import Queue
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.session.options import Options

FRESH_S = 30 * 60  # after a longer break, the people in the queue have gone
FASTEST = 1000  # stands for the speed "max", which JSON cannot hold


@dataclass(frozen=True)
class Asked:
    """This is what the command line asked for. An option that changes overrides the memory."""

    disks: int
    pegs: int
    rule: Rule
    speed: float


@dataclass
class Memory:
    """The memory is all that an exhibit has beyond its journal and its scores."""

    asked: Asked
    saved_at: float = 0  # seconds since 1970
    speed: float | None = None  # once the operator has changed it
    paused: bool = False
    pages_may_play: bool | None = None  # likewise
    disks: int | None = None  # the operator's number, which a visitor's choice may stand in for
    is_mixing: bool = False  # so a visitor's hands may be at the disks
    progress: Progress | None = None
    turns: TurnsRecord = field(default_factory=TurnsRecord)


def asked_by(options: Options) -> Asked:
    position = options.position
    return Asked(position.disks, len(position.stacks), options.rule, min(FASTEST, options.speed))


def recall(saved: Memory | None, asked: Asked, now: float) -> Memory:
    """As much of what was saved as still holds."""
    if not saved:
        return Memory(asked)
    if abs(now - saved.saved_at) > FRESH_S:
        old = saved.turns.queue
        return Memory(asked, turns=TurnsRecord(Queue(joined=old.joined, series=old.series)))
    memory = Memory(asked, now, saved.speed, saved.paused, saved.pages_may_play, turns=saved.turns)
    memory.is_mixing = saved.is_mixing
    if asked.speed != saved.asked.speed:
        memory.speed = None
    if same_puzzle(asked, saved.asked):
        memory.disks = saved.disks
        memory.progress = saved.progress
    return memory


def same_puzzle(one: Asked, other: Asked) -> bool:
    return (one.disks, one.pegs, one.rule) == (other.disks, other.pegs, other.rule)
