"""Finds the three stacks that a program keeps in memory, and notes how they change."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

from hanoi_exhibit.puzzle.program import CallStack
from hanoi_exhibit.tools.mark.names import PUSH_METHODS, Role, role_in
from hanoi_exhibit.tools.mark.report import Recording, Transcript

MOST_DISKS = 20
MOST_SEARCHES = 500  # lines at which the stacks are looked for

State = tuple[tuple[object, ...], ...]
Values = Callable[[], list[object]]


class PegWatcher:
    """A peg watcher writes each state of the stacks into a recording, as a program would print it.

    A disk may be a number, or any object, such as a turtle.
    """

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._pegs: Sequence[object] = ()
        self._read_holder: Values = list
        self._held: list[object] = []  # the values of whatever holds the stacks, when last read
        self._searches = 0
        self._start: State = ()
        self._last: State = ()
        self._numbers: dict[object, int] = {}  # of the disks, once one has moved

    def look(self, frame: FrameType, stack: Callable[[], CallStack]) -> None:
        if not self._pegs and self._searches < MOST_SEARCHES:
            self._searches += 1
            self._pegs, self._read_holder = _find_pegs(frame)
            self._put_the_target_last(frame)
        if not self._pegs:
            return
        self._follow_rebuilt_stacks()
        state = tuple(tuple(map(_identity, _disks_on(peg) or ())) for peg in self._pegs)
        if state == self._last:
            return
        disks = sum(map(len, state))
        is_being_built = not self._numbers and disks == len(state[0])
        if is_being_built and disks > self._disks:
            self._start = self._last = state
            self._recording.watched_disks = disks
        elif disks == self._disks:  # or else a disk is on its way
            self._write(state, stack())

    def _follow_rebuilt_stacks(self) -> None:
        """After `towers[a] = towers[a][:-1]`, a new list stands for that peg."""
        held = self._read_holder()
        for old, new in zip(self._held, held, strict=False):
            if old is new or any(new is peg for peg in self._pegs):
                continue
            if _disks_on(new) is not None:
                self._pegs = [new if peg is old else peg for peg in self._pegs]
        self._held = held

    def _put_the_target_last(self, frame: FrameType) -> None:
        """If one of the empty stacks has a name that says that it is the target."""
        for name, value in frame.f_locals.items():
            if any(value is peg for peg in self._pegs[1:]) and role_in(name) is Role.TARGET:
                self._pegs = sorted(self._pegs, key=lambda peg: peg is value)
                self._recording.watched_target_is_last = True

    @property
    def _disks(self) -> int:
        return sum(map(len, self._start))

    def _write(self, state: State, stack: CallStack) -> None:
        if not self._numbers:
            self._numbers = _numbers_of(self._start[0], after_one_move=state[0])
            self._recording.watched = Transcript([self._text_of(self._start)], [()])
        self._recording.watched.add(self._text_of(state), stack)
        self._last = state

    def _text_of(self, state: State) -> str:
        unknown = self._disks + 1
        return " ".join(str([self._numbers.get(disk, unknown) for disk in peg]) for peg in state)


def variables_seen_from(frame: FrameType) -> Iterator[list[object]]:
    """The values of the frame's own variables, of its object's, and of the file's."""
    return map(_values_in, _scopes_seen_from(frame))


def _scopes_seen_from(frame: FrameType) -> list[dict[str, object]]:
    own = dict(frame.f_locals)
    return [own, getattr(own.get("self"), "__dict__", {}), frame.f_globals]


def _values_in(scope: dict[str, object]) -> list[object]:
    return [value for name, value in scope.items() if not name.startswith("__")]


def filled_stacks(disks: int, names: dict[str, Any]) -> list[object]:
    """Three objects of the program's own class of stack, with the tower on the first."""
    classes = [value for value in names.values() if isinstance(value, type)]
    stack_class, push = next(
        (each, name) for name in PUSH_METHODS for each in classes if hasattr(each, name)
    )
    stacks = [stack_class(), stack_class(), stack_class()]
    for disk in range(disks, 0, -1):
        getattr(stacks[0], push)(disk)
    return stacks


def _find_pegs(frame: FrameType) -> tuple[Sequence[object], Values]:
    """One stack with disks, then two without; and a way to read whatever holds them."""
    for scope in _scopes_seen_from(frame):
        holders = [partial(_members, value) for value in _values_in(scope)]
        for read in (*holders, partial(_values_in, scope)):
            stacks = {id(each): each for each in read() if _disks_on(each) is not None}.values()
            empty = [each for each in stacks if not _disks_on(each)]
            full = [each for each in stacks if _is_a_tower(_disks_on(each) or ())]
            if len(empty) >= 2 and full:
                return [full[0], *empty[:2]], read
    return (), list


def _members(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(islice(value.values(), MOST_DISKS))
    if isinstance(value, list | tuple):
        return list(value[:MOST_DISKS])
    return _attributes(value)


def _attributes(value: object) -> list[object]:
    if isinstance(value, type | ModuleType | FunctionType) or not hasattr(value, "__dict__"):
        return []
    return list(vars(value).values())


def _is_a_tower(disks: Sequence[object]) -> bool:
    are_disks = not any(isinstance(disk, list | tuple) for disk in disks)
    return are_disks and 0 < len(disks) == len(set(map(_identity, disks)))


def _disks_on(peg: object) -> Sequence[object] | None:
    """None if it is no stack. A stack is a list, or an object with one list or a chain of cells."""
    if isinstance(peg, list | deque):
        return list(peg) if len(peg) <= MOST_DISKS else None
    parts = _members(peg) if isinstance(peg, tuple) else _attributes(peg)
    lists = [part for part in parts if isinstance(part, list | deque)]
    if len(lists) == 1:
        return _disks_on(lists[0])
    links = [part for part in _attributes(peg) if not isinstance(part, int | str)]
    return _disks_in_chain(links[0]) if len(links) == 1 else None


def _disks_in_chain(cell: object) -> Sequence[object] | None:
    disks: list[object] = []
    while cell is not None and len(disks) <= MOST_DISKS:
        parts = _members(cell)
        if len(parts) != 2 or type(parts[0]) is not int:
            return None
        disk, cell = parts
        disks.insert(0, disk)
    return disks


def _identity(disk: object) -> object:
    return disk if isinstance(disk, int | float | str) else (id(disk),)


def _numbers_of(tower: Sequence[Any], after_one_move: Iterable[object]) -> dict[object, int]:
    """Numbers are their own sizes. Of other disks, the first to move is the smallest."""
    if all(isinstance(disk, int | float) for disk in tower):
        smallest_first = sorted(tower)
        # Some programs number the disks from the bottom, and take the last of the list.
        if list(tower) == smallest_first and tower[-1] not in after_one_move:
            smallest_first.reverse()
    elif tower[0] in after_one_move:
        smallest_first = list(reversed(tower))
    else:
        smallest_first = list(tower)
    return {disk: number for number, disk in enumerate(smallest_first, start=1)}
