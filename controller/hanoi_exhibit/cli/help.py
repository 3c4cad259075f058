"""The help, in the language that is being spoken.

Its sentences are the commands' docstrings and the options' `help`, as they stand in the code.
"""

from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand, TyperGroup

from hanoi_exhibit.system.language import N_, _

_LANGUAGE = N_("--lang fr|en chooses the language; so does the variable HANOI_LANG.")
_HELP_OPTION = N_("Show this message and exit.")
_TYPERS_WORDS = (
    N_("Usage:"),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("[required]"),
    N_("[default:"),
)


def sentences_in(command: Any) -> Iterator[str]:
    """Those of a command and its subcommands, for the translators."""
    for described in _described(command):
        yield _on_one_line(described.help)


def translate(command: Any) -> None:
    for described in _described(command):
        described.help = _(_on_one_line(described.help))


def _described(command: Any) -> Iterator[Any]:
    yield from (each for each in (command, *command.params) if each.help)
    for subcommand in getattr(command, "commands", {}).values():
        yield from _described(subcommand)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _with_typers_words_translated(text: str) -> str:
    for words in _TYPERS_WORDS:
        text = text.replace(words, _(words))
    return f"{text}\n\n{_(_LANGUAGE)}"


def _with_its_help_translated(help_option: Any) -> Any:
    help_option.help = _(_HELP_OPTION)
    return help_option


class Command(TyperCommand):
    """This is a command whose help has Typer's own words translated too."""

    def get_help(self, ctx: Any) -> str:
        return _with_typers_words_translated(super().get_help(ctx))

    def get_help_option(self, ctx: Any) -> Any:
        return _with_its_help_translated(super().get_help_option(ctx))


class Group(TyperGroup):
    """This is the same for `hanoi` itself."""

    def get_help(self, ctx: Any) -> str:
        return _with_typers_words_translated(super().get_help(ctx))

    def get_help_option(self, ctx: Any) -> Any:
        return _with_its_help_translated(super().get_help_option(ctx))
