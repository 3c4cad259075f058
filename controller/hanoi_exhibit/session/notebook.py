"""Shows a program's run in a Jupyter notebook."""

import sys
from contextlib import suppress
from importlib import import_module
from math import inf
from typing import Any

from hanoi_exhibit.errors import IllegalMoveError, InputError
from hanoi_exhibit.puzzle.position import PEGS, Position, peg_name
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.session.watcher import Ending, Watcher
from hanoi_exhibit.system.editors import notebook_shell
from hanoi_exhibit.system.language import _
from hanoi_exhibit.views.animation import Step, animate

MOST_STEPS = 1_100  # in one animation, which is enough for ten disks
CELL_HAS_ENDED = "post_execute"  # IPython's event, which follows an exception too


class NotebookWatcher(Watcher):
    """This watcher puts an animation under each cell that uses the rig, of what that cell did.

    It appears when the rig is closed or the cell ends. Until then, a rig that takes time to move
    is followed by a still picture.
    """

    def __init__(self, start: Position, speed: float) -> None:
        super().__init__(start)
        self._speed = speed
        self._events = notebook_shell().events
        self._position = start
        self._moves = 0
        self._steps: list[Step] = []  # of the present cell
        self._refusal: IllegalMoveError | None = None
        self._output: Any = None  # IPython's handle on the present cell's picture

    def begin(self, session: Session) -> None:
        if session.remark:
            self.hear(session.remark)
        self._position = session.controller.status.position
        self._begin_animation()
        self._follow(session)

    def hear(self, news: str) -> None:
        print(news, file=sys.stderr)

    def notice(self, session: Session) -> None:
        super().notice(session)
        status = session.controller.status
        if status.position == self._position:
            return
        heading = _position_in_words(status.position)  # if hands have moved the disks
        if status.last_move and status.moves > self._moves:
            heading = _("Move {number}: disk {disk} from {source} to {target}")
            heading = heading.format(number=status.moves, **status.last_move._asdict())
        self._add(Step(status.position, heading))
        self._position = status.position
        self._moves = status.moves
        self._follow(session)

    def refuse(
        self, session: Session, source: int | str, target: int | str, error: IllegalMoveError
    ) -> None:
        pegs = None
        with suppress(InputError):  # a peg that does not exist cannot be drawn
            count = len(self._position.pegs)
            pegs = (PEGS.index(peg_name(source, count)), PEGS.index(peg_name(target, count)))
        heading = _("Move {number} is refused.").format(number=self._moves + 1)
        self._add(Step(self._position, heading, str(error), pegs, is_wrong=True))
        self._refusal = error

    def _show_ending(self, session: Session, ending: Ending, error: BaseException | None) -> None:
        ends_on_the_refusal = error is not None and error is self._refusal and self._steps
        if not ends_on_the_refusal:
            self._begin_animation()
            self._steps.append(
                Step(self._position, ending.heading, ending.remark, is_wrong=ending.is_wrong)
            )
            if len(self._steps) == 2:  # nothing has moved in this cell
                del self._steps[0]
        self._end_animation()

    def _add(self, step: Step) -> None:
        self._begin_animation()
        if len(self._steps) > MOST_STEPS + 1:
            # The latest two are kept, since the last may be a refusal that needs its position.
            skipped = _("There are too many moves to show, so some were left out.")
            latest = self._steps[-1]
            self._steps[MOST_STEPS:] = [Step(latest.position, latest.heading, skipped)]
        self._steps.append(step)

    def _begin_animation(self) -> None:
        if not self._steps:
            self._steps.append(Step(self._position, _position_in_words(self._position)))
            self._events.register(CELL_HAS_ENDED, self._end_animation)

    def _end_animation(self) -> None:
        self._events.unregister(CELL_HAS_ENDED, self._end_animation)
        steps = self._steps
        self._steps = []
        self._display(steps)
        self._output = None

    def _follow(self, session: Session) -> None:
        if session.open_rigs.speed != inf:
            self._display(self._steps[-1:])

    def _display(self, steps: list[Step]) -> None:
        last = steps[-1]
        forms = {
            "image/svg+xml": animate(steps, self._speed),
            "text/plain": f"{last.heading}\n{last.remark}".strip(),
        }
        if self._output:
            self._output.update(forms, raw=True)
        else:
            display = import_module("IPython.display").display
            self._output = display(forms, raw=True, display_id=True)


def _position_in_words(position: Position) -> str:
    return _("Position {position}").format(position=position)
