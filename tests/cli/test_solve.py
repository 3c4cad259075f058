import subprocess
import sys

from tests.support.commands import hanoi, started


def test_text():
    assert hanoi("solve 2").out.splitlines() == [
        "1: disk 1 from A to B",
        "2: disk 2 from A to C",
        "3: disk 1 from B to C",
    ]


def test_the_classroom_form():
    assert hanoi("solve 2 --to b --format school").out == "T 1 -->T 3\nT 1 -->T 2\nT 3 -->T 2\n"


def test_json():
    assert hanoi("solve --from 2/1/ --json").json == {
        "start": [[2], [1], []],
        "goal": [[], [], [2, 1]],
        "count": 2,
        "proven_optimal": True,
        "moves": [[2, "A", "C"], [1, "B", "C"]],
    }


def test_count():
    assert hanoi("solve 64 --count").out == "18446744073709551615\n"
    assert "moves" not in hanoi("solve 64 --count --json").json


def test_no_disks_need_no_moves():
    assert hanoi("solve 0") == (0, "", "")
    assert hanoi("solve 0 --json").json["moves"] == []


def test_a_closed_pipe_ends_quietly():
    with started("solve 64") as child:
        assert child.stdout.readline() == "1: disk 1 from A to B\n"
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == ("", 0)


def test_it_loads_none_of_the_rigs_libraries():
    program = "from hanoi_exhibit.cli.main import *; main(['solve']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "typer" in loaded
    assert not {"serial", "wasmtime", "rich.live", "hanoi_exhibit.rig.spec"} & set(loaded)
