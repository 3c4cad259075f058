"""Keys, typed into a real terminal device."""

import os
import select
import signal
import sys

import pytest

from hanoi_exhibit.session.loop import STOP_KEYS
from hanoi_exhibit.system.keyboard import terminal_keyboard

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


@pytest.fixture
def press(monkeypatch):
    """A function that types some text, and returns the keys that are read."""
    keyboard, device = os.openpty()
    with os.fdopen(device) as terminal:
        monkeypatch.setattr("sys.stdin", terminal)
        with terminal_keyboard() as read_keys:

            def press(text):
                os.write(keyboard, text.encode())
                select.select([terminal], [], [])
                return read_keys()

            yield press
    os.close(keyboard)


def test_keys_have_names(press):
    assert press("\x1b[A\x1bOD\t\rs") == ["up", "left", "tab", "enter", "s"]


def test_an_arrow_key_is_not_esc(press):
    for sequence in ("\x1b[A", "\x1bOS", "\x1bOP"):
        assert STOP_KEYS.isdisjoint(press(sequence))
    assert STOP_KEYS.issuperset(press("\x1b") or ["nothing"])


def test_ctrl_c_is_still_an_interrupt(press):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            press("\x03")
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_pipe_is_not_read(monkeypatch):
    reading, writing = os.pipe()
    os.write(writing, b"s")
    os.close(writing)
    with os.fdopen(reading) as pipe:
        monkeypatch.setattr("sys.stdin", pipe)
        with terminal_keyboard() as read_keys:
            assert read_keys() == []
        assert pipe.read() == "s"
