import sys

import pytest

from tests.support.commands import hanoi
from tests.support.rigs import rig, saved
from tests.support.tools import output_of
from tests.tools.parts.meshes import bounds, read
from tests.tools.parts.test_files import check_printable


def refusal(line, *paths):
    status, out, err = hanoi(line, *paths)
    assert (status, out, err.count("\n")) == (2, "", 1)
    return err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--rig wled", "LED panel"),
        ("--disks 0", "from 1 to 1000"),
        ("--disks 1001", "from 1 to 1000"),
        ("--rig arm --rig gantry", "one rig"),
        ("--rig nowhere.toml", "Cannot read"),
    ],
)
def test_bad_input_writes_nothing(flags, words, tmp_path):
    assert words in refusal(f"parts {flags} --out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_without_the_extra_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "manifold3d", None)
    assert 'pip install -e ".[parts]"' in refusal("parts --out", tmp_path)


def test_other_commands_do_not_load_the_extra():
    extra = {"fpdf", "manifold3d", "numpy"}
    code = f"import sys, hanoi_exhibit.cli.main; print({extra} & set(sys.modules))"
    assert output_of(sys.executable, "-c", code) == "set()\n"


@pytest.mark.needs_tool
def test_it_replaces_a_different_file_only_if_forced(cad, tmp_path):
    line, mine = "parts --rig mearm --disks 1 --out", tmp_path / "peg.stl"
    mine.write_text("mine")
    assert "--force" in refusal(line, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert hanoi(line, tmp_path, "--force").status == 0
    assert [path.name for path in tmp_path.glob("disk*")] == ["disk-1.stl"]
    assert hanoi(line, tmp_path).status == 0
    assert "is a file" in refusal(line, mine)


@pytest.mark.needs_tool
@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("gantry", {"puzzle": {"peg_height": 70}}, "use at most 6 disks"),
        ("gantry", {"puzzle": {"chamfer": 7}}, "puzzle.chamfer"),
        ("gantry", {"gripper": {"finger_height": 160}}, "the bed is 220"),
        ("gantry", {"gripper": {"shut_us": 1350}}, "gripper.open_us"),
        ("gantry", {"gripper": {"shut_gap": 9}}, "shut_gap"),
        ("gantry", {"gripper": {"finger_width": 6}}, "gripper.finger_width"),
        ("mearm", {"pegs": [{"radius": 150, "angle": a} for a in (-24, 0, 24)]}, "next stack"),
        ("arm", {"arm": {"riser": 12, "base_height": 29}}, "arm.riser"),
        ("arm", {"wrist_part": {"hole": 12}}, "link_width"),
        ("mearm", {"arm": {"tool_drop": 10, "riser": 73}}, "would hit"),
        ("mearm", {"arm": {"tool_offset": 66}}, "arm.tool_offset"),
    ],
)
def test_a_rig_that_cannot_be_made_is_refused(cad, name, changes, words, tmp_path):
    file = saved(tmp_path, rig(name, **changes))
    disks = 8 if name == "gantry" else 2
    assert words in refusal(f"parts --disks {disks} --rig", file, "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.needs_tool
def test_the_parts_follow_the_rig_file(cad, tmp_path):
    """Pegs too far apart for the bed, and shorter, so that fewer disks fit."""
    spec = rig("gantry", pegs=[0, 90, 450], x={"max": 455}, puzzle={"peg_height": 60})
    out = tmp_path / "out"
    assert "MGN12 rail, 550 mm" in hanoi("parts --rig", saved(tmp_path, spec), "--out", out).out
    assert len(list(out.glob("disk-*"))) == 5
    assert bounds(read(out / "peg.stl"))[5] == 68
    assert len(list(out.glob("board-*"))) == 5
    for path in out.glob("*.stl"):
        check_printable(path)


@pytest.mark.needs_tool
def test_a_small_machine_gets_its_own_pegs_and_gripper(cad, tmp_path):
    file = tmp_path / "small.toml"
    hanoi("init --rig grbl --travel 300x180x45", file)
    assert hanoi("parts --rig", file, "--out", tmp_path).status == 0
    names = {path.stem for path in tmp_path.glob("*.stl")}
    assert {"peg", "disk-3", "palm", "finger-switch"} <= names
    assert "disk-4" not in names
