"""What the controller needs of a wire protocol. Each has one file."""

from typing import Protocol

from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Axis, Path
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.protocol.grbl import Grbl
from hanoi_exhibit.protocol.marlin import Marlin
from hanoi_exhibit.protocol.robot import Memory
from hanoi_exhibit.protocol.script import Line, Script, Task

GCODES: dict[str, type[Grbl | Marlin]] = {"grbl": Grbl, "marlin": Marlin}


class Dialect(Protocol):
    def channel(self) -> Line:
        """To run its scripts on."""

    def greet(self, mechanism: Mechanism, rig_name: str) -> Task[list[str]]:
        """Moves nothing. Returns any warnings."""

    def recall(self) -> Task[Memory]: ...

    def stop(self) -> Script: ...

    def clear(self, carrying: bool) -> Script: ...

    def describe(self, mechanism: Mechanism) -> Script: ...

    def open_jaws(self, mechanism: Mechanism) -> Script: ...

    def home(self, axis: Axis) -> Task[int | None]:
        """Returns where the axis really was, if the board can tell."""

    def pick(self, mechanism: Mechanism, path: Path) -> Script: ...

    def place(self, mechanism: Mechanism, path: Path) -> Script: ...

    def travel(self, mechanism: Mechanism, path: Path) -> Script: ...


def dialect_for(mechanism: Mechanism) -> Dialect:
    if isinstance(mechanism, Machine):
        return GCODES[mechanism.firmware](mechanism)
    return robot
