"""What the page needs to draw each rig. Its picture.d.ts describes the same."""

from typing import Any

from hanoi_exhibit.protocol import panel
from hanoi_exhibit.rig.panel_spec import PanelSpec, Wiring
from hanoi_exhibit.views.layout import lay_out
from hanoi_exhibit.views.panel_pegs import peg_columns
from hanoi_exhibit.views.picture import Joint, Picture, Shape

_PLAIN_WIRING = Wiring(corner="top-left", direction="rows", zigzag=False)


def describe_robot(picture: Picture) -> dict[str, object]:
    """Every state repeats this, so shapes are lists without the names of their fields."""
    layout = lay_out(picture)
    described = {
        "camera": _plain((picture.camera.yaw, picture.camera.pitch)),
        "puzzle": picture.puzzle.model_dump(exclude={"chamfer"}),
        "open_gap": picture.gripper.open_gap,
        "pegs": _plain(picture.pegs),
        "pad_radius": _plain(picture.pad_radius),
        "joints": {name: _named(joint) for name, joint in picture.joints.items()},
        "behind": [_named(shape) for shape in picture.behind],
        "under_pegs": [_named(shape) for shape in picture.under_pegs],
        "far": [_named(shape) for shape in picture.far],
        "near": [_named(shape) for shape in picture.near],
        "whole": _plain(layout.whole),
        "close_up": _plain(layout.close_up),
        "labels": _plain(layout.labels),
    }
    return {"picture": described}


def describe_panel(spec: PanelSpec, pegs: int) -> dict[str, object]:
    """The page runs the panel's own firmware, wired plainly and at full brightness."""
    bright = spec.panel.model_copy(update={"brightness": 100, "current_limit": 60_000})
    plain = spec.model_copy(update={"panel": bright, "wiring": _PLAIN_WIRING})
    return {
        "firmware": spec.renderer,
        "width": spec.panel.width,
        "height": spec.panel.height,
        "peg_columns": peg_columns(spec.panel.width, pegs),
        "setup": [command.text for command in panel.describe(plain, pegs)],
    }


def _named(part: Joint | Shape) -> list[object]:
    return [type(part).__name__.lower(), *_plain(part)]


def _plain(value: Any) -> Any:
    """As short JSON, with lengths to a tenth of a millimetre."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    tenths = round(value * 10)
    return tenths / 10 if tenths % 10 else tenths // 10
