"""The committed files can be printed, have the designed fits, and are what the command makes."""

import re
from math import dist, hypot

import pytest

from tests.tools.parts import meshes
from tests.tools.parts.meshes import FOLDERS, bounds, diameters, normal, read

# Written out, not read from the rig files, so that a change to either is noticed.
GANTRY = {"disks": 8, "hole": 11, "chamfer": 2, "cone": 10, "peg": 90, "play": 1.5, "capture": 6.5}
GANTRY |= {"plate": 36, "hub": 24, "hub_height": 7}
ARM = {"disks": 5, "hole": 16, "chamfer": 3, "cone": 12, "peg": 87, "play": 4, "capture": 10}
ARM |= {"plate": 40, "hub": 28, "hub_height": 12}
FITS = {"gantry": GANTRY, "arm": ARM, "mearm": ARM}
FITS["so101"] = ARM | {"peg": 159, "hub_height": 25, "hole": 20, "play": 6, "capture": 12}
PEGS = {
    "gantry": [(0, 0), (90, 0), (180, 0)],
    "arm": [(-101.14, 250.34), (0, 270), (101.14, 250.34), (0, 0)],  # 270 at 22 degrees; the base
    "mearm": [(-96.42, 114.91), (0, 150), (96.42, 114.91), (0, 0)],  # 150 at 40
}
PEGS["so101"] = PEGS["arm"]
BOARD = 8
HAIR = 0.001

each_rig = pytest.mark.parametrize("name", FOLDERS)


def check_printable(path):
    mesh = read(path)
    assert meshes.watertight(mesh), path
    assert meshes.in_one_piece(mesh), path
    assert meshes.volume(mesh) > 0, path
    left, front, bottom, right, back, top = bounds(mesh)
    assert bottom == pytest.approx(0, abs=HAIR), path
    assert max(right - left, back - front, top) <= 220, path
    on_bed = 0
    for face in mesh:
        area, down = hypot(*normal(face)), -normal(face)[2]
        if max(z for _, _, z in face) < HAIR:
            on_bed += area
        elif down > 0.75 * area:  # flatter than 45 degrees: only the roof of a hole may be
            assert 2 * area / max(map(dist, face, face[1:] + face[:1])) < 4.5, (path, face)
    assert on_bed > 150, path


@each_rig
def test_every_file_is_watertight_and_prints_without_support(name):
    files = list(FOLDERS[name].glob("*.stl"))
    assert len(files) >= (11 if name == "so101" else 14)  # it has its own gripper
    for path in files:
        check_printable(path)


def test_a_missing_or_flipped_face_is_a_leak():
    first, *rest = read(FOLDERS["gantry"] / "peg.stl")
    assert not meshes.watertight(rest)
    assert not meshes.watertight([first[::-1], *rest])


@each_rig
def test_disks_and_pegs_have_the_designed_fits(name):
    fit, peg = FITS[name], read(FOLDERS[name] / "peg.stl")
    top = bounds(peg)[5]
    assert top - BOARD == pytest.approx(fit["peg"])
    shaft, tip = diameters(peg, top - fit["cone"] - HAIR)[1], diameters(peg, top - HAIR)[1]
    assert (shaft, tip) == pytest.approx((8, 2), abs=0.01)
    assert diameters(peg, top - fit["cone"] / 2)[1] == pytest.approx(5, abs=0.01)

    assert len(list(FOLDERS[name].glob("disk-*"))) == fit["disks"]
    for index in range(fit["disks"]):
        disk = read(FOLDERS[name] / f"disk-{index + 1}.stl")
        assert bounds(disk)[5] == pytest.approx(3 + fit["hub_height"])
        assert diameters(disk, 3 - HAIR)[1] == pytest.approx(fit["plate"] + 6 * index, abs=0.01)
        assert diameters(disk, 3 + HAIR) == pytest.approx((fit["hole"], fit["hub"]), abs=0.01)
        mouth, hole = diameters(disk, HAIR)[0], diameters(disk, fit["chamfer"] + HAIR)[0]
        assert (hole - shaft) / 2 == pytest.approx(fit["play"], abs=0.01)
        assert (mouth - tip) / 2 == pytest.approx(fit["capture"], abs=0.01)


@pytest.mark.parametrize(("name", "height"), [("arm", 75), ("mearm", 48)])
def test_the_riser_and_the_board_make_up_the_height(name, height):
    riser, board = (bounds(read(FOLDERS[name] / f"{n}.stl"))[5] for n in ("riser", "board-b"))
    assert (riser + board, board) == pytest.approx((height, BOARD))


@each_rig
def test_the_template_is_true_size_on_a4_and_letter(name):
    path = FOLDERS[name] / "template.pdf"
    text = path.read_text("latin-1")
    for number, offset in enumerate(re.findall(r"(\d{10}) 00000 n", text), 1):
        assert text[int(offset) :].startswith(f"{number} 0 obj")
    [(width, height)] = set(re.findall(r"MediaBox \[0 0 (\S+) (\S+)\]", text))
    assert float(width) <= 11 * 72
    assert float(height) <= 595.28
    assert "/PrintScaling /None" in text
    assert not re.search(r" cm\b|/UserUnit", text)  # so every length is in points
    shown = []
    for sheet in meshes.sheets(path):
        furniture = sheet.rsplit("\nQ\nQ\n", 1)[1]
        bar = max(dist(line[:2], line[2:]) for line in meshes.segments(furniture))
        assert bar == pytest.approx(100, abs=0.005)
        shown += meshes.crosses(sheet)

    def worst_miss(first_peg):
        right = first_peg[0] - PEGS[name][0][0]
        up = first_peg[1] - PEGS[name][0][1]
        pegs = [(x + right, y + up) for x, y in PEGS[name]]
        return max(min(dist(peg, cross) for cross in shown) for peg in pegs)

    assert min(map(worst_miss, shown)) < 0.02


@pytest.mark.needs_tool
def test_the_template_holds_nothing_of_the_day_or_the_machine_that_made_it(made):
    text = (made("mearm") / "template.pdf").read_text("latin-1")
    assert re.findall(r"\(D:(\d{8})", text) == ["19700101"]
    assert not re.search("/Producer|/Creator|/Filter", text)


@pytest.mark.needs_tool
@each_rig
def test_the_committed_files_are_what_the_command_makes(name, made):
    old, new = FOLDERS[name], made(name)
    assert {path.name for path in old.iterdir()} == {path.name for path in new.iterdir()}
    for path in new.glob("*.stl"):
        assert meshes.watertight(read(path)), path
        expected = meshes.measures(read(old / path.name))
        assert meshes.measures(read(path)) == pytest.approx(expected, rel=1e-4, abs=0.005), path
    assert (new / "list.txt").read_text() == (old / "list.txt").read_text()
    for ours, theirs in zip(*(meshes.sheets(f / "template.pdf") for f in (old, new)), strict=True):
        assert meshes.segments(ours)
        for a, b in zip(meshes.segments(ours), meshes.segments(theirs), strict=True):
            assert a == pytest.approx(b, abs=0.02)
