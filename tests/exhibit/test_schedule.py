from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import HanoiError, Position
from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.exhibit.scores import KEPT, Scores
from hanoi_exhibit.exhibit.visitors import IDLE_S, LONGEST_QUEUE, nickname
from tests.support.rigs import positions


class Show(Schedule):
    def __init__(self, start="2,1//"):
        super().__init__(Scores())
        position = Position.parse(str(start))
        self.state, self.now, self.seen = RunState(position, Entry("panel", position)), 0, []

    def run(self, seconds):
        """A move takes one."""
        for self.now in range(self.now + 1, self.now + seconds + 1):  # noqa: B020
            if move := self.next_move(self.state, self.now, 1):
                assert move == self.state.status.position.legal_move(move.source, move.target)
                self.state.begin_place(move)
                self.state.settle(self.state.entry.candidates[1])
                self.seen.append(str(self.state.status.position))
                self.busy_until(self.now)
        return self

    def visit(self, name, *moves):
        self.queue.join(name, name)
        while not self.run(1).turn:
            pass
        for move in moves:
            self.turn_of(name).move(*move)
        return self.turn


def test_it_plays_there_and_back():
    show = Show().run(10)
    assert show.seen == ["2/1/", "/1/2", "//2,1", "/1/2", "2/1/", "2,1//"]
    assert show.scores.day.rounds == 2


def test_a_visitor_starts_from_the_nearest_tower():
    show = Show("3,2,1//").run(2)
    turn = show.visit("a")
    assert (turn.best, str(turn.goal)) == (7, "//3,2,1")
    assert (len(show.seen), show.seen[-1]) == (4, "3,2,1//")


def test_scores_rank_by_moves_then_help_and_leave_out_games_that_the_show_finished():
    show = Show()
    show.visit("slow", "AC", "CB", "AC", "BC")
    show.run(5)
    turn = show.visit("helped", "CA")
    turn.undo()
    while turn.position != turn.goal:
        turn.hint()
        turn.move(*turn.hinted[1:])
    show.run(6)
    show.visit("best", "AB", "AC", "BC")
    assert show.run(4).result[1:] == ("best", "solved", 3, 3, 1)
    show.visit("lazy", "CA").finish()
    assert show.run(6).result[1:3] == ("lazy", "finished")
    ranking = [
        (score.name, score.moves, score.helps) for score in show.scores.best((2, 3, "classic"))
    ]
    assert ranking == [("best", 3, 0), ("helped", 3, 4), ("slow", 4, 0)]


def test_an_idle_turn_ends_but_not_while_the_rig_is_busy():
    show = Show()
    show.visit("a", "AB")
    show.run(2).now += 10 * IDLE_S
    show.busy_until(show.now)
    assert show.run(IDLE_S - 1).turn
    assert show.run(3).result.ending == "idle"
    assert show.run(5).seen[:3] == ["2/1/", "2,1//", "2/1/"]


def test_nobody_can_keep_the_rig_while_others_wait():
    show = Show()
    turn = show.visit("hog")
    show.queue.join("next", "next")
    for _ in range(20):
        if show.turn is turn:
            turn.move("A", "B")
            turn.undo()
            show.run(3)
    assert (show.result.ending, show.run(2).turn.visitor.name) == ("long", "next")


def test_limits():
    show = Show()
    turn = show.visit("a", *["AB", "BA"] * 4)
    with pytest.raises(RefusedError, match="catch up"):
        turn.move("A", "B")
    assert len(turn.history) == 8
    for number in range(LONGEST_QUEUE):
        show.queue.join("", str(number))
        show.scores.record("x", (3, 3, "classic"), 100 - number, 0, 1)
    with pytest.raises(RefusedError, match="full"):
        show.queue.join("", "late")
    assert [score.moves for score in show.scores.best((3, 3, "classic"))] == list(
        range(-99, KEPT - 99)
    )


def test_a_nickname_is_one_visible_line():
    assert nickname("  Zoe\u0301\n\u202e<b>\x00\ud800 ") == "Zoé <b>"
    with pytest.raises(RefusedError, match="20 characters"):
        nickname("x" * 21)


PEG = st.sampled_from("ABC")
EVENTS = st.one_of(
    st.tuples(st.just("move"), PEG, PEG),
    st.tuples(st.sampled_from(["undo", "hint", "finish", "join", "leave"])),
    st.tuples(st.just("run"), st.integers(1, 4)),
    st.tuples(st.just("hands"), positions(3)),
)


@settings(max_examples=150)
@given(positions(3), st.lists(EVENTS, max_size=40))
def test_whatever_people_do_every_move_is_legal_and_the_show_goes_on(start, events):
    show = Show(start)
    show.visit("first")
    for name, *values in events:
        if name == "run":
            show.run(*values)
        elif name == "hands":
            show.state.settle(*values)
        elif name == "join":
            show.queue.join("x", "x")
        elif name == "leave":
            show.dismiss(lambda visitor: visitor.number % 2)
        elif show.turn:
            with suppress(HanoiError):
                getattr(show.turn, name)(*values)
    show.run((len(show.queue.waiting) + 1) * (IDLE_S + 30))
    assert (show.turn, show.scores.day.rounds > 0) == (None, True)
    assert all(score.moves >= 7 for score in show.scores.scores)
