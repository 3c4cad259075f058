import io
import signal
import threading

import pytest
import wakepy

from hanoi_exhibit import Position, open_rig
from tests.support.rigs import simulation_of


def press_ctrl_c(rig, *seconds_from_now):
    """At these moments of the rig's clock."""
    port = rig._session.open_rigs.port
    read, moments = port.read, [port.now() + seconds for seconds in seconds_from_now]

    def read_and_press(deadline):
        if moments and port.now() >= moments[0]:
            moments.pop(0)
            signal.raise_signal(signal.SIGINT)
        return read(min(deadline, port.now() + 0.02))

    port.read = read_and_press


@pytest.fixture
def gantry():
    # Test runners' workers may start with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield open_rig("gantry")
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def test_one_press_finishes_the_move_and_parks(gantry):
    press_ctrl_c(gantry, 1.5)
    with pytest.raises(KeyboardInterrupt), gantry:
        gantry.move(1, 3)
    controller = gantry._session.controller
    assert (gantry.position, controller.fatal_error) == (Position.parse("3,2//1"), None)
    assert controller.status.pose == (-12, 0, 105)


def test_a_press_while_the_move_is_being_planned_is_no_different(gantry, monkeypatch):
    mechanism = gantry._session.controller.mechanism
    plan = mechanism.pick
    monkeypatch.setattr(
        mechanism, "pick", lambda *a: signal.raise_signal(signal.SIGINT) or plan(*a)
    )
    with pytest.raises(KeyboardInterrupt), gantry:
        gantry.move(1, 3)
    assert (gantry.moves, gantry._session.controller.status.pose) == (1, mechanism.home)


@pytest.mark.parametrize(("second_press", "position"), [(1.7, "3,2,1//"), (3.3, "3,2//1")])
def test_a_second_press_stops_it_whether_moving_a_disk_or_parking(gantry, second_press, position):
    press_ctrl_c(gantry, 1.5, second_press)
    with pytest.raises(KeyboardInterrupt), gantry:
        gantry.move(1, 3)
    call = gantry._session.controller.question
    assert (str(gantry.position), call.error.code) == (position, "stopped")
    assert simulation_of(gantry._session).world.drops == 0


def test_a_console_that_blocks_holds_up_no_move(monkeypatch):
    class Clicked(io.StringIO):
        def write(self, text):
            assert released.wait(30)
            return super().write(text)

    released = threading.Event()
    monkeypatch.setattr("sys.stdout", console := Clicked())
    with open_rig("gantry", watch=True, speed=1000) as rig:
        rig.move(1, 3)
        rig.move(1, 2)
        assert console.getvalue() == ""
        released.set()
    assert len(console.getvalue().splitlines()) == 2


def test_the_computer_is_kept_awake_for_as_long_as_the_rig_is_open():
    with open_rig("gantry", speed=1000):
        assert wakepy.current_mode().active
    assert wakepy.modecount() == 0
