"""A panel's commands."""

from typing import NamedTuple

from hanoi_exhibit.protocol import words
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.words import Verb
from hanoi_exhibit.puzzle.position import FEWEST_PEGS, PEGS, Move, Position
from hanoi_exhibit.rig.board_limits import CHEER_MS, MAX_DURATION_MS, MIN_ACT_MS
from hanoi_exhibit.rig.palette import light_of
from hanoi_exhibit.rig.panel_spec import PanelSpec, Wiring

CHANNELS = "RGBW"
CHEER = Command(Verb.CHEER, CHEER_MS / 1000)
REPORT_BUTTONS = Command(Verb.BUTTONS)
FORGET_SCORES = Command(Verb.FORGET)


class Card(NamedTuple):
    """A test card lights a run of pixels by their place in the chain, whatever the wiring."""

    first: int
    pixels: int
    colour_order: str | None
    channel: str


def describe(spec: PanelSpec, pegs: int = FEWEST_PEGS) -> list[Command]:
    panel = spec.panel
    wide, high = panel.tile
    size = Verb.PANEL.format(
        width=panel.width, height=panel.height, tile_width=wide, tile_height=high
    )
    light = Verb.LIGHT.format(level=round(panel.brightness * 2.55), limit_ma=panel.current_limit)
    commands = [Command(size), wire(spec.wiring, spec.wiring.colour_order), Command(light)]
    if pegs != FEWEST_PEGS:
        commands.append(Command(Verb.TOWERS.format(count=pegs)))
    return commands + _colours(spec)


def _colours(spec: PanelSpec) -> list[Command]:
    commands = []
    own_colours = spec.panel.disk_colours[: len(spec.panel.colours)]
    for disk, colour in enumerate(own_colours, start=1):
        red, green, blue = light_of(colour)
        commands.append(Command(Verb.COLOUR.format(disk=disk, red=red, green=green, blue=blue)))
    return commands


def wire(wiring: Wiring, colour_order: str | None) -> Command:
    pixels = _bits(wiring.corner, wiring.direction, wiring.zigzag)
    tiles = _bits(wiring.tile_corner, wiring.tile_direction, wiring.tile_zigzag)
    if wiring.tile_flip:
        tiles |= words.WIRED_FLIPPED
    letters = (colour_order or "RGB").upper()
    order = "".join(str(CHANNELS.index(letter) + 1) for letter in letters)
    return Command(Verb.WIRING.format(pixels=pixels, tiles=tiles, order=order))


def show(position: Position, count: int) -> Command:
    peg_of = {disk: n for n, stack in enumerate(position.stacks, start=1) for disk in stack}
    pegs = sum(peg * 10 ** (disk - 1) for disk, peg in peg_of.items())
    return Command(Verb.SHOW.format(pegs=pegs, count=count % 256), MIN_ACT_MS / 1000)


def slide(move: Move, count: int, seconds: float) -> Command:
    ms = min(MAX_DURATION_MS, max(MIN_ACT_MS, round(seconds * 1000)))
    source = PEGS.index(move.source) + 1
    target = PEGS.index(move.target) + 1
    text = Verb.SLIDE.format(source=source, target=target, count=count % 256, ms=ms)
    return Command(text, ms / 1000)


def show_card(wiring: Wiring, card: Card) -> list[Command]:
    channel = CHANNELS.index(card.channel) + 1
    text = Verb.CARD.format(first=card.first, pixels=card.pixels, channel=channel)
    return [wire(wiring, card.colour_order), Command(text, MIN_ACT_MS / 1000)]


def store(disks: int, move_time: float) -> Command:
    return Command(Verb.STORE.format(disks=disks, ms=round(move_time * 1000)))


def _bits(corner: str, direction: str, zigzag: bool) -> int:
    bits = 0
    if corner.endswith("right"):
        bits |= words.WIRED_FROM_RIGHT
    if corner.startswith("bottom"):
        bits |= words.WIRED_FROM_BOTTOM
    if direction == "columns":
        bits |= words.WIRED_IN_COLUMNS
    if zigzag:
        bits |= words.WIRED_ZIGZAG
    return bits
