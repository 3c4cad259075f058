"""What only the real images can show. Times are the emulated chip's, counted in cycles."""

import pytest

from tests.support.avr import CYCLES_PER_US, program_bytes
from tests.support.client import Client, frame
from tests.support.experiments import (
    TOP_SPEED,
    at_top_speed,
    record_steps,
    run_us,
    stop_response,
    top_step_rate,
)
from tests.support.rigs import rig

pytestmark = pytest.mark.needs_tool
ZIGZAG = [
    "VIA n=1 to=3333,1 ms=431",
    "VIA n=2 to=3332,4199 ms=157",
    "VIA n=3 to=7400,4199 ms=113",
    "VIA n=4 to=7400,4199 ms=1",
    "MOVE n=5 to=17,2000 ms=389",
]
FLOOD = frame("0 PING") + frame("0 HELLO") + b"x" * 70 + b"\n"


def per_axis(steps):
    """For each axis, the tick at which each step was made, and where it led."""
    axes = [[(0, 0)], [(0, 0)]]
    for tick, *counts in steps:
        for axis, count in zip(axes, counts, strict=True):
            while axis[-1][1] != count:
                axis.append((tick, axis[-1][1] + (1 if count > axis[-1][1] else -1)))
    return axes


@pytest.mark.parametrize(
    ("path", "end"), [(ZIGZAG, (497, -2200)), ([TOP_SPEED], (4200, -4200))], ids=["zigzag", "fast"]
)
@pytest.mark.parametrize("flood", [b"", FLOOD], ids=["quiet", "flooded"])
def test_avr_and_webassembly_make_the_same_steps(path, end, flood):
    wasm, avr = (
        record_steps(Client("gantry", chip).home(), path, 1.3, flood) for chip in ("wasm", "avr")
    )
    assert wasm[-1][1:] == end
    for expected, made in zip(per_axis(wasm), per_axis(avr), strict=True):
        assert [count for _, count in made] == [count for _, count in expected]
        # Another interrupt can delay a step into the next 25 microsecond tick.
        assert max(abs(a - b) for (a, _), (b, _) in zip(made, expected, strict=True)) <= 1


def test_avr_and_webassembly_send_the_same_servo_pulses():
    def pulses(chip):
        client, seen = Client("arm", chip).home(), []
        client.do("VIA n=1 to=1777,1234,1400 ms=333")
        client.begin("MOVE n=2 to=1001,1999,1400 ms=777")
        for _ in range(65):
            client.hear_all(0.02)
            seen.append(client.outputs[2:])
        return seen

    wasm, avr = pulses("wasm"), pulses("avr")
    assert wasm[-1] == avr[-1] == [1001, 1999, 1400, 1300]
    # Each chip's 20 ms frames fall at their own moments, so a sample may be up to one behind.
    for before, after, seen in zip(wasm, wasm[2:], avr[1:], strict=False):
        for channel, pulse in enumerate(seen):
            low, high = sorted((before[channel], after[channel]))
            assert low - 4 <= pulse <= high + 4


def test_top_speed_under_a_flood_keeps_the_drivers_timing_and_loses_no_byte():
    client = Client("gantry", "avr").home()
    assert top_step_rate(record_steps(client, [TOP_SPEED], 0.3, FLOOD)) >= 35_000
    assert client.chip.measured("shortest_step_pulse") >= 2 * CYCLES_PER_US  # a DRV8825's need
    assert client.chip.measured("shortest_direction_setup") >= CYCLES_PER_US
    assert client.chip.measured("overruns") == 0
    assert client.chip.library.avr_untouched_ram() >= 256


def test_the_jaws_pulse_is_steady_at_top_speed():
    client = Client("gantry", "avr").home()
    client.begin(TOP_SPEED)
    seen = set()
    for _ in range(12):
        client.board.write(FLOOD * 2)
        client.hear_all(0.02)
        seen.add(client.outputs[5])
    assert seen == {1300}


@pytest.mark.parametrize("seed", range(4))
def test_the_last_step_comes_within_200_microseconds_of_the_stop_input(seed):
    assert 50 < stop_response(seed) <= 200


def test_a_50_microsecond_glitch_on_any_input_is_ignored():
    client = at_top_speed(0)
    for _ in range(25):  # at every phase of the 25 microsecond tick
        for pressed, microseconds in ((1, 50), (0, 151)):
            client.probe.stop_switch = pressed
            client.probe.home_switch[:] = [pressed, pressed]
            run_us(client, microseconds)
    assert client.next_reply() == "DONE"


@pytest.mark.parametrize("interrupts", [True, False])
@pytest.mark.parametrize(("name", "far"), [("gantry", "7000,0"), ("arm", "1900,1600,1350")])
def test_the_watchdog_restarts_a_hung_board(name, far, interrupts):
    client = Client(name, "avr").home()
    client.begin(f"MOVE n=1 to={far} ms=2000")
    client.hear_all(0.3)
    client.chip.library.avr_hang(interrupts)
    client.hear_all(0.03)
    halted = client.outputs
    assert "level=1 boot=1 last=0" in client.hear(0.7)
    assert client.say("0 PING").startswith("0 STATE locked")
    assert (client.hear_all(1), client.outputs[:2]) == ([], halted[:2])


@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_the_image_leaves_room_in_flash(name):
    assert 0 < len(program_bytes(rig(name))) <= 24 * 1024
