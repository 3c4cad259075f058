"""What `watch` and `record` show of a program's run."""

import io
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

import pytest
from PIL import Image

from hanoi_exhibit import InputError, Position, open_rig
from hanoi_exhibit.exhibit import page_watcher
from hanoi_exhibit.puzzle import drawing
from hanoi_exhibit.rig import palette

NOTEBOOK = Path(__file__).parents[1] / "docs" / "hanoi.ipynb"
SVG = "{http://www.w3.org/2000/svg}"


def words_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_a_position_draws_each_disk_on_its_peg():
    picture = ElementTree.fromstring(Position.parse("3/2,1/")._repr_svg_())
    places = {text.text: text.attrib for text in picture.iter(f"{SVG}text")}
    assert places["3"]["x"] == places["A · 1"]["x"]
    assert places["2"]["x"] == places["1"]["x"] == places["B · 2"]["x"]
    assert int(places["1"]["y"]) < int(places["2"]["y"])


def test_the_drawn_disks_have_the_colours_of_the_printed_ones():
    assert tuple(palette.DISK_COLOURS) == drawing.DISK_COLOURS


@pytest.mark.parametrize(
    ("watch", "moves", "says_so"), [(True, 1, True), (True, 3, False), (False, 1, False)]
)
def test_a_watched_block_says_if_it_ends_unsolved(capsys, watch, moves, says_so):
    with open_rig("gantry", disks=2, watch=watch, speed=float("inf")) as rig:
        for move in ["AB", "AC", "BC"][:moves]:
            rig.move(*move)
    assert ("not solved" in capsys.readouterr().err) == says_so


def test_record_saves_an_animation(tmp_path):
    with open_rig("gantry", disks=1, record=tmp_path / "solve.gif") as rig:
        rig.move(1, 3)
    with Image.open(tmp_path / "solve.gif") as film:
        assert film.n_frames > 10


@pytest.mark.parametrize(
    "arguments",
    [{"record": "lesson.py"}, {"record": "a.gif", "port": "loop://"}, {"watch": "navigateur"}],
)
def test_arguments_that_cannot_be_used(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=r"record|watch"):
        open_rig(**arguments)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("module", "opens"),
    [("idlelib.run", 1), ("thonny.plugins.cpython_backend.cp_back", 1), ("x", 0)],
)
def test_an_editor_with_no_terminal_gets_the_page(monkeypatch, module, opens):
    monkeypatch.setattr(page_watcher, "BROWSER_S", 0)
    monkeypatch.setattr(page_watcher, "LAST_STATE_S", 0)
    shell = type("Shell", (io.StringIO,), {"__module__": module})()
    with (
        redirect_stdout(shell),
        patch.object(page_watcher, "open_browser") as open_browser,
        open_rig("ws2812-32x8", disks=1, watch=True, speed=float("inf")) as rig,
    ):
        rig.move(1, 3)
    assert open_browser.call_count == opens


@pytest.mark.slow
def test_the_example_notebook_runs_and_draws_its_games(monkeypatch):
    import nbclient
    import nbformat

    monkeypatch.setenv("HANOI_LANG", "fr")
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    nbformat.validate(notebook)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    still, by_hand, right, wrong = (out.data["image/svg+xml"] for out in outputs if "data" in out)
    assert "<animateTransform" not in still
    assert "<animateTransform" in right
    assert "La tour est sur la tige C, après 3 coups." in words_in(by_hand)
    assert "La tour est sur la tige C, après 15 coups." in words_in(right)
    assert "Le coup 5 est refusé." in words_in(wrong)
