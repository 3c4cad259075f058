"""What `hanoi doctor` looks at. Each finding that is not ok gives the next step."""

import platform
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from importlib.metadata import version
from importlib.util import find_spec
from typing import NamedTuple

from hanoi_exhibit.errors import HanoiError, RigError
from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.gpio import Gpio
from hanoi_exhibit.protocol.faults import PORT_BUSY_S
from hanoi_exhibit.protocol.firmware import can_drive
from hanoi_exhibit.protocol.remarks import Remark, Weight, warning
from hanoi_exhibit.protocol.words import State
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.spec import Pins
from hanoi_exhibit.session.ports.auto_port import AUTO, name_finder
from hanoi_exhibit.session.ports.identify import PINGS, Quality, identify, measure
from hanoi_exhibit.session.ports.serial_port import SerialPort, list_ports, no_board_advice
from hanoi_exhibit.session.ports.wled import DdpOutlet, ddp_address
from hanoi_exhibit.session.records import open_records
from hanoi_exhibit.session.rigs import ChosenRig, ChosenRobot, RigSet
from hanoi_exhibit.system.keyboard import no_keyboard
from hanoi_exhibit.system.language import N_, _, ngettext
from hanoi_exhibit.tools.calibration.bench import Bench

ONE_DISK = Position.tower(1, "A")
_RIG = N_("rig")  # a subject stays in English in the JSON


class Finding(NamedTuple):
    """A finding is one line of the report."""

    ok: bool
    subject: str
    words: str
    warning: bool = False  # it is ok, but a person should know


def examine(
    rig: str | None, port: str | None, redis_url: str | None, state_dir: str | None = None
) -> Iterator[Finding]:
    yield _this_computer()
    chosen = None
    if rig:
        try:
            rigs = RigSet([rig], [port])
            rigs.check(ONE_DISK)
        except HanoiError as error:
            yield Finding(False, _RIG, str(error))
        else:
            chosen = rigs.lead
            most_disks = rigs.most_disks(8, len(ONE_DISK.stacks))
            words = ngettext(
                "{rig} can play up to {count} disk.",
                "{rig} can play up to {count} disks.",
                most_disks,
            )
            yield Finding(True, _RIG, words.format(rig=rig, count=most_disks))
    if chosen:
        yield from _rig(chosen, state_dir)
    else:
        yield from _ports(port, wanted=None)
    if redis_url:
        yield _redis(redis_url)


def _this_computer() -> Finding:
    words = _("{version}, Python {python} on {system} {machine}.").format(
        version=version("hanoi-exhibit"),
        python=platform.python_version(),
        system=platform.system(),
        machine=platform.machine(),
    )
    if not find_spec("wasmtime"):
        words += " " + _("The simulator needs a 64-bit Python.")
    return Finding(True, "hanoi", words)


def _redis(url: str) -> Finding:
    trouble = bus.trouble_with(url)
    if not trouble:
        return Finding(True, "Redis", _("it answers."))
    advice = _("{cause} Start redis-server there, and check its `bind` and password settings.")
    return Finding(False, "Redis", advice.format(cause=trouble))


def _rig(rig: ChosenRig, state_dir: str | None) -> Iterator[Finding]:
    safe_to_open = True
    if rig.simulated:
        words = _("it has no port, so it would be simulated. For a real one, add `--port auto`.")
        yield Finding(True, _RIG, words, warning=True)
    else:
        journal, safe_to_open = _journal(rig, state_dir)
        yield journal
    if rig.spec.pins:
        yield _pins(rig.spec.pins)
    if not safe_to_open:
        return
    if isinstance(rig, ChosenRobot) and rig.port_name and not rig.kind.runs_our_firmware:
        yield from _meet(rig, rig.port_name)
    else:
        yield from _ports(rig.port_name, wanted=rig.spec.firmware)


def _journal(rig: ChosenRig, state_dir: str | None) -> tuple[Finding, bool]:
    """And whether the port may be opened, which would slacken the jaws."""
    try:
        with open_records(rig, state_dir) as records:
            last = records.last
    except HanoiError as error:
        return Finding(False, "journal", str(error)), error.code != "in-use"
    if last and last.aloft:
        words = _("A disk may be in the jaws, so no port was opened. Run again with --resume.")
        return Finding(False, "journal", words), False
    if last and not last.finished:
        words = _("the last run is unfinished; --resume finishes it.")
    else:
        words = _("in order.")
    time.sleep(last.busy_s if last else 0)
    return Finding(True, "journal", words), True


