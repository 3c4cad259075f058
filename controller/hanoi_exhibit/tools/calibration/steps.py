"""Doing a calibration's steps in order, and again where a person asks for it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import Person, StepError

# After these faults the board still answers, so the step can simply be tried again.
_PASSING_FAULTS = (Reason.STOPPED, Reason.LIMIT, Reason.NO_SWITCH, Reason.STUCK_SWITCH)


class Step(NamedTuple):
    """A step finds out one thing. It can be begun whatever the robot was doing before."""

    name: str  # in the progress file
    title: str
    part: Part | None  # None for the trial, which ends every calibration
    do: Callable[[], None]
    table: str = ""  # of the rig file, that it corrects


def with_what_follows_from(names: set[str], steps: Sequence[Step]) -> set[str]:
    """The pegs were found by moving the motors, so they are lost with any of those."""
    if any(step.part is Part.MOTORS and step.name in names for step in steps):
        return names | {step.name for step in steps if step.part is Part.PEGS}
    return names


def do_steps(
    steps: Sequence[Step],
    done: set[str],
    person: Person,
    save: Callable[[set[str]], None],
    recover: Callable[[], None],
) -> None:
    """Do those that are not `done`. After one that fails, `recover` makes the robot ready."""
    has_failed = False
    while waiting := [step for step in steps if step.name not in done]:
        step = waiting[0]
        index = steps.index(step)
        person.begin_step(index + 1, len(steps), step.title)
        try:
            if has_failed:
                recover()
                has_failed = False
            step.do()
            done = done | {step.name}
        except (StepError, RigError) as error:
            has_failed = True
            chosen = person.steps_to_redo(_why(error), [each.title for each in steps], index)
            done = done - with_what_follows_from({steps[each].name for each in chosen}, steps)
        save(done)


def _why(error: StepError | RigError) -> str:
    """What to tell the person. A fault that another try cannot mend is raised again."""
    if isinstance(error, StepError):
        return str(error)
    if error.code not in _PASSING_FAULTS:
        raise error
    if error.code == Reason.STOPPED:
        return _("The robot has stopped. If that was by its stop switch, release it.")
    return str(error)
