"""Folders and zips go in; a table, a spreadsheet and a page come out."""

import csv
import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from hanoi_exhibit.tools.mark import submissions
from tests.support.commands import hanoi
from tests.support.submissions import SCRIPT, SWAPPED, hand_in

LIST = "A -> B\nA -> C\nB -> C\n"


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def mark_zip(tmp_path, data):
    (tmp_path / "class.zip").write_bytes(data)
    return hanoi("mark --json", tmp_path / "class.zip")


def test_a_platforms_zip_with_students_own_zips_inside(tmp_path):
    files = {
        "Zoé_12_assignsubmission_file_/hanoi.py": SCRIPT.encode("utf-16"),
        "Léa_11_assignsubmission_file_/devoir.zip": zipped({"tp\\moves.txt": LIST}),
        "Max_13_assignsubmission_file_/devoir.zip": b"PK torn",
        "Max_13_assignsubmission_file_/notes.pdf": b"%PDF",
        "__MACOSX/._hanoi.py": b"\0",
    }
    result = mark_zip(tmp_path, zipped(files)).json
    assert [(row["file"], row["verdict"]) for row in result["submissions"]] == [
        ("Léa_11_assignsubmission_file_/devoir.zip/tp/moves.txt", "optimal"),
        ("Max_13_assignsubmission_file_/devoir.zip", "unreadable"),
        ("Zoé_12_assignsubmission_file_/hanoi.py", "optimal"),
    ]
    assert "only a guess" in result["submissions"][0]["message"]
    assert result["skipped"] == ["Max_13_assignsubmission_file_/notes.pdf"]


@pytest.mark.parametrize("name", ["../a.py", "x/../../a.py", "..\\a.py", "/a.py", "C:/a.py"])
def test_a_zip_with_a_name_that_leaves_it_is_refused(tmp_path, name):
    outcome = mark_zip(tmp_path, zipped({"good.py": SCRIPT, name: SCRIPT}))
    assert (outcome.status, outcome.json["submissions"]) == (2, [])
    assert "points outside" in outcome.json["error"]["message"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (zipped({"big.txt": bytes(1_000_001)}), "over 1 MB"),
        (zipped({f"{number}.txt": "" for number in range(2_001)}), "over 2000 files"),
        (zipped({"a.py": SCRIPT})[:-30], "damaged"),
        (zipped({"a.pdf": ""}), "nothing to mark"),
    ],
    ids=["large", "many", "torn", "empty"],
)
def test_other_bad_zips_are_refused(tmp_path, monkeypatch, data, words):
    monkeypatch.setattr(submissions, "MOST_UNPACKED_MB", 1)
    outcome = mark_zip(tmp_path, data)
    assert outcome.status == 2
    assert words in outcome.json["error"]["message"]


def test_two_classes_with_the_same_file_name_stay_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / "1A", {"moves.txt": LIST})
    hand_in(tmp_path / "1B", {"moves.txt": LIST})
    rows = hanoi("mark --json 1A 1B").json["submissions"]
    assert [row["file"] for row in rows] == ["1A/moves.txt", "1B/moves.txt"]


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("fr", ";")])
def test_the_csv_suits_its_language_and_has_no_formula(tmp_path, language, delimiter):
    folder = hand_in(tmp_path, {"=1+1.txt": LIST, "Zoé; 2, b.txt": LIST})
    table = folder / "marks.csv"
    for _ in range(2):  # the first table is not then marked
        assert hanoi(f"mark --lang {language} --csv", table, folder).status == 0
    assert table.read_bytes().startswith(b"\xef\xbb\xbf")
    _headings, *rows = csv.reader(table.read_text("utf-8-sig").splitlines(), delimiter=delimiter)
    assert [row[:4] for row in rows] == [
        ["'=1+1.txt", "optimal", "2", "3"],
        ["Zoé; 2, b.txt", "optimal", "2", "3"],
    ]


def test_the_page_draws_each_wrong_move_and_keeps_text_as_text(tmp_path):
    source = SWAPPED.replace('"De"', '"De"  # <script>\n')
    folder = hand_in(tmp_path / "class", {"a&b [red].py": source, "right.txt": LIST})
    outcome = hanoi("mark --html", tmp_path / "marks.html", folder)
    page = (tmp_path / "marks.html").read_text("utf-8")
    assert "a&b [red].py" in outcome.out
    assert outcome.err.count("not a sandbox") == 1
    assert page.count("<svg") == 1
    assert "Move 5 is refused: B to C" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page


def test_a_students_file_is_never_taken_for_the_output(tmp_path):
    folder = hand_in(tmp_path, {"a.py": SCRIPT, "b.py": SCRIPT})
    assert hanoi("mark --csv", folder / "a.py", folder / "b.py").status == 2
    assert (folder / "a.py").read_text("utf-8") == SCRIPT
