from enum import StrEnum
from typing import Annotated

from typer import Option

from hanoi_exhibit.system.language import _


class System(StrEnum):
    """A system is one of the kinds of computer that `--for` can name."""

    WINDOWS = "windows"
    MACOS = "macos"
    LINUX = "linux"
    PI = "pi"


def pack(
    systems: Annotated[
        list[System] | None,
        Option("--for", help="The system that will run the copy; this one by default."),
    ] = None,
) -> None:
    """Download all that an install needs, so that a copy of this folder needs no internet."""
    from hanoi_exhibit.tools.pack import PROJECT, PYTHONS, Packer, this_system

    packer = Packer(PROJECT)
    for system in dict.fromkeys(systems or [System(this_system())]):
        for python in PYTHONS:
            progress = _("Downloading for {system}, with Python {python}...")
            print(progress.format(system=system, python=python), flush=True)
            packer.add(system, python)
    done = _(
        "{folder} now holds {megabytes:.0f} MB. Copy this whole project folder to the other "
        "computer; you may leave out .venv. That computer needs only a 64-bit Python, from "
        "{oldest} to {newest}."
    )
    print(
        done.format(
            folder=packer.folder, megabytes=packer.megabytes, oldest=PYTHONS[0], newest=PYTHONS[-1]
        )
    )
