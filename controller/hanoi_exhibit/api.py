"""Drive a rig from your own program."""

import os
import sys
from math import inf
from typing import Any, Self

from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.position import Move, Place, Position, read_ends
from hanoi_exhibit.puzzle.rules import read_rule
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.port import read_speed


class Rig:
    """A robot or a panel, and its puzzle. Get one from `open_rig`."""

    def __init__(self, session: Session) -> None:
        self._session = session.__enter__()
        self._closed = False

    @property
    def position(self) -> Position:
        return self._session.controller.status.position

    @property
    def moves(self) -> int:
        """How many have been made."""
        return self._session.controller.status.moves

    @property
    def simulated(self) -> bool:
        return self._session.lineup.simulated

    def move(self, source: int | str, target: int | str) -> Move:
        """Move the top disk of one peg to another, and return when it is there.

        Pegs are 1, 2 and 3, or "A", "B" and "C". Raises IllegalMoveError before anything moves,
        or RigError if the rig needs a person.
        """
        return self._open_session().move(source, target)

    def stop(self) -> None:
        """Halt at once, keeping the grip. Any thread may call it; `move` then raises RigError."""
        self._session.stop_wanted.set()

    def clear(self, position: Place | None = None) -> None:
        """Carry on after a stop or a RigError, and finish the move that was under way.

        Give `position` if hands have moved the disks, which may be at any time. If it differs
        from the one before that move, the move is given up.
        """
        self._session.stop_wanted.clear()
        self._open_session().answer(position)

    def close(self) -> None:
        """Park, and close the port. Leaving the `with` block does this."""
        self.__exit__(None, None, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: Any) -> None:
        status = self._session.controller.status
        if status.moves and not exception[0] and status.position.whole_on:
            self._session.controller.cheer()
        self._closed = True
        self._session.__exit__(*exception)

    def _open_session(self) -> Session:
        if self._closed:
            raise RigError("closed", "This rig is closed. Use it inside its `with` block.")
        return self._session


def open_rig(
    rig: str | os.PathLike[str] = "arm",
    *,
    disks: int | None = None,
    start: Place = "A",
    pegs: int | None = None,
    rule: str = "classic",
    port: str | None = None,
    confirmed: bool = False,
    watch: bool = False,
    speed: float | None = None,
    resume: bool = False,
    position: Place | None = None,
    state_dir: str | os.PathLike[str] | None = None,
) -> Rig:
    """Connect to a preset or a rig file, and home it.

    With no `port`, here or in the file, the rig is simulated. A real rig asks before it moves,
    unless `confirmed` says that the disks stand as `start` states. `watch` shows the run in the
    terminal. A simulation runs at `speed` times real time: 1 when watched, otherwise flat out.
    `resume` takes the position from the journal, which is in `state_dir` or the user's own;
    `position` then says where the disks really are, with none in the jaws.
    """
    if not isinstance(rig, str | os.PathLike):
        raise InputError(f'{rig!r} is no rig. Write it like open_rig("arm", disks=3).')
    if not isinstance(port, str | None):
        raise InputError(f'{port!r} is no port. Write it like port="COM3".')
    if not isinstance(state_dir, str | os.PathLike | None):
        raise InputError(f'{state_dir!r} is no folder. Write it like state_dir="state".')
    if position is not None and not resume:
        raise InputError("position goes with resume=True. For a new run, use start.")
    lineup = Lineup([rig], [port], read_ends(disks, start, start, pegs)[0])
    if speed is not None and not lineup.simulated:
        raise InputError("speed is for a simulated rig. A real one's speeds are in its rig file.")
    options = Options(
        rule=read_rule(rule),
        confirmed=confirmed,
        journal=resume or state_dir is not None or not lineup.simulated,
        state_dir=state_dir,
        resume=resume,
        position=position,
        view=sys.stdout if watch else None,
        speed=read_speed(speed) if speed is not None else 1 if watch else inf,
    )
    return Rig(Session(lineup, options))
