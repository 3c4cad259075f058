"""A panel's wiring, from test cards."""

from collections.abc import Sequence

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.panel_fit import most_disks
from hanoi_exhibit.protocol import panel
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.tools.calibration.panel_questions import Questions
from hanoi_exhibit.tools.calibration.wiring import Card, Sight, find_wiring
from hanoi_exhibit.views.panel_colours import Glow


def calibrate(lineup: Lineup) -> PanelSpec:
    display = lineup.displays[0]
    spec = display.spec

    with Session(lineup, Options()) as session:
        questions = Questions(spec.panel, Glow(display.board.world.grid) if display.board else None)

        def ask(card: Card, sights: Sequence[Sight]) -> int | None:
            session.present(panel.show_card(spec.wiring, card))
            return questions.which(sights)

        wiring = find_wiring(spec, ask)
        tower = Position.tower(min(3, most_disks(spec)), "A")
        session.present([panel.wire(wiring, wiring.colour_order), panel.show(tower, 0)])
        top = ", with an orange disk on top" if spec.colour else ""
        if not questions.agrees(f"Does a tower stand upright on the left{top}?"):
            raise RigError("not-calibrated", "Nothing was changed. Run it again, from the front.")
    return spec.model_copy(update={"wiring": wiring})
