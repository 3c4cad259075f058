"""The parts of a robot's calibration. The command line needs them without the rest."""

from enum import StrEnum


class Part(StrEnum):
    """A part is a group of steps that can be done without the others."""

    SWITCHES = "switches"
    JAWS = "jaws"
    MOTORS = "motors"
    PEGS = "pegs"
