"""Who answers when a rig calls for help. Each raises the call's error to end the run."""

from hanoi_exhibit.control.run_state import Call
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.session import terminal_operator as prompts
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.sim.mechanics import ArmMechanics
from hanoi_exhibit.sim.robot_world import RobotWorld

PATIENCE = 8  # calls without a move between them


def person(lineup: Lineup, call: Call) -> Position | None:
    return relay(lineup, call, prompts.ask_for_help(call))


def relay(lineup: Lineup, call: Call, stated: Position | None) -> Position | None:
    """A person cannot reach into a simulation, so it is made to match their answer."""
    entry = lineup.controller.ledger.entry
    carries_on = entry.aloft and stated in entry.candidates
    if (stated and not carries_on) or not call.error.position_survived:
        put_right(lineup, stated or call.position, call.error.code == "limp")
    return stated


def put_right(lineup: Lineup, position: Position, park: bool = False) -> None:
    if world := _world(lineup):
        if park and isinstance(world.mechanics, ArmMechanics):
            world.mechanics.park()
        world.restack(position.stacks)


class SimulatedOperator:
    def __init__(self) -> None:
        self._moves = self._calls = 0

    def __call__(self, lineup: Lineup, call: Call) -> Position | None:
        moves, world = lineup.controller.status.moves, _world(lineup)
        self._moves, self._calls = moves, 1 + self._calls * (moves == self._moves)
        if self._calls > PATIENCE:
            raise call.error
        if not world or call.error.position_survived:
            return None
        try:
            seen = Position(tuple(map(tuple, world.verdict()["position"])))
        except InputError:  # a disk is on the table, or on a smaller one
            seen = call.position
        return relay(lineup, call, seen if seen.disks == call.position.disks else call.position)


def _world(lineup: Lineup) -> RobotWorld | None:
    return lineup.robot.board.world if lineup.robot and lineup.robot.board else None
