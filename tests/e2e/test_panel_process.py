"""Panels on real ports, with `hanoi board` at the other end."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest

from hanoi_exhibit import open_rig
from hanoi_exhibit.control.start import Afresh
from hanoi_exhibit.session.ports.serial_port import SerialPort
from tests.support.commands import HANOI, hanoi, virtual_board
from tests.support.exhibit import eventually
from tests.support.panels import playing
from tests.support.rigs import rig, saved
from tests.support.terminal import at_a_terminal


def comes_to(truth, *stacks):
    return eventually(lambda: json.loads(truth.read_text())["position"] == list(stacks))


@pytest.mark.parametrize("name", ["ws2812-32x8", "max7219-32x8", "wled"])
@pytest.mark.slow
def test_a_panel_plays_on_a_port_with_nobody_to_confirm(truth, name):
    with virtual_board(f"--rig {name} --truth", truth) as port:
        report = hanoi(f"run --rig {name} --disks 1 --json --port {port}").json
        assert (report["solved"], report["simulated"]) == (True, False)
        assert comes_to(truth, [], [], [1])


@pytest.mark.slow
def test_after_store_it_plays_alone_until_a_host_takes_over(truth):
    with virtual_board("--rig ws2812-16x16 --truth", truth) as port:
        assert hanoi(f"store --rig ws2812-16x16 --disks 4 --pace 0.6 --port {port}").status == 0
        assert comes_to(truth, [], [], [4, 3, 2, 1])
        with open_rig("ws2812-16x16", start="/2/1", port=port) as panel:
            sleep(1)  # 5 s on the board's clock: the student's program is thinking
            assert json.loads(truth.read_text())["position"] == [[], [2], [1]]
            panel.move(3, 1)
            assert comes_to(truth, [1], [2], [])
        assert comes_to(truth, [], [], [4, 3, 2, 1])


@pytest.mark.slow
def test_a_robot_plays_on_without_its_panel_which_joins_when_it_appears(truth, monkeypatch):
    plugged_in, open_port = {}, SerialPort.open
    monkeypatch.setattr(
        SerialPort, "open", lambda port, name: open_port(port, plugged_in.get(name, name))
    )
    with (
        virtual_board("--rig gantry") as robot,
        playing(
            "gantry", "ws2812-32x8", ports=[robot, "nowhere"], start=Afresh(confirmed=True)
        ) as session,
    ):
        session.move("A", "C")
        assert "Cannot open" in session.open_rigs.missing_panels()[0]
        for source, stacks in (("A", ([3], [2], [1])), ("C", ([3], [2, 1], []))):
            with virtual_board("--rig ws2812-32x8 --tcp --truth", truth) as panel:
                session.move(source, "B")
                plugged_in["nowhere"] = panel
                assert comes_to(truth, *stacks)
                assert eventually(lambda: not session.open_rigs.missing_panels())
            assert eventually(session.open_rigs.missing_panels)  # its process is gone


def test_a_lone_panel_on_a_bad_port_fails_at_once():
    outcome = hanoi("run --rig ws2812-32x8 --json --port no-such-port")
    assert (outcome.status, outcome.json["error"]["code"]) == (1, "port")


needs_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


@needs_a_terminal
@pytest.mark.slow
def test_keys_are_the_buttons_of_a_simulated_board(truth, tmp_path):
    command = (*HANOI, "board", "--rig", "ws2812-32x8", "--speed", "3", "--tcp", "--truth", truth)
    with at_a_terminal(*command) as screen, ThreadPoolExecutor() as watcher:
        port = screen.sees(r"socket://\S+")[0]
        status = watcher.submit(screen.status)
        with_pins = saved(tmp_path, rig("ws2812-32x8", pins={"start": 19}))
        stored = hanoi(f"store --disks 3 --pace 0.6 --forget-scores --port {port} --rig", with_pins)
        assert (stored.status, "[pins] are a Raspberry Pi's" in stored.err) == (0, True)
        assert comes_to(truth, [], [], [3, 2, 1])
        screen.types("2" + "12" + '&"' + "é1")  # which no shortest solve comes to
        assert comes_to(truth, [3, 1], [], [2])
        screen.types("q")
        assert status.result() == 0


@needs_a_terminal
@pytest.mark.slow
def test_store_with_no_port_lets_a_person_try_the_game():
    with at_a_terminal(*HANOI, "store", "--rig", "max7219-32x8") as screen:
        screen.sees("^REHEARSAL.*Q: quit.*[▀▄█]")
        screen.types("113q")
        assert screen.status() == 0
    screen.sees("only a REHEARSAL")
    assert "Stored" not in screen.text
