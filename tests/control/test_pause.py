"""Pauses, in a run that a person watches."""

import io
import signal
from contextlib import nullcontext

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.session.computer import Computer
from hanoi_exhibit.session.operators import TerminalOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from tests.support.commands import a_person_types
from tests.support.rigs import flawless, simulation_of
from tests.support.stepped_exhibit import SteppedClock

START = Position.tower(3, "A")
GOAL = Position.tower(3, "C")


def play(person, name="gantry"):
    """`person` is a generator. Given the session, it yields the keys that it presses each time."""
    keys = iter(())
    computer = Computer(SteppedClock(), keyboard=lambda: nullcontext(lambda: next(keys, [])))
    options = Options(START, game=Game(GOAL, START), view=io.StringIO())
    operator = TerminalOperator()
    with Session(RigSet([name]), options, Records(), operator, computer=computer) as session:
        keys = person(session)
        session.play()
    assert next(keys, None) is None, "the game ended before the person had finished"
    return session


def wait_for(condition):
    while not condition():
        yield []


def pause_in_the_first_move(session):
    yield from wait_for(lambda: session.controller.status.holding)
    yield ["p"]
    paused_at = session.seconds
    yield from wait_for(lambda: session.seconds > paused_at + 20)


def test_a_pause_waits_for_the_disk_to_be_down():
    def person(session):
        yield from pause_in_the_first_move(session)
        world = simulation_of(session).world
        assert (world.verdict(), world.sight().carried) == (flawless(START.after("A", "C")), None)
        yield ["P"]

    assert simulation_of(play(person)).world.verdict() == flawless(GOAL)


@pytest.mark.parametrize("name", ["gantry", "arm", "ws2812-32x8"])
def test_after_a_pause_a_stop_and_another_position_it_plans_afresh(name):
    def person(session):
        yield from pause_in_the_first_move(session)
        yield [" "]
        yield from wait_for(lambda: session.controller.status.position.whole_on == "B")
        yield from wait_for(lambda: session.controller.at_rest)
        yield ["p"]

    with a_person_types("/3,2,1/"):
        session = play(person, name)
    assert simulation_of(session).world.verdict() == flawless(GOAL)
    assert session.controller.status.moves == 1 + 7


def test_the_stop_switch_is_noticed_during_a_pause():
    def person(session):
        yield from pause_in_the_first_move(session)
        probe = simulation_of(session).chip.probe
        probe.stop_switch = 1
        yield from wait_for(lambda: session.detected["stopped"])
        probe.stop_switch = 0
        yield from wait_for(lambda: session.controller.at_rest)
        yield ["p"]

    with a_person_types("y") as screen:
        session = play(person)
    assert "The rig was stopped" in screen.getvalue()
    assert simulation_of(session).world.verdict() == flawless(GOAL)


def test_two_presses_that_arrive_together_are_two():
    def person(session):
        yield ["p", "p"]
        assert not session.stop_and_pause.paused

    assert simulation_of(play(person)).world.verdict() == flawless(GOAL)


def test_ctrl_c_in_a_pause_does_not_wait_for_a_board_that_has_gone():
    def person(session):
        yield from pause_in_the_first_move(session)
        injector = session.open_rigs.simulations[session.rigs.lead]
        injector.inject("unplug")
        yield from wait_for(lambda: injector.unplugged)
        signal.raise_signal(signal.SIGINT)
        pressed_at = session.seconds
        while True:
            yield []
            assert session.seconds < pressed_at + 3, "it waited"

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            play(person)
    finally:
        signal.signal(signal.SIGINT, before)
