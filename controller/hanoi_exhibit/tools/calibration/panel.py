"""A panel's wiring, from test cards."""

from collections.abc import Sequence
from contextlib import suppress

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.panel_fit import most_disks
from hanoi_exhibit.protocol import panel
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.rig.panel_spec import PanelSpec, Wiring
from hanoi_exhibit.session.operators import ProgramOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.panel_questions import Questions
from hanoi_exhibit.tools.calibration.person import StepError
from hanoi_exhibit.tools.calibration.wiring import Sight, find_wiring
from hanoi_exhibit.views.panel_colours import PanelColours


def calibrate(rigs: RigSet) -> Wiring:
    chosen = rigs.panels[0]
    if chosen.simulated and not chosen.spec.simulation:
        chosen.spec = _miswired(chosen.spec)
    no_disks = Options(Position.tower(0, "A"))
    with Session(rigs, no_disks, Records(), ProgramOperator()) as session:
        worlds = session.open_rigs.panel_worlds
        questions = Questions(chosen.spec.panel, PanelColours(worlds[0].grid) if worlds else None)
        answers: list[int] = []
        while True:
            with suppress(StepError):
                return _find(chosen.spec, session, questions, answers)
            del answers[-1:]  # the person has gone back by one question


def _miswired(spec: PanelSpec) -> PanelSpec:
    """The panel of a rehearsal starts from another corner than its file says."""
    corner = "top-left" if spec.wiring.corner == "bottom-right" else "bottom-right"
    return spec.model_copy(update={"simulation": spec.wiring.model_copy(update={"corner": corner})})


def _find(spec: PanelSpec, session: Session, questions: Questions, answers: list[int]) -> Wiring:
    """It asks only what `answers` do not yet hold, and adds to them."""
    given = iter(list(answers))

    def ask(card: panel.Card, sights: Sequence[Sight]) -> int | None:
        answer = next(given, None)
        if answer is None:
            session.send_to_panel(panel.show_card(spec.wiring, card))
            answer = questions.which(sights, number=len(answers) + 1)
            if answer is not None:
                answers.append(answer)
        return answer

    wiring = find_wiring(spec, ask)
    tower = Position.tower(min(3, most_disks(spec)), "A")
    session.send_to_panel([panel.wire(wiring, wiring.colour_order), panel.show(tower, 0)])
    if spec.colour and not spec.panel.colours:
        question = _("Does a tower stand upright on the left, with an orange disk on top?")
    else:
        question = _("Does a tower stand upright on the left?")
    if not questions.agrees(question):
        raise RigError("not-calibrated", _("Nothing was changed. Run it again, from the front."))
    return wiring
