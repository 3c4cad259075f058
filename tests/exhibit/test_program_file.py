"""A student's file is run once for each save, however the editor saves it."""

import os
import threading
from itertools import count

import pytest

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.exhibit.program_file import LOOKS_BEFORE_BELIEVING_IT_GONE, ProgramFile
from tests.support.exhibit import eventually
from tests.support.programs import crashed


class Editor:
    def __init__(self, path):
        self.path = path
        self.runs = []
        self.told = []
        self.during_run = lambda: None
        self._seconds = count(1_000_000_000)
        self.save("first")
        self.file = ProgramFile(path, self._run, self.told.append)

    def save(self, text):
        self.path.write_text(text)
        os.utime(self.path, (0, next(self._seconds)))

    def shown_after(self, looks):
        for _ in range(looks):
            self.file.look()
        return self.file.latest.program.source

    def _run(self, path):
        text = path.read_text()
        self.runs.append(text)
        self.during_run()
        return crashed(text)


@pytest.fixture
def editor(tmp_path):
    return Editor(tmp_path / "lea.py")


def test_it_is_run_again_only_when_saved_even_if_unchanged(editor):
    first = editor.file.latest
    editor.shown_after(30)
    assert editor.file.latest is first
    editor.save("first")
    editor.shown_after(30)
    assert editor.runs == ["first", "first"]
    assert editor.file.latest.id != first.id


def test_of_two_quick_saves_only_the_last_is_run(editor):
    editor.save("second")
    editor.shown_after(1)
    editor.save("third")
    editor.shown_after(5)
    assert editor.runs == ["first", "third"]


def test_a_run_that_a_save_overtook_is_never_shown(editor):
    editor.save("second")
    editor.during_run = lambda: editor.save("third")
    assert editor.shown_after(2) == "first"
    editor.during_run = lambda: None
    assert editor.shown_after(2) == "third"


@pytest.mark.parametrize("begin", [lambda e: e.path.unlink(), lambda e: e.save("")])
def test_a_file_that_is_briefly_missing_or_empty_is_waited_for(editor, begin):
    begin(editor)
    editor.shown_after(LOOKS_BEFORE_BELIEVING_IT_GONE)
    editor.save("second")
    editor.shown_after(2)
    assert (editor.runs, editor.told) == (["first", "second"], [])


def test_a_file_that_stays_empty_is_run(editor):
    editor.save("")
    assert editor.shown_after(30) == ""


def test_a_file_that_stays_missing_is_reported_once(editor):
    editor.path.unlink()
    assert editor.shown_after(30) == "first"
    assert (editor.file.is_unreadable, len(editor.told)) == (True, 1)
    editor.save("back")
    assert (editor.shown_after(2), editor.file.is_unreadable) == ("back", False)


def test_a_file_that_an_editor_has_locked_is_tried_again(editor):
    def refuse():
        raise InputError("It is locked.")

    editor.save("second")
    editor.during_run = refuse
    assert editor.shown_after(5) == "first"
    assert [line.startswith("It is locked.") for line in editor.told] == [True]
    editor.during_run = lambda: None
    assert editor.shown_after(1) == "second"


def test_a_watched_file_is_run_on_another_thread(editor):
    threads = []
    editor.during_run = lambda: threads.append(threading.current_thread())
    with editor.file.watched():
        editor.save("second")
        eventually(lambda: editor.file.latest.program.source == "second")
    assert threading.current_thread() not in threads
    assert not threads[0].is_alive()
