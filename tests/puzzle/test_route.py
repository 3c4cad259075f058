"""The moves that a robot is given."""

import pytest

from hanoi_exhibit import solve
from hanoi_exhibit.puzzle import recursion, route
from tests.support.commands import hanoi
from tests.support.stepped_exhibit import stepped_exhibit


@pytest.fixture
def from_the_recursion(monkeypatch):
    """A list of the moves that have been taken from the recursion."""
    taken = []

    def watched(*arguments):
        for move in recursion.hanoi(*arguments):
            taken.append(move)
            yield move

    monkeypatch.setattr(route, "hanoi", watched)
    return taken


def test_the_recursion_drives_a_classic_game(from_the_recursion):
    assert hanoi("run --rig gantry --from B --to A --rounds 2 --speed max").status == 0
    assert from_the_recursion == [*solve(3, "B", "A"), *solve(3, "A", "B")]


def test_the_recursion_drives_the_exhibit(from_the_recursion):
    with stepped_exhibit(disks=2) as page:
        page.reaches(cheering=True)
        assert from_the_recursion == list(solve(2))


@pytest.mark.parametrize("game", ["--rule cyclic", "--pegs 4", "--to 3/2/1"])
def test_other_games_need_the_planner(from_the_recursion, game):
    assert hanoi(f"run --rig ws2812-32x8 --speed max {game}").status == 0
    assert from_the_recursion == []
