"""How a session is to run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TextIO

from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.puzzle.position import Move, Place
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.session.rigs import FilePath


@dataclass(frozen=True)
class Options:
    game: Game | None = None
    moves: Sequence[Move] = ()  # a checked way to the game's goal, instead of the planner's
    rule: Rule = Rule.CLASSIC  # where there is no game
    confirmed: bool = False
    journal: bool = False  # keep one, and a log
    state_dir: FilePath | None = None
    resume: bool = False
    remember: bool = False  # offer an unfinished run's position for confirmation
    position: Place | None = None  # the true one, when resuming
    attended: bool = False  # someone answers a call, if they can; otherwise it is raised
    log_serial: FilePath | None = None
    view: TextIO | None = None
    # Only for simulated rigs:
    speed: float = inf
    faults: dict[str, float] = field(default_factory=dict)
    seed: int | None = None
    physics: bool = False
    trace: FilePath | None = None
    record: FilePath | None = None
