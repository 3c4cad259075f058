from collections import deque
from contextlib import suppress
from itertools import combinations, islice, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_exhibit import IllegalMoveError, Move, Plan, solve
from hanoi_exhibit.puzzle.recursion import hanoi
from tests.support.rigs import position_from, positions


def every_position(disks):
    return [position_from(pegs) for pegs in product(range(3), repeat=disks)]


def distances_from(start):
    distance, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for move in permutations("ABC", 2):
            with suppress(IllegalMoveError):
                if (there := here.after(*move)) not in distance:
                    distance[there] = distance[here] + 1
                    queue.append(there)
    return distance


def test_the_recursion_for_three_disks():
    written = " ".join(f"{m.disk}{m.source}{m.target}" for m in hanoi(3, "A", "C", "B"))
    assert written == "1AC 2AB 1CB 3AC 1BA 2BC 1AC"


@pytest.mark.parametrize("disks", range(8))
def test_a_tower_is_planned_as_the_recursion_does_it(disks):
    assert list(solve(disks)) == list(hanoi(disks, "A", "C", "B"))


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


def test_the_sum_over_all_pairs_of_five_disks_is_oeis_a290004():
    assert sum(Plan(*pair).count for pair in combinations(every_position(5), 2)) == 487839


@given(st.integers(0, 8).flatmap(lambda disks: st.tuples(positions(disks), positions(disks))))
def test_a_plan_is_legal_reaches_its_goal_and_has_its_stated_length(ends):
    plan, position = Plan(*ends), ends[0]
    moves = list(plan)
    for move in moves:
        assert position.legal_move(move.source, move.target) == move
        position = position.after(move.source, move.target)
    assert (position, len(moves)) == (plan.goal, plan.count)
