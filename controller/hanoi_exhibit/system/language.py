"""Every sentence that is meant for a person passes through here, whole, to be translated."""

import gettext

_catalogue = gettext.NullTranslations()


def _(sentence: str) -> str:
    """The sentence in the language that is being spoken."""
    return _catalogue.gettext(sentence)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a sentence that goes with `count`."""
    return _catalogue.ngettext(singular, plural, count)


def N_(sentence: str) -> str:  # noqa: N802 - the name that gettext's tools know
    """Mark a sentence in a table. It goes through `_` when it is used."""
    return sentence
