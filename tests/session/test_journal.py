import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from hanoi_exhibit import Move, Position
from hanoi_exhibit.control.entry import Doubt, Entry, Game
from hanoi_exhibit.errors import JournalError
from hanoi_exhibit.session import journal as module
from hanoi_exhibit.session.journal import Journal
from hanoi_exhibit.system.state_folder import RunLog
from tests.support.commands import hanoi

ENTRY = Entry(
    firmware="servo",
    position=Position.parse("3/2,1/"),
    game=Game(Position.tower(3, "C"), Position.tower(3, "A"), 4),
    carrying=Move(3, "A", "C"),
    aloft=True,
    doubt=Doubt.DISKS,
    axes=(1500, 1600, 1350),
    busy_s=2.5,
    parked=True,
)


def last_in(path):
    with closing(Journal(path)) as journal:
        return journal.last


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.fixture
def path(tmp_path):
    with closing(Journal(path := tmp_path / "simulated.sqlite")) as journal:
        for seconds in range(30):
            journal.save(replace(ENTRY, busy_s=seconds))
        journal.save(ENTRY)
    return path


def test_format_1_opens_whole(tmp_path):
    frozen = shutil.copy(Path(__file__).parent / "format1/journal.sqlite", tmp_path)
    assert last_in(Path(frozen)) == ENTRY


def test_it_stops_growing(path, monkeypatch):
    monkeypatch.setattr(module, "SYNCHRONOUS", "OFF")
    sizes = []
    with closing(Journal(path)) as journal:
        for count in range(1, 3 * module.SLOTS + 1):
            journal.save(replace(ENTRY, busy_s=10_000 + count))
            if count % module.SLOTS == 0:
                sizes.append(sum(file.stat().st_size for file in path.parent.iterdir()))
    assert sizes[2] <= sizes[1] + 8192 < 1_000_000
    assert last_in(path).busy_s == 10_000 + count


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.write_bytes(b""), "journal-damaged"),
        (lambda path: path.write_bytes(bytes(8192)), "journal-damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "journal-damaged"),
        (lambda path: run_sql(path, "DROP TABLE entries"), "journal-damaged"),
        (lambda path: run_sql(path, "UPDATE entries SET number = 99 - slot"), "journal-damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "journal-damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "journal-newer"),
    ],
)
@pytest.mark.parametrize("flag", ["", "--resume"])
def test_one_that_cannot_be_read_is_reported_and_left_alone(path, spoil, code, flag):
    spoil(path)
    before = path.read_bytes()
    outcome = hanoi(f"run --speed max --json {flag} --state-dir", path.parent)
    assert (outcome.status, outcome.json["error"]["code"], outcome.json["moves"]) == (2, code, 0)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda log: b"",
        lambda log: log[:-1],
        lambda log: log[: len(log) // 2] + b"?" + log[len(log) // 2 + 1 :],
    ],
)
def test_damage_to_the_log_of_a_crashed_run_does_not_turn_the_clock_back(path, tmp_path, spoil):
    with closing(Journal(path)) as journal:
        for seconds in range(5):
            journal.save(replace(ENTRY, busy_s=seconds))
        crashed = shutil.copytree(tmp_path, tmp_path / "copy")
    log = crashed / f"{path.name}-wal"
    log.write_bytes(spoiled := spoil(log.read_bytes()))
    with pytest.raises(JournalError, match="newest entries are missing"):
        last_in(crashed / path.name)
    assert log.read_bytes() == spoiled
    (crashed / path.name).rename(crashed / "old")
    assert last_in(crashed / path.name) is None


def test_no_spoiled_byte_is_read_as_another_position(path):
    clean, random = path.read_bytes(), Random(0)
    used = [at for at, byte in enumerate(clean) if byte]
    refused = 0
    for at in [*random.sample(used, 200), *used[:100]]:
        spoiled = bytearray(clean)
        spoiled[at] ^= 1 << random.randrange(8)
        path.write_bytes(spoiled)
        refused += 1
        with suppress(JournalError):
            assert last_in(path) == ENTRY
            refused -= 1
    assert refused > 150


def test_a_full_disk_is_reported_until_there_is_room(path):
    with closing(Journal(path)) as journal:
        journal._database.execute("PRAGMA max_page_count = 1")
        entries = (replace(ENTRY, busy_s=seconds) for seconds in range(100, 200))
        entry = next(entry for entry in entries if journal.save(entry))
        assert "Free some space" in journal.save(entry)
        journal._database.execute("PRAGMA max_page_count = 1000")
        assert journal.save(entry) is None
    assert last_in(path) == entry


def test_the_log_rotates(tmp_path):
    with closing(RunLog(tmp_path / "hanoi.log")) as log:
        for number in range(600):
            log.write(f"{'%s é' * 2000} {number}")
    assert [file.stat().st_size < 1_010_000 for file in tmp_path.iterdir()] == [True] * 4
    assert (tmp_path / "hanoi.log").read_text("utf-8").endswith("é 599\n")
