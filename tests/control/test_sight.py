"""What a run does with a camera's readings. These come from the world's truth, with no pictures."""

import subprocess
import sys
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

import pytest

from hanoi_exhibit import InputError, Position
from hanoi_exhibit.control import sight
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.reading import Reading, Trouble
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.control.teaching import teaching_moves
from tests.support.hall import in_a_hall
from tests.support.rigs import flawless, rig, saved
from tests.support.stepped_exhibit import asks, stepped_exhibit

START = Position.tower(3, "A")
GOAL = Position.tower(3, "C")


class TruthfulCamera:
    """`instead` may give another reading than the truth."""

    def __init__(self, hall):
        self.hall = hall
        self.instead = lambda: None

    def for_a_session(self, open_rigs, position):
        return SimpleNamespace(reading_since=self._reading_since)

    def _reading_since(self, time):
        if self.hall.board.now < time + 0.05:
            return None
        try:
            return self.instead() or Reading(Position(self.hall.world.verdict()["position"]))
        except InputError:
            return Reading(trouble=Trouble.MISSING, disks=(1,))

    def for_a_while(self, reading, after_moves, seconds):
        """Returns a list that gets the moves made at each of those readings."""
        began, moves = [], []

        def instead():
            if self.hall.world.transfers >= after_moves and not began:
                began.append(self.hall.board.now)
            if began and self.hall.board.now < began[0] + seconds:
                moves.append(self.hall.world.transfers)
                return reading
            return None

        self.instead = instead
        return moves


@contextmanager
def watched(name="gantry", **simulation):
    with in_a_hall(name, START, **simulation) as hall:
        camera = TruthfulCamera(hall)
        with hall.session(game=Game(GOAL, START), start=Afresh(True), camera=camera) as session:
            yield session, camera, hall


@pytest.mark.parametrize("fault", ["swapped-disks", "moved-disk"])
@pytest.mark.parametrize("seed", range(3))
def test_a_surprise_means_a_new_plan_and_no_call(fault, seed):
    with watched(faults={fault: 0.3}, seed=seed) as (session, _camera, hall):
        session.play()
    assert (hall.world.verdict()["position"], hall.world.on_smaller) == ([[], [], [3, 2, 1]], 0)
    assert (hall.calls, session.detected["rearranged"]) == ([], hall.board.noise.injected[fault])


def test_a_swap_that_touch_would_pass_is_not_verified():
    with watched() as (session, _camera, hall):
        session.move("A", "C")
        session.move("A", "B")
        hall.world.restack([[3], [1], [2]])
        session.verify()
    assert str(session.controller.status.position) == "3/1/2"


def test_no_move_starts_while_something_is_in_the_way():
    with watched() as (session, camera, hall):
        moves = camera.for_a_while(Reading(trouble=Trouble.IN_THE_WAY), 2, sight.BLOCKED_S - 2)
        session.play()
    assert (set(moves), hall.calls, hall.world.verdict()) == ({2}, [], flawless(GOAL))


def test_a_view_that_stays_blocked_calls_a_person_once_and_touch_takes_over():
    with watched() as (session, camera, hall):
        camera.for_a_while(Reading(trouble=Trouble.CAMERA_MOVED), 2, 10_000)
        session.play()
        assert (hall.calls, session.controller.status.verified) == (["view-blocked"], True)


def test_a_camera_that_lags_is_not_taken_for_a_move_that_was_undone():
    with watched() as (session, camera, hall):
        camera.for_a_while(Reading(START), 1, sight.UNDONE_S - 1)
        session.play()
    assert (session.detected, hall.world.transfers) == ({}, 7)


def test_a_camera_that_goes_is_reported_once_and_rejoins():
    with watched() as (session, camera, hall):
        camera.for_a_while(Reading(trouble=Trouble.NO_PICTURE), 1, 8)
        session.play()
        assert session.controller.status.reading == Reading(GOAL)
    assert (session.detected, hall.calls) == ({"no-camera": 1}, [])


def test_a_disk_that_the_robot_hides_is_looked_at_from_the_park_pose():
    with watched() as (session, camera, hall):
        hidden = Reading(trouble=Trouble.HIDDEN, disks=(1,))
        home = session.controller.mechanism.home
        camera.instead = lambda: None if session.controller.status.pose == home else hidden
        session.play()
    assert (session.detected, hall.calls, hall.world.verdict()) == ({}, [], flawless(GOAL))


@pytest.mark.parametrize(("trouble", "is_verified"), [(None, True), (Trouble.NO_PICTURE, False)])
def test_only_a_working_camera_verifies_a_rig_with_no_switch(tmp_path, trouble, is_verified):
    with watched(saved(tmp_path, rig("gantry", gripper={"switch": False}))) as (
        session,
        camera,
        hall,
    ):
        camera.instead = lambda: trouble and Reading(trouble=trouble)
        session.play()
        assert (session.controller.status.verified, hall.calls) == (is_verified, [])


def test_an_exhibit_that_was_killed_during_a_mix_asks_before_it_moves():
    with in_a_hall("gantry", START) as hall:
        options = {"disks": 3, "hall": hall, "state_dir": hall.disk.folder}
        with stepped_exhibit(**options) as page:
            asks(page, "confirm")
            page.operator("start")
            page.reaches(phase="playing")
            page.do(page.exhibit.operator.actions.mixing.ask)
            page.reaches(phase="mixing")
            page.kill()
        for _restart in range(2):
            with stepped_exhibit(start=Resume(), **options) as page:
                asks(page, "confirm")
                assert not page.exhibit.session.has_begun
                page.kill()


def test_a_stop_does_not_wait_for_a_camera_that_never_answers():
    with watched() as (session, camera, hall):
        asked_at = []

        def never(since):
            asked_at.append(hall.board.now)
            session.stop_and_pause.stop()

        loop = session._loop
        object.__setattr__(loop, "look", never)
        loop.run(lambda: session.controller.move("A", "C"))
        assert (session.controller.question.error.code, len(asked_at)) == ("stopped", 1)
        object.__setattr__(loop, "look", camera._reading_since)


@pytest.mark.parametrize("seed", range(40))
def test_teaching_shows_each_disk_alone_and_each_peg_empty_and_ends_where_it_began(seed):
    random = Random(seed)
    disks, pegs = random.randint(1, 6), random.choice([3, 3, 4, 8])
    stacks = [[] for _ in range(pegs)]
    for disk in range(disks, 0, -1):
        random.choice(stacks).append(disk)
    start = position = Position(stacks)
    shown = []
    for move, is_shown in teaching_moves(start):
        position = position.after(move.source, move.target)
        shown += [position] * is_shown
    assert position == start
    assert {stack[0] for each in shown for stack in each.stacks if len(stack) == 1} == {
        *range(1, disks + 1)
    }
    for peg in range(pegs):
        assert {0, 1} <= {len(each.stacks[peg]) for each in shown}


def test_without_a_camera_opencv_is_never_imported():
    program = (
        "import sys; from hanoi_exhibit.cli.main import main; import hanoi_exhibit.exhibit.opening;"
        "main('run --disks 1 --speed max'.split()); sys.exit('cv2' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


def test_without_opencv_a_camera_is_refused_with_the_next_step():
    program = (
        "import sys; sys.modules['cv2'] = None; from hanoi_exhibit.cli.main import main;"
        "sys.exit(main('run --camera sim'.split()))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, "`camera` extra" in done.stderr) == (2, True)
