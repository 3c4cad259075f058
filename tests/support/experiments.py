"""Experiments on the firmware that both a test and the benchmark run."""

from random import Random

from hanoi_exhibit.rig.board_limits import TICKS_PER_MS
from tests.support.avr import CYCLES_PER_US
from tests.support.client import Client, corruptions, frame

TOP_SPEED = "MOVE n=1 to=3720,0 ms=117"  # from home, both axes go 4,200 steps at 35,897 a second


def count_wrong_motions(chip, text):
    """Send every corruption of one command. Returns (how many did anything, how many were sent)."""
    client = Client("gantry", chip, stacks=((), (1,), ())).home()
    assert client.do("MOVE n=1 to=3600,0 ms=1000") == "DONE"
    if text.startswith("PLACE"):
        assert client.do("PICK n=1 to=3600,0 ms=1") == "DONE"
    line, at_rest = frame(f"{client.sequence + 1} {text}"), client.outputs
    wrong = 0
    for spoiled in (cases := list(corruptions(line))):
        # The heartbeat follows at once, as the next line would.
        client.board.write(spoiled + frame("0 PING"))
        heard = client.hear_all(0.02)
        wrong += client.outputs != at_rest or any(not body.startswith("0 ") for body in heard)
    assert client.begin(text) == "OK", "the unspoiled line must work"
    return wrong, len(cases)


def record_steps(client, commands, seconds, flood=b""):
    """Send a path, and list (tick, x, z) at each step, from the first one."""
    for text in commands[:-1]:
        assert client.do(text) == "OK"
    client.sequence += 1
    probe, start = client.probe, client.outputs[:2]
    probe.put(frame(f"{client.sequence} {commands[-1]}"))
    steps, tick = [], 0
    while tick < seconds * 1000 * TICKS_PER_MS:
        before = probe.now[:2]
        probe.least_steps[:] = probe.most_steps[:] = before
        if flood and probe.to_chip_next == probe.to_chip_size:
            probe.put(flood)
        tick += client.chip.run(TICKS_PER_MS)
        probe.sample_count = probe.from_chip_size = 0
        if probe.now[:2] != before:
            steps.append((tick, probe.now[0] - start[0], probe.now[1] - start[1]))
    return [(tick - steps[0][0], x, z) for tick, x, z in steps]


def top_step_rate(steps):
    """The most steps a second that both axes keep up together for 10 ms."""
    span = 10 * TICKS_PER_MS
    at = {tick: (x, z) for tick, x, z in steps}
    return 100 * max(
        min(abs(at[tick + span][0] - x), abs(at[tick + span][1] - z))
        for tick, x, z in steps
        if tick + span in at
    )


def run_us(client, microseconds):
    client.chip.library.avr_run_cycles(microseconds * CYCLES_PER_US)


def at_top_speed(seed):
    """An emulated gantry in mid-move, at a random instant within a servo frame."""
    client = Client("gantry", "avr").home()
    assert client.begin(TOP_SPEED) == "OK"
    client.hear_all(0.09)
    client.chip.library.avr_run_cycles(Random(seed).randrange(20_000 * CYCLES_PER_US))
    return client


def stop_response(seed):
    """Press stop at top speed. Returns the microseconds until the last step on either axis."""
    client = at_top_speed(seed)
    client.probe.stop_switch = 1
    last_step = 0
    for microsecond in range(1, 3000):
        before = client.outputs[:2]
        run_us(client, 1)
        if client.outputs[:2] != before:
            last_step = microsecond
    final = client.outputs[:2]
    assert client.next_reply() == "FAIL stopped"
    client.hear_all(0.2)
    assert client.outputs[:2] == final
    return last_step
