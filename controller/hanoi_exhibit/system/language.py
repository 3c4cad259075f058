"""Every sentence that is meant for a person passes through here, whole, to be translated.

The sentences in the code are the English ones. One that has no translation stays in English.
"""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path

TRANSLATIONS = Path(__file__).parents[1] / "data" / "translations"
DOMAIN = "hanoi"

_catalogue = gettext.NullTranslations()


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


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Speak `language`, in every thread, until the block ends."""
    global _catalogue
    before = _catalogue
    # English has no catalogue, which is what `fallback` allows.
    _catalogue = gettext.translation(DOMAIN, TRANSLATIONS, [language], fallback=True)
    try:
        yield
    finally:
        _catalogue = before


def _(sentence: str) -> str:
    """The sentence in the language that is being spoken."""
    return _catalogue.gettext(sentence)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a sentence that goes with `count`."""
    return _catalogue.ngettext(singular, plural, count)


def N_(sentence: str) -> str:  # noqa: N802 - the name that gettext's tools know
    """Mark a sentence in a table. It goes through `_` when it is used."""
    return sentence
