from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.rig.spec import RobotSpec
    from hanoi_exhibit.session.rigs import ChosenRobot


def calibrate(
    rig: Annotated[str, Option(metavar="FILE", help="The rig file to correct.")],
    port: options.Port = None,
) -> None:
    """Correct a rig file from what you can see: a robot's motors and pegs, or a panel's wiring."""
    from hanoi_exhibit.rig.files import PRESETS, changes, rewrite
    from hanoi_exhibit.session.rigs import RigSet
    from hanoi_exhibit.system.output_file import unwritable
    from hanoi_exhibit.tools.calibration import panel

    if rig in PRESETS:
        advice = _("A preset cannot be changed. First run `hanoi init --rig {rig} my.toml`.")
        raise InputError(advice.format(rig=rig))
    rigs = RigSet([rig], [port])
    rigs.check(Position.tower(0, "A"))
    found = _robot(rigs.robot) if rigs.robot else panel.calibrate(rigs)
    values = changes(rigs.lead.spec.model_dump(), found.model_dump())
    listed = []
    for place, value in values.items():
        key = ".".join(map(str, place))
        listed.append(f"{key} = {str(value).lower()}")
    try:
        rewrite(Path(rig), values)
    except OSError as error:
        advice = _("{error} It found: {values}").format(
            error=unwritable(rig, error), values="; ".join(listed)
        )
        raise InputError(advice) from None
    outcome = _("Saved in {file}.") if values else _("{file} was already right.")
    print(*listed, outcome.format(file=rig), sep="\n")


def _robot(robot: "ChosenRobot") -> "RobotSpec":
    from pkgutil import resolve_name

    from hanoi_exhibit.session.ports.auto_port import name_finder
    from hanoi_exhibit.session.ports.serial_port import SerialPort
    from hanoi_exhibit.session.records import open_records
    from hanoi_exhibit.system.keyboard import person_present, terminal_keyboard
    from hanoi_exhibit.tools.calibration.bench import Bench
    from hanoi_exhibit.tools.calibration.person import Step
    from hanoi_exhibit.tools.calibration.terminal import Terminal

    if not robot.port_name:
        raise InputError(_("A simulated robot is built just as its file says. Give the --port."))
    if not robot.kind.calibration:
        advice = _("A {kind} rig has no guided calibration. Edit its rig file by hand.")
        raise InputError(advice.format(kind=robot.spec.kind))
    if not person_present():
        raise RigError("not-calibrated", _("Calibration needs a keyboard. Run it in a terminal."))
    person = Terminal()
    find_name = name_finder(robot.port_name, robot.spec)
    with open_records(robot) as records, closing(SerialPort(robot.spec.line_bauds)) as port:
        person.prepare(Step("begin", _("The motors will let go. Take any disk out of the jaws.")))
        port.open(find_name())
        every_peg = Position.tower(1, "A", len(robot.spec.pegs))
        bench = Bench(port, robot.dialect(every_peg), terminal_keyboard)
        bench.do(bench.dialect.meet(lambda remark: print(remark.words)))
        records.forget_the_pose()
        calibration = resolve_name(robot.kind.calibration)(bench, person, robot.kind.mechanism)
        found: RobotSpec = calibration.run(robot.spec)
        return found
