"""What the marker asks of a program's process, and what that process reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.puzzle.program import CallStack

JOB_FILE = "job"
REPORT_FILE = "report"
MOST_OUTPUT_MB = 4
MOST_MEMORY_MB = 500


@dataclass(frozen=True)
class Job:
    """A job is one run of a program."""

    file: str  # in the folder that the process starts in
    text: str
    cell_starts: Sequence[int]  # the first line of each cell of a notebook
    solvers: Mapping[str, str]  # the functions that play a game, and the parameter of its size
    disks: int  # for a program that asks
    seconds: float
    call: str | None = None  # to be made once the file has run


@dataclass
class Transcript:
    """A transcript is lines that may hold moves, each with the calls that were under way."""

    lines: list[str] = field(default_factory=list)
    stacks: list[CallStack] = field(default_factory=list)

    def add(self, line: str, stack: CallStack) -> None:
        self.lines.append(line)
        self.stacks.append(stack)

    def keep_only(self, count: int) -> None:
        del self.lines[count:]
        del self.stacks[count:]


@dataclass
class Recording:
    """A recording is all that was seen of one game, which is one outermost call of a solver."""

    function: str | None = None  # None if the program called no solver
    arguments: dict[str, int | str] = field(default_factory=dict)  # the simple ones
    disks: int | None = None  # by that call
    stack: CallStack = ()  # at that call
    printed: Transcript = field(default_factory=Transcript)
    printed_in_the_call: range = range(0)  # the numbers of those lines
    returned: Transcript = field(default_factory=Transcript)  # or yielded, or put in a list
    watched: Transcript = field(default_factory=Transcript)  # the program's own three stacks
    watched_disks: int | None = None
    watched_target_is_last: bool = False
    driven: Transcript = field(default_factory=Transcript)  # by `Rig.move`
    driven_from: Position | None = None
    # For moves that come all at once: each call's second call, and each call that made none.
    # They are in order, and True marks the second sort.
    steps: list[tuple[bool, CallStack]] = field(default_factory=list)


class Ending(Enum):
    """An ending is what cut a program short."""

    EXCEPTION = auto()
    CRASH = auto()  # of Python itself
    TIME = auto()
    MEMORY = auto()
    OUTPUT = auto()


@dataclass(frozen=True)
class Failure:
    """A failure says how and where a program was cut short."""

    ending: Ending
    stack: CallStack = ()
    exception: str = ""  # the name of its class
    detail: str = ""


@dataclass
class Report:
    """A report is the outcome of a job."""

    recordings: list[Recording] = field(default_factory=list)
    disks_given: int | None = None  # if the program asked
    failure: Failure | None = None
