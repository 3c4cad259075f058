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


def other_disk_count(shown: int, asked: int) -> UnreadableError:
    message = ngettext(
        "The text shows {shown} disk, not {asked}. Check the program, or give --disks {shown}.",
        "The text shows {shown} disks, not {asked}. Check the program, or give --disks {shown}.",
        shown,
    )
    return UnreadableError(message.format(shown=shown, asked=asked))


def other_start(start: str) -> UnreadableError:
    message = _(
        "The towers that are printed start elsewhere. If that is meant, give --from {start}."
    )
    return UnreadableError(message.format(start=start))


def states_without_moves(line: int) -> NoMovesError:
    message = _(
        "Line {line} shows the towers, but no moves were found. "
        "Print each move, or the towers after each move."
    )
    return NoMovesError(message.format(line=line))


def unclear_state(line: int) -> UnreadableError:
    message = _(
        "Line {line} seems to show the towers, but they cannot be read. "
        "Print every peg with each of its disks once, like [3, 2] [] [1], or print only the moves."
    )
    return UnreadableError(message.format(line=line), final=True)


def more_pegs(line: int, pegs: int) -> UnreadableError:
    message = _("Line {line} shows {pegs} pegs. If that is meant, give --pegs {pegs}.")
    return UnreadableError(message.format(line=line, pegs=pegs))


def pegs_change_places(line: int) -> UnreadableError:
    message = _(
        "From line {line}, the pegs seem to be printed in a changing order, as the recursion "
        "passes them on. Print them in the same order each time."
    )
    return UnreadableError(message.format(line=line))


def largest_moves_first(line: int) -> UnreadableError:
    message = _(
        "On line {line}, the disk with the highest number moves first. Either the program takes "
        "the bottom disk, or it numbers the disks from the largest. Make 1 the smallest and the "
        "top one."
    )
    return UnreadableError(message.format(line=line))


def too_many_states(most: int) -> UnreadableError:
    message = _("The towers are printed over {most} times. Print only the moves.")
    return UnreadableError(message.format(most=most))


def untitled_games(line: int) -> UnreadableError:
    message = _(
        "Another game seems to begin on line {line}. "
        'Check one at a time, or print a title such as "3 disks" before each.'
    )
    return UnreadableError(message.format(line=line))


def too_many_games(most: int) -> UnreadableError:
    return UnreadableError(_("The text holds over {most} games. Check fewer.").format(most=most))


def game_without_moves(line: int) -> UnreadableError:
    message = _("The game that begins on line {line} has no moves. Print them, or leave it out.")
    return UnreadableError(message.format(line=line))


def is_a_program() -> UnreadableError:
    message = _(
        "This is a Python program, not a list of moves, and it has not been run. To run it and "
        "judge its moves, use hanoi mark FILE; to play them, hanoi run --program FILE."
    )
    return UnreadableError(message)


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
