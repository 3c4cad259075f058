"""Which move comes next: planned from the position, and again whenever that is a surprise."""

from collections.abc import Collection, Iterator

from hanoi_exhibit.control.controller import Controller
from hanoi_exhibit.puzzle.position import Move
from hanoi_exhibit.puzzle.route import Route


def moves_to_play(controller: Controller, own: Collection[Move] = ()) -> Iterator[Move | None]:
    """Make each before taking the next. None means "park", after which it looks once more.

    `own` is a checked way from the present position to the goal, to take instead of the planner's.
    """
    ledger = controller.ledger
    while game := ledger.entry.game:
        route, later = Route(ledger.status.position, game.goal, game.rule), game.later_moves
        if own:
            route.follow(own, len(own))
            own = ()
        while move := route.next_move(position := ledger.status.position):
            ledger.show(total=ledger.status.moves + route.moves_left(position) + later)
            yield move
        if game.rounds > 1:
            ledger.note(game=game.next_round())
            ledger.show(round_began=ledger.status.moves)
            continue
        controller.cheer()
        yield None
        if game.over_at(ledger.status.position):
            return
