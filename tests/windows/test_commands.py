"""Commands on Windows, with pipes for their streams."""

import json
import signal
from subprocess import DEVNULL

import pytest
from PIL import Image

from hanoi_exhibit.rig.files import rig_text
from tests.support.commands import hanoi, virtual_board
from tests.support.exhibit import LOOPBACK, Page
from tests.support.submissions import RIGHT, SWAPPED, hand_in
from tests.support.wine import windows_path

pytestmark = pytest.mark.needs_tool


def clean(*stacks):
    return {"position": list(stacks), "collisions": 0, "drops": 0}


def test_a_simulated_run_reads_and_writes_files_with_accents(windows):
    rig = windows.folder / "portique à Zoé.toml"
    rig.write_text(f"# Réglé en 2e\n{rig_text('gantry')}", "utf-8-sig", newline="\r\n")
    film = windows.folder / "Łódź, été.gif"  # the pipes' code page cannot spell it
    command = "run --disks 1 --speed max --json --rig"
    outcome = windows.hanoi(command, rig.name, "--record", windows_path(film))
    assert outcome.status == 0, outcome.err
    assert outcome.json["world"] == clean([], [], [1])
    with Image.open(film) as pictures:
        assert pictures.n_frames > 1


def test_check_reads_what_powershell_saves_and_what_is_piped(windows):
    moves = hanoi("solve 3 --format school").out
    file = windows.folder / "devoir de Léa.txt"
    file.write_text(moves, "utf-16", newline="\r\n")
    assert windows.hanoi("check --json", file.name).json["optimal"]

    mistake = "Déplacer de A à C\r\nDéplacer de A à C\r\n"
    outcome = windows.hanoi("check - --disks 2 --lang fr", stdin=mistake)
    assert outcome.status == 1
    file.write_text(mistake, "utf-8")
    assert outcome.out == hanoi("check --disks 2 --lang fr", file).out


def test_a_killed_run_over_a_com_port_is_resumed(windows, tmp_path):
    truth = tmp_path / "truth.json"
    with (
        virtual_board("--rig gantry --disks 3 --speed 2 --truth", truth) as device,
        windows.com_port(device) as port,
    ):
        run = f"run --rig gantry --json --port {port}"
        with windows.started(f"{run} --disks 3 --yes") as host:
            assert any(line.startswith("1/") for line in host.stderr), host.stdout.read()
        outcome = windows.hanoi(f"{run} --resume")
        assert outcome.status == 0, outcome.err
        assert not outcome.json["simulated"]
        assert outcome.json["moves"] < 7
        assert json.loads(truth.read_text()) == clean([], [], [3, 2, 1])


def test_a_missing_com_port_is_named(windows):
    outcome = windows.hanoi("run --rig gantry --yes --port COM200")
    assert outcome.status == 1
    assert "Cannot open COM200: there is no such port" in outcome.err


def test_show_serves_its_page_keeps_a_second_out_and_ends_on_ctrl_c(windows):
    command = f"show --rig gantry --speed 10 --no-browser --listen {LOOPBACK} --state-dir"
    with windows.console(command, "Fête 2e") as screen:
        page = Page(screen.sees(r"(http://127\.0\.0\.1:\d+/)")[1])
        screen.sees("The operator's page")
        page.token = (windows.folder / "Fête 2e" / "operator-token").read_text()
        page.reaches(lambda state: state["moves"] > 0)
        status, html = page.request("GET", "/")
        assert status == 200
        assert b"<html" in html
        page.operator("stop")
        page.reaches(status="stopped")
        assert windows.hanoi(command, "Fête 2e").status == 1
        screen.child.send_signal(signal.SIGINT)  # Wine makes a Ctrl-C of it
        assert screen.status() == 130
    assert "Traceback" not in screen.text


def test_nul_is_not_asked_whether_hands_are_clear(windows):
    with virtual_board("--rig gantry --tcp") as port:
        command = f"run --rig gantry --json --port {port}"
        with windows.started(command, stdin=DEVNULL, stderr=DEVNULL) as child:
            report = json.load(child.stdout)
    assert "--yes" in report["error"]["message"]


def test_nul_is_not_drawn_on(windows):
    """Warnings would go there with the picture."""
    with windows.started("run --rig gantry --disks 1 --speed max", stdout=DEVNULL) as child:
        assert "gantry" in child.stderr.read()
        assert child.wait() == 0


def test_mark_runs_programs_and_stops_those_that_run_away(windows):
    sources = {
        "Léa.py": RIGHT["asks for pegs.py"][0],
        "Max.py": SWAPPED,
        "memory.py": "kept = []\nwhile True:\n    kept.append(b'x' * 10**6)\n",
        "stuck.py": "while True:\n    pass\n",
    }
    hand_in(windows.folder / "2e B", sources)
    outcome = windows.hanoi("mark --json", "2e B")
    verdicts = [row["verdict"] for row in outcome.json["submissions"]]
    assert verdicts == ["optimal", "illegal", "limit", "limit"]
    assert "500 MB" in outcome.json["submissions"][2]["message"]
