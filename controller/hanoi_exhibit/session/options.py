"""How a session is to run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, TextIO

from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.sensors import Sensor
from hanoi_exhibit.control.start import Afresh, Resume, Start
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.session.rigs import FilePath, RigSet
from hanoi_exhibit.sim.device import Conditions

if TYPE_CHECKING:
    from hanoi_exhibit.session.camera_setup import CameraSetup  # it needs OpenCV


@dataclass(frozen=True)
class Options:
    """The options are what a command or a program asks of a session."""

    position: Position  # to start from, unless `start` takes the journal's
    start: Start = field(default_factory=Afresh)
    game: Game | None = None
    moves: Sequence[Move] = ()  # a checked way to the game's goal, instead of the planner's
    rule: Rule = Rule.CLASSIC  # where there is no game
    sensors: Sequence[Sensor] = ()  # beside a robot's own touch
    camera: "CameraSetup | None" = None
    log_serial: FilePath | None = None
    view: TextIO | None = None
    # Only for simulated rigs:
    speed: float = inf
    conditions: Conditions = field(default_factory=Conditions)
    trace: FilePath | None = None
    record: FilePath | None = None

    def needs_journal(self, rigs: RigSet, state_dir: FilePath | None) -> bool:
        """Nothing is at stake in a simulation, unless its journal was asked for."""
        return not rigs.lead.simulated or state_dir is not None or isinstance(self.start, Resume)