def _pins(pins: Pins) -> Finding:
    try:
        with ExitStack() as cleanup:
            down = Gpio(pins, lambda: None, cleanup).buttons_down()
    except HanoiError as error:
        return Finding(False, "GPIO", str(error))
    if not down:
        return Finding(True, "GPIO", _("the pins are free, and no button is down."))
    advice = _("{buttons} read as pressed. Wire each button as normally open, to ground.")
    return Finding(False, "GPIO", advice.format(buttons=", ".join(down)))


def _ports(given: str | None, wanted: str | None) -> Iterator[Finding]:
    ports = list_ports()
    boards = [port.name for port in ports if port.may_be_a_board]
    if given and given != AUTO:
        boards = [given]
    for port in ports:
        if port.name not in boards:
            words = _("{description}; not opened.").format(description=port.description)
            yield Finding(True, port.name, words)
    if not boards:
        words = _("no board is plugged in. {advice}").format(advice=no_board_advice())
        yield Finding(not given, "ports", words)
    for name in boards:
        try:
            yield from _board(name, wanted if len(boards) == 1 else None)
        except RigError as error:
            yield Finding(False, name, str(error))


def _board(name: str, wanted: str | None) -> Iterator[Finding]:
    if ddp_address(name):
        with closing(DdpOutlet()) as outlet:
            outlet.open(name)
        yield Finding(True, name, _("the address is known. DDP has no replies to check."))
        return
    with closing(SerialPort()) as port:
        _open_patiently(port, name)
        found = identify(port)
        flash = _("Run `hanoi flash --port {port}` with your --rig.").format(port=name)
        if not found:
            words = _(
                "it opens, but no firmware that hanoi knows answers. "
                "An SO-101 has none, and answers only to its own --rig."
            )
            yield Finding(False, name, f"{words} {flash}")
            return
        running = found.firmware
        if found.level:
            running = _("hanoi-{firmware}, level {level}").format(
                firmware=found.firmware, level=found.level
            )
        if wanted not in (None, found.firmware) or (found.level and not can_drive(found.level)):
            if wanted:
                words = _("it runs {firmware}, and the rig needs {wanted}.")
            else:
                words = _("it runs {firmware}, and this release needs another level.")
            words = words.format(firmware=running, wanted=wanted)
            yield Finding(False, name, f"{words} {flash}")
            return
        yield Finding(True, name, _("it runs {firmware}.").format(firmware=running))
        if found.level:
            yield from _link(f"{name} link", measure(port))


def _meet(robot: ChosenRobot, name: str) -> Iterator[Finding]:
    """A board with another's firmware is checked by its dialect."""
    remarks: list[Remark] = []
    bauds = robot.spec.line_bauds
    try:
        with closing(SerialPort(bauds)) as port:
            name = name_finder(name, robot.spec)()
            _open_patiently(port, name)
            every_peg = Position.tower(1, "A", len(robot.spec.pegs))
            bench = Bench(port, robot.dialect(every_peg), no_keyboard)
            bench.do(bench.dialect.meet(remarks.append))
    except RigError as error:
        yield Finding(False, name, str(error))
        return
    words = _("it runs {firmware}, and its settings let it play.")
    if any(remark.weight is Weight.PROBLEM for remark in remarks):
        words = _("it runs {firmware}.")
    yield Finding(True, name, words.format(firmware=robot.spec.firmware))
    if port.baud != bauds[0]:
        words = _("It answers at {baud} baud. Put that in the rig file, and it will start sooner.")
        remarks.append(warning(words.format(baud=port.baud)))
    remarks += map(warning, robot.warnings())
    for remark in remarks:
        is_ok = remark.weight is not Weight.PROBLEM
        yield Finding(is_ok, name, remark.words, warning=remark.weight is Weight.WARNING)


def _open_patiently(port: SerialPort, name: str) -> None:
    for waited in range(PORT_BUSY_S + 1):
        try:
            port.open(name)
            return
        except RigError as error:
            if error.code != "port-busy" or waited == PORT_BUSY_S:
                raise
            time.sleep(1)


def _link(subject: str, quality: Quality) -> Iterator[Finding]:
    words = _("{lost} of {sent} pings lost; {ms:.0f} ms each.").format(
        lost=quality.lost, sent=PINGS, ms=quality.round_trip_s * 1000
    )
    if quality.lost:
        words += " " + _("Try a shorter cable, with no hub, away from the motors' wires.")
    yield Finding(not quality.lost, subject, words)
    if quality.restarts:
        advice = _("The board restarted. Give motors and LEDs their own supply.")
        yield Finding(False, subject, advice)
    if quality.state == State.STOPPED:
        advice = _("The stop switch is closed. Release it, or check its wiring.")
        yield Finding(False, subject, advice)
