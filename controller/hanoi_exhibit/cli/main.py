"""The entry point, and the one place where an error becomes a message and an exit status."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import typer

from hanoi_exhibit.cli import (
    board,
    calibrate,
    check,
    doctor,
    flash,
    follow,
    init,
    look,
    mark,
    pack,
    parts,
    run,
    show,
    sketch,
    solve,
    store,
)
from hanoi_exhibit.cli.help import Command, Group, translate
from hanoi_exhibit.errors import HanoiError, InputError, RigError
from hanoi_exhibit.system.language import Language, _, language_of, speaking
from hanoi_exhibit.system.library_messages import translated

app = typer.Typer(
    cls=Group,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for function in (
    run.run,
    show.show,
    follow.follow,
    solve.solve,
    check.check,
    mark.mark,
    board.board,
    init.init,
    flash.flash,
    sketch.sketch,
    calibrate.calibrate,
    look.look,
    doctor.doctor,
    parts.parts,
    store.store,
    pack.pack,
):
    app.command(cls=Command)(function)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hanoi-exhibit {version('hanoi-exhibit')}")
        raise typer.Exit


@app.callback()
def hanoi(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """The Tower of Hanoi, from the recursion to a robot that moves the disks."""


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
    arguments = list(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file name the console cannot spell
    try:
        language = language_of(arguments)
        with speaking(language):
            status = _execute(arguments, language)
        sys.stdout.flush()
    except OSError as error:
        # Whatever is still buffered would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the reader left; Windows says EINVAL
            return 0 if "solve" in arguments else 1
        print(f"hanoi: {error}", file=sys.stderr)
        return 1
    return status


@cache
def _command(language: Language) -> Any:
    """`language` is the one that is being spoken."""
    command = typer.main.get_command(app)
    translate(command)
    return command


def _without_the_language(arguments: list[str]) -> list[str]:
    """--lang may stand anywhere, and has been acted on already."""
    others = []
    remaining = iter(arguments)
    for argument in remaining:
        option, _equals, value = argument.partition("=")
        if option != "--lang":
            others.append(argument)
        elif (value or next(remaining, "")).lower() not in list(Language):
            raise InputError(_("--lang takes fr or en."))
    return others or ["--help"]


def _execute(arguments: list[str], language: Language) -> int:
    # A command fills this in as it goes, so that a failure still reports how far it got.
    result: dict[str, object] = {}
    command = _command(language)
    status = 0
    failure: dict[str, Any] | None = None
    notes: list[str] = []
    try:
        with command.make_context("hanoi", _without_the_language(arguments), obj=result) as context:
            command.invoke(context)
    except typer.Exit as finished:
        status = finished.exit_code
    except typer.TyperException as error:
        cause = error.format_message().rstrip(".?")
        usage = getattr(error, "ctx", None)
        name = usage.command_path if usage else "hanoi"
        message = _("{cause}. See `{command} --help`.")
        message = message.format(cause=translated(cause), command=name)
        if re.search(r"No such option: '?-\d", cause):
            message = _("The number of disks cannot be negative. Give 0 or more.")
        elif cause.endswith("as a number"):
            message += " " + _("Write decimals with a point, like 1.5.")
        status = 2
        failure = {"code": InputError.code, "message": message}
    except HanoiError as error:
        status = 2 if isinstance(error, InputError) else 1
        failure = {"code": error.code, "message": str(error)}
        notes = getattr(error, "__notes__", [])
        if isinstance(error, RigError):
            failure["position_survived"] = error.position_survived
    except KeyboardInterrupt as interruption:
        status = 130
        notes = getattr(interruption, "__notes__", [])
        failure = {"code": "interrupted", "message": _("Interrupted.")}

    if failure:
        one_line = " ".join(failure["message"].splitlines())
        print(f"hanoi: {one_line}", *notes, sep="\n", file=sys.stderr)
    if "--json" in arguments and (result or failure):
        print(json.dumps({**result, "error": failure or result.get("error")}))
    return status
