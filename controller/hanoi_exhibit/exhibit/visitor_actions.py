"""All that a visitor's page can ask of an exhibit."""

import secrets
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.snapshot import describe_result, describe_turn
from hanoi_exhibit.system.language import _

Ticket = Annotated[str, Field(min_length=1)]  # so never that of the visitor at the buttons
Standing = dict[str, object]


class VisitorActions:
    """These actions change the queue and the turn, as far as the operator allows.

    They run on the exhibit's thread. Each one in `routes` is served at /api/visitor/NAME. Those
    about a game answer with where that visitor now stands. The server fills in `address`.
    """

    def __init__(self, operator: OperatorActions) -> None:
        self._operator = operator
        self._turns = operator.schedule.turns

    @property
    def routes(self) -> dict[str, Callable[..., object]]:
        return {
            "standing": self.standing,
            "join": self.join,
            "move": self.move,
            "hint": self.hint,
            "undo": self.undo,
            "finish": self.finish,
            "leave": self.leave,
            "mix": self.mix,
            "solve-mix": self.solve_mix,
        }

    def standing(self, ticket: Ticket) -> Standing:
        """Their number while they wait or play, their turn, and their result once there is one."""
        turns = self._turns
        visitor = turns.visitor(ticket)
        result = turns.result_of(ticket)
        turn = turns.turn if turns.turn and turns.turn.visitor.ticket == ticket else None
        return {
            "series": turns.queue.series,
            "number": visitor and visitor.number,
            "turn": turn and describe_turn(turn, self._operator),
            "result": result and describe_result(result, turns.scores),
        }

    def join(
        self, address: str, name: str = "", ticket: Ticket | None = None, disks: int | None = None
    ) -> Standing:
        """A page that gives its last `ticket` keeps any place that it holds, and its name."""
        self._check_allowed()
        if ticket is None or not self._turns.visitor(ticket):
            if disks is not None:
                self._check_may_choose(disks)
            earlier = self._turns.result_of(ticket) if ticket else None
            earlier_name = earlier.visitor.name if earlier else ""
            ticket = secrets.token_urlsafe(16)
            self._turns.join(name, ticket, address, earlier_name, disks)
        return {**self.standing(ticket), "ticket": ticket}

    def move(self, ticket: Ticket, source: str | int, target: str | int) -> Standing:
        self._operator.check_running()
        self._turns.move(ticket, source, target)
        return self.standing(ticket)

    def hint(self, ticket: Ticket) -> Standing:
        self._turns.turn_of(ticket).hint()
        return self.standing(ticket)

    def undo(self, ticket: Ticket) -> Standing:
        self._operator.check_running()
        self._turns.turn_of(ticket).undo()
        return self.standing(ticket)

    def finish(self, ticket: Ticket) -> Standing:
        self._operator.check_running()
        self._turns.turn_of(ticket).finish()
        return self.standing(ticket)

    def leave(self, ticket: Ticket) -> Standing:
        self._turns.dismiss(lambda visitor: visitor.ticket == ticket)
        return self.standing(ticket)

    def mix(self) -> None:
        self._check_allowed()
        self._operator.open_mix()

    def solve_mix(self) -> None:
        self._check_allowed()
        self._operator.start_mix()

    def _check_may_choose(self, disks: int) -> None:
        if not self._operator.visitors_may_choose_disks:
            raise RefusedError("not-alone", _("The number of disks cannot be changed just now."))
        self._operator.check_disks(disks)

    def _check_allowed(self) -> None:
        if not self._operator.pages_may_play:
            refusal = _("The operator has not let visitors move this robot.")
            raise RefusedError("not-allowed", refusal)
