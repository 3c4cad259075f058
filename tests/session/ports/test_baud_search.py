"""A printer is found at whichever of the usual rates it has."""

from random import Random

import pytest

from hanoi_exhibit.session.ports import serial_port
from hanoi_exhibit.session.ports.baud_search import BaudSearch
from hanoi_exhibit.tools.doctor import examine
from tests.support.machines import board_for, machine
from tests.support.rigs import saved


class Adapter:
    """This stands for pyserial's port. At any rate but the printer's, bytes arrive as rubbish."""

    in_waiting = 0

    def __init__(self, board, printers_baud):
        self.board = board
        self.openings = 0
        self._printers_baud = printers_baud
        self._random = Random(0)

    def open(self, name, baud, **options):
        self.baudrate = baud
        self.openings += 1
        self.board.reset()
        return self

    def write(self, data):
        self.board.write(self._carried(data))

    def read(self, size):
        return self._carried(self.board.read(self.board.now + 0.05))

    def close(self):
        pass

    def _carried(self, data):
        return data if self.baudrate == self._printers_baud else self._random.randbytes(len(data))


@pytest.mark.parametrize("boot_s", [0, 15])
@pytest.mark.parametrize(("in_file", "true"), [(250000, 115200), (115200, 250000), (57600, 250000)])
def test_the_doctor_finds_the_rate_without_restarting_the_printer(
    tmp_path, monkeypatch, in_file, true, boot_s
):
    spec = machine("marlin", {"boot_s": boot_s}, baud=in_file)
    adapter = Adapter(board_for(spec), true)
    monkeypatch.setattr(serial_port.serial, "serial_for_url", adapter.open)
    monkeypatch.setattr(serial_port.SerialPort, "now", lambda port: adapter.board.now)
    findings = list(examine(str(saved(tmp_path, spec)), "COM3", None))
    assert all(finding.ok for finding in findings), findings
    assert (f"answers at {true} baud" in findings[-1].words, adapter.openings) == (True, 1)


def test_rubbish_does_not_end_the_search_and_text_does():
    search = BaudSearch((1, 2))
    search.hear(Random(0).randbytes(20_000))
    assert [search.next_to_try(now) for now in (0, 1, 2, 3, 4)] == [None, None, 2, None, 1]
    search.hear(b"echo:Marl")
    search.hear(b"in\n")
    assert search.next_to_try(100) is None
