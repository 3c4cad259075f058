"""What the page is asking the operator."""

import secrets
from dataclasses import dataclass, field
from math import inf

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import _

CONFIRM = "confirm"  # the code of the question that is asked before a robot first moves
RESTACK = "restack"  # and of the one that is asked before it plays with other disks
NO_QUESTION = 0  # the id that a page gives if it shows none
DOUBLE_CLICK_S = 1.5


@dataclass(eq=False)
class OpenQuestion:
    """An open question is one that is waiting for the operator's answer."""

    code: str  # a fault's, CONFIRM or RESTACK
    position: Position  # how the disks should stand
    unsure_move: Move | None = None  # it may or may not have been made
    comes_first: bool = False  # it is about a stop or a held disk, so the disks cannot be changed
    disks_not_found: int | None = None  # at the last try
    id: int = field(default_factory=lambda: 1 + secrets.randbits(31))
    answered: bool = False
    stated: Position | None = None

    @property
    def is_call_for_help(self) -> bool:
        return self.code not in (CONFIRM, RESTACK)


class Questions:
    """This class holds the open questions, and takes an answer only to the one that was seen."""

    def __init__(self, clock: Clock) -> None:
        self.from_rig: OpenQuestion | None = None
        self.restack: OpenQuestion | None = None
        self._clock = clock
        self._answered_at = -inf

    @property
    def shown(self) -> OpenQuestion | None:
        if self.from_rig and self.from_rig.comes_first:
            return self.from_rig
        return self.restack or self.from_rig

    def check_seen(self, seen_id: int | None) -> None:
        """A program or a button gives no id, and means whichever question is open."""
        shown_id = self.shown.id if self.shown else NO_QUESTION
        if seen_id not in (None, shown_id):
            raise _new_question()

    def answer(self, stated: Position | None) -> None:
        question = self.shown
        assert question is not None
        if question.answered:
            return
        just_answered = self._clock.now() < self._answered_at + DOUBLE_CLICK_S
        if just_answered and question.code != Reason.STOPPED:
            raise _new_question()
        question.answered = True
        question.stated = stated
        self._answered_at = self._clock.now()


def _new_question() -> RefusedError:
    return RefusedError("new-question", _("The question has changed. Read it first."))
