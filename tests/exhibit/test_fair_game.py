"""A visitor's time, place and result, through the exhibit's routes."""

import pytest

from hanoi_exhibit import solve
from hanoi_exhibit.exhibit.turn import IDLE_S
from hanoi_exhibit.exhibit.visitors import MOST_FROM_ONE_ADDRESS
from tests.support.hall import in_a_hall
from tests.support.stepped_exhibit import asks, at_rest, stepped_exhibit


def perfect_game(page):
    state = page.state
    moves = solve(len(state["position"][0] + state["position"][2]), state["source"], state["goal"])
    return [{"source": move.source, "target": move.target} for move in moves]


def pause_for_a_while(page):
    at_rest(page)
    page.run_for(5)
    page.operator("start")


def miss_a_pick(page):
    page.operator("inject", fault="missed-pick")


@pytest.mark.parametrize(
    ("name", "speed", "meddle"),
    [
        ("gantry", 4, lambda page: None),
        ("arm", 2, miss_a_pick),
        ("gantry", 10, pause_for_a_while),
        ("ws2812-32x8", 1, lambda page: None),
    ],
)
@pytest.mark.slow
def test_only_the_time_in_which_the_game_waits_for_the_visitor_counts(name, speed, meddle):
    with stepped_exhibit(name, speed=speed) as page:
        ticket = page.turn("Léa")
        for made, move in enumerate(perfect_game(page), start=1):
            page.run_for(1)  # thinking
            page.visitor("move", ticket=ticket, **move)
            meddle(page)
            page.until(lambda: page.exhibit.session.controller.status.moves >= made)  # noqa: B023
        assert page.state["leaders"][0]["seconds"] == pytest.approx(3, abs=0.2)


def test_a_result_can_be_fetched_again_while_others_play():
    with stepped_exhibit(disks=1) as page:
        ticket = page.turn("Léa")
        won = page.visitor("move", ticket=ticket, **perfect_game(page)[0])
        assert (won["number"], won["result"]["rank"]) == (None, 1)
        page.visitor("leave", ticket=ticket)
        page.visitor("leave", ticket=page.turn("Tom"))
        assert page.visitor("standing", ticket=ticket)["result"] == won["result"]
        page.operator("remove-score", number=page.state["leaders"][0]["number"])
        assert page.visitor("standing", ticket=ticket)["result"]["rank"] is None


def test_joining_twice_holds_one_place():
    with stepped_exhibit() as page:
        first = page.visitor("join", name="Léa")
        again = page.visitor("join", name="Léa", ticket=first["ticket"])
        assert (again, page.state["queue"]) == (first, [first["number"]])


def test_the_address_that_counts_is_the_connections():
    with stepped_exhibit() as page:
        answers = [page.visitor("join", address=str(n)) for n in range(MOST_FROM_ONE_ADDRESS + 1)]
        assert (answers[-2]["number"], answers[-1]) == (MOST_FROM_ONE_ADDRESS, "address-full")


def test_no_page_can_play_for_the_visitor_at_the_buttons():
    with stepped_exhibit() as page:
        assert page.visitor("hint", ticket="") == "bad-input"


def test_a_visitor_is_warned_before_the_turn_times_out():
    with stepped_exhibit(speed=1) as page:
        ticket = page.turn()
        assert page.state["turn"]["idle_left"] is None
        page.run_for(IDLE_S - 10.5)
        assert page.state["turn"]["idle_left"] == 11
        assert page.visitor("hint", ticket=ticket)["turn"]["idle_left"] is None


def test_someone_alone_chooses_the_number_of_disks_for_their_own_game_only(tmp_path):
    with stepped_exhibit(state_dir=tmp_path) as page:
        assert page.visitor("join", disks=9) == "bad-input"
        chooser = page.visitor("join", disks=7)["ticket"]
        assert page.visitor("join", disks=3) == "not-alone"
        page.visitor("join")
        assert page.reaches(lambda state: state["turn"])["turn"]["best"] == 127
        assert page.exhibit.operator.actions.schedule.turns.turn.actions_left == 3 * 31 + 10
    with stepped_exhibit(state_dir=tmp_path) as page:
        assert page.reaches(phase="visitor")["turn"]["best"] == 127
        page.visitor("leave", ticket=chooser)
        assert page.reaches(lambda state: state["turn"])["turn"]["best"] == 3


@pytest.mark.parametrize(("rule", "best"), [("classic", 3), ("cyclic", 7), ("adjacent", 8)])
def test_every_visitor_gets_a_game_of_the_same_length(rule, best):
    with stepped_exhibit("ws2812-32x8", rule=rule) as page:
        for peg in "ABC":
            at_rest(page)
            page.operator("set-position", position=peg)
            ticket = page.visitor("join")["ticket"]
            page.run_for(0.5)
            page.operator("start")
            assert page.reaches(lambda state: state["turn"])["turn"]["best"] == best
            page.visitor("leave", ticket=ticket)


def test_nobody_but_the_operator_changes_a_real_robots_disks():
    with in_a_hall("gantry", 2) as hall, stepped_exhibit(hall=hall) as page:
        asks(page, "confirm")
        page.operator("allow", visitors=True)
        page.operator("start")
        page.reaches(status="playing")
        assert page.visitor("join", disks=3) == "not-alone"


@pytest.mark.parametrize(
    ("pegs", "rule", "counts"),
    [(3, "classic", [7, 1023]), (4, "classic", [5, 49]), (3, "adjacent", [26, 59048])],
)
def test_the_counts_are_those_of_the_game_being_played(pegs, rule, counts):
    with stepped_exhibit("ws2812-32x8", disks=3, pegs=pegs, rule=rule) as page:
        state = page.reaches(cheering=True)
        assert [int(count["moves"]) for count in state["counts"][:2]] == counts
        assert state["moves"] == counts[0]


@pytest.mark.parametrize("name", ["grbl", "marlin"])
def test_the_strip_shows_a_machines_motions_and_not_its_waits(name):
    with stepped_exhibit(name) as page:
        page.reaches(status="playing")
        lines = [page.reaches(lambda state: state["motion"])["wire"][0] for _ in range(20)]
        assert sum(" X" in line for line in lines) >= 15
        assert not any("G4" in line or "M400" in line for line in lines)


def test_an_injected_fault_is_seen_to_wait_and_then_to_strike():
    with stepped_exhibit() as page:
        at_rest(page)
        page.operator("inject", fault="missed-pick")
        page.reaches(faults_due=["missed-pick"], faults_struck={"missed-pick": 0})
        page.operator("start")
        page.reaches(faults_due=[], faults_struck={"missed-pick": 1})
