"""`hanoi run --port` on a pty, through each shipped .hex under simavr, judged from the pins."""

import json
from contextlib import closing

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.server import open_endpoint, serve
from tests.support.avr import AvrChip
from tests.support.commands import started
from tests.support.rigs import PANELS, flawless, rig, simulate_panel, simulate_robot


@pytest.mark.needs_tool
@pytest.mark.parametrize("name", ["gantry", "arm", "ws2812-32x8", "max7219-32x8"])
def test_three_disks(name):
    spec = rig(name)
    chip = AvrChip(spec)
    if name in PANELS:
        board = simulate_panel(spec, chip=chip)
    else:
        board = simulate_robot(spec, Position.tower(3, "A").stacks, seed=1, chip=chip)
    with closing(open_endpoint(tcp=False)) as pty:
        assert pty.name.startswith("/dev/pts/")
        with started(f"run --rig {name} --yes --json --port {pty.name}") as host:
            for _ in serve(FaultInjector(board), pty, speed=3):
                if host.poll() is not None:
                    break
            report = json.load(host.stdout)
    assert (report["error"], report["solved"], report["simulated"]) == (None, True, False)
    assert board.world.verdict() == flawless(Position.tower(3, "C"))
    assert (chip.measured("overruns"), chip.measured("bad_pulses")) == (0, 0)
    assert chip.library.avr_untouched_ram() >= 256
