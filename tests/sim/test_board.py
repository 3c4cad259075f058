import pytest

from hanoi_exhibit.sim.mechanics import ArmMechanics
from tests.support.client import Client, frame
from tests.support.rigs import Game, rig


def test_bytes_take_the_time_of_ten_bits_and_usb_adds_four_milliseconds():
    client = Client("gantry")
    began, padding = client.board.now, b"\n" * 500
    client.board.write(padding + frame("1 RAMP ms=100"))
    assert client.hear(1) == "1 OK"
    on_the_wire = len(padding + frame("1 RAMP ms=100") + frame("1 OK"))
    assert client.board.now - began == pytest.approx(on_the_wire * 10 / 115200 + 0.004, abs=2e-4)


def test_a_board_in_its_bootloader_is_deaf():
    client = Client("gantry")
    client.board.reset()
    client.board.write(frame("1 RAMP ms=100"))
    assert client.hear_all(2) == ["0 HELLO hanoi-stepper level=1 boot=1 last=0"]


def sweep(pulse, samples):
    """The MeArm's sideways travel in mm, as its base servo goes from 1500 to `pulse`."""
    mechanics = ArmMechanics(rig("mearm"), [0, 0, 0])
    start = mechanics.follow([0, 0, 1500, 0, 0, 0]).x
    return [mechanics.follow([0, 0, pulse, 0, 0, 0]).x - start for _ in range(samples)]


def test_a_servo_ignores_a_change_inside_its_dead_band():
    assert sweep(1504, 100)[-1] == 0
    assert sweep(1510, 100)[-1] > 0.5


def test_a_servo_has_a_top_speed():
    three_degrees = 99.4 * 0.05234  # 600 degrees a second for 5 ms, at the park pose's radius
    assert sweep(1900, 1)[0] == pytest.approx(three_degrees, abs=0.02)


def test_a_seed_replays_a_run_and_gives_the_servos_their_errors():
    def trace(seed):
        game = Game(rig("arm"), 1, seed=seed, faults={"bit-flip": 0.01})
        samples = game.record()
        game.solve()
        return samples

    assert trace(1) == trace(1)
    assert 0.1 < abs(trace(1)[-1][2] - trace(2)[-1][2]) < 7
