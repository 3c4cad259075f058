"""Find a panel's wiring from what a person sees on test cards."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import get_args

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.panel import Card
from hanoi_exhibit.rig.panel_spec import Corner, Direction, Panel, PanelSpec, Spot, Wiring
from hanoi_exhibit.system.language import N_, _

COLOURS = {"R": N_("red"), "G": N_("green"), "B": N_("blue"), "W": N_("white")}
MOST_QUESTIONS = 11

Sight = str | frozenset[Spot]
"""A colour's name, or the pixels that are lit."""

Ask = Callable[[Card, Sequence[Sight]], int | None]
"""Show a card, and return which of the sights the person sees, or None for none of them."""


def find_wiring(spec: PanelSpec, ask: Ask) -> Wiring:
    order = _find_colour_order(ask) if spec.has_colour_order else None
    candidates = [(wiring, wiring.chain(spec.panel)) for wiring in _every_wiring(order)]
    for first, pixels in _runs(spec.panel):
        groups: dict[Sight, list[tuple[Wiring, list[Spot]]]] = {}
        for wiring, chain in candidates:
            lit = frozenset(chain[first : first + pixels])
            groups.setdefault(lit, []).append((wiring, chain))
        if len(groups) > 1:
            candidates = groups[_seen(ask, Card(first, pixels, order, "R"), list(groups))]
    return candidates[0][0]  # any that are left light the panel in the same way


def _find_colour_order(ask: Ask) -> str:
    """Light the first four bytes in turn. With three to a pixel, the fourth repeats the first."""
    order = ""
    for channel in "RGBW":
        letters = [letter for letter in COLOURS if letter not in order]
        if len(order) == 3 and "W" not in order:
            letters.insert(0, order[0])
        sights = [COLOURS[letter] for letter in letters]
        seen: Sight = sights[0]
        if len(sights) > 1:
            seen = _seen(ask, Card(0, 1, "RGBW", channel), sights)
        order += letters[sights.index(str(seen))]
    return order[:3] if order[3] == order[0] else order


def _seen(ask: Ask, card: Card, sights: Sequence[Sight]) -> Sight:
    answer = ask(card, sights)
    if answer is None:
        advice = _(
            "No wiring gives that, so nothing was changed. If the panel is dark, check its power "
            "and that the data wire goes to DIN. Otherwise check width, height, tile_width and "
            "tile_height in the rig file."
        )
        raise RigError("not-calibrated", advice)
    return sights[answer]


def _runs(panel: Panel) -> Iterator[tuple[int, int]]:
    """Each card settles a little more, so that none has over eight answers."""
    wide, high = panel.tile
    tile = wide * high
    yield 0, tile  # where the first tile is
    yield 0, min(3, tile)  # its first corner, and its direction
    for line in sorted({wide, high}):
        yield 0, min(line + 2, tile)  # whether it zigzags
    for line in sorted({1, panel.width // wide, panel.height // high}):
        if line * tile < panel.pixels:  # the next tile, and the first of the next line of tiles
            yield line * tile, tile
            yield line * tile, 1
    for pixel in range(min(tile, max(wide, high) + 1)):  # what tiny tiles leave open
        yield pixel, 1


def _every_wiring(colour_order: str | None) -> Iterator[Wiring]:
    """The plainest first."""
    chains = list(product(get_args(Corner), get_args(Direction), (False, True)))
    for flip, tiles, pixels in product((False, True), chains, chains):
        values = (*pixels, *tiles, flip, colour_order)
        yield Wiring.model_validate(dict(zip(Wiring.model_fields, values, strict=True)))
