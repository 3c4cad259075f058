"""The simulator under a limit on its address space, and the way in which it calls the firmware."""

import subprocess
import sys
from ctypes import sizeof

import pytest
import wasmtime

from hanoi_exhibit.sim.probe import Probe
from hanoi_exhibit.sim.wasm_chip import WasmChip
from tests.support.commands import HANOI
from tests.support.rigs import Game, rig

MEGABYTE = 2**20
RUN = ["run", "--rig", "gantry", "--disks", "1", "--speed", "max"]

# A first run without wasmtime loads everything else, so that only wasmtime can meet the limit.
WITH_LITTLE_ROOM = """
import contextlib, io, resource, sys
from hanoi_exhibit.cli.main import main
from hanoi_exhibit.rig.files import firmware_image
from hanoi_exhibit.sim.wasm_chip import WasmChip

stage, *arguments = sys.argv[1:]
sys.modules["wasmtime"] = None
with contextlib.redirect_stderr(io.StringIO()):
    main(arguments)
del sys.modules["wasmtime"]
if stage == "compiling":
    import wasmtime
if stage == "starting":
    first_chip = WasmChip(firmware_image("stepper", ".wasm"))

with open("/proc/self/statm") as sizes:
    limit = int(sizes.read().split()[0]) * resource.getpagesize() + 3 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
sys.exit(main(arguments))
"""

BROKEN_FIRMWARE = f"""
(module
  (memory (export "memory") 1)
  (func (export "probe_address") (result i32) i32.const 0)
  (func (export "probe_size") (result i32) i32.const {sizeof(Probe)})
  (func (export "probe_run") unreachable))
"""

needs_address_limits = pytest.mark.skipif(
    sys.platform != "linux", reason="needs a system that enforces RLIMIT_AS"
)


@needs_address_limits
@pytest.mark.skipif(
    not hasattr(wasmtime.Config, "memory_reservation"), reason="needs a newer wasmtime"
)
def test_it_runs_in_500_megabytes_of_address_space(tmp_path):
    limited = ["sh", "-c", f'ulimit -v {500 * MEGABYTE // 1024} && exec "$@"', "sh"]
    command = [*limited, *HANOI, *RUN, "--state-dir", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Puzzle solved" in done.stdout


@needs_address_limits
@pytest.mark.parametrize("stage", ["loading", "compiling", "starting"])
def test_too_little_address_space_is_explained_in_one_line(stage, tmp_path):
    command = [sys.executable, "-c", WITH_LITTLE_ROOM, stage, *RUN, "--state-dir", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert "lack of memory" in done.stderr
    assert "ulimit -v" in done.stderr


def test_a_crash_of_the_firmware_is_raised_each_time():
    chip = WasmChip(bytes(wasmtime.wat2wasm(BROKEN_FIRMWARE)))
    for _ in range(2):
        with pytest.raises(wasmtime.Trap, match="unreachable"):
            chip.run(1)


def test_it_does_without_the_private_names_of_wasmtime(monkeypatch):
    expected = Game(rig("gantry"), 1).solve()
    monkeypatch.setitem(sys.modules, "wasmtime._ffi", None)
    game = Game(rig("gantry"), 1).solve()
    assert game.board.now == expected.board.now
    assert game.world.verdict() == expected.world.verdict()
