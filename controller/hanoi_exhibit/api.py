"""Drive a rig from your own program."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import PurePath
from typing import Any, Literal, Self

from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.errors import IllegalMoveError, InputError, RigError
from hanoi_exhibit.puzzle.position import Move, Place, Position, read_ends
from hanoi_exhibit.puzzle.rules import read_rule
from hanoi_exhibit.session.computer import THIS_COMPUTER
from hanoi_exhibit.session.notebook import NotebookWatcher
from hanoi_exhibit.session.operators import ProgramOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Records, open_records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.session.watcher import Watcher
from hanoi_exhibit.sim.port import read_speed
from hanoi_exhibit.system.editors import is_editors_window, notebook_shell
from hanoi_exhibit.system.language import _


class Rig:
    """A rig is a robot or a panel, and its puzzle. Get one from `open_rig`."""

    def __init__(self, session: Session, cleanup: ExitStack, watcher: Watcher | None) -> None:
        self._session = session
        self._cleanup = cleanup
        self._watcher = watcher
        self._closed = False
        self._in_use = threading.RLock()

    @property
    def position(self) -> Position:
        return self._session.controller.status.position

    @property
    def moves(self) -> int:
        """How many have been made."""
        return self._session.controller.status.moves

    @property
    def simulated(self) -> bool:
        return self._session.rigs.simulated

    @property
    def verified(self) -> bool:
        """Whether a sensor has confirmed `position` since the last move."""
        return self._session.controller.status.verified

    def move(self, source: int | str, target: int | str) -> Move:
        """Move the top disk of one peg to another, and return when it is there.

        Pegs are 1, 2 and 3, or "A", "B" and "C". Raises IllegalMoveError before anything moves,
        or RigError if the rig needs a person.
        """
        with self._sole_use():
            try:
                return self._session.move(source, target)
            except IllegalMoveError as error:
                if self._watcher:
                    self._watcher.refuse(self._session, source, target, error)
                raise

    def verify(self) -> bool:
        """Feel whether the stacks have the heights of `position`, and raise RigError if not.

        Returns False if the rig has no way to tell. Closing the rig also does this.
        """
        with self._sole_use():
            self._session.verify()
            return self.verified

    def stop(self) -> None:
        """Halt at once, keeping the grip. Any thread may call it; `move` then raises RigError."""
        self._session.stop_and_pause.stop()

    def clear(self, position: Place | None = None) -> None:
        """Carry on after a stop or a RigError, and finish the move that was under way.

        Give `position` if hands have moved the disks, which may be at any time. If it differs
        from the one before that move, the move is given up.
        """
        with self._sole_use():
            self._session.stop_and_pause.take_stop()
            self._session.answer(position)

    def close(self) -> None:
        """Verify the position, park, and close the port. Leaving the `with` block does this."""
        self.__exit__(None, None, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: Any) -> None:
        with self._in_use:  # another thread's move is finished first
            if not self._closed and not exception[0]:
                self._cleanup.callback(self._finish_the_game)  # so that an error still closes it
            self._closed = True
            self._cleanup.__exit__(*exception)

    def _finish_the_game(self) -> None:
        controller = self._session.controller
        is_halted = controller.busy or self._session.stop_and_pause.stop_wanted
        if not self.moves or is_halted or controller.fatal_error:
            return
        self._session.verify()
        if self.position.whole_on:
            controller.state.cheer()

    @contextmanager
    def _sole_use(self) -> Iterator[None]:
        if not self._in_use.acquire(blocking=False):
            advice = _(
                "Another thread is using this rig, so nothing was done. "
                "Make all moves from one thread; the others may call only `stop`."
            )
            raise RigError("in-use", advice)
        try:
            if self._closed:
                raise RigError("closed", _("This rig is closed. Use it inside its `with` block."))
            try:
                yield
            finally:  # after Ctrl-C, the move has still been made
                if self._watcher:
                    self._watcher.notice(self._session)
        finally:
            self._in_use.release()


def open_rig(
    rig: str | os.PathLike[str] = "arm",
    *,
    disks: int | None = None,
    start: Place = "A",
    pegs: int | None = None,
    rule: str = "classic",
    port: str | None = None,
    confirmed: bool = False,
    watch: bool | Literal["browser"] = False,
    record: str | os.PathLike[str] | None = None,
    speed: float | None = None,
    resume: bool = False,
    position: Place | None = None,
    state_dir: str | os.PathLike[str] | None = None,
) -> Rig:
    """Connect to a preset or a rig file, and home it.

    With no `port`, here or in the file, the rig is simulated. A real rig asks before it moves,
    unless `confirmed` says that the disks stand as `start` states.

    `watch` shows the run in the terminal or the notebook; in IDLE or Thonny, or if it is "browser",
    on a page. `record` saves a simulated run as a GIF. A simulation runs at `speed` times real
    time: 1 when watched, otherwise flat out.

    `resume` takes the position from the journal, which is in `state_dir` or the user's own;
    `position` then says where the disks really are, with none in the jaws.
    """
    _check_types(rig, port, state_dir)
    _check_record(record)
    if position is not None and not resume:
        raise InputError(_("position goes with resume=True. For a new run, use start."))
    first_position = read_ends(disks, start, start, pegs)[0]
    rigs = RigSet([rig], [port])
    rigs.check(first_position)
    if speed is not None and not rigs.simulated:
        advice = _("speed is for a simulated rig. A real one's speeds are in its rig file.")
        raise InputError(advice)
    if record is not None and not rigs.simulated:
        raise InputError(_("record is for a simulated rig. Leave out either it or the port."))
    options = Options(
        first_position,
        start=Resume(position, Afresh(confirmed)) if resume else Afresh(confirmed),
        rule=read_rule(rule),
        speed=read_speed((1 if watch else inf) if speed is None else speed),
        record=record,
    )
    watcher = _watcher_for(watch, options)
    if type(watcher) is Watcher:
        options = replace(options, view=sys.stdout)
    elif isinstance(watcher, NotebookWatcher) and record is None:
        options = replace(options, speed=inf)  # the animation keeps the time instead
    with ExitStack() as cleanup:
        records = Records()
        if options.needs_journal(rigs, state_dir):
            records = cleanup.enter_context(open_records(rigs.lead, state_dir, THIS_COMPUTER))
        operator = watcher or ProgramOperator()
        session = Session(rigs, options, records, operator, computer=THIS_COMPUTER)
        if watcher:  # first, so that it ends last, when the rig has parked
            cleanup.push(partial(watcher.end, session))
        cleanup.enter_context(session)
        if watcher:
            watcher.begin(session)
        return Rig(session, cleanup.pop_all(), watcher)


def _watcher_for(watch: object, options: Options) -> Watcher | None:
    if isinstance(watch, str) and watch != "browser":
        advice = _('{watch!r} is no way to watch. Write watch=True or watch="browser".')
        raise InputError(advice.format(watch=watch))
    if not watch:
        return None
    if watch == "browser" or is_editors_window(sys.stdout):
        from hanoi_exhibit.exhibit.page_watcher import PageWatcher  # the server is slow to import

        return PageWatcher(options)
    if notebook_shell():
        return NotebookWatcher(options.position, options.speed)
    return Watcher(options.position)


def _check_record(record: object) -> None:
    if record is None:
        return
    # Any other name may be that of the program itself, which would be overwritten.
    if not isinstance(record, str | os.PathLike) or PurePath(record).suffix.lower() != ".gif":
        advice = _('{file!r} is no name for a GIF. Write it like record="solve.gif".')
        raise InputError(advice.format(file=record))


def _check_types(rig: object, port: object, state_dir: object) -> None:
    if not isinstance(rig, str | os.PathLike):
        advice = _('{rig!r} is no rig. Write it like open_rig("arm", disks=3).')
        raise InputError(advice.format(rig=rig))
    if not isinstance(port, str | None):
        raise InputError(_('{port!r} is no port. Write it like port="COM3".').format(port=port))
    if not isinstance(state_dir, str | os.PathLike | None):
        advice = _('{folder!r} is no folder. Write it like state_dir="state".')
        raise InputError(advice.format(folder=state_dir))
