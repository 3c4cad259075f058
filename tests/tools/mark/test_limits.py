"""A program that runs away is stopped, and leaves nothing behind."""

import psutil
import pytest

from hanoi_exhibit.tools.mark.marker import mark_file
from tests.support.submissions import SCRIPT, hand_in

RUNAWAYS = {
    "time": ("while True:\n    try: pass\n    except BaseException: pass\n", 0.3, "still running"),
    "one long sum": ("9**9**9\n", 0.3, "still running"),
    "output": ("while True:\n    print('A -> B' * 999)\n", 30, "printed over 4 MB"),
    "memory": ("kept = []\nwhile True:\n    kept.append(b'x' * 10**6)\n", 30, "500 MB"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("source", "seconds", "words"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_runaway_meets_a_limit(tmp_path, source, seconds, words):
    program = mark_file(hand_in(tmp_path, {"a.py": source}) / "a.py", 3, seconds).program
    assert program.outcome == "limit"
    assert words in program.message


def test_a_program_works_in_a_copy_and_leaves_no_child(tmp_path):
    note = tmp_path / "child"
    source = (
        "import subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'],"
        " start_new_session=True)\n"
        f"print(child.pid, file=open({str(note)!r}, 'w'), flush=True)\n"
        "open('a.py', 'w').close()\nopen('litter', 'w').close()\n"
    ) + SCRIPT
    folder = hand_in(tmp_path / "class", {"a.py": source})
    assert mark_file(folder / "a.py", 3, 30).program.outcome == "optimal"
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("a.py", source)]
    assert has_ended(int(note.read_text()))


def has_ended(pid):
    try:
        child = psutil.Process(pid)
        psutil.wait_procs([child], timeout=0.5)
        return child.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
