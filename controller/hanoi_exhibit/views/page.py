"""What the page needs to draw each rig."""

from typing import Any

from hanoi_exhibit.protocol import panel
from hanoi_exhibit.rig.panel_spec import PanelSpec, Wiring
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.views.picture import Picture

_PLAIN_WIRING = Wiring(corner="top-left", direction="rows", zigzag=False)
_GEOMETRY: dict[str, Any] = {
    "pegs": True,
    "puzzle": True,
    "gripper": True,
    "arm": True,
    "x": {"min", "max"},
    "z": {"min", "max"},
}


def describe_robot(spec: RobotSpec, picture: type[Picture], pegs: int) -> dict[str, object]:
    return {"kind": picture.on_the_page, **spec.with_pegs(pegs).model_dump(include=_GEOMETRY)}


def describe_panel(spec: PanelSpec, pegs: int) -> dict[str, object]:
    """The page runs the panel's own firmware, wired plainly and at full brightness."""
    bright = spec.panel.model_copy(update={"brightness": 100, "current_limit": 60_000})
    plain = spec.model_copy(update={"panel": bright, "wiring": _PLAIN_WIRING})
    return {
        "kind": spec.kind,
        "firmware": spec.renderer,
        "width": spec.panel.width,
        "height": spec.panel.height,
        "setup": [command.text for command in panel.describe(plain, pegs)],
    }
