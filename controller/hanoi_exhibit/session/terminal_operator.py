"""What a person is asked before a robot moves, and when it needs help."""

import sys

from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.run_state import Call
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.puzzle.position import Position, read_like
from hanoi_exhibit.system.keyboard import keyboard, person_present

YES = ("y", "yes", "o", "oui")
NO = ("n", "no", "non", "q")


def confirm(position: Position, also: str) -> None:
    """Return only if a person says that the rig is as described."""
    claim = f"the disks stand, from the bottom up, as {position.in_words()}"
    claim += also and f"; and {also}"
    if not person_present():
        raise RigError(
            "not-confirmed",
            f"Nothing has moved. Check that {claim}. Then add --yes, or confirmed=True in Python.",
        )
    if _answer(f"Check that {claim}.\nHands clear? Start [y/N]") not in YES:
        raise RigError("not-confirmed", "Nothing has moved. Set the disks up and run again.")


def confirm_afresh(unfinished: Entry) -> None:
    """Return only if a person gives that run up."""
    held = " First take any disk out of the jaws, or it will fall." if unfinished.aloft else ""
    question = (
        f"An earlier run on this rig is unfinished, and --resume would finish it. "
        f"{unfinished.belief()}{held}\nGive it up, and start afresh? [y/N]"
    )
    if not person_present() or _answer(question) not in YES:
        raise RigError("unfinished", f"{fault('unfinished')} {unfinished.belief()}")


def ask_for_help(call: Call) -> Position | None:
    """Raises the call's error if the person would rather end the run."""
    print(f"\n{call.error}", file=sys.stderr)
    if not call.error.position_survived:
        print("Stack them like that, or any way that the rules allow.", file=sys.stderr)
    question = (
        f"Hands clear? Type y to carry on, the true position (like {call.position}) if it "
        "differs, or q to quit:"
    )
    while (answer := _answer(question)) not in NO:
        if answer in YES:
            return None
        try:
            if answer:
                return read_like(call.position, answer)
        except InputError as error:
            print(error, file=sys.stderr)
    raise call.error


def _answer(question: str) -> str:
    with keyboard() as typed:  # keys hit in a hurry, before the question, are no answer to it
        while typed():
            pass
    print(question, end=" ", file=sys.stderr, flush=True)
    return (sys.stdin.readline() or "n").strip().lower()
