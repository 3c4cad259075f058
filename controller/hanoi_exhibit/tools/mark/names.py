"""What students' names for things, and their questions, say of their purpose."""

import re
from enum import IntEnum

from hanoi_exhibit.puzzle.movelist import words


class Role(IntEnum):
    """A role is a peg's part in a game. Its value is that peg's usual place, from the left."""

    SOURCE = 0
    SPARE = 1
    TARGET = 2


_ROLE_WORDS = {
    Role.SOURCE: words.ROLES[0] | {"from", "fromm", "frm", "depuis", "dep", "deb", "old"},
    Role.SPARE: words.ROLES[1] | words.PLACES[1] - {"second", "two"} | {"libre", "free", "relais"},
    Role.TARGET: words.ROLES[2] | {"to", "vers", "arr", "new", "finale"},
}
_DISK_WORDS = words.DISK | words.DISKS | words.HEIGHT | {"taille", "size"}
_COUNT_WORDS = {"n", "nb", "nbr", "nbre", "num", "nombre", "number", "combien", "many"}
_PEG_WORDS = re.compile(r"(tour|tige|piquet|pilier|poteau|pile|tower|peg|rod|pole|stack)s?")

PUSH_METHODS = ("empiler", "empile", "push", "append", "ajouter", "add", "put")
# In the marker's call, these stand for objects of the student's own class of stack.
OWN_STACKS = ("tower", "spare", "goal")


def words_in(text: str) -> list[str]:
    """Of a sentence, or of a name such as `nbDisques` or `from_rod`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return re.findall(r"[a-z]+", words.plain(spaced))


def role_in(text: str) -> Role | None:
    """The last word that names a role decides, as in "the peg to start from"."""
    for word in reversed(words_in(text)):
        for role, known in _ROLE_WORDS.items():
            if word in known:
                return role
    return None


def speaks_of_disks(text: str) -> bool:
    return not _DISK_WORDS.isdisjoint(words_in(text))


def speaks_of_a_count(text: str) -> bool:
    return speaks_of_disks(text) or not _COUNT_WORDS.isdisjoint(words_in(text))


def speaks_of_a_peg(text: str) -> bool:
    return any(_PEG_WORDS.fullmatch(word) for word in words_in(text))


def is_the_number_of_disks(name: str) -> bool:
    """As `n` and `nb_disques` are, and `nb_coups` and `disk_height` are not."""
    found = set(words_in(name))
    is_one_disk = len(found) > 1 and found & words.DISK and not found & _COUNT_WORDS
    return bool(found) and found <= _DISK_WORDS | _COUNT_WORDS | {"of", "de"} and not is_one_disk
