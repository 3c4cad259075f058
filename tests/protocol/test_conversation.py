"""The controller and the firmware, over a line that misbehaves."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import IllegalMoveError, Position, RigError
from hanoi_exhibit.protocol.frames import Frame
from tests.support.rigs import Game, dialect_for, flawless, rig, robot_controller

SOLVED = flawless(Position.tower(3, "C"))


def lose_once(game, word):
    """Drop the next reply that holds `word`."""
    lost = []

    def spoil_reply(line):
        if word in line and not lost:
            lost.append(line)
            return b""
        return line

    game.board.noise.spoil_reply = spoil_reply
    return lost


def greeting_controller():
    dialect = dialect_for(rig("arm"), 1, "my arm.toml")
    controller, beginning = robot_controller(dialect, Position.tower(1, "A"))
    controller.connect(beginning)
    controller.resume(False)  # the port is open
    return controller


def test_a_clean_line_needs_no_retry_even_past_the_last_sequence_number():
    game = Game(rig("arm"), 5).solve("C").solve("A")
    assert game.controller.retries == 0
    assert game.world.verdict() == flawless(Position.tower(5, "A"))


@pytest.mark.slow
@settings(max_examples=20)
@given(st.sampled_from(["gantry", "arm"]), st.integers(0, 10**6))
def test_a_very_noisy_line_costs_only_time(name, seed):
    faults = {"bit-flip": 0.01, "byte-loss": 0.01, "reply-loss": 0.2}
    game = Game(rig(name), faults=faults, seed=seed).solve()
    assert game.world.verdict() == SOLVED
    assert game.controller.retries > 0
    assert all(game.board.noise.injected.values())


@pytest.mark.parametrize("word", [b"OK", b"DONE"])
def test_a_lost_reply_costs_one_retry(word):
    game = Game(rig("gantry"))
    lost = lose_once(game, word)
    game.solve()
    assert (len(lost), game.controller.retries) == (1, 1)
    assert game.world.verdict() == SOLVED


@pytest.mark.parametrize("command", ["VIA n=1", "VIA n=2", "PICK", "PLACE"])
def test_a_host_that_pauses_anywhere_carries_on(command):
    game = Game(rig("gantry"))
    heard = []
    game.when(
        lambda: game.controller.status.command.startswith(command),
        lambda: heard.append(game.wait(10)) or heard[0],
    )
    assert game.solve().world.verdict() == SOLVED
    assert (b"STATE held" in heard[0], game.detected) == (True, {})


@pytest.mark.parametrize("greeting_is_lost", [False, True])
@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_a_reset_at_a_rest_point_needs_nobody(name, greeting_is_lost):
    game = Game(rig(name))
    game.move("A", "C")
    if greeting_is_lost:
        lose_once(game, b"HELLO")
    game.board.reset()
    assert (game.solve().world.verdict(), game.detected) == (SOLVED, {"reset": 1})


def test_a_board_that_goes_quiet_calls_for_help_and_is_heard_again():
    game = Game(rig("gantry"))
    game.board.noise.spoil_reply = lambda line: b""
    with pytest.raises(RigError, match="stopped answering"):
        game.move("A", "C")
    del game.board.noise.spoil_reply
    game.do(game.controller.answer)
    assert game.solve().world.verdict() == SOLVED


def test_a_port_with_no_board_is_given_up_after_twelve_seconds():
    controller, now = greeting_controller(), 0
    while controller.step(b"AT\r\n\xff", now):
        now = controller.deadline
    assert (controller.fatal_error.code, now) == ("no-greeting", pytest.approx(12))


@pytest.mark.parametrize("who", ["hanoi-stepper level=1", "hanoi-servo level=2", "other"])
def test_the_wrong_firmware_names_the_command_that_fixes_it(who):
    controller = greeting_controller()
    assert controller.step(Frame(0, f"HELLO {who} boot=1 last=0").encode(), 0) == b""
    assert 'hanoi flash --rig "my arm.toml" --port' in str(controller.fatal_error)


def test_an_echo_is_no_greeting():
    controller = greeting_controller()
    controller.step(controller.step(b"", 0), 0)
    assert (controller.busy, controller.fatal_error) == (True, None)


def test_a_reset_between_the_greeting_and_the_first_command_does_no_harm():
    game = Game(rig("gantry"))
    game.connect()
    game.board.reset()
    game.do(game.controller.home)
    assert (game.solve().world.verdict(), game.detected) == (SOLVED, {})


def test_a_new_run_clears_a_stop():
    game = Game(rig("gantry"))
    with pytest.raises(RigError):
        game.do(game.controller.stop)
    assert Game(rig("gantry"), board=game.board).solve().world.verdict() == SOLVED


def test_an_illegal_move_sends_nothing():
    game = Game(rig("gantry"))
    with pytest.raises(IllegalMoveError):
        game.controller.move("B", "C")
    assert game.controller.step(b"", game.port.now() + 1) == b""
    assert game.solve().world.verdict() == SOLVED


def test_stop_overtakes_a_move_even_if_its_answer_is_lost():
    game = Game(rig("gantry"))
    samples = game.record()
    lose_once(game, b"STATE stopped")
    game.when(lambda: samples and samples[-1][0] > 50, game.stop)
    with pytest.raises(RigError, match="was stopped"):
        game.move("A", "C")
    game.board.read(game.port.now() + 1)
    x, _, _, gap = samples[-1]
    assert (x < 180, gap, game.world.drops) == (True, 24, 0)
