"""Whether a panel can show a game. The firmware lays the picture out by the same rules."""

from math import ceil

from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.rig.requirements import require
from hanoi_exhibit.system.language import _


def most_disks(spec: PanelSpec, pegs: int = 3) -> int:
    """Each needs a row, and a colour or a width of its own."""
    most = min(spec.panel.height, limits.MAX_PANEL_DISKS)
    return most if spec.colour else min(most, spec.panel.width // pegs // 2)


def check_panel(spec: PanelSpec, disks: int, pegs: int = 3) -> None:
    panel, (tile_width, tile_height) = spec.panel, spec.panel.tile
    require(
        panel.pixels <= limits.MAX_PIXELS,
        _("panel.width and panel.height make {pixels} pixels, and {most} is the most").format(
            pixels=panel.pixels, most=limits.MAX_PIXELS
        ),
    )
    require(
        panel.width % tile_width == 0 and panel.height % tile_height == 0,
        _(
            "tiles of {tile_width} by {tile_height} do not fill {width} by {height}; "
            "check panel.tile_width and panel.tile_height"
        ).format(
            tile_width=tile_width, tile_height=tile_height, width=panel.width, height=panel.height
        ),
    )
    require(
        spec.colour or panel.tile == (8, 8),
        _("a MAX7219 drives a block of 8 by 8; set panel.tile_width and panel.tile_height to 8"),
    )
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

    require(
        pegs <= panel.width,
        _("{pegs} pegs do not fit on {width} columns").format(pegs=pegs, width=panel.width),
    )
    most = most_disks(spec, pegs)
    if spec.colour:
        too_many = _("{disks} disks do not fit on {width} by {height} pixels; at most {most} do")
    else:
        too_many = _(
            "{disks} disks do not fit on {width} by {height} pixels of one colour; "
            "at most {most} do"
        )
    require(
        disks <= most,
        too_many.format(disks=disks, width=panel.width, height=panel.height, most=most),
    )

    idle = panel.pixels * limits.WS2812_DARK_MA
    if not spec.colour:
        idle = panel.pixels // 64 * limits.MAX7219_IDLE_MA
    needed = idle + _dimmest_picture_ma(spec, disks, pegs)
    require(
        panel.current_limit >= needed,
        _(
            "panel.current_limit is {current_limit} mA, but the panel draws {idle} when "
            "dark and needs {needed} to show {disks} disks; raise the limit, and over 450 "
            "mA give the LEDs their own supply"
        ).format(current_limit=panel.current_limit, idle=idle, needed=needed, disks=disks),
    )


def _dimmest_picture_ma(spec: PanelSpec, disks: int, pegs: int) -> int:
    """A rough and generous figure: colours stay apart down to about 1 mA for a disk's pixel."""
    panel, slot = spec.panel, spec.panel.width // pegs
    thickness = min(max(1, (panel.height - 2) // (disks + 1)), 8 if slot < 3 else 3)
    pegs_and_confetti = (pegs * panel.height + panel.width) / 10 + 8
    return ceil(disks * slot * thickness + pegs_and_confetti)
