"""Why a list cannot be read, and what its author can do about it."""

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _, ngettext


class UnreadableError(InputError):
    """A list cannot be read. It is `final` if no other way of cutting it up should be tried."""

    def __init__(self, message: str, final: bool = False) -> None:
        super().__init__(message)
        self.final = final


class NoMovesError(UnreadableError):
    """Nothing in the text looks like a move. Any other refusal tells its author more."""


def no_moves() -> NoMovesError:
    message = _(
        'No moves were found. Say how one is written, like --shape "Move disk {disk} from {from} '
        'to {to}", and give unusual peg names with --names.'
    )
    return NoMovesError(message)


def unclear_columns(line: int, text: str) -> UnreadableError:
    message = _(
        "Line {line} ({text}) can be read in more than one way. Say which part is which, like "
        '--shape "{{disk}} {{from}} {{to}}".'
    )
    return UnreadableError(message.format(line=line, text=text))


def unclear_disk_column() -> UnreadableError:
    message = _(
        "One column may be the disks, numbered wrongly, or something else. Say which with --shape: "
        "{disk} for a disk, and {} for anything else."
    )
    return UnreadableError(message)


def doubtful_line(line: int, text: str, final: bool = False) -> UnreadableError:
    message = _(
        "Line {line} ({text}) may or may not be a move. Write it as the others are, or have it "
        'skipped by giving their shape, like --shape "Move disk {{disk}} from {{from}} to {{to}}".'
    )
    return UnreadableError(message.format(line=line, text=text), final)


def unknown_names(names: str) -> UnreadableError:
    message = _(
        "The pegs seem to be called {names}. Give their names from left to right, like --names "
        "red,green,blue; and --pegs if there are over 3."
    )
    return UnreadableError(message.format(names=names))


def two_disk_counts(stated: int, moved: int) -> UnreadableError:
    message = ngettext(
        "The text speaks of {stated} disk, and the moves are those of {moved}. Give --disks.",
        "The text speaks of {stated} disks, and the moves are those of {moved}. Give --disks.",
        stated,
    )
    return UnreadableError(message.format(stated=stated, moved=moved))


def program_crashed() -> UnreadableError:
    return UnreadableError(_("The program ended with an error. Mend that first."))


def bad_shape() -> UnreadableError:
    message = _("--shape needs {from} and {to} once each. It may have {disk}, and up to 4 {}.")
    return UnreadableError(message)


def unmatched_shape() -> UnreadableError:
    return UnreadableError(_("No line has that shape. Copy one, and put {from} and {to} in it."))


def too_large(megabytes: int) -> UnreadableError:
    message = _("The list is over {most} MB. Check that the recursion stops.")
    return UnreadableError(message.format(most=megabytes))


def too_many_entries(most: int, kinds: int) -> UnreadableError:
    message = _(
        "The list has over {most} entries, or {kinds} wordings. Check that the recursion stops."
    )
    return UnreadableError(message.format(most=most, kinds=kinds), final=True)


def long_line(line: int, most: int) -> UnreadableError:
    message = _("Line {line} has over {most} characters. Print one move a line.")
    return UnreadableError(message.format(line=line, most=most))


def deep_brackets(most: int) -> UnreadableError:
    message = _("Brackets are nested {most} deep or more. Print a flat list.")
    return UnreadableError(message.format(most=most), final=True)
