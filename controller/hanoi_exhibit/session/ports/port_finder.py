"""Opening a board's port, and finding it again when it returns under another name."""

from collections.abc import Callable
from typing import Protocol

from hanoi_exhibit.errors import RigError


class Openable(Protocol):
    """It closes itself when it fails, which frees its name."""

    @property
    def is_open(self) -> bool: ...

    def scan(self) -> dict[str, object]:
        """The name of each port present, and what it looks like."""

    def open(self, name: str) -> None: ...

    def close(self) -> None: ...


class PortFinder:
    """Opening a port resets its board, so it tries only those that may be the one it lost."""

    def __init__(self, port: Openable, name: str | Callable[[], str]) -> None:
        """A function finds the name, at the first moment when resetting the board is safe."""
        self.lost = False  # at some time
        self._port, self._find, self._named, self._name = port, name, "", ""
        self._worked = False
        self._looks: object = None
        self._bystanders: set[str] = set()  # look alike, but were there beside ours
        self._strangers: set[str] = set()

    def open(self, stranger: bool = False) -> bool:
        """Returns whether the port may be another board's. `stranger` says that the last was."""
        self.lost |= self._worked and not self._port.is_open
        self._port.close()
        if not self._worked:
            self._named = self._name = self._find if isinstance(self._find, str) else self._find()
        if stranger and self.lost:
            self._strangers.add(self._name)
            self._bystanders.clear()  # the names may have been swapped
        failures = []
        for name in self._candidates():
            try:
                self._port.open(name)
            except RigError as error:
                failures.append(error)
                continue
            self._name = name
            if not self._worked:
                self._worked, self._looks = True, self._port.scan().get(name)
                self._bystanders = set(self._look_alikes()) - {name}
            return self.lost and self._looks is not None
        raise failures[0]

    def _look_alikes(self) -> list[str]:
        if self._looks is None:
            return []
        return [name for name, looks in self._port.scan().items() if looks == self._looks]

    def _candidates(self) -> list[str]:
        alike = self._look_alikes() if self.lost else []
        if self.lost:
            self._bystanders &= set(alike)
        names = dict.fromkeys([self._name, self._named, *alike])
        likely = [name for name in names if name not in self._bystanders]
        untried = [name for name in likely if name not in self._strangers]
        if not set(untried) & set(alike):
            self._strangers.clear()  # go round again
        return untried if self._strangers else likely
