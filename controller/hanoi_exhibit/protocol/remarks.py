"""What a dialect has to say of its board, short of refusing it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Weight(Enum):
    """A weight says how much a remark matters."""

    FACT = auto()  # only `hanoi doctor` shows it
    WARNING = auto()  # the rig can play, but a person should know
    PROBLEM = auto()  # the rig can play, but its rig file is wrong


class Remark(NamedTuple):
    """A remark is one thing that was found out about a board."""

    weight: Weight
    words: str


Tell = Callable[[Remark], None]


def warning(words: str) -> Remark:
    return Remark(Weight.WARNING, words)
