"""Making what a visitor typed into a name that can be shown."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.system.language import _

LONGEST_NAME = 20  # as a reader counts characters
MOST_CODE_POINTS = 100  # marks can be piled on one letter
JOINERS = "\u200c\u200d"  # Persian words need the first, and a family emoji the second
FLAG_TAGS = range(0xE0020, 0xE0080)  # they spell the flag of Wales, for example
# Unicode files these as letters, symbols or marks, but they leave no ink.
BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\U0001d159"


def nickname(typed: str) -> str:
    """One line, with nothing invisible that could disguise it or turn the page's text round."""
    kept = (each for each in unicodedata.normalize("NFC", typed) if _is_allowed(each))
    words = [word.strip(JOINERS) for word in "".join(kept).split() if any(map(_is_ink, word))]
    name = " ".join(words)
    if typed.strip() and not name:
        raise RefusedError("blank-name", _("That nickname cannot be seen. Choose another."))
    if len(name) > MOST_CODE_POINTS or _length(name) > LONGEST_NAME:
        refusal = _("A nickname has {most} characters at most.")
        raise RefusedError("long-name", refusal.format(most=LONGEST_NAME))
    return name


def told_apart(name: str, others: Iterable[str]) -> str:
    """The name, with a number after it if it would look like one of the others."""
    taken = set(map(_looks, others))
    if not name or _looks(name) not in taken:
        return name
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in numbered if _looks(each) not in taken)


def _is_allowed(character: str) -> bool:
    if character.isspace() or character in JOINERS or ord(character) in FLAG_TAGS:
        return True
    # Unassigned ones stay, since a phone may know newer emoji than Python does.
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co")
    return not is_control and character not in BLANKS


def _is_ink(character: str) -> bool:
    category = unicodedata.category(character)
    is_new_emoji = category == "Cn" and 0x1F000 <= ord(character) < 0x20000
    return category[0] in "LNPS" or is_new_emoji


def _length(name: str) -> int:
    """Emoji that are joined count as one."""
    joins = sum(not part[:1].isalnum() for part in name.split("\u200d")[1:])
    return sum(each == " " or _is_ink(each) for each in name) - joins


def _looks(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in plain if _is_ink(each) or unicodedata.combining(each))
