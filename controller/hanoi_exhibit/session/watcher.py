"""What shows a program's run to the person who wrote it."""

import sys
from contextlib import ExitStack
from typing import NamedTuple

from hanoi_exhibit.errors import HanoiError, IllegalMoveError, RigError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.session.operators import ProgramOperator
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.system.language import _, ngettext


class Ending(NamedTuple):
    """An ending says how a program left the puzzle."""

    heading: str
    remark: str
    is_wrong: bool


class Watcher(ProgramOperator):
    """A watcher is the operator of a program that is watched. It says if the puzzle is unsolved.

    That is all that a terminal needs, since the session draws there. Subclasses draw elsewhere.
    """

    def __init__(self, start: Position) -> None:
        self._start = start
        self._tower_has_moved = not start.disks
        self._cleanup = ExitStack()

    def begin(self, session: Session) -> None:
        """The rig has homed, and the program is about to get it."""

    def notice(self, session: Session) -> None:
        """The program has used the rig, so the position may have changed."""
        peg = session.controller.status.position.whole_on
        if peg and peg != self._start.whole_on:
            self._tower_has_moved = True

    def refuse(
        self, session: Session, source: int | str, target: int | str, error: IllegalMoveError
    ) -> None:
        """The program has asked for an illegal move."""

    def end(
        self, session: Session, _kind: object, error: BaseException | None, _trace: object
    ) -> None:
        """The session has been left, with `error` if something was raised."""
        with self._cleanup:
            if not session.is_ready:  # the program never got the rig
                return
            self.notice(session)
            # A program names no goal, so a tower on any new peg will do, or one that has come back.
            is_whole = session.controller.status.position.whole_on is not None
            if isinstance(error, RigError):  # the position may not be the true one
                heading = _("The run has ended on a fault.")
                remark = str(error)
            elif is_whole and self._tower_has_moved:
                heading = _solved(session)
                remark = _source_of_belief(session)
            else:
                heading = _("The puzzle is not solved.")
                remark = _where_it_stopped(session)
                print(heading, remark, file=sys.stderr, flush=True)
            is_wrong = bool(error) or not (is_whole and self._tower_has_moved)
            self._show_ending(session, Ending(heading, _in_words(error) or remark, is_wrong), error)

    def _show_ending(self, session: Session, ending: Ending, error: BaseException | None) -> None:
        pass


def _solved(session: Session) -> str:
    status = session.controller.status
    sentence = ngettext(
        "The tower is on peg {peg}, after {count} move.",
        "The tower is on peg {peg}, after {count} moves.",
        status.moves,
    )
    return sentence.format(peg=status.position.whole_on, count=status.moves)


def _where_it_stopped(session: Session) -> str:
    status = session.controller.status
    sentence = ngettext(
        "After {count} move, the position is {position}",
        "After {count} moves, the position is {position}",
        status.moves,
    )
    return sentence.format(count=status.moves, position=status.position)


def _source_of_belief(session: Session) -> str:
    if session.controller.status.verified:
        return _("The robot has checked the height of each stack.")
    if session.rigs.robot and not session.senses_disks:
        return _("Not verified: this rig cannot feel its disks, so it only assumes their places.")
    return ""


def _in_words(error: BaseException | None) -> str:
    if error is None:
        return ""
    if isinstance(error, HanoiError):
        return str(error)
    name = type(error).__name__
    return f"{name}: {error}" if str(error) else name
