"""Options that several commands share."""

import sys
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.rigs import RigSet

DEFAULT_RIG = "arm"


Rigs = Annotated[
    list[str] | None,
    Option(
        "--rig",
        metavar="RIG",
        help="A rig file, or a preset: arm (the default), mearm, so101, gantry, grbl, marlin, "
        "ws2812-32x8, ws2812-16x16, ws2812-towers, max7219-32x8 or wled.",
    ),
]
PanelRigs = Annotated[
    list[str] | None,
    Option(
        "--rig",
        metavar="RIG",
        help="A panel's rig file, or a preset: ws2812-32x8, ws2812-16x16, ws2812-towers or "
        "max7219-32x8.",
    ),
]
_PORT = Option(
    "--port", metavar="PORT", help="COM3, /dev/ttyACM0, auto, or a URL such as ddp://HOST."
)
Port = Annotated[str | None, _PORT]
Ports = Annotated[list[str] | None, _PORT]
Disks = Annotated[int | None, Option("--disks", metavar="N", help="How many; 3 by default.")]
Start = Annotated[
    str, Option("--from", metavar="P", help="A peg, or a position such as 3/2,1/ (bottom to top).")
]
Goal = Annotated[
    str | None, Option("--to", metavar="P", help="A peg or a position; the last peg by default.")
]
Pegs = Annotated[int | None, Option("--pegs", metavar="K", help="How many, from 3 to 8.")]
RuleName = Annotated[Rule, Option("--rule", help="Between which pegs a disk may go.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object, also on failure.")]

StateDir = Annotated[
    str | None, Option("--state-dir", metavar="DIR", help="For the journal and the log.")
]
Camera = Annotated[
    str | None,
    Option(
        "--camera",
        metavar="SOURCE",
        help="A webcam that watches the disks: its number, a stream's URL, or sim.",
    ),
]
Listen = Annotated[
    str | None,
    Option("--listen", metavar="HOST:PORT", help="127.0.0.1:8000, or 0.0.0.0:8000 for phones."),
]
NoBrowser = Annotated[bool, Option("--no-browser", help="Only print the page's address.")]

Faults = Annotated[
    list[str] | None,
    Option(
        "--fault",
        metavar="NAME=RATE",
        help="Simulated: bit-flip, byte-loss, reply-loss, unplug, reset, host-freeze, "
        "missed-pick, dropped-disk, lost-steps, limit-glitch, moved-disk, removed-disk, "
        "swapped-disks or boot-noise. The rate is optional; repeatable.",
    ),
]


class WorldKind(StrEnum):
    """A world kind is one of the simulated worlds that `--world` can choose."""

    GEOMETRIC = "geometric"
    PHYSICS = "physics"


World = Annotated[
    WorldKind | None, Option("--world", help="Simulated: physics has forces, and needs its extra.")
]
Seed = Annotated[
    int | None,
    Option(
        "--seed", metavar="S", help="Simulated: seeds the faults, and gives each servo an error."
    ),
]
Speed = Annotated[
    str | None,
    Option("--speed", metavar="X|max", help="Simulated: times real time; 1 by default."),
]
Trace = Annotated[
    str | None,
    Option(
        "--trace", metavar="FILE", help="Simulated: write the tool's true pose every 5 ms, as CSV."
    ),
]


def only_if_simulated(simulated: bool, **flags: object) -> None:
    for flag, value in flags.items():
        if value is not None and not simulated:
            advice = _("--{flag} is for a simulated rig. Leave out either it or the port.")
            raise InputError(advice.format(flag=flag))


def with_any_camera(
    camera: str | None, rigs: "RigSet", settings: "Options", state_dir: str | None
) -> "AbstractContextManager[Options]":
    """With no camera, OpenCV is never imported."""
    if camera is None:
        return nullcontext(settings)
    from hanoi_exhibit.session.camera_setup import with_a_camera

    return with_a_camera(camera, rigs, settings, state_dir, partial(print, file=sys.stderr))


def one_rig(rigs: list[str] | None) -> str:
    if rigs and len(rigs) > 1:
        raise InputError(_("This command takes one rig. Give --rig once."))
    return rigs[0] if rigs else DEFAULT_RIG
