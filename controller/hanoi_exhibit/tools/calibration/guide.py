"""One calibration of a robot, real or simulated, from opening its port to the result."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pkgutil import resolve_name
from typing import Any

from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.files import changed
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.session.ports.auto_port import name_finder
from hanoi_exhibit.session.ports.lockstep import Lockstep
from hanoi_exhibit.session.ports.port import Port
from hanoi_exhibit.session.ports.serial_port import SerialPort
from hanoi_exhibit.session.records import folder_for, open_records
from hanoi_exhibit.session.rigs import ChosenRobot
from hanoi_exhibit.sim.port import SimulatedPort
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.keyboard import person_present, terminal_keyboard
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import Person, Prompt, StepError
from hanoi_exhibit.tools.calibration.progress import Progress, ProgressFile
from hanoi_exhibit.tools.calibration.robot import RobotCalibration
from hanoi_exhibit.tools.calibration.steps import Step, do_steps
from hanoi_exhibit.tools.calibration.terminal import Terminal, left_unfinished, say


@contextmanager
def calibrating(
    robot: ChosenRobot, parts: Sequence[Part], state_dir: str | None = None
) -> Iterator[RobotSpec]:
    """This yields what was found. The progress is kept unless the block ends well."""
    if not robot.kind.calibration:
        advice = _("A {kind} rig has no guided calibration. Edit its rig file by hand.")
        raise InputError(advice.format(kind=robot.spec.kind))
    if not person_present():
        raise RigError("not-calibrated", _("Calibration needs a keyboard. Run it in a terminal."))
    calibration_class = resolve_name(robot.kind.calibration)
    progress = ProgressFile(folder_for(robot, state_dir), parts)
    opening = _simulated(robot, calibration_class, parts) if robot.simulated else _real(robot)
    with (
        open_records(robot, state_dir) as records,
        _saying_what_is_kept(progress),
        opening as (port, person),
    ):
        every_peg = Position.tower(1, "A", len(robot.spec.pegs))
        bench = Bench(port, robot.dialect(every_peg), terminal_keyboard)
        bench.do(bench.dialect.meet(lambda remark: print(remark.words)))
        records.forget_the_pose()
        calibration = calibration_class(robot.spec, bench, person, robot.kind.mechanism)
        found = guide(calibration, parts, person, progress)
    yield found
    progress.remove()


def guide(
    calibration: RobotCalibration[Any], parts: Sequence[Part], person: Person, file: ProgressFile
) -> RobotSpec:
    """Lead the person through the steps of those parts, and keep each as it is done."""
    in_file = calibration.spec.model_dump()
    steps = calibration.steps(parts)

    def save(done: set[str]) -> None:
        progress = Progress(
            saved=datetime.now(),
            in_file=in_file,
            found=calibration.spec.model_dump(),
            tips=calibration.tips,
            done=[step.name for step in steps[:-1] if step.name in done],
        )
        file.write(progress)

    done = _take_up(file.read(), calibration, steps, person)
    do_steps(steps, done, person, save, calibration.recover)
    found: RobotSpec = calibration.result()
    return found


def _take_up(
    earlier: Progress | None,
    calibration: RobotCalibration[Any],
    steps: Sequence[Step],
    person: Person,
) -> set[str]:
    """Offer to carry on from an earlier calibration, and return the steps that need no repeat."""
    if not earlier:
        return set()
    earlier = earlier.after_edits(calibration.spec.model_dump(), steps)
    titles = [step.title for step in steps if step.name in earlier.done]
    if not titles:
        return set()
    words = _("A calibration was left unfinished on {date}. It had done: {steps}.")
    words = words.format(date=f"{earlier.saved:%Y-%m-%d %H:%M}", steps=", ".join(titles))
    choices = (_("carry on: nothing has been moved or rebuilt since"), _("start again"))
    try:
        found = type(calibration.spec).model_validate(earlier.found)
        if person.choose(Prompt("carry-on", words), choices) == 1:
            return set()
    except ValueError:  # the rig file is now of another kind
        return set()
    calibration.spec = found
    calibration.tips = {
        name: tip for name, tip in earlier.tips.items() if f"peg-{name}" in earlier.done
    }
    return set(earlier.done)


@contextmanager
def _saying_what_is_kept(file: ProgressFile) -> Iterator[None]:
    try:
        yield
    except StepError:  # the person went back from before the first step
        raise left_unfinished() from None
    except (RigError, KeyboardInterrupt):
        print()
        say(_("The rig file has not been changed."))
        if (progress := file.read()) and progress.done:
            say(_("The steps that you finished are kept. Run the same command to carry on."))
        raise


@contextmanager
def _real(robot: ChosenRobot) -> Iterator[tuple[Port, Person]]:
    assert robot.port_name is not None
    person = Terminal()
    _explain_the_keys()
    person.prepare(Prompt("begin", _("The motors will let go. Take any disk out of the jaws.")))
    with closing(SerialPort(robot.spec.line_bauds)) as port:
        port.open(name_finder(robot.port_name, robot.spec)())
        yield port, person


@contextmanager
def _simulated(
    robot: ChosenRobot, calibration: type[RobotCalibration[Any]], parts: Sequence[Part]
) -> Iterator[tuple[Port, Person]]:
    from hanoi_exhibit.tools.calibration.rehearsal import RehearsalRobot
    from hanoi_exhibit.tools.calibration.rehearsal_terminal import FRAME_S, RehearsalTerminal

    built = robot.spec
    for part, mistakes in calibration.mistakes(robot.spec).items():
        if part in parts:
            built = changed(built, mistakes)
    simulated = RehearsalRobot(built)
    _explain_the_keys()
    with closing(RehearsalTerminal(simulated)) as person:
        port = SimulatedPort(simulated.board, 1, Clock())
        yield Lockstep(port, [person.draw], FRAME_S), person


def _explain_the_keys() -> None:
    words = _(
        "Space stops any motion. At any question, B goes back to an earlier step, and Q quits. "
        "The steps that you have finished are always kept."
    )
    say(words)
