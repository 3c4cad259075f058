"""A host that loses its power at any instant, with a robot that does not."""

import re
import signal
from itertools import count

import pytest

from hanoi_exhibit import InputError, Position, RigError, api, open_rig
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.session.operators import ProgramOperator
from tests.support.commands import a_person_types
from tests.support.hall import in_a_hall
from tests.support.rigs import flawless

START, GOAL = Position.parse("2//1"), Position.parse("/2/1")
CONFIRMED = Afresh(confirmed=True)
ONE_MOVE = Game(GOAL, START)
SOLVE = Game(Position.tower(2, "C"), Position.tower(2, "A"))


def play(hall, game, **options):
    with hall.session(game=game, **options) as session:
        session.play()
    return session


def crash_after(hall, game, condition):
    hall.crashes_now = condition
    survived = hall.survives(lambda: play(hall, game, start=CONFIRMED))
    hall.crashes_now = lambda: False
    return not survived


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_a_crash_at_every_effect_of_a_move(name):
    """An arm's paths are long, and each waypoint after the second is just like the second."""
    for effect in count():
        with in_a_hall(name, START) as hall:
            effects = count()

            def crashes(hall=hall, effects=effects, effect=effect):
                alike = name == "arm" and re.search(rb"VIA n=(?![12] )", hall.sent)
                return hall.world.moves_begun and not alike and next(effects) == effect

            if not crash_after(hall, ONE_MOVE, crashes):
                break
            play(hall, None, start=Resume())
            outcome = (hall.world.verdict(), hall.world.transfers, hall.calls)
            assert outcome == (flawless(GOAL), 1, []), f"effect {effect}"
    assert effect > 40


def test_it_resumes_the_rounds_that_were_left():
    with in_a_hall("gantry", 2) as hall:
        crash_after(hall, Game(SOLVE.goal, SOLVE.then, 3), lambda: hall.world.transfers == 4)
        play(hall, ONE_MOVE, start=Resume())
        assert (hall.world.verdict(), hall.world.transfers) == (flawless(SOLVE.goal), 9)


def test_resuming_a_finished_run_moves_no_disk():
    with in_a_hall("arm", 2) as hall:
        play(hall, SOLVE, start=CONFIRMED)
        play(hall, SOLVE, start=Resume())
        assert (hall.world.transfers, hall.calls) == (3, [])


def test_a_finished_run_is_not_solved_if_the_disks_have_been_stacked_again():
    with in_a_hall("gantry", 2) as hall:
        play(hall, SOLVE, start=CONFIRMED)
        hall.world.restack(SOLVE.then.stacks)
        play(hall, SOLVE, start=Resume())
        assert (hall.calls, hall.world.verdict()) == (["moved"], flawless(SOLVE.goal))


@pytest.mark.parametrize("power_is_cut", [False, True])
def test_an_arm_wakes_where_it_came_to_rest_unless_that_is_forgotten(power_is_cut):
    with in_a_hall("arm", 2) as hall:
        crash_after(hall, SOLVE, lambda: hall.world.transfers == 1)
        hall.wait(5)
        if power_is_cut:
            hall.cut_the_boards_power()
        play(hall, SOLVE, start=Resume())
        assert hall.calls == ["limp"] * power_is_cut
        assert hall.world.verdict() == flawless(SOLVE.goal)


def test_disks_that_were_moved_meanwhile_can_be_stated():
    with in_a_hall("gantry", 2) as hall:
        crash_after(hall, SOLVE, lambda: hall.world.transfers == 1)
        hall.wait(5)
        hall.world.restack([[1], [], [2]])
        play(hall, SOLVE, start=Resume("1//2"))
        assert (hall.world.verdict(), hall.world.transfers) == (flawless(SOLVE.goal), 2)


def test_another_kind_of_rig_cannot_take_the_journal_over():
    with in_a_hall("gantry", 2) as hall:
        play(hall, SOLVE, start=CONFIRMED)
        hall.rig = "arm"
        with pytest.raises(InputError, match="stepper rig"):
            play(hall, SOLVE, start=Resume())


