"""All that a visitor's page can ask of an exhibit."""

import secrets
from collections.abc import Callable

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.visitors import Turn
from hanoi_exhibit.system.language import _


class VisitorActions:
    """These actions change the queue and the turn, as far as the operator allows.

    They run on the exhibit's thread. Each one in `routes` is served at /api/visitor/NAME.
    """

    def __init__(self, operator: OperatorActions) -> None:
        self._operator = operator
        self._schedule = operator.schedule

    @property
    def routes(self) -> dict[str, Callable[..., object]]:
        return {
            "join": self.join,
            "move": self.move,
            "hint": self.hint,
            "undo": self.undo,
            "finish": self.finish,
            "leave": self.leave,
        }

    def join(self, name: str = "") -> dict[str, object]:
        if not self._operator.pages_may_play:
            refusal = _("The operator has not let visitors move this robot.")
            raise RefusedError("not-allowed", refusal)
        visitor = self._schedule.queue.join(name, secrets.token_urlsafe(16))
        return {"number": visitor.number, "ticket": visitor.ticket}

    def move(self, ticket: str, source: str | int, target: str | int) -> None:
        self._running_turn(ticket).move(source, target)

    def hint(self, ticket: str) -> None:
        self._schedule.turn_of(ticket).hint()

    def undo(self, ticket: str) -> None:
        self._running_turn(ticket).undo()

    def finish(self, ticket: str) -> None:
        self._running_turn(ticket).finish()

    def leave(self, ticket: str) -> None:
        self._schedule.dismiss(lambda visitor: visitor.ticket == ticket)

    def _running_turn(self, ticket: str) -> Turn:
        check_running(self._operator)
        return self._schedule.turn_of(ticket)


def check_running(operator: OperatorActions) -> None:
    """A move that was saved up would start while someone's hands are in the rig."""
    if operator.halted:
        raise RefusedError("halted", _("The machine is not running. Wait for the operator."))
