"""The exhibit feels for the tower before it cheers."""

from tests.support.rigs import rig, saved
from tests.support.stepped_exhibit import asks, stepped_exhibit


def take_the_disk_away_after_the_next_move(page):
    session = page.exhibit.session
    page.until(lambda: session.is_ready)
    session.open_rigs.simulations[session.rigs.lead].inject("removed-disk")


def test_a_round_is_not_cheered_until_the_tower_is_there():
    with stepped_exhibit(disks=1) as page:
        take_the_disk_away_after_the_next_move(page)
        asks(page, "moved")
        assert page.state["day"]["rounds"] == 0
        page.operator("clear")
        assert page.reaches(phase="applause")["verified"]
        assert page.world()["position"] == [[], [], [1]]


def test_nor_is_a_visitors_game():
    with stepped_exhibit(disks=1) as page:
        turns = page.exhibit.operator.actions.schedule.turns
        page.do(turns.join, "Ada", "ticket")
        page.reaches(phase="visitor")
        take_the_disk_away_after_the_next_move(page)
        page.do(turns.move, "ticket", "A", turns.turn.goal.whole_on)
        state = page.reaches(lambda state: state["question"] or state["cheering"])
        assert (state["cheering"], state["question"]["code"]) == (False, "moved")


def test_a_robot_with_no_switch_cheers_unverified(tmp_path):
    file = saved(tmp_path, rig("gantry", gripper={"switch": False}))
    with stepped_exhibit(file, disks=1) as page:
        assert not page.reaches(phase="applause")["verified"]
