"""The front plate of each panel preset that has an Arduino."""

from collections.abc import Iterator

from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.system.language import Language, speaking
from hanoi_exhibit.tools.parts.front_plate import Spacing, front_plate

# These are of the LEDs in each guide's parts.csv. The gap between the towers is our own choice.
SPACINGS = {
    "ws2812-32x8": Spacing(10, 10),
    "ws2812-16x16": Spacing(10, 10),
    "ws2812-towers": Spacing(50, 1000 / 60, strips=True),
    "max7219-32x8": Spacing(4, 4),
}
ENDINGS = {Language.EN: "", Language.FR: "-fr"}


def plates() -> Iterator[tuple[str, bytes]]:
    for preset, spacing in SPACINGS.items():
        spec = load_rig(preset)
        assert isinstance(spec, PanelSpec)
        for language, ending in ENDINGS.items():
            with speaking(language):
                plate = front_plate(spec.panel, spacing)
            yield f"{spec.kind}/plate-{preset}{ending}.pdf", plate
