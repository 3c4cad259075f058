"""A list as it was understood."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field

from hanoi_exhibit.puzzle.movelist.naming import Naming

UNSAID = -(2**31)


@dataclass
class Reading:
    sources: bytes  # pegs count from 0
    targets: bytes
    disks: "array[int]"  # as the list numbers them, or UNSAID
    called_disk: bool
    line_of: Callable[[int], int]  # a move, counted from 0
    shape: str = ""
    naming: Naming = field(default_factory=dict)
    skipped: list[tuple[int, str]] = field(default_factory=list)  # the first few lines
    skipped_count: int = 0
    stated_disks: int | None = None  # by a title
    false_support: int | None = None  # the first move that is wrong about what a disk lies on
