"""What `hanoi doctor` looks at. Each finding that is not ok gives the next step."""

import platform
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, nullcontext
from importlib.metadata import version
from importlib.util import find_spec
from typing import NamedTuple

from hanoi_exhibit.errors import HanoiError, RigError
from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.gpio import Gpio
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.protocol.faults import PORT_BUSY_S
from hanoi_exhibit.protocol.words import LEVEL, State
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.spec import MachineSpec, Pins
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.ports import identify as enquiry
from hanoi_exhibit.session.ports.auto_port import AUTO, find_board
from hanoi_exhibit.session.ports.serial_port import SerialPort, list_ports, no_board_advice
from hanoi_exhibit.session.ports.wled import DdpOutlet, ddp_address
from hanoi_exhibit.session.records import Books
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.tools.calibration.bench import Bench


class Finding(NamedTuple):
    ok: bool
    subject: str
    words: str


def check_up(rig: str | None, port: str | None, redis_url: str | None) -> Iterator[Finding]:
    system = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    simulator = "" if find_spec("wasmtime") else ". The simulator needs a 64-bit Python"
    yield Finding(True, "hanoi", f"{version('hanoi-exhibit')}, {system}{simulator}.")
    wanted, safe_to_open, machine = None, True, None
    if rig:
        try:
            lineup = Lineup([rig], [port], Position.tower(1, "A"))
        except HanoiError as error:
            yield Finding(False, "rig", str(error))
        else:
            spec, port = lineup.lead.spec, lineup.lead.port_name
            wanted = "wled" if spec.kind == "wled" else spec.firmware
            machine = Machine(spec, 1) if isinstance(spec, MachineSpec) else None
            yield Finding(True, "rig", f"{rig} can play up to {lineup.most_disks(8)} disks.")
            if port:
                journal, safe_to_open = _journal(lineup)
                yield journal
            if spec.pins:
                yield _pins(spec.pins)
    if safe_to_open and machine and port:
        yield from _machine(machine, port)
    elif safe_to_open:
        yield from _ports(None if port == AUTO else port, wanted, expected=bool(port))
    if redis_url:
        trouble = bus.trouble_with(redis_url)
        advice = "Start redis-server there, and check its `bind` and password settings."
        yield Finding(not trouble, "Redis", f"{trouble} {advice}" if trouble else "it answers.")


def _journal(lineup: Lineup) -> tuple[Finding, bool]:
    """And whether the port may be opened, which would slacken the jaws."""
    try:
        with ExitStack() as cleanup:
            last = Books(lineup, Options(journal=True), cleanup).last
    except HanoiError as error:
        return Finding(False, "journal", str(error)), error.code != "in-use"
    if last and last.aloft:
        words = "A disk may be in the jaws, so no port was opened. Run again with --resume."
        return Finding(False, "journal", words), False
    unfinished = last and not last.finished
    words = "the last run is unfinished; --resume finishes it." if unfinished else "in order."
    time.sleep(last.busy_s if last else 0)
    return Finding(True, "journal", words), True


def _pins(pins: Pins) -> Finding:
    try:
        with ExitStack() as cleanup:
            down = Gpio(pins, lambda: None, cleanup).buttons_down()
    except HanoiError as error:
        return Finding(False, "GPIO", str(error))
    stuck = f"{', '.join(down)} read as pressed. Wire each button as normally open, to ground."
    return Finding(not down, "GPIO", stuck if down else "the pins are free, and no button is down.")


def _ports(named: str | None, wanted: str | None, expected: bool) -> Iterator[Finding]:
    ports = list_ports()
    boards = [named] if named else [port.name for port in ports if port.may_be_a_board]
    for port in ports:
        if port.name not in boards:
            yield Finding(True, port.name, f"{port.description}; not opened.")
    if not boards:
        yield Finding(not expected, "ports", f"no board is plugged in. {no_board_advice()}")
    for name in boards:
        try:
            yield from _board(name, wanted if len(boards) == 1 else None)
        except RigError as error:
            yield Finding(False, name, str(error))


def _board(name: str, wanted: str | None) -> Iterator[Finding]:
    if ddp_address(name):
        with closing(DdpOutlet()) as outlet:
            outlet.open(name)
        yield Finding(True, name, "the address is known. DDP has no replies to check.")
        return
    with closing(SerialPort()) as port:
        _open_patiently(port, name)
        found, flash = enquiry.identify(port), f"Run `hanoi flash --port {name}` with your --rig."
        if not found:
            yield Finding(
                False, name, f"it opens, but no firmware that hanoi knows answers. {flash}"
            )
            return
        running = f"hanoi-{found.firmware}, level {found.level}" if found.level else found.firmware
        if wanted not in (None, found.firmware) or found.level not in ("", str(LEVEL)):
            needed = f"the rig needs {wanted}" if wanted else "this release needs another level"
            yield Finding(False, name, f"it runs {running}, and {needed}. {flash}")
            return
        yield Finding(True, name, f"it runs {running}.")
        if found.level:
            yield from _link(f"{name} link", enquiry.measure(port))


def _machine(machine: Machine, name: str) -> Iterator[Finding]:
    try:
        with closing(SerialPort(machine.spec.baud)) as port:
            _open_patiently(port, name := find_board(machine.firmware) if name == AUTO else name)
            bench = Bench(port, machine, lambda: nullcontext(str))
            warnings = bench.do(bench.dialect.greet(machine, ""))
    except RigError as error:
        yield Finding(False, name, str(error))
        return
    yield Finding(True, name, f"it runs {machine.firmware}, and its settings are safe.")
    yield from (Finding(False, name, warning) for warning in warnings)


def _open_patiently(port: SerialPort, name: str) -> None:
    for waited in range(PORT_BUSY_S + 1):
        try:
            port.open(name)
            return
        except RigError as error:
            if error.code != "port-busy" or waited == PORT_BUSY_S:
                raise
            time.sleep(1)


def _link(subject: str, quality: enquiry.Quality) -> Iterator[Finding]:
    words = (
        f"{quality.lost} of {enquiry.PINGS} pings lost; {quality.round_trip_s * 1000:.0f} ms each."
    )
    advice = " Try a shorter cable, with no hub, away from the motors' wires." * bool(quality.lost)
    yield Finding(not quality.lost, subject, words + advice)
    if quality.restarts:
        yield Finding(False, subject, "The board restarted. Give motors and LEDs their own supply.")
    if quality.state == State.STOPPED:
        yield Finding(False, subject, "The stop switch is closed. Release it, or check its wiring.")
