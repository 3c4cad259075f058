"""Exhibits and mirrors that run by the wall clock, with other processes."""

import json
import signal
import socket
import sys
from contextlib import ExitStack, closing

import pytest
import wakepy

from hanoi_exhibit.exhibit.exhibit import Exhibit
from hanoi_exhibit.exhibit.web.server import Address
from tests.support.commands import hanoi, started, virtual_board
from tests.support.exhibit import LOOPBACK, Page, RedisServer, eventually, exhibit


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
@pytest.mark.slow
def test_the_command_opens_a_browser_and_ends_cleanly(tmp_path, monkeypatch, ending, status):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with started("show --rig gantry --speed 10 --listen 127.0.0.1:0") as child:
        page = Page(child.stdout.readline().strip())
        page.reaches(moves=1)
        url, _, page.token = (tmp_path / "opened").read_text().strip().partition("#token=")
        assert (url, "stop_token" in page.operator("sign-in")) == (page.url, True)
        with page.listener():
            child.send_signal(ending)
            assert (child.wait(), "Traceback" in child.stderr.read()) == (status, False)


@pytest.mark.needs_tool
def test_the_follow_command_lights_another_machines_panel(tmp_path):
    truth = tmp_path / "truth.json"
    with (
        closing(RedisServer()) as server,
        exhibit(redis=server.url, speed=4) as page,
        virtual_board("--rig max7219-32x8 --truth", truth) as port,
        started(
            f"follow --redis {server.url} --rig max7219-32x8 --port {port} --no-browser "
            f"--listen {LOOPBACK}"
        ),
    ):
        page.operator("pause")
        for _ in range(2):
            before = page.reaches(status="paused")["position"]
            eventually(lambda: json.loads(truth.read_text())["position"] == before)  # noqa: B023
            page.operator("step")
            page.reaches(lambda state: state["position"] != before)  # noqa: B023


@pytest.mark.slow
def test_an_exhibit_drives_a_board_on_a_port(tmp_path):
    truth = tmp_path / "truth.json"
    with (
        virtual_board("--rig gantry --disks 1 --truth", truth) as port,
        exhibit(disks=1, ports=[port]) as page,
    ):
        page.reaches(status="waiting")
        page.operator("pause")
        page.operator("clear")
        page.reaches(status="paused")
        page.operator("step")
        position = page.reaches(status="paused", moves=1)["position"]
        assert json.loads(truth.read_text()) == {"position": position, "collisions": 0, "drops": 0}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits")
@pytest.mark.parametrize(("hard_limit", "listeners_served"), [(4096, 250), (256, 200)])
def test_stop_gets_through_with_only_256_open_files(tmp_path, hard_limit, listeners_served):
    """macOS sets the soft limit so. Here 300 pages listen, and 300 more connect and say nothing."""
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard_limit))

    command = f"show --rig gantry --no-browser --listen {LOOPBACK} --state-dir"
    with started(command, tmp_path, preexec_fn=limit_files) as child, ExitStack() as crowd:
        page = Page(child.stdout.readline().strip(), (tmp_path / "operator-token").read_text())
        listeners = [crowd.enter_context(page.listener()) for _ in range(300)]
        host, port = page.address.split(":")
        for _ in range(300):
            crowd.enter_context(socket.create_connection((host, port)))
        assert page.operator("stop") == {}
        served = [listener for listener in listeners if listener.status == 200]
        assert len(served) == listeners_served
        assert any(b'"status":"stopped"' in line for line in served[0])
        page.operator("clear")
        page.reaches(moves=1, setback=None)  # so it can still write its files


def test_the_operators_address_is_one_that_a_phone_can_reach(monkeypatch):
    monkeypatch.setattr(Address, "url_for_phones", lambda self: "http://192.0.2.1:8000/")
    monkeypatch.setattr(Exhibit, "run", lambda self: None)
    outcome = hanoi(f"show --no-browser --listen {LOOPBACK}")
    assert "The operator's page is http://192.0.2.1:8000/#token=" in outcome.err


def test_the_display_is_kept_on(monkeypatch):
    modes = []

    def note_the_mode(exhibit):
        modes.append(wakepy.current_mode().name)
        exhibit.close()

    monkeypatch.setattr(Exhibit, "_play_session", note_the_mode)
    assert hanoi(f"show --no-browser --listen {LOOPBACK}").status == 0
    assert modes == ["keep.presenting"]
