"""Who answers the controller's questions."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from hanoi_exhibit.control.requests import Question, Topic
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.session import terminal_questions
from hanoi_exhibit.sim.robot_world import RobotWorld

if TYPE_CHECKING:
    from hanoi_exhibit.session.session import Session

PATIENCE = 8  # calls without a move between them


class Operator(ABC):
    """An operator is whoever looks after a session. Every question goes to `ask`."""

    @abstractmethod
    def ask(self, question: Question, session: "Session") -> Position | None:
        """Return the position that is stated, or None to carry on. Raise to end the run."""

    def attend(self, session: "Session") -> None:  # noqa: B027 - most only answer
        """This is called between any two effects, so it must be quick."""

    def hear(self, news: str) -> None:  # noqa: B027
        """This is called with each fault and recovery."""


class TerminalOperator(Operator):
    """This operator is the person at the terminal. If there is none, a question ends the run."""

    def ask(self, question: Question, session: "Session") -> Position | None:
        stated = terminal_questions.ask(question)
        act_out(stated, question, session.controller.state, session.open_rigs.robot_world)
        return stated


class ProgramOperator(TerminalOperator):
    """This operator is a program. It gets a fault as an exception, and answers with `Rig.clear`."""

    def ask(self, question: Question, session: "Session") -> Position | None:
        if question.topic is Topic.FAULT:
            raise question.error
        return super().ask(question, session)


class SimulatedOperator(Operator):
    """This operator looks at the simulated world, and puts it right as a person would."""

    def __init__(self) -> None:
        self._moves_at_last_call = 0
        self._calls_without_progress = 0

    def ask(self, question: Question, session: "Session") -> Position | None:
        return self.help(question, session.controller.state, session.open_rigs.robot_world)

    def help(
        self, question: Question, state: RunState, world: RobotWorld | None
    ) -> Position | None:
        if state.status.moves != self._moves_at_last_call:
            self._calls_without_progress = 0
        self._calls_without_progress += 1
        self._moves_at_last_call = state.status.moves
        if self._calls_without_progress > PATIENCE:
            raise question.error
        if not world or question.error.position_survived:
            return None
        stated = _position_in(world) or question.position
        if stated.disks != question.position.disks:
            stated = question.position
        act_out(stated, question, state, world)
        return stated


def act_out(
    stated: Position | None, question: Question, state: RunState, world: RobotWorld | None
) -> None:
    """A person cannot reach into a simulation, so it is made to match their answer."""
    if not world:
        return
    if question.error.code == "limp":
        world.mechanics.park()
    held_disk_goes_on = state.entry.aloft and stated in state.entry.candidates
    if (stated and not held_disk_goes_on) or not question.error.position_survived:
        world.restack((stated or question.position).stacks)


def _position_in(world: RobotWorld) -> Position | None:
    try:
        return Position(tuple(map(tuple, world.verdict()["position"])))
    except InputError:  # a disk is on the table, or on a smaller one
        return None
