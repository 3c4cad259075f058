"""Asking a person what a panel shows."""

import sys
from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Console, Group, RenderableType

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.rig.panel_spec import Panel
from hanoi_exhibit.session.terminal_questions import YES
from hanoi_exhibit.tools.calibration.wiring import Sight
from hanoi_exhibit.views.cells import cells, plain
from hanoi_exhibit.views.panel_colours import DARK, PanelColours


class Questions:
    def __init__(self, panel: Panel, simulated: PanelColours | None) -> None:
        self._panel, self._simulated = panel, simulated
        self._console = Console(highlight=False)

    def which(self, sights: Sequence[Sight]) -> int | None:
        self._show_simulated_panel()
        about = "colour is the lit pixel" if isinstance(sights[0], str) else "pixels are lit"
        choices = [self._choice(number, sight) for number, sight in enumerate(sights, start=1)]
        self._console.print(Columns(choices, padding=(0, 3)))
        answers = [str(number) for number in range(len(sights) + 1)]
        question = f"Which {about}? 1 to {len(sights)}, or 0 for none of these:"
        while (answer := self._answer(question)) not in answers:
            if answer in sights:  # a colour's name
                return sights.index(answer)
        return int(answer) - 1 if int(answer) else None

    def agrees(self, question: str) -> bool:
        self._show_simulated_panel()
        return self._answer(f"{question} [y/N]") in YES

    def _choice(self, number: int, sight: Sight) -> RenderableType:
        if isinstance(sight, str):
            return plain(f"{number}: {sight}")
        # Characters, not colours, so that it can be read on any terminal.
        width, height = self._panel.width, self._panel.height
        rows = ("".join(".#"[(x, y) in sight] for x in range(width)) for y in range(height))
        lines = [plain(row, "dim") for row in rows]
        for line in lines:
            line.highlight_words(["#"], "bold not dim red")
        return Group(plain(f"{number}:", "bold"), *lines)

    def _show_simulated_panel(self) -> None:
        self._console.print()
        if self._simulated:
            picture = cells(self._simulated.rows(), self._console, DARK)
            self._console.print(Group(plain("The simulated panel:"), *picture, plain("")))

    def _answer(self, question: str) -> str:
        print(question, end=" ", flush=True)
        if not (line := sys.stdin.readline()):
            raise RigError("not-calibrated", "No answer came, so nothing was changed.")
        return line.strip().lower()