def test_with_nothing_to_resume_the_disks_are_still_to_be_confirmed():
    with in_a_hall("gantry", 2) as hall, pytest.raises(RigError, match="Nothing has moved"):
        play(hall, SOLVE, start=Resume())
    assert hall.world.moves_begun == 0


@pytest.fixture
def unfinished():
    with in_a_hall("gantry", 2) as hall:
        crash_after(hall, SOLVE, lambda: hall.world.transfers == 1)
        hall.wait(5)
        yield hall


def test_starting_afresh_asks_first_and_a_no_loses_nothing(unfinished):
    with a_person_types("n") as screen, pytest.raises(RigError, match="--resume"):
        play(unfinished, SOLVE, start=CONFIRMED)
    assert ("start afresh?" in screen.getvalue(), unfinished.opens) == (True, 1)
    play(unfinished, SOLVE, start=Resume())
    assert unfinished.world.transfers == 3


def test_a_yes_starts_afresh(unfinished):
    unfinished.world.restack(SOLVE.then.stacks)
    with a_person_types("y", "y"):
        play(unfinished, SOLVE)
    assert unfinished.world.verdict() == flawless(SOLVE.goal)


@pytest.mark.parametrize("restacked", [False, True])
def test_with_nobody_to_ask_it_starts_afresh_only_if_touch_agrees(unfinished, restacked):
    if restacked:
        unfinished.world.restack(SOLVE.then.stacks)
    else:
        with pytest.raises(RigError, match="--resume"):
            play(unfinished, SOLVE, start=CONFIRMED)
    play(unfinished, SOLVE, start=CONFIRMED if restacked else Resume())
    assert unfinished.world.verdict() == flawless(SOLVE.goal)
    assert unfinished.world.transfers == 3 + restacked


def test_a_disk_left_in_the_air_is_asked_about_before_the_port_is_opened(monkeypatch):
    with in_a_hall("gantry", 2) as hall:
        with hall.session(ProgramOperator(), start=CONFIRMED) as session:
            hall.crashes_now = lambda: (
                (hall.world.sight().carried or (0, 0))[1] > 60 and session.stop_and_pause.stop()
            )
            with pytest.raises(RigError, match="stopped"):
                session.move("A", "C")
        hall.crashes_now = lambda: False
        again = hall.session(ProgramOperator(), game=SOLVE, start=Resume())
        with pytest.raises(RigError, match="in the jaws"), again:
            pass
        assert (hall.opens, hall.world.drops) == (1, 0)
        hall.world.restack([[2], [1], []])
        monkeypatch.setattr(api, "THIS_COMPUTER", hall.computer)
        with open_rig(
            "gantry", port=hall.port_name, state_dir=hall.disk.folder, resume=True, position="2/1/"
        ) as rig:
            rig.move(1, 3)
        assert hall.world.verdict() == flawless(Position.parse("/1/2"))


def test_a_disk_is_journalled_as_aloft_even_if_the_board_never_answers_the_stop():
    def press_ctrl_c_three_times_in_the_air():
        in_the_air = (hall.world.sight().carried or (0, 0))[1] > 60
        if in_the_air and len(presses) < (3 if b"STOP" in hall.sent else 2):
            hall.board.noise.spoil_reply = lambda line: b""
            presses.append(signal.raise_signal(signal.SIGINT))

    presses = []
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with in_a_hall("gantry", 2) as hall:
        hall.crashes_now = press_ctrl_c_three_times_in_the_air
        with pytest.raises(KeyboardInterrupt):
            play(hall, SOLVE, start=CONFIRMED)
        signal.signal(signal.SIGINT, before)
        hall.wait(5)
        del hall.board.noise.spoil_reply
        play(hall, SOLVE, start=Resume())
        assert (hall.calls, hall.world.verdict()) == (["aloft"], flawless(SOLVE.goal))
