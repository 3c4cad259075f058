"""The reader, on rendered pictures."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from hanoi_exhibit import InputError, Position
from hanoi_exhibit.camera.feet import Example
from hanoi_exhibit.camera.learning import learn
from hanoi_exhibit.camera.lesson import load_lesson, save_lesson
from hanoi_exhibit.camera.pictures import read_picture
from hanoi_exhibit.camera.reader import Reader
from hanoi_exhibit.control.reading import Reading, Trouble
from tests.support.scenes import Studio

pytestmark = pytest.mark.needs_tool

SPREAD = Position.parse("4,1/3/2")
FORMAT_1 = Path(__file__).parent / "format1"


@cache
def taught(rig="gantry", disks=4, angles=()):
    studio = Studio(rig, disks, 1, angles)
    return studio, studio.taught_reader()


def read(picture):
    return taught()[1].read(picture).reading


def photograph(stacks=SPREAD.stacks, **more):
    return taught()[0].photograph(stacks, seconds=0, **more)


@pytest.mark.parametrize(
    ("rig", "disks", "angles"),
    [("gantry", 4, ()), ("arm", 3, (-20, 70, 3)), ("so101", 4, (15, 12)), ("marlin", 2, (0, 40))],
)
def test_clear_scenes_are_read_and_no_other_is_read_wrongly(rig, disks, angles):
    studio, reader = taught(rig, disks, angles)
    for kind in ("parked", "at work", "hand", "carried", "missing", "illegal") * 4:
        picture, position = studio.scene_of(kind)
        allowed = [position, None] if kind == "hand" else [position]
        assert reader.read(picture).reading.position in allowed, kind


@pytest.mark.parametrize(
    ("stacks", "trouble", "disks"),
    [
        ([[4, 1], [3], []], Trouble.MISSING, (2,)),
        ([[4, 1], [2, 3], []], Trouble.ILLEGAL, (3, 2)),
    ],
)
def test_what_is_wrong_with_the_disks_is_named(stacks, trouble, disks):
    assert read(photograph(stacks)) == Reading(trouble=trouble, disks=disks)


def test_a_disk_that_is_lifted_on_its_peg_is_carried():
    studio = taught()[0]
    pose = studio.pose_on(SPREAD, "C")._replace(z=25)
    picture = photograph([[4, 1], [3], []], pose=pose, held=2)
    assert read(picture) == Reading(trouble=Trouble.CARRIED, disks=(2,))


def test_a_hand_is_in_the_way_even_if_every_disk_shows():
    studio = taught()[0]
    hand = studio.scene.hand_at(2, 3, studio.random)._replace(skin="#E0AC8C")
    assert read(photograph(hand=hand)).trouble is Trouble.IN_THE_WAY


def test_a_sleeve_of_a_disks_colour_is_not_taken_for_that_disk():
    reader = taught()[1]
    outline = reader.read(photograph()).outlines[2]
    picture = photograph([[4, 1], [3], []])
    cv2.circle(picture, outline.mean(axis=0).astype(int), 70, reader.lesson.disk_colours[1], -1)
    assert read(picture).position is None


@pytest.mark.parametrize(
    ("change", "trouble"),
    [
        (lambda picture: cv2.convertScaleAbs(picture, alpha=0.55), None),
        (lambda picture: np.roll(picture, (9, -14), axis=(0, 1)), None),
        (lambda picture: cv2.resize(picture, (1280, 960)), None),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=0.15), Trouble.LIGHT),
        (lambda picture: (picture * (0.5, 0.8, 1)).astype(np.uint8), Trouble.LIGHT),
        (lambda picture: picture[:360], Trouble.CAMERA_MOVED),
        (lambda picture: cv2.flip(picture, 0), Trouble.CAMERA_MOVED),
    ],
    ids=["dimmer", "nudged", "larger", "dark", "tinted", "cropped", "upside down"],
)
def test_a_changed_view_is_read_or_named(change, trouble):
    assert read(change(photograph())) == Reading(None if trouble else SPREAD, trouble)


def test_a_lesson_serves_for_fewer_disks_and_minds_an_extra_one():
    reader = Reader(taught()[1].lesson, 3)
    assert reader.read(photograph([[1], [3], [2]])).reading.position == Position.parse("1/3/2")
    for stacks in ([[4], [3, 1], [2]], [[], [], [4, 3, 2, 1]]):
        assert reader.read(photograph(stacks)).reading == Reading(trouble=Trouble.EXTRA, disks=(4,))


def test_disks_that_are_numbered_out_of_size_are_refused():
    studio = Studio()
    claims = {"3,2,1//": "3,2,1//", "3/2/1": "2/3/1", "/2,1/3": "/3,1/2"}
    examples = [
        Example(studio.photograph(Position.parse(truth).stacks), Position.parse(claim))
        for truth, claim in claims.items()
    ]
    with pytest.raises(InputError, match="Disk 2 looks larger than disk 3"):
        learn(examples)


def test_a_camera_behind_the_pegs_learns_which_is_which():
    studio = Studio("marlin", 2, 0, (180, 60))
    position = Position.parse("2/1/")
    assert (
        studio.taught_reader().read(studio.photograph(position.stacks)).reading.position == position
    )


def test_plain_wooden_disks_are_refused_with_the_reason():
    with pytest.raises(InputError, match="Disks 1 and 2 look alike"):
        learn(*Studio(colours=["#C9A26B", "#C19A64", "#D0AA70"]).examples())


def test_a_picture_that_shows_another_position_than_it_claims_is_refused():
    clear, _busy = Studio().examples()
    clear.append(clear[0]._replace(position=Position.parse("3,1//2")))
    with pytest.raises(InputError):
        learn(clear)


def test_a_lesson_is_kept_whole(tmp_path):
    save_lesson(taught()[1].lesson, tmp_path / "camera.json")
    assert load_lesson(tmp_path / "camera.json") == taught()[1].lesson


def test_a_lesson_of_format_1_still_reads_its_picture():
    reader = Reader(load_lesson(FORMAT_1 / "camera.json"), 3)
    assert str(reader.read(read_picture(FORMAT_1 / "picture.jpg")).reading.position) == "3/1/2"


@pytest.mark.parametrize(
    ("old", "new"),
    [('"format":1', '"format":2'), ('"backgrounds":["', '"backgrounds":["AAAA'), ("}", "")],
)
def test_a_damaged_or_later_lesson_is_refused(tmp_path, old, new):
    file = tmp_path / "camera.json"
    file.write_text((FORMAT_1 / "camera.json").read_text().replace(old, new))
    with pytest.raises(InputError, match="calibrate --camera"):
        load_lesson(file)
