"""The controller on a real port, with `hanoi board` at the other end."""

import json
import os
import signal
import sys
from itertools import islice
from time import sleep

import pytest
import serial

from hanoi_exhibit import open_rig
from tests.support.client import frame
from tests.support.commands import hanoi, started, virtual_board

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def clean(*stacks):
    return {"position": list(stacks), "collisions": 0, "drops": 0}


@pytest.mark.parametrize("transport", ["", "--tcp"])
@pytest.mark.slow
def test_opening_the_port_resets_the_board_and_the_disks_stay(truth, transport):
    with virtual_board(f"--rig gantry --disks 2 {transport} --truth", truth) as port:
        assert json.loads(truth.read_text()) == clean([2, 1], [], [])
        report = hanoi(f"run --rig gantry --disks 2 --yes --json --port {port}").json
        assert (report["solved"], report["simulated"], "world" in report) == (True, False, False)
        assert json.loads(truth.read_text()) == clean([], [], [2, 1])

        with open_rig("gantry", start="//2,1", port=port, confirmed=True) as rig:
            rig.move(3, 2)
        assert json.loads(truth.read_text()) == clean([], [1], [2])


@pytest.mark.parametrize("transport", ["", "--tcp"])
@pytest.mark.slow
def test_any_serial_client_is_greeted_by_a_new_boot_each_time(transport):
    boots = []
    with virtual_board(f"--rig arm {transport}") as port:
        for _ in range(3):
            with serial.serial_for_url(port, 115200, timeout=20) as line:
                greeting = next(each for each in line if each.strip())
                boots.append(int(greeting.split(b"boot=")[1].split()[0]))
                line.write(frame("1 RAMP ms=100"))
                assert line.readline() == frame("1 OK")
    assert boots == [boots[0], boots[0] + 1, boots[0] + 2]


@pytest.mark.skipif(sys.platform != "linux", reason="the port is a device only on Linux")
def test_a_device_has_no_stale_greeting_and_a_second_opener_does_not_reset_it():
    with virtual_board("--rig arm") as port:
        sleep(0.5)  # it greets, with nobody there
        with os.fdopen(os.open(port, os.O_RDWR | os.O_NOCTTY), "r+b", buffering=0) as line:
            greeting = next(each for each in line if each.strip())
            os.close(os.open(port, os.O_RDWR | os.O_NOCTTY))
            line.write(frame("0 HELLO"))
            assert line.readline() == greeting


def test_nothing_moves_unconfirmed_or_on_the_wrong_firmware(tmp_path):
    log = tmp_path / "log"
    with virtual_board("--rig gantry") as port:
        for arguments, advice in [("--rig gantry", "--yes"), ("--yes", "hanoi flash --rig arm")]:
            outcome = hanoi(f"run {arguments} --port {port} --log-serial", log)
            assert (outcome.status, advice in outcome.err) == (1, True)
            sent = {line.split()[3] for line in log.read_text().splitlines()[1:] if " > " in line}
            assert sent == {"HELLO*07:C591"}


@pytest.mark.slow
def test_a_wrong_position_is_felt_and_the_true_one_can_be_stated(truth):
    with virtual_board("--rig gantry --disks 1 --from B --truth", truth) as port:
        run = f"run --rig gantry --disks 1 --json --port {port}"
        outcome = hanoi(f"{run} --yes")
        error = outcome.json["error"]
        assert (outcome.status, error["code"], error["position_survived"]) == (1, "moved", False)
        assert "--resume" in outcome.err
        assert hanoi(f"{run} --resume --position B").json["solved"]
        assert json.loads(truth.read_text()) == clean([], [], [1])


@pytest.mark.slow
def test_a_noisy_line_to_another_process(truth):
    with virtual_board("--rig mearm --disks 1 --fault byte-loss=0.01 --truth", truth) as port:
        report = hanoi(f"run --rig mearm --disks 1 --yes --json --port {port}").json
    assert report["retries"] > 0
    assert json.loads(truth.read_text()) == clean([], [], [1])


def run_until_the_first_move(child):
    assert any(line.startswith("1/") for line in child.stderr)


@posix_only
def test_ctrl_c_finishes_the_move_and_parks(tmp_path):
    log = tmp_path / "log"
    with started("run --json --disks 5 --speed 10 --log-serial", log) as child:
        run_until_the_first_move(child)
        child.send_signal(signal.SIGINT)
        report = json.load(child.stdout)
        assert child.wait() == 130
    assert report["world"] == clean(*report["position"])
    assert (report["solved"], report["moves"] < 31) == (False, True)
    last_command = [line for line in log.read_text().splitlines() if " to=" in line][-1]
    assert "MOVE" in last_command
    assert "to=1500,1600,1350" in last_command


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    ("name", "command", "nth"), [("gantry", "PLACE", 2), ("gantry", "PICK", 2), ("arm", "PLACE", 3)]
)
def test_a_killed_host_resumes_and_finishes_by_the_shortest_way(truth, name, command, nth):
    with virtual_board(f"--rig {name} --disks 2 --truth", truth) as port:
        run = f"run --rig {name} --json --port {port}"
        with started(f"{run} --disks 2 --yes --log-serial /dev/stderr") as host:
            sent = (line for line in host.stderr if f" {command} " in line)
            if command == "PICK":
                next(sent)  # the first one only checks the grip switch
            assert next(islice(sent, nth - 1, None))
            assert hanoi(f"{run} --yes").json["error"]["code"] == "in-use"
            host.kill()
        report = hanoi(f"{run} --resume").json
        assert (report["solved"], report["operator_calls"]) == (True, 0)
        assert report["moves"] <= 4 - nth
        assert json.loads(truth.read_text()) == clean([], [], [2, 1])


@pytest.mark.slow
def test_a_cable_that_is_pulled_out_of_another_process_comes_back(truth):
    with virtual_board("--rig gantry --disks 2 --fault unplug=0.5 --seed 1 --truth", truth) as port:
        report = hanoi(f"run --rig gantry --disks 2 --yes --json --port {port}").json
    assert (report["solved"], report["operator_calls"]) == (True, 0)
    assert report["detected"]["port-lost"] > 0
    assert json.loads(truth.read_text()) == clean([], [], [2, 1])
