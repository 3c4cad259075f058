import struct
import zlib

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.camera.pictures import encode
from tests.support.commands import hanoi
from tests.support.scenes import Studio

pytestmark = pytest.mark.needs_tool

TAUGHT = ("3,2,1//", "3/2/1", "/2,1/3")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("é=1")
    studio = Studio()
    scenes = {"spread": [[1], [3], [2]], "short": [[3], [], [2]]}
    for number, text in enumerate(TAUGHT):
        scenes[str(number)] = Position.parse(text).stacks
    for name, stacks in scenes.items():
        (folder / f"{name}.png").write_bytes(encode(studio.photograph(stacks), ".png"))
    return folder


def look(folder, *arguments, taught=TAUGHT):
    lessons = [f"--teach={folder / f'{number}.png'}={text}" for number, text in enumerate(taught)]
    return hanoi("look", *arguments, *lessons)


def test_three_pictures_teach_it(folder):
    pictures = (folder / "spread.png", folder / "short.png")
    assert look(folder, *pictures, "--json").json == {
        "positions": [[[1], [3], [2]], None],
        "troubles": [None, "missing-disk"],
        "error": None,
    }
    assert "short.png: unsure. Disk 1 is missing" in look(folder, *pictures).out


def huge_png():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"\0"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda whole: b"", "not a whole picture"),
        (lambda whole: b"3,2,1//", "not a whole picture"),
        (lambda whole: whole[:5000], "not a whole picture"),
        (lambda whole: whole + bytes(30_000_000), "over 30 MB"),
        (lambda whole: huge_png(), "50 megapixels"),
    ],
)
def test_a_file_that_is_no_picture_or_too_large_is_refused(folder, tmp_path, content, words):
    (tmp_path / "bad.png").write_bytes(content((folder / "0.png").read_bytes()))
    outcome = look(folder, tmp_path / "bad.png")
    assert (outcome.status, words in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("taught", "words"),
    [
        ((), "Nothing has been taught"),
        (("A",), "like start.png=3,2,1//"),
        (TAUGHT[:2], "peg A empty"),
        (("3,2,1//", "/3/2,1", "/2,1/3"), "disk 1 alone"),
        (("3,2,1//", "2/1/"), "same disks"),
    ],
)
def test_too_little_teaching_is_refused_with_what_it_lacks(folder, taught, words):
    outcome = look(folder, folder / "spread.png", taught=taught)
    assert (outcome.status, words in outcome.err) == (2, True)
