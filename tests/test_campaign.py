"""A slice of the benchmark's campaign, and proof that it can fail."""

import shutil
import sys
from collections import Counter
from importlib.util import find_spec

import pytest

from hanoi_exhibit.control.recovery import Recovery
from hanoi_exhibit.sim.wasm_chip import WasmChip
from tests.support.campaign import MACHINES, play
from tests.support.rigs import PANELS, ROBOTS, SO101
from tests.support.tools import ROOT, missing, need, output_of


@pytest.mark.parametrize("name", ROBOTS | SO101 | PANELS)
@pytest.mark.slow
def test_all_faults(name):
    for seed in range(2):
        assert play("all", name, seed, moves=12, boost=4)["moves"]


@pytest.mark.slow
@pytest.mark.parametrize("name", MACHINES)
def test_all_faults_on_a_machine(name):
    assert play("all", name, 0, moves=12, boost=4)["moves"]


@pytest.mark.parametrize("name", ROBOTS | SO101)
@pytest.mark.slow
def test_the_gentle_faults_need_nobody_and_harm_nothing(name):
    tally = sum((play("gentle", name, seed, moves=20, boost=5) for seed in (1, 2)), Counter())
    assert min(tally[fault] for fault in ("host-crash", "unplug", "missed-pick")) > 0


@pytest.mark.parametrize("fault", ["reset", "dropped-disk", "lost-steps"])
def test_the_rough_faults_are_all_detected(fault):
    tally = play(fault, "gantry", 1, moves=20, boost=20 if fault == "lost-steps" else 3)
    assert (tally["detected"] > 0, tally["undetected"]) == (True, 0)


@pytest.mark.parametrize("fault", ["moved-disk", "removed-disk"])
def test_a_hand_is_detected_and_the_game_fails_without_the_check(fault, monkeypatch):
    tally = play(fault, "gantry", 0, moves=6, boost=15)
    assert (tally["detected"] > 0, tally["undetected"]) == (True, 0)

    def trusting(recovery):
        yield from ()
        recovery._state.set_verified(True)

    monkeypatch.setattr(Recovery, "verify", trusting)
    with pytest.raises(AssertionError, match="heights disagree"):
        play(fault, "gantry", 0, moves=6, boost=15)


def test_a_seed_replays():
    first, again = (play("all", "gantry", 5, moves=8, boost=6) for _ in range(2))
    assert first == again


def test_it_fails_without_the_journals_sync(monkeypatch):
    monkeypatch.setattr("hanoi_exhibit.session.journal.SYNCHRONOUS", "NORMAL")
    with pytest.raises(AssertionError):
        play("gentle", "gantry", 0, moves=6, boost=5)


@pytest.mark.needs_tool
def test_it_fails_without_duplicate_suppression(tmp_path):
    need("make")
    if not find_spec("ziglang"):
        missing("ziglang")
    firmware = shutil.copytree(ROOT / "firmware", tmp_path / "firmware")
    (tmp_path / "controller").symlink_to(ROOT / "controller")
    source = firmware / "core/session.c"
    repeat = "frame->sequence == last.sequence && frame->crc == last.crc"
    assert repeat in source.read_text()
    mutant = source.read_text().replace(repeat, f"{repeat} && device_busy()")
    source.write_text(mutant.replace("!= last.sequence %", "> 1 + last.sequence %"))
    output_of("make", "-C", firmware, "build/stepper.wasm", f"PYTHON={sys.executable}")
    chip = WasmChip((firmware / "build/stepper.wasm").read_bytes())
    with pytest.raises(AssertionError, match="carried out twice"):
        play("gentle", "gantry", 0, moves=60, chip=chip)
