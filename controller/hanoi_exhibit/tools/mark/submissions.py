"""Finds the files to mark in folders and zips."""

import os
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from tempfile import mkdtemp
from zipfile import BadZipFile, ZipFile, ZipInfo

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.mark.marker import PROGRAM_SUFFIXES

LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".log", ".out", ".plan")
MOST_FILES = 2_000
MOST_UNPACKED_MB = 200  # from all the zips together
DEEPEST_ZIP = 3  # a platform's zip holds the students' own
_NOT_WORK = ("__MACOSX", "__pycache__", "venv", "site-packages", "node_modules")
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


@dataclass(frozen=True)
class Submission:
    """A submission is a file to mark. If it has a `refusal`, it is a zip that was not opened."""

    name: str  # within its folder or zip, with / between the parts
    path: Path
    refusal: str | None = None


class Collector:
    """A collector lists what was handed in. It unpacks each zip into the `scratch` folder."""

    def __init__(self, scratch: Path) -> None:
        self.skipped: list[str] = []  # files of other kinds
        self._scratch = scratch
        self._files = 0
        self._unpacked_bytes = 0

    def collect(self, paths: Sequence[Path]) -> list[Submission]:
        found = [(path, each) for path in dict.fromkeys(paths) for each in self._in_path(path)]
        uses = Counter(submission.name for _path, submission in found)
        submissions = [
            each if uses[each.name] == 1 else _with_its_origin(each, path) for path, each in found
        ]
        if not submissions:
            advice = _("There is nothing to mark in {paths}. Give .py files or notebooks.")
            raise InputError(advice.format(paths=", ".join(map(str, paths))))
        return sorted(submissions, key=lambda submission: submission.name)

    def _in_path(self, path: Path) -> Iterator[Submission]:
        if path.is_dir():
            yield from self._in_folder(path, "", depth=0)
        elif not path.is_file():
            raise InputError(
                _("There is no file or folder {path}. Check its name.").format(path=path)
            )
        elif path.suffix.lower() == ".zip":
            yield from self._in_folder(self._unpack(path), "", depth=1)
        else:
            yield Submission(path.name, path)

    def _in_folder(self, folder: Path, prefix: str, depth: int) -> Iterator[Submission]:
        for path in _files_in(folder):
            self._files += 1
            if self._files > MOST_FILES:
                raise _too_many_files()
            name = prefix + path.relative_to(folder).as_posix()
            suffix = path.suffix.lower()
            if suffix in PROGRAM_SUFFIXES or suffix in LIST_SUFFIXES:
                yield Submission(name, path)
            elif suffix == ".zip" and depth < DEEPEST_ZIP:
                yield from self._in_inner_zip(path, name, depth)
            else:
                self.skipped.append(name)

    def _in_inner_zip(self, path: Path, name: str, depth: int) -> Iterator[Submission]:
        """One student's bad zip does not keep the others from being marked."""
        try:
            folder = self._unpack(path)
        except InputError as refusal:
            yield Submission(name, path, str(refusal))
        else:
            yield from self._in_folder(folder, f"{name}/", depth + 1)

    def _unpack(self, path: Path) -> Path:
        folder = Path(mkdtemp(dir=self._scratch))
        try:
            with ZipFile(path) as archive:
                members = archive.infolist()
                self._check(members, path)
                for member in members:
                    member.filename = member.filename.replace("\\", "/")  # as PowerShell writes it
                    archive.extract(member, folder)
        except InputError:
            raise
        except _BROKEN_ZIP:
            advice = _("{file} is damaged, or has a password. Unpack it, and mark the folder.")
            raise InputError(advice.format(file=path.name)) from None
        return folder

    def _check(self, members: Sequence[ZipInfo], path: Path) -> None:
        for member in members:
            name = PureWindowsPath(member.filename)  # which knows both kinds of slash
            if ".." in name.parts or name.anchor:
                advice = _("{file} is refused: {name} points outside it. Ask for a new zip.")
                raise InputError(advice.format(file=path.name, name=member.filename))
        if sum(not member.is_dir() for member in members) > MOST_FILES:
            raise _too_many_files()
        total = self._unpacked_bytes + sum(member.file_size for member in members)
        if total > MOST_UNPACKED_MB * 10**6:
            advice = _("{file} is refused: it holds over {most} MB. Keep only the programs.")
            raise InputError(advice.format(file=path.name, most=MOST_UNPACKED_MB))
        self._unpacked_bytes = total


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(filter(_may_be_work, folders))
        paths = (Path(parent, name) for name in sorted(filter(_may_be_work, files)))
        yield from filter(Path.is_file, paths)


def _may_be_work(name: str) -> bool:
    return not name.startswith(".") and name not in _NOT_WORK


def _with_its_origin(submission: Submission, given: Path) -> Submission:
    """Two classes may each have a hanoi.py."""
    whole = given if given == submission.path else given / submission.name
    return replace(submission, name=whole.as_posix())


def _too_many_files() -> InputError:
    advice = _("There are over {most} files. Mark one class at a time.")
    return InputError(advice.format(most=MOST_FILES))
