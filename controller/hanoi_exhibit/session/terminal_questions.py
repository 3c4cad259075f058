"""Putting the controller's questions to the person at the terminal."""

import sys

from hanoi_exhibit.control.requests import Question, Topic
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.position import Position, read_like
from hanoi_exhibit.system.keyboard import discard_keys, person_present
from hanoi_exhibit.system.language import _

YES = ("y", "yes", "o", "oui")
NO = ("n", "no", "non", "q")


def ask(question: Question) -> Position | None:
    """Raises RigError if nobody is there, or if they would rather end the run."""
    if not person_present():
        raise question.error
    match question.topic:
        case Topic.GIVE_UP:
            if not _agrees(question.text, _("Give it up, and start afresh? [y/N]")):
                raise question.error
        case Topic.RIG_CHANGED:
            if not _agrees(question.text, _("Do the file and the disks match the rig? [y/N]")):
                raise question.error
        case Topic.START:
            if not _agrees(question.text, _("Hands clear? Start [y/N]")):
                advice = _("Nothing has moved. Set the disks up and run again.")
                raise RigError("not-confirmed", advice)
        case Topic.FAULT:
            return _ask_for_help(question)
    return None


def _ask_for_help(question: Question) -> Position | None:
    print(f"\n{question.text}", file=sys.stderr)
    if not question.error.position_survived:
        print(_("Stack them like that, or any way that the rules allow."), file=sys.stderr)
    prompt = _(
        "Hands clear? Type y to carry on, the true position (like {position}) if it differs, "
        "or q to quit:"
    ).format(position=question.position)
    while (answer := _read_answer(prompt)) not in NO:
        if answer in YES:
            return None
        try:
            if answer:
                return read_like(question.position, answer)
        except InputError as error:
            print(error, file=sys.stderr)
    raise question.error


def _agrees(text: str, prompt: str) -> bool:
    return _read_answer(f"{text}\n{prompt}") in YES


def _read_answer(prompt: str) -> str:
    discard_keys()
    print(prompt, end=" ", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    return line.strip().lower() if line else "n"
