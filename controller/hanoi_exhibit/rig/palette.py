"""The disks' colours, on screens and on LEDs."""

import math
from typing import NamedTuple

from hanoi_exhibit.system.language import N_

# Okabe and Ito's palette, which colour-blind viewers can tell apart, then white. Disk 1 is first.
DISK_COLOURS = (
    "#E69F00",
    "#56B4E9",
    "#009E73",
    "#F0E442",
    "#0072B2",
    "#D55E00",
    "#CC79A7",
    "#E0E0E0",
)
PEG_COLOUR = "#404040"  # under a tenth of the smallest disk's light, so hiding it is no flash

Rgb = tuple[int, ...]


class Filament(NamedTuple):
    """A filament is one that a camera can tell from the others, from skin and from wood."""

    name: str
    colour: str


# Disk 1 is first. Blue and orange come last, since many servos and printed parts are so.
FILAMENTS = (
    Filament(N_("yellow"), "#F0D820"),
    Filament(N_("purple"), "#7830C0"),
    Filament(N_("green"), "#18A038"),
    Filament(N_("magenta"), "#D828A0"),
    Filament(N_("turquoise"), "#18C0C8"),
    Filament(N_("red"), "#C81828"),
    Filament(N_("blue"), "#1848C8"),
    Filament(N_("orange"), "#F08810"),
)


def disk_colour(disk: int) -> str:
    """A robot may have more disks than there are colours."""
    return DISK_COLOURS[(disk - 1) % len(DISK_COLOURS)]


def light_of(colour: str) -> Rgb:
    """An sRGB colour as amounts of light from 0 to 255, which is what an LED is given."""
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    return tuple(round(255 * _to_linear(part)) for part in parts)


def colour_of(light: Rgb, full: float = 255) -> str:
    """The reverse, with `full` as the brightest that the screen can show."""
    parts = [min(1, part / full) for part in light]
    return "#" + bytes(round(255 * _to_srgb(part)) for part in parts).hex().upper()


def _to_linear(part: float) -> float:
    if part <= 0.04045:
        return part / 12.92
    return math.pow((part + 0.055) / 1.055, 2.4)


def _to_srgb(part: float) -> float:
    if part <= 0.0031308:
        return 12.92 * part
    return 1.055 * math.pow(part, 1 / 2.4) - 0.055
