"""Every sentence that is meant for a person passes through here, whole, to be translated.

The sentences in the code are the English ones. One that has no translation stays in English.
"""

import gettext
import locale
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from itertools import pairwise
from pathlib import Path

TRANSLATIONS = Path(__file__).parents[1] / "data" / "translations"
DOMAIN = "hanoi"


class Language(StrEnum):
    """A language that can be spoken is known by its two-letter code."""

    EN = "en"
    FR = "fr"


def system_language() -> Language:
    """French on a French system, and English on any other."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    with suppress(ValueError):
        names.append(locale.getlocale()[0])  # on Windows, like French_France
    first = next((name for name in names if name), "")
    return Language.FR if first.lower().startswith("fr") else Language.EN


def usual_language() -> Language:
    """The one that HANOI_LANG names, or else the system's."""
    with suppress(ValueError):
        return Language(os.environ.get("HANOI_LANG", "").strip().lower()[:2])
    return system_language()


def language_of(arguments: Sequence[str]) -> Language:
    """The language of a command line. It is needed before parsing, for the help and the errors."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    named = [value for option, value in pairwise(words) if option == "--lang"]
    with suppress(IndexError, ValueError):
        return Language(named[-1].lower())
    return usual_language()


@cache
def _catalogue_of(language: Language) -> gettext.NullTranslations:
    # English has no catalogue, which is what `fallback` allows.
    return gettext.translation(DOMAIN, TRANSLATIONS, [language], fallback=True)


_language = usual_language()
_language_of_this_thread: ContextVar[Language] = ContextVar("language")


def spoken() -> Language:
    return _language_of_this_thread.get(_language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Speak `language`, in every thread, until the block ends."""
    global _language
    before = _language
    _language = language
    try:
        yield
    finally:
        _language = before


def in_each_language(make: Callable[[], str]) -> dict[Language, str]:
    """What `make` says in each language. Other threads go on speaking their own."""
    texts = {}
    for language in Language:
        token = _language_of_this_thread.set(language)
        try:
            texts[language] = make()
        finally:
            _language_of_this_thread.reset(token)
    return texts


def _(sentence: str) -> str:
    """The sentence in the language that is being spoken."""
    return _catalogue_of(spoken()).gettext(sentence)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a sentence that goes with `count`."""
    return _catalogue_of(spoken()).ngettext(singular, plural, count)


def N_(sentence: str) -> str:  # noqa: N802 - the name that gettext's tools know
    """Mark a sentence in a table. It goes through `_` when it is used."""
    return sentence
