import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.tools.mark.marks import Mark
    from hanoi_exhibit.tools.mark.submissions import Submission

MOST_DISKS = 16  # the moves of more would pass the limit on output
LONGEST_S = 600


def mark(
    context: Context,
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Programs, notebooks, folders or zips.")
    ],
    disks: Annotated[
        int | None,
        Option(min=1, max=MOST_DISKS, metavar="N", help="For a program that asks; 3 by default."),
    ] = None,
    timeout: Annotated[
        float, Option(min=0.1, max=LONGEST_S, metavar="S", help="The time that each may take.")
    ] = 5,
    csv: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Save the marks for a spreadsheet.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE.html", help="Save a page that shows each mistake.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Run students' programs, and mark them."""
    from tempfile import TemporaryDirectory

    from rich.console import Console

    from hanoi_exhibit.puzzle.movelist.report import printable
    from hanoi_exhibit.system.signals import ending_gently
    from hanoi_exhibit.tools.mark import page, table
    from hanoi_exhibit.tools.mark.marks import summary
    from hanoi_exhibit.tools.mark.submissions import Collector

    context.obj["submissions"] = []
    _check_output(csv, (".csv",))
    _check_output(html, (".html", ".htm"))
    with (
        ending_gently(),
        TemporaryDirectory(prefix="hanoi-class-", ignore_cleanup_errors=True) as scratch,
    ):
        collector = Collector(Path(scratch))
        submissions = collector.collect(paths)
        if csv:  # an earlier table may have been saved among the students' files
            submissions = [each for each in submissions if each.path.resolve() != csv.resolve()]
        marks = _mark_with_progress(submissions, disks, timeout)

    context.obj["submissions"] = [each.as_json() for each in marks]
    context.obj["skipped"] = collector.skipped
    stream = sys.stderr if as_json else sys.stdout
    if not as_json:
        Console().print(table.terminal_table(marks))
    print(summary(marks), file=stream)
    if collector.skipped:
        names = printable(", ".join(collector.skipped))
        print(
            _("These are not programs, and were skipped: {names}").format(names=names), file=stream
        )
    for path, make in ((csv, table.csv_text), (html, page.page)):
        if path:
            _save(path, make(marks))
            print(_("Wrote {file}.").format(file=path), file=stream)


def _mark_with_progress(
    submissions: Sequence["Submission"], disks: int | None, seconds: float
) -> list["Mark"]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    from hanoi_exhibit.tools.mark.marker import not_a_sandbox
    from hanoi_exhibit.tools.mark.marks import mark_all

    print(not_a_sandbox(), file=sys.stderr)
    console = Console(stderr=True)
    columns = (_("Marking"), BarColumn(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=len(submissions))
        return mark_all(submissions, disks, seconds, partial(bar.advance, task))


def _check_output(path: Path | None, suffixes: Sequence[str]) -> None:
    """In `--csv *.py`, the name is a student's file."""
    if not path:
        return
    if path.suffix.lower() not in suffixes:
        advice = _("{file} is not named like a {suffix} file. Choose another name.")
        raise InputError(advice.format(file=path, suffix=suffixes[0]))
    if not path.parent.is_dir():
        raise InputError(
            _("There is no file or folder {path}. Check its name.").format(path=path.parent)
        )


def _save(path: Path, text: str) -> None:
    from hanoi_exhibit.system.files import replace_file
    from hanoi_exhibit.system.output_file import unwritable

    try:
        replace_file(path, text, newline="")
    except OSError as error:
        raise unwritable(str(path), error) from None
