"""`hanoi flash`, against the real bootloaders under simavr."""

import sys

import pytest

from hanoi_exhibit.protocol.stk500 import read_hex
from tests.support.avr import program_bytes
from tests.support.commands import hanoi
from tests.support.rigs import rig
from tests.support.tools import need, output_of

pytestmark = pytest.mark.needs_tool


def uno(kind):
    if sys.platform != "linux":
        pytest.skip("needs simavr on Linux")
    from tests.support.uno import Uno

    return Uno(rig("arm"), kind)


def holds(board, name):
    program = program_bytes(rig(name))
    return bytes(board.flash[: len(program)]) == program


@pytest.mark.parametrize(("kind", "baud"), [("optiboot", 115_200), ("old", 57_600)])
def test_avrdude_reads_back_what_was_written_and_the_board_greets(tmp_path, kind, baud):
    need("avrdude")
    board = uno(kind)
    with board.plugged_in() as port:
        outcome = hanoi(f"flash --rig arm --port {port}")
        assert (outcome.status, "verified" in outcome.out, holds(board, "arm")) == (0, True, True)
        assert ("LGT8F328P" in outcome.out) == (kind == "old")
        assert "it runs hanoi-servo" in hanoi(f"doctor --port {port}").out
        read = f"-p m328p -c arduino -b {baud} -P {port} -U flash:r:{tmp_path}/back.hex:i"
        output_of("avrdude", *read.split())
    assert read_hex((tmp_path / "back.hex").read_bytes()).startswith(program_bytes(rig("arm")))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "stopped answering"),
        (lambda data: data[:9] + bytes([data[9] ^ 1]) + data[10:], "read back"),
    ],
)
def test_one_that_goes_wrong_leaves_no_half_program_and_can_be_run_again(spoil, cause):
    board, pages = uno("optiboot"), []
    board.spoil = lambda data: (
        spoil(data) if len(data) > 99 and (pages.append(1) or len(pages) == 9) else data
    )
    with board.plugged_in() as port:
        outcome = hanoi(f"flash --rig arm --port {port}")
        assert (outcome.status, cause in outcome.err) == (1, True)
        assert board.flash[:2] == [0xFF, 0xCF]
        assert (hanoi(f"flash --rig arm --port {port}").status, holds(board, "arm")) == (0, True)


def test_another_chip_is_not_written_to(monkeypatch):
    monkeypatch.setattr("hanoi_exhibit.protocol.stk500.SIGNATURES", {b"\x1e\x94\x06"})
    board = uno("optiboot")
    with board.plugged_in() as port:
        outcome = hanoi(f"flash --rig arm --port {port}")
    assert (outcome.status, "1e 95 0f" in outcome.err, board.flash[0]) == (1, True, 0xFF)
    assert "`hanoi sketch`" in outcome.err


def test_a_port_with_no_bootloader_is_reported(monkeypatch):
    monkeypatch.setattr("hanoi_exhibit.tools.flash.SYNC_S", 0.02)
    complaint = hanoi("flash --rig arm --port loop://").err
    assert "No bootloader answers" in complaint
    assert "`hanoi sketch`" in complaint
