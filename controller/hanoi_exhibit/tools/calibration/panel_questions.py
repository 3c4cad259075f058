"""Asking a person what a panel shows."""

import sys
from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Console, Group, RenderableType

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.rig.panel_spec import Panel
from hanoi_exhibit.session.terminal_questions import YES
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.person import StepError
from hanoi_exhibit.tools.calibration.terminal import BACK, QUIT
from hanoi_exhibit.tools.calibration.wiring import MOST_QUESTIONS, Sight
from hanoi_exhibit.views.cells import cells, plain
from hanoi_exhibit.views.panel_colours import DARK, PanelColours


class Questions:
    """This class asks a person, in the terminal, what each test card looks like."""

    def __init__(self, panel: Panel, simulated: PanelColours | None) -> None:
        self._panel = panel
        self._simulated = simulated
        self._console = Console(highlight=False)

    def which(self, sights: Sequence[Sight], number: int) -> int | None:
        heading = _("Question {number} of at most {most}. B goes back to the one before.")
        print("\n" + heading.format(number=number, most=MOST_QUESTIONS))
        self._show_simulated_panel()
        choices = [self._choice(label, sight) for label, sight in enumerate(sights, start=1)]
        self._console.print(Columns(choices, padding=(0, 3)))
        answers = [str(label) for label in range(1, len(sights) + 1)]
        colours = [_(sight) for sight in sights if isinstance(sight, str)]
        if colours:
            question = _("Which colour is the lit pixel? 1 to {last}, or 0 for none of these:")
        else:
            question = _("Which pixels are lit? 1 to {last}, or 0 for none of these:")
        while True:
            answer = self._answer(question.format(last=len(sights)))
            if answer == "0":
                return None
            if answer in answers:
                return int(answer) - 1
            if answer in colours:
                return colours.index(answer)

    def agrees(self, question: str) -> bool:
        self._show_simulated_panel()
        return self._answer(_("{question} [y/N]").format(question=question)) in YES

    def _choice(self, number: int, sight: Sight) -> RenderableType:
        if isinstance(sight, str):
            return plain(f"{number}: {_(sight)}")
        # Characters, not colours, so that it can be read on any terminal.
        lines = []
        for y in range(self._panel.height):
            row = "".join("#" if (x, y) in sight else "." for x in range(self._panel.width))
            line = plain(row, "dim")
            line.highlight_words(["#"], "bold not dim red")
            lines.append(line)
        return Group(plain(f"{number}:", "bold"), *lines)

    def _show_simulated_panel(self) -> None:
        self._console.print()
        if self._simulated:
            picture = cells(self._simulated.rows(), self._console, DARK)
            self._console.print(Group(plain(_("The simulated panel:")), *picture, plain("")))

    def _answer(self, question: str) -> str:
        print(question, end=" ", flush=True)
        line = sys.stdin.readline()
        if not line:
            raise RigError("not-calibrated", _("No answer came, so nothing was changed."))
        answer = line.strip().lower()
        if answer in QUIT:
            raise RigError("not-calibrated", _("You have quit, so nothing was changed."))
        if answer in BACK:
            raise StepError
        return answer
