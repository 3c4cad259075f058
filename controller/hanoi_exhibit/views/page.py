"""What a page needs to draw each rig."""

from pathlib import Path

from hanoi_exhibit.protocol import panel
from hanoi_exhibit.rig.files import RigSpec
from hanoi_exhibit.rig.panel_spec import PanelSpec, Wiring
from hanoi_exhibit.rig.spec import with_pegs

_PLAIN = Wiring(corner="top-left", direction="rows", zigzag=False)
_GEOMETRY = {"pegs": ..., "puzzle": ..., "gripper": ..., "arm": ...} | {
    axis: {"min", "max"} for axis in "xz"
}


def scenery(name: str, spec: RigSpec, simulated: bool, pegs: int) -> dict[str, object]:
    about = {"name": Path(name).stem, "kind": spec.kind, "simulated": simulated}
    if not isinstance(spec, PanelSpec):
        about["kind"] = "arm" if spec.kind == "arm" else "gantry"
        return about | with_pegs(spec, pegs).model_dump(include=_GEOMETRY)  # type: ignore[arg-type]
    # The page runs the panel's own firmware, wired plainly and at full brightness.
    bright = spec.panel.model_copy(update={"brightness": 100, "current_limit": 60_000})
    plain = spec.model_copy(update={"panel": bright, "wiring": _PLAIN})
    return about | {
        "firmware": spec.firmware,
        "width": spec.panel.width,
        "height": spec.panel.height,
        "setup": [command.text for command in panel.describe(plain, pegs)],
    }
