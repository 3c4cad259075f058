"""`--port auto`."""

from collections.abc import Callable, Collection
from contextlib import closing, suppress
from functools import partial

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.rig.board_limits import BAUD
from hanoi_exhibit.rig.spec import RigSpec
from hanoi_exhibit.session.ports.identify import identify
from hanoi_exhibit.session.ports.serial_port import (
    SerialPort,
    list_ports,
    listed_name,
    no_board_advice,
)
from hanoi_exhibit.system.language import _

AUTO = "auto"


def find_board(
    firmware: str | None, taken: Collection[str] = (), bauds: tuple[int, ...] = (BAUD,)
) -> str:
    """The only board there is; or of several, the only one that runs `firmware`."""
    in_use = {listed_name(name) for name in taken}
    boards = [port.name for port in list_ports() if port.may_be_a_board]
    names = [name for name in boards if listed_name(name) not in in_use]
    if not names:
        advice = _("No board is plugged in. {advice}")
        raise RigError("port", advice.format(advice=no_board_advice()))
    if len(names) == 1:
        return names[0]
    fitting: list[str] = []
    for baud in bauds:
        fitting = fitting or [name for name in names if firmware and _runs(name, firmware, baud)]
    if len(fitting) != 1:
        advice = _(
            "Cannot tell which of {ports} is meant. Name one in --port; "
            "`hanoi doctor` says what is on each."
        )
        raise RigError("port", advice.format(ports=", ".join(fitting or names)))
    return fitting[0]


def name_finder(name: str, spec: RigSpec, taken: Collection[str] = ()) -> Callable[[], str]:
    """A function that gives the port's name, and looks for the board if that is `auto`."""
    if name == AUTO:
        return partial(find_board, spec.firmware, taken, spec.line_bauds)
    return lambda: name


def _runs(name: str, firmware: str, baud: int) -> bool:
    with suppress(RigError), closing(SerialPort((baud,))) as port:
        port.open(name)
        found = identify(port)
        return found is not None and found.firmware == firmware
    return False
