"""Opening a board's port, and finding it again when it returns under another name."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.session.ports.port import Openable


@dataclass
class PortMemory:
    """This is what has been learnt about a board's port. It outlives each opening of the port."""

    first_name: str = ""
    name: str = ""  # under which it was last found
    has_worked: bool = False
    was_lost: bool = False
    looks: object = None  # its USB identity, if it has one
    bystanders: set[str] = field(default_factory=set)  # look alike, but were there beside it
    strangers: set[str] = field(default_factory=set)  # look alike, but held another board


class PortFinder:
    """A port finder opens a board's port, under whichever name that has now.

    Opening a port resets its board, so it tries only those that may be the one it lost.
    """

    def __init__(self, port: Openable, find_name: Callable[[], str], memory: PortMemory) -> None:
        """`find_name` is called at the first moment when resetting the board is safe."""
        self.memory = memory
        self._port = port
        self._find_name = find_name

    def open(self, stranger: bool = False) -> bool:
        """Returns whether the port may be another board's. `stranger` says that the last was."""
        memory = self.memory
        if memory.has_worked and not self._port.is_open:
            memory.was_lost = True
        self._port.close()
        if not memory.has_worked:
            memory.first_name = self._find_name()
            memory.name = memory.first_name
        if stranger and memory.was_lost:
            memory.strangers.add(memory.name)
            memory.bystanders.clear()  # the names may have been swapped

        memory.name = self._open_one_of(self._candidates())
        if not memory.has_worked:
            memory.has_worked = True
            memory.looks = self._port.scan().get(memory.name)
            memory.bystanders = set(self._look_alikes()) - {memory.name}
        return memory.was_lost and memory.looks is not None

    def _open_one_of(self, names: list[str]) -> str:
        failures = []
        for name in names:
            try:
                self._port.open(name)
            except RigError as error:
                failures.append(error)
            else:
                return name
        raise failures[0]

    def _look_alikes(self) -> list[str]:
        if self.memory.looks is None:
            return []
        return [name for name, looks in self._port.scan().items() if looks == self.memory.looks]

    def _candidates(self) -> list[str]:
        memory = self.memory
        alike = []
        if memory.was_lost:
            alike = self._look_alikes()
            memory.bystanders &= set(alike)
        names = dict.fromkeys([memory.name, memory.first_name, *alike])
        likely = [name for name in names if name not in memory.bystanders]
        untried = [name for name in likely if name not in memory.strangers]
        if not set(untried) & set(alike):
            memory.strangers.clear()  # go round again
        return untried if memory.strangers else likely
