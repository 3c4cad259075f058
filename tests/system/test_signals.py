"""A request to end acts as the first Ctrl-C does."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import pytest

from hanoi_exhibit import open_rig
from hanoi_exhibit.session.journal import Journal
from hanoi_exhibit.system.signals import ENDING_SIGNALS
from tests.support.commands import HANOI


@pytest.fixture(params=ENDING_SIGNALS, ids=lambda number: number.name)
def number(request):
    before = signal.signal(request.param, signal.SIG_DFL)
    yield request.param
    signal.signal(request.param, before)


def is_parked(rig):
    return rig._session.controller.state.entry.parked


def test_a_move_is_finished_and_the_robot_parks_however_often_it_is_asked(number):
    rig = open_rig("gantry", disks=1)
    port = rig._session.open_rigs.port
    read = port.read
    port.read = lambda deadline: signal.raise_signal(number) or read(deadline)
    with pytest.raises(KeyboardInterrupt), rig:
        rig.move("A", "C")
    assert (rig.moves, is_parked(rig)) == (1, True)
    assert signal.getsignal(number) is signal.SIG_DFL


def test_a_program_is_interrupted_between_its_moves(number):
    with pytest.raises(KeyboardInterrupt), open_rig("gantry", disks=1) as rig:
        signal.raise_signal(number)
    assert is_parked(rig)


def test_an_ignored_signal_stays_ignored(number):
    signal.signal(number, signal.SIG_IGN)
    with open_rig("ws2812-32x8"):
        assert signal.getsignal(number) is signal.SIG_IGN


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it needs a pty and setsid")
@pytest.mark.parametrize(("command", "status"), [("run", 130), ("show --no-browser", 0)])
def test_it_parks_when_its_terminal_is_closed(tmp_path, command, status):
    ours, theirs = os.openpty()
    line = f"{command} --rig gantry --disks 5 --speed 4 --state-dir {tmp_path}"
    with subprocess.Popen(
        ["setsid", "--ctty", *HANOI, *line.split()],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as child:
        watchdog = threading.Timer(60, child.kill)
        watchdog.start()
        os.close(theirs)
        os.set_blocking(ours, False)
        log = tmp_path / "hanoi.log"
        while child.poll() is None and not (log.exists() and "giving" in log.read_text()):
            with suppress(BlockingIOError):
                os.read(ours, 65536)
            time.sleep(0.01)
        os.close(ours)
        child.wait()
        watchdog.cancel()
    with closing(Journal(tmp_path / "simulated.sqlite")) as journal:
        assert (journal.last.parked, journal.last.carrying) == (True, None)
    assert child.returncode == status
