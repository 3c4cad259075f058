"""Which move of a game comes next."""

from collections.abc import Collection

from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.route import Route


class Rounds:
    """This class gives a game's moves, round after round, for `hanoi run` and the exhibit alike.

    It is always asked with the position as it is now, so no move is planned from an old one.
    """

    def __init__(self, game: Game, start: Position, own_moves: Collection[Move] = ()) -> None:
        """`own_moves` is a checked way to the first goal, to take instead of the planner's."""
        self.game = game
        self._route = Route(start, game.goal, game.rule)
        if own_moves:
            self._route.follow(own_moves, len(own_moves))

    def next_move(self, position: Position) -> Move | None:
        """None once this round is over."""
        return self._route.next_move(position)

    def moves_left(self, position: Position) -> int:
        """In this round."""
        return self._route.moves_left(position)

    def begin_next_round(self, position: Position) -> None:
        self.game = self.game.next_round()
        self._route = Route(position, self.game.goal, self.game.rule)
