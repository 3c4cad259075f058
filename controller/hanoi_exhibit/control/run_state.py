"""What the controller believes: a status for those who watch, and an entry for the journal."""

from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.script import Chore, Script, Task, Wait
from hanoi_exhibit.puzzle.position import Position

RETRY_SAVE_S = 1
MOST_NEWS = 64


@dataclass(frozen=True)
class Save(Chore):
    """Make this durable. The outcome is None, or what to tell a person if it cannot be."""

    entry: Entry


@dataclass(frozen=True)
class Reopen(Chore):
    """Open the board's port. The outcome is whether it may be another board's."""

    stranger: bool = False  # the last one opened was some other board's


@dataclass(frozen=True)
class Call(Chore):
    """Ask a person. The outcome is the position that they state, or None for "carry on"."""

    error: RigError
    position: Position  # how the disks should stand


class Ledger:
    def __init__(self, status: Status, entry: Entry) -> None:
        self.status, self.entry = status, entry
        self.detected: Counter[str] = Counter()
        self.calls = 0
        self.news: deque[str] = deque(maxlen=MOST_NEWS)

    def show(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def note(self, **changes: Any) -> None:
        """It is in the journal after the next `save`."""
        self.entry = replace(self.entry, **changes)

    def settle(self, position: Position) -> None:
        """This is where the disks are."""
        made = position in self.entry.candidates[1:]
        self.note(position=position, carrying=None, aloft=False)
        moves = self.status.moves + made
        self.show(position=position, moves=moves, move=None, holding=False, began=None)
        if made:
            self.show(setback=None)

    def notice(self, error: RigError) -> None:
        self.detected[error.code] += 1
        self.show(setback=error.code)
        self.news.append(f"{error.code}: {error}")

    def save(self, **changes: Any) -> Script:
        """Nothing that follows happens until the entry is durable."""
        self.note(**changes)
        if error := (yield Save(self.entry)):
            self.notice(RigError("disk-full", error))
            while error:
                yield Wait(RETRY_SAVE_S)
                error = yield Save(self.entry)
            self.news.append("The journal can be written again.")
            self.show(setback=None)

    def ask(self, error: RigError) -> Task[Position | None]:
        with suppress(RigError):  # no other fault may do away with the question
            yield from self.save()
        self.calls += 1
        belief = "" if self.entry.firmware == "panel" else f" {self.entry.belief()}"
        question = RigError(error.code, f"{error}{belief}")
        stated: Position | None = yield Call(question, self.entry.position)
        return stated if stated or error.position_survived else self.entry.position
