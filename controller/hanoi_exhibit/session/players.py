"""Who chooses a session's moves."""

from typing import TYPE_CHECKING, Protocol

from hanoi_exhibit.control.rounds import Rounds
from hanoi_exhibit.puzzle.position import Move

if TYPE_CHECKING:
    from hanoi_exhibit.session.session import Session


class Player(Protocol):
    """A player chooses moves. The session calls it only while every disk is on a peg."""

    def plays_on(self) -> bool:
        """Do whatever is due between two moves, also during a pause. False ends the play."""

    def next_move(self) -> Move | None:
        """The move to make at once, or None to be asked again shortly."""


class GamePlayer:
    """This player plays the session's game to its end, from wherever the disks really are."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._state = session.controller.state
        game = self._state.entry.game
        assert game is not None
        position = self._state.status.position
        own_moves = session.own_moves if position == game.then else ()
        self._rounds = Rounds(game, position, own_moves)
        self._later_moves = game.later_moves

    def plays_on(self) -> bool:
        state = self._state
        rounds = self._rounds
        while self._round_is_solved() and rounds.game.rounds > 1:
            rounds.begin_next_round(state.status.position)
            self._later_moves = rounds.game.later_moves
            state.set_game(rounds.game)
            state.begin_round()
        if self._round_is_over():
            state.cheer()
            self._session.park()
        # Parking may have shown that the disks are elsewhere, or brought a person to them.
        must_verify = self._session.controller.can_verify and not state.status.verified
        return must_verify or not self._round_is_over()

    def next_move(self) -> Move | None:
        position = self._state.status.position
        self._state.expect(self._rounds.moves_left(position) + self._later_moves)
        return self._rounds.next_move(position)

    def _round_is_solved(self) -> bool:
        if self._round_is_over() and not self._state.status.verified:
            self._session.verify()
        return self._round_is_over()

    def _round_is_over(self) -> bool:
        """A list of moves may pass through the goal before its end."""
        return self._rounds.next_move(self._state.status.position) is None
