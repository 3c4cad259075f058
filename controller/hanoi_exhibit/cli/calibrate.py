from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.position import Position

if TYPE_CHECKING:
    from hanoi_exhibit.rig.spec import RobotSpec
    from hanoi_exhibit.session.rigs import Lineup, Robot


def calibrate(
    rig: Annotated[str, Option(metavar="FILE", help="The rig file to correct.")],
    port: options.Port = None,
) -> None:
    """Correct a rig file from what you can see: a robot's motors and pegs, or a panel's wiring."""
    from hanoi_exhibit.rig.files import PRESETS, changes, rewrite
    from hanoi_exhibit.session.rigs import Lineup
    from hanoi_exhibit.system.output_file import unwritable
    from hanoi_exhibit.tools.calibration import panel

    if rig in PRESETS:
        raise InputError(f"A preset cannot be changed. First run `hanoi init --rig {rig} my.toml`.")
    lineup = Lineup([rig], [port], Position.tower(0, "A"))
    found = _robot(lineup, lineup.robot) if lineup.robot else panel.calibrate(lineup)
    values = changes(lineup.lead.spec.model_dump(), found.model_dump())
    listed = [f"{'.'.join(map(str, place))} = {str(v).lower()}" for place, v in values.items()]
    try:
        rewrite(Path(rig), values)
    except OSError as error:
        raise InputError(f"{unwritable(rig, error)} It found: {'; '.join(listed)}") from None
    print(*listed, f"Saved in {rig}." if values else f"{rig} was already right.", sep="\n")


def _robot(lineup: "Lineup", robot: "Robot") -> "RobotSpec":
    from hanoi_exhibit.motion import mechanism_for
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.ports.auto_port import AUTO, find_board
    from hanoi_exhibit.session.ports.serial_port import SerialPort
    from hanoi_exhibit.session.records import Books
    from hanoi_exhibit.system.keyboard import keyboard, person_present
    from hanoi_exhibit.tools.calibration.bench import Bench
    from hanoi_exhibit.tools.calibration.person import Step
    from hanoi_exhibit.tools.calibration.steps import calibrate
    from hanoi_exhibit.tools.calibration.terminal import Terminal

    if not (name := robot.port_name):
        raise InputError("A simulated robot is built just as its file says. Give the --port.")
    if not person_present():
        raise RigError("not-calibrated", "Calibration needs a keyboard. Run it in a terminal.")
    person, firmware = Terminal(), robot.spec.firmware
    with ExitStack() as cleanup:
        books = Books(lineup, Options(journal=True), cleanup)
        person.prepare(Step("begin", "The motors will let go. Take any disk out of the jaws."))
        port = cleanup.enter_context(closing(SerialPort(robot.baud)))
        port.open(find_board(firmware) if name == AUTO else name)
        bench = Bench(port, mechanism_for(robot.spec, 1), keyboard)
        print(*bench.do(bench.dialect.greet(bench.mechanism, robot.name)), sep="\n")
        books.forget_the_pose()
        return calibrate(bench, person, robot.spec)
