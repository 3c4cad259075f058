"""Exhibits and mirrors that run by the wall clock, with other processes."""

import json
import signal
import sys
from contextlib import closing

import pytest

from tests.support.commands import started, virtual_board
from tests.support.exhibit import LOOPBACK, Page, RedisServer, eventually, exhibit


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_the_command_opens_a_browser_and_ends_cleanly(tmp_path, monkeypatch, ending, status):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with started("show --rig gantry --speed 10 --listen 127.0.0.1:0") as child:
        page = Page(child.stdout.readline().strip())
        page.reaches(moves=1)
        url, _, page.token = (tmp_path / "opened").read_text().strip().partition("#token=")
        assert (url, page.operator("sign-in")) == (page.url, {})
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
