"""A student's source, from a script or a notebook, and the files beside it that it uses."""

import ast
import json
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.encoding import decode
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated

MOST_MEGABYTES = 20  # a notebook holds its pictures
MOST_CHARACTERS = 200_000  # of code
MOST_COMPANIONS = 50

# These tell of the student's code, and Python would print them in the middle of the table.
warnings.filterwarnings("ignore", module="<unknown>")


@dataclass(frozen=True)
class Source:
    """A source is a program's text. That of a notebook is its code cells, one after another."""

    text: str
    cell_starts: tuple[int, ...] = ()

    def place(self, line: int) -> str:
        """The words for where a line is, to begin a sentence with."""
        cell = bisect_right(self.cell_starts, line)
        if not cell:
            return _("Line {line}").format(line=line)
        line_in_cell = line - self.cell_starts[cell - 1] + 1
        return _("Code cell {cell}, line {line}").format(cell=cell, line=line_in_cell)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_MEGABYTES * 10**6 + 1)
    except OSError as error:
        advice = _("Cannot read {file}: {cause}. Check its name.")
        raise InputError(advice.format(file=path.name, cause=translated(error.strerror))) from None
    if len(data) > MOST_MEGABYTES * 10**6:
        advice = _("{file} is over {most} MB. Hand in only the program.")
        raise InputError(advice.format(file=path.name, most=MOST_MEGABYTES))
    return data


def read_source(path: Path) -> Source:
    text = decode(read_bytes(path))
    is_a_notebook = path.suffix.lower() == ".ipynb"
    source = _notebook(text, path) if is_a_notebook else Source(_with_plain_lines(text))
    if len(source.text) > MOST_CHARACTERS:
        advice = _("{file} has over {most} characters of code. Hand in only the program.")
        raise InputError(advice.format(file=path.name, most=MOST_CHARACTERS))
    return source


def companions_of(path: Path, tree: ast.Module) -> dict[Path, ast.Module | None]:
    """The modules that a program imports from its folder, and the files there that it names."""
    found: dict[Path, ast.Module | None] = {}
    trees = [tree]
    while trees and len(found) < MOST_COMPANIONS:
        for file in _files_named_in(trees.pop(), path.parent):
            if file in found or file == path:
                continue
            found[file] = None
            if file.suffix == ".py":
                with suppress(SyntaxError, ValueError, RecursionError):  # the import will say so
                    trees.append(ast.parse(read_source(file).text))
                    found[file] = trees[-1]
    return found


def _files_named_in(tree: ast.Module, folder: Path) -> Iterator[Path]:
    for node in ast.walk(tree):
        modules = []
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules = [node.module]
        files = []
        for module in modules:
            top = module.partition(".")[0]
            files += [folder / f"{top}.py", *(folder / top).glob("*.py")]
        if isinstance(node, ast.Constant) and re.fullmatch(r"[\w -]{1,60}\.\w+", str(node.value)):
            files.append(folder / str(node.value))
        yield from filter(Path.is_file, files)


def _with_plain_lines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _notebook(text: str, path: Path) -> Source:
    try:
        cells = json.loads(text)["cells"]
        codes = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        advice = _("{file} is not a whole notebook. Save it again from Jupyter.")
        raise InputError(advice.format(file=path.name)) from None
    lines: list[str] = []
    starts = []
    for code in codes:
        starts.append(len(lines) + 1)
        lines += map(_without_magic, _with_plain_lines(code).split("\n"))
        lines.append("")
    return Source("\n".join(lines), tuple(starts))


def _without_magic(line: str) -> str:
    """Jupyter's own commands are not Python, and none of them makes a move."""
    line = re.sub(r"^(\s*)%time\s+", r"\1", line)
    return re.sub(r"^(\s*)((%%?|!)[A-Za-z].*|[\w.]+\?\??)$", r"\1pass  # \2", line)
