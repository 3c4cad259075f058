from collections import deque
from contextlib import suppress
from itertools import combinations, islice, permutations, product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import IllegalMoveError, Move, Plan, solve
from hanoi_exhibit.puzzle import binary, odd_even, recursion, search
from hanoi_exhibit.puzzle.rules import Rule
from tests.support.rigs import position_from, positions
from tests.support.strays import strayed


def every_position(disks, pegs=3):
    return [position_from(each, pegs) for each in product(range(pegs), repeat=disks)]


def distances_from(start, rule="classic"):
    distance, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for move in permutations(start.pegs, 2):
            with suppress(IllegalMoveError):
                here.legal_move(*move, rule)
                if (there := here.after(*move)) not in distance:
                    distance[there] = distance[here] + 1
                    queue.append(there)
    return distance


def test_the_recursion_for_three_disks():
    written = " ".join(f"{m.disk}{m.source}{m.target}" for m in recursion.hanoi(3, "A", "C", "B"))
    assert written == "1AC 2AB 1CB 3AC 1BA 2BC 1AC"


@pytest.mark.parametrize("disks", range(8))
def test_the_three_methods_and_the_planner_agree(disks):
    for method in (recursion, binary, odd_even):
        for pegs in permutations("ABC"):
            assert list(method.hanoi(disks, *pegs)) == list(solve(disks, *pegs[:2]))


def test_sixty_four_disks_are_counted_and_begun_without_being_listed():
    plan = solve(64)
    assert plan.count == 2**64 - 1
    assert list(islice(plan, 2)) == [Move(1, "A", "B"), Move(2, "A", "C")]


def test_the_largest_disk_sometimes_moves_twice():
    moves = list(solve(start="3//2,1", goal="2,1//3"))
    assert [move.disk for move in moves] == [3, 1, 2, 1, 3]


@pytest.mark.parametrize("disks", range(5))
def test_every_plan_is_as_short_as_breadth_first_search_finds(disks):
    for start in every_position(disks):
        for goal, distance in distances_from(start).items():
            assert Plan(start, goal).count == distance


@pytest.mark.slow
def test_the_sum_over_all_pairs_of_five_disks_is_oeis_a290004():
    assert sum(Plan(*pair).count for pair in combinations(every_position(5), 2)) == 487839


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize(
    ("disks", "pegs"), [(3, 3), (2, 4), (2, 5), pytest.param(3, 4, marks=pytest.mark.slow)]
)
def test_every_variant_agrees_with_breadth_first_search(disks, pegs, rule):
    for start in every_position(disks, pegs):
        for goal, distance in distances_from(start, rule).items():
            plan = Plan(start, goal, rule)
            assert plan.count == distance
            towers = start.whole_on and goal.whole_on and start != goal
            assert plan.proven_optimal != bool(towers and pegs > 4 and rule == "classic")


@pytest.mark.parametrize(
    ("options", "counts"),  # for 5, 10 and 12 disks, from the OEIS
    [
        ({"pegs": 4}, [13, 49, 81]),  # A007664
        ({"pegs": 5}, [11, 31, 47]),  # A007665
        ({"rule": "cyclic", "goal": "B"}, [119, 18271, 136383]),  # A005665
        ({"rule": "cyclic"}, [163, 24959, 186303]),  # A005666
        ({"rule": "adjacent"}, [242, 59048, 531440]),  # A024023
    ],
)
def test_the_published_counts(options, counts):
    assert [solve(disks, **options).count for disks in (5, 10, 12)] == counts


def test_eight_disks_on_four_pegs_are_searched_and_nine_are_not():
    assert solve(start="8,1/7,2/6,3/5,4").proven_optimal
    assert not solve(start="9,8,1/7,2/6,3/5,4").proven_optimal
    assert not solve(start="11,10,9,8,7,6/5,4,3,2,1/", rule="cyclic").proven_optimal


@pytest.mark.parametrize("options", [{}, {"pegs": 4}, {"pegs": 8}, {"rule": "cyclic"}], ids=str)
def test_any_move_of_a_thousand_disks_is_found_directly(options):
    plan = solve(1000, **options)
    for number in (1, plan.count // 3, plan.count // 2 + 1, plan.count):
        before, move = plan.position_after(number - 1), plan.move(number)
        assert before.legal_move(move.source, move.target, plan.rule) == move
        assert before.after(move.source, move.target) == plan.position_after(number)
    assert (plan.position_after(plan.count), next(iter(plan))) == (plan.goal, plan.move(1))


@settings(max_examples=200)
@given(st.integers(0, 6), st.integers(3, 8), st.sampled_from(Rule), st.booleans(), st.data())
def test_a_plan_is_legal_reaches_its_goal_and_knows_each_move(disks, pegs, rule, searched, data):
    disks = disks if rule == "classic" else min(disks, 4)
    start, goal = (data.draw(positions(disks, pegs)) for _ in range(2))
    with patch.object(search, "MOST_POSITIONS", 2_000 * searched):
        plan, position = Plan(start, goal, rule), start
        moves = list(plan)
    number = data.draw(st.integers(0, len(moves)))
    for made, move in enumerate(moves, start=1):
        assert position.legal_move(move.source, move.target, rule) == move
        position = position.after(move.source, move.target)
        if made == number:
            assert (plan.move(number), plan.position_after(number)) == (move, position)
    assert (position, len(moves)) == (goal, plan.count)


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        ("6,5,4,3,2/1//////", 10),
        ("9,8,7,6,5,4,3,2/1//", 40),
        ("6/5,3,1/4,2/9,8,7", 11),  # two stray moves must be undone first
    ],
)
def test_a_plan_past_the_reach_of_search_uses_the_spare_pegs(start, moves):
    assert solve(start=start).count == moves


@pytest.mark.parametrize(("disks", "pegs"), [(9, 4), (25, 4), (12, 5), (9, 6), (7, 7), (9, 8)])
def test_a_few_stray_moves_cost_little_more_than_undoing_them(disks, pegs):
    random = Random(disks * pegs)
    plan = solve(disks, pegs=pegs)
    for _ in range(10):
        position, by_going_back = strayed(plan, random, most_moves=5)
        assert Plan(position, plan.goal).count <= 1.2 * by_going_back


@pytest.mark.parametrize(("disks", "pegs"), [(12, 4), (300, 4), (40, 6)])
def test_a_towers_plan_is_finished_at_its_own_cost(disks, pegs):
    plan = solve(disks, pegs=pegs)
    for made in (1, plan.count // 3, plan.count // 2 + 1, plan.count - 3):
        assert Plan(plan.position_after(made), plan.goal).count <= plan.count - made
