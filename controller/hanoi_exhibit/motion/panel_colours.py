"""Whether the colours in a panel's rig file can be shown, and told apart."""

import re
from collections.abc import Iterator
from itertools import combinations

from hanoi_exhibit.rig.board_limits import LEAST_DISK_LIGHT
from hanoi_exhibit.rig.likeness import Eye, look_alike
from hanoi_exhibit.rig.palette import light_of
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.rig.requirements import require
from hanoi_exhibit.system.language import _

DARKEST = LEAST_DISK_LIGHT / 4  # with any more brightening, it would be another colour


def check_colours(spec: PanelSpec) -> None:
    require(
        spec.colour or not spec.panel.colours,
        _("a MAX7219 module has only one colour; remove panel.colours"),
    )
    for colour in spec.panel.colours:
        not_a_colour = _(
            'panel.colours has {colour!r}; write each colour like "#FF8000", '
            "which is the hex code that a colour picker gives"
        )
        require(bool(re.fullmatch("#[0-9A-Fa-f]{6}", colour)), not_a_colour.format(colour=colour))
        too_dark = _(
            "panel.colours has {colour}, which is too dark to stand out from the pegs; "
            "choose a brighter one, and lower panel.brightness to dim the whole panel"
        )
        require(sum(light_of(colour)) >= DARKEST, too_dark.format(colour=colour))


def colour_warnings(spec: PanelSpec, disks: int) -> list[str]:
    """They are on the disks in play, and on any others that the file gives a colour."""
    count = max(disks, len(spec.panel.colours))
    lights = [light_of(colour) for colour in spec.panel.disk_colours[:count]]
    return list(_warnings(lights)) if spec.panel.colours else []


def _warnings(lights: list[tuple[int, ...]]) -> Iterator[str]:
    for_all = []
    for_some = []
    for (disk, light), (other, others_light) in combinations(enumerate(lights, start=1), 2):
        pair = _("{disk} and {other}").format(disk=disk, other=other)
        eyes = [eye for eye in Eye if look_alike(light, others_light, eye)]
        if Eye.TYPICAL in eyes:
            for_all.append(pair)
        elif eyes:
            for_some.append(pair)
    if for_all:
        warning = _("These disks are hard to tell apart: {pairs}. Change panel.colours.")
        yield warning.format(pairs=", ".join(for_all))
    if for_some:
        warning = _(
            "Some colour-blind visitors will confuse these disks: {pairs}. "
            "In panel.colours, make one of each pair lighter."
        )
        yield warning.format(pairs=", ".join(for_some))
