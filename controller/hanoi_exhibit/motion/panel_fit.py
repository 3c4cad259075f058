"""Whether a panel can show a game. The firmware lays the picture out by the same rules."""

from math import ceil

from hanoi_exhibit.motion.panel_colours import check_colours
from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.panel_spec import PanelSpec, WledSpec
from hanoi_exhibit.rig.requirements import require, unplayable
from hanoi_exhibit.system.language import _

LONGEST_SIDE = 255  # the firmware keeps each in a byte
BLOCK = 8  # a MAX7219 drives a square of so many LEDs each way


def most_disks(spec: PanelSpec, pegs: int = 3) -> int:
    """Each needs a row, and a colour or a width of its own."""
    most = min(spec.panel.height, limits.MAX_PANEL_DISKS)
    return most if spec.colour else min(most, spec.panel.width // pegs // 2)


def check_panel(spec: PanelSpec, disks: int, pegs: int = 3) -> None:
    _check_size(spec, disks, pegs)
    _check_colour_order(spec)
    check_colours(spec)
    _check_room(spec, disks, pegs)
    _check_current(spec, disks, pegs)


def check_usb_rate(spec: WledSpec) -> None:
    """Over USB, the frames of a large matrix would be too few to show a movement."""
    complaint = _(
        "{pixels} pixels are too many for USB at {baud} baud; set baud = {needed}, here and in "
        "WLED's Sync Interfaces, or use --port ddp://HOST"
    )
    require(
        spec.baud >= spec.least_baud,
        complaint.format(pixels=spec.panel.pixels, baud=spec.baud, needed=spec.least_baud),
    )


def _check_size(spec: PanelSpec, disks: int, pegs: int) -> None:
    panel = spec.panel
    tile_width, tile_height = panel.tile
    require(
        spec.colour or panel.tile == (BLOCK, BLOCK),
        _("a MAX7219 drives a block of 8 by 8; set panel.tile_width and panel.tile_height to 8"),
    )
    if panel.pixels > spec.most_pixels:
        complaint = _("panel.width and panel.height make {pixels} pixels, and {most} is the most")
        raise _resize(
            spec, complaint.format(pixels=panel.pixels, most=spec.most_pixels), disks, pegs
        )
    if max(panel.width, panel.height) > LONGEST_SIDE:
        complaint = _("panel.width and panel.height can each be {most} at most")
        raise _resize(spec, complaint.format(most=LONGEST_SIDE), disks, pegs)
    if panel.width % tile_width or panel.height % tile_height:
        complaint = _(
            "tiles of {tile_width} by {tile_height} do not fill {width} by {height}; "
            "check panel.tile_width and panel.tile_height"
        ).format(
            tile_width=tile_width, tile_height=tile_height, width=panel.width, height=panel.height
        )
        raise _resize(spec, complaint, disks, pegs)


def _resize(spec: PanelSpec, complaint: str, disks: int, pegs: int) -> Exception:
    """The refusal, with the nearest size that has room for those disks, if there is one."""
    panel = spec.panel
    disks = max(1, disks)
    least_width = pegs if spec.colour else 2 * pegs * disks
    sizes = [
        (width, height)
        for width in _sides(least_width, panel.tile_width)
        for height in _sides(disks, panel.tile_height)
        if width * height <= spec.most_pixels
    ]
    if not sizes or disks > limits.MAX_PANEL_DISKS:
        return unplayable(complaint)

    def change(size: tuple[int, int]) -> tuple[float, int]:
        """Of two that are as near, the wider suits three pegs better."""
        width, height = size
        ratios = (width / panel.width, height / panel.height)
        return sum(max(ratio, 1 / ratio) for ratio in ratios), -width

    width, height = min(sizes, key=change)
    advice = _("{complaint}; a panel {width} wide and {height} high would work")
    return unplayable(advice.format(complaint=complaint, width=width, height=height))


def _sides(least: int, tile: int | None) -> list[int]:
    return [side for side in range(least, LONGEST_SIDE + 1) if side % (tile or 1) == 0]


def _check_colour_order(spec: PanelSpec) -> None:
    for table, wiring in (("wiring", spec.wiring), ("simulation", spec.simulation or spec.wiring)):
        if spec.has_colour_order:
            require(
                "".join(sorted((wiring.colour_order or "").upper())) in ("BGR", "BGRW"),
                _('{table}.colour_order must be the letters of RGB or RGBW, such as "GRB"').format(
                    table=table
                ),
            )
        else:
            require(
                not wiring.colour_order,
                _("{table}.colour_order is only for ws2812; remove it").format(table=table),
            )


def _check_room(spec: PanelSpec, disks: int, pegs: int) -> None:
    panel = spec.panel
    if pegs > panel.width:
        complaint = _("{pegs} pegs do not fit on {width} columns")
        raise _resize(spec, complaint.format(pegs=pegs, width=panel.width), disks, pegs)
    most = most_disks(spec, pegs)
    if disks <= most:
        return
    if spec.colour:
        complaint = _("{disks} disks do not fit on {width} by {height} pixels; at most {most} do")
    else:
        complaint = _(
            "{disks} disks do not fit on {width} by {height} pixels of one colour; "
            "at most {most} do"
        )
    complaint = complaint.format(disks=disks, width=panel.width, height=panel.height, most=most)
    raise _resize(spec, complaint, disks, pegs)


def _check_current(spec: PanelSpec, disks: int, pegs: int) -> None:
    panel = spec.panel
    idle = panel.pixels * limits.WS2812_DARK_MA
    if not spec.colour:
        idle = panel.pixels // BLOCK**2 * limits.MAX7219_IDLE_MA
    needed = idle + _dimmest_picture_ma(spec, disks, pegs)
    require(
        panel.current_limit >= needed,
        _(
            "panel.current_limit is {current_limit} mA, but the panel draws {idle} when "
            "dark and needs {needed} to show {disks} disks even dimly; raise the limit, and "
            "over 450 mA give the LEDs their own supply"
        ).format(current_limit=panel.current_limit, idle=idle, needed=needed, disks=disks),
    )


def _dimmest_picture_ma(spec: PanelSpec, disks: int, pegs: int) -> int:
    """A rough and generous figure: colours stay apart down to about 1 mA for a disk's pixel."""
    panel = spec.panel
    slot = panel.width // pegs
    thickest = max(8, panel.height // 10) if slot < 3 else max(3, slot // 3)
    thickness = min(max(1, (panel.height - 2) // (disks + 1)), thickest)
    pegs_and_confetti = (pegs * panel.height + panel.width) / 10 + 8
    return ceil(disks * slot * thickness + pegs_and_confetti)
