"""Rounds and turns, on a rig that takes a second for each move."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import HanoiError, Position, solve
from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.exhibit.scores import KEPT, Scores
from hanoi_exhibit.exhibit.turn import IDLE_S, LAST_ACTIONS
from hanoi_exhibit.exhibit.turns import FAR_BEHIND, Turns, TurnsRecord
from hanoi_exhibit.exhibit.visitors import LONGEST_QUEUE, MOST_FROM_ONE_ADDRESS
from hanoi_exhibit.puzzle.rules import Rule
from tests.support.rigs import positions

TWO_DISKS = (2, 3, "classic")


class Show(Turns):
    def __init__(self, start="2,1//"):
        super().__init__(TurnsRecord(), Scores())
        position = Position.parse(str(start))
        self.schedule = Schedule(self, Rule.CLASSIC)
        self.state = RunState(position, Entry("panel", position))
        self.now = 0
        self.seen = []

    def run(self, seconds):
        for _ in range(seconds):
            self.now += 1
            move = self.schedule.next_move(self.state, self.now, 1)
            self.pass_time(0 if move else 1)
            if move:
                assert move == self.state.status.position.legal_move(move.source, move.target)
                self.state.begin_place(move)
                self.state.settle(self.state.entry.candidates[1])
                self.seen.append(str(self.state.status.position))
            self.schedule.note_progress(self.state)
        return self

    def visit(self, name, *moves):
        self.join(name, name)
        while not (self.run(1).turn and self.turn.visitor.ticket == name):
            pass
        for move in moves:
            self.move(name, *move)
        return self.turn

    def rank_of(self, name):
        return self.scores.rank(self.result_of(name).score_number)


def test_it_plays_there_and_back():
    show = Show().run(10)
    assert show.seen == ["2/1/", "/1/2", "//2,1", "/1/2", "2/1/", "2,1//"]
    assert show.scores.day.rounds == 2


def test_a_visitor_starts_from_the_nearest_tower():
    show = Show("3,2,1//").run(2)
    turn = show.visit("a")
    assert (turn.best, str(turn.goal)) == (7, "//3,2,1")
    assert (len(show.seen), show.seen[-1]) == (4, "3,2,1//")


def test_scores_rank_by_moves_then_help_and_leave_out_games_that_the_exhibit_finished():
    show = Show()
    show.visit("slow", "AC", "CB", "AC", "BC")
    turn = show.visit("helped", "CA")
    turn.undo()
    while not turn.won:
        turn.hint()
        show.move("helped", *turn.hinted[1:])
    show.visit("best", "AB", "AC", "BC")
    result = show.last_result
    assert (result.ending, result.moves, result.best, show.rank_of("best")) == ("solved", 3, 3, 1)
    show.visit("lazy", "CA").finish()
    assert (show.run(6).last_result.ending, show.rank_of("lazy")) == ("finished", None)
    ranking = [(score.name, score.moves, score.helps) for score in show.scores.best(TWO_DISKS)]
    assert ranking == [("best", 3, 0), ("helped", 3, 4), ("slow", 4, 0)]


def test_a_win_counts_even_if_the_visitor_leaves_before_the_rig_has_made_it():
    show = Show()
    show.visit("a", "AB", "AC", "BC")
    show.dismiss(lambda visitor: True)
    assert (show.result_of("a").ending, show.rank_of("a")) == ("solved", 1)
    assert show.run(3).seen == ["2/1/", "/1/2", "//2,1"]


def test_no_rank_is_given_for_a_game_that_is_not_on_the_leaderboard():
    show = Show()
    for _ in range(KEPT):
        show.scores.record("x", TWO_DISKS, 3, 0, 0)
    show.visit("late", "AC", "CB", "AC", "BC")
    assert (show.result_of("late").ending, show.rank_of("late")) == ("solved", None)
    assert len(show.scores.scores) == KEPT


def test_a_corrected_position_is_put_back_and_the_game_goes_on():
    show = Show()
    show.visit("a", "AB")
    show.run(2).state.settle(Position.parse("1//2"))
    assert (show.run(5).seen[-1], len(show.turn.history)) == ("2/1/", 1)
    show.move("a", "A", "C")
    show.move("a", "B", "C")
    assert (show.result_of("a").moves, show.rank_of("a")) == (3, 1)


def test_an_idle_turn_ends_but_a_hint_is_activity():
    show = Show()
    turn = show.visit("a", "AB")
    show.run(IDLE_S - 1)
    turn.hint()
    assert show.run(IDLE_S - 1).turn
    assert show.run(1).last_result.ending == "idle"
    assert show.run(5).seen[:3] == ["2/1/", "2,1//", "2/1/"]


def test_a_quick_visitor_may_be_any_number_of_moves_ahead():
    show = Show("5,4,3,2,1//")
    show.visit("quick", *(move[1:] for move in solve(5)))
    assert (show.rank_of("quick"), show.seen) == (1, [])
    assert len(show.run(31).seen) == 31


@pytest.mark.parametrize("seconds_between", [0, 3])
def test_nobody_can_keep_the_rig_while_others_wait(seconds_between):
    show = Show()
    turn = show.visit("hog")
    show.join("next", "next")
    with pytest.raises(RefusedError):  # noqa: PT012
        for _ in range(20):
            show.move("hog", "A", "B")
            show.run(seconds_between).turn_of("hog").undo()
    assert turn.actions == 3 * turn.best + LAST_ACTIONS
    assert (show.run(4).last_result.ending, show.turn.visitor.name) == ("long", "next")


def test_whoever_played_alone_has_a_few_moves_left_when_someone_comes():
    show = Show()
    turn = show.visit("alone")
    for _ in range(50):
        show.move("alone", "A", "B")
        show.run(1).turn.undo()
    show.run(1).join("next", "next")
    assert (show.run(1).turn, turn.actions_left) == (turn, LAST_ACTIONS)
    assert len(turn.pending) <= FAR_BEHIND


def test_finishing_for_someone_makes_way_for_the_queue():
    show = Show("5,4,3,2,1//")
    show.visit("lazy").finish()
    show.run(2).join("next", "next")
    assert show.run(6).turn.visitor.name == "next"


def test_the_queue_has_a_limit_and_one_address_cannot_fill_it():
    show = Show()
    for number in range(MOST_FROM_ONE_ADDRESS):
        show.join("", str(number), "one")
    with pytest.raises(RefusedError, match="from this address"):
        show.join("", "more", "one")
    for number in range(MOST_FROM_ONE_ADDRESS, LONGEST_QUEUE):
        show.join("", str(number), str(number))
    with pytest.raises(RefusedError, match="full"):
        show.join("", "late", "another")


def test_only_the_best_scores_are_kept():
    scores = Scores()
    for moves in range(200, 0, -1):
        scores.record("x", TWO_DISKS, moves, 0, 1)
    assert [score.moves for score in scores.best(TWO_DISKS)] == list(range(1, KEPT + 1))


def test_two_visitors_with_one_name_are_told_apart():
    show = Show()
    show.visit("Léa", "AB", "AC", "BC")
    names = [show.join(typed, typed).name for typed in ("léa", "Le\u0301a ", "Tom")]
    assert names == ["léa (2)", "Léa (3)", "Tom"]
    assert show.join("Léa", "again", earlier_name="Léa").name == "Léa"


PEG = st.sampled_from("ABC")
EVENTS = st.one_of(
    st.tuples(st.just("move"), PEG, PEG),
    st.tuples(st.sampled_from(["undo", "hint", "finish", "join", "leave"])),
    st.tuples(st.just("run"), st.integers(1, 4)),
    st.tuples(st.just("hands"), positions(3)),
)


@settings(max_examples=150)
@given(positions(3), st.lists(EVENTS, max_size=40))
def test_whatever_people_do_every_move_is_legal_and_the_exhibit_goes_on(start, events):
    show = Show(start)
    show.visit("first")
    for name, *values in events:
        if name == "run":
            show.run(*values)
        elif name == "hands":
            show.state.settle(*values)
        elif name == "join":
            with suppress(RefusedError):
                show.join("x", "x")
        elif name == "leave":
            show.dismiss(lambda visitor: visitor.number % 2)
        elif show.turn and name == "move":
            with suppress(HanoiError):
                show.move(show.turn.visitor.ticket, *values)
        elif show.turn:
            with suppress(HanoiError):
                getattr(show.turn, name)()
    show.run((len(show.queue.waiting) + 1) * (IDLE_S + 30))
    assert (show.turn, show.scores.day.rounds > 0) == (None, True)
    assert all(score.moves >= 7 for score in show.scores.scores)
