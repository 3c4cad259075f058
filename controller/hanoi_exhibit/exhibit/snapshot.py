"""The exhibit at one instant, as JSON. It is public: no ticket, token or path goes into it.

web/static/state.d.ts gives the page the same keys.
"""

from dataclasses import asdict
from functools import cache, lru_cache
from math import ceil

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.exhibit.bus import State
from hanoi_exhibit.exhibit.memory import FASTEST
from hanoi_exhibit.exhibit.mixing import Stage, describe_reading
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.program_schedule import ProgramSchedule
from hanoi_exhibit.exhibit.program_snapshot import describe_program
from hanoi_exhibit.exhibit.questions import OpenQuestion
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.exhibit.scores import Puzzle, Scores, puzzle_of
from hanoi_exhibit.exhibit.turn import IDLE_S, LAST_ACTIONS, Result, Turn
from hanoi_exhibit.exhibit.visitors import Visitor
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.planner import Plan, solve
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.session.session import Session

FORMAT = 1
LEADERS = 10
NEXT_UP = 5
WARNING_S = 20  # before a turn times out
LARGER_TOWERS = (10, 20, 64)


def snapshot(session: Session, actions: OperatorActions) -> State:
    return {
        "format": FORMAT,
        **_game(session, actions),
        **_rigs(session),
        **_controls(session, actions),
        **_visitors(session, actions),
        "program": _program(session, actions),
        "camera": _camera(session, actions) if session.camera else None,
    }


def describe_turn(turn: Turn, actions: OperatorActions) -> dict[str, object]:
    idle_left = max(0, ceil(IDLE_S - turn.idle_s))
    others_wait = bool(actions.schedule.turns.queue.waiting)
    near_the_limit = others_wait and turn.actions_left <= LAST_ACTIONS
    phase = _turn_phase(turn, actions)
    return {
        **_describe_visitor(turn.visitor),
        "version": turn.actions,
        "phase": phase,
        "position": turn.position.stacks,
        "moves": len(turn.history),
        "best": turn.best,
        "hint": turn.hinted,
        "can_undo": turn.can_undo,
        "idle_left": idle_left if phase == "playing" and idle_left <= WARNING_S else None,
        "actions_left": turn.actions_left if phase == "playing" and near_the_limit else None,
    }


def describe_result(result: Result, scores: Scores) -> dict[str, object]:
    return {
        **_describe_visitor(result.visitor),
        "ending": result.ending,
        "moves": result.moves,
        "best": result.best,
        "rank": scores.rank(result.score_number),
    }


def _game(session: Session, actions: OperatorActions) -> State:
    schedule = actions.schedule
    status = session.controller.status
    moves = status.moves - status.round_began
    moves_left = 0 if actions.mixing.is_open else schedule.moves_left(status)
    move_seconds = session.rigs.lead.move_seconds(status.position)
    seconds_left = max(0, moves_left - status.part_of_move(session.seconds)) * move_seconds
    phase = _phase(session, actions)
    return {
        "position": status.position.stacks,
        "moves": moves,
        "status": _status(phase, schedule),
        "phase": phase,
        "total": moves + moves_left if session.is_ready else 0,
        "seconds_left": round(seconds_left / min(FASTEST, actions.speed)),
        "move_seconds": round(move_seconds, 3),
        "rule": schedule.rule,
        "counts": _counts(puzzle_of(status.position, schedule.rule)),
        "source": schedule.source,
        "goal": schedule.goal,
        "move": status.move,
        "last_move": status.last_move,
        "cheering": status.cheering,
        "verified": status.verified,
    }


def _rigs(session: Session) -> State:
    rigs = session.rigs
    status = session.controller.status
    rate = min(FASTEST, session.open_rigs.speed)
    missing = [panel.rig for panel in session.open_rigs.panels if panel.follower.fault]
    return {
        "simulated": rigs.lead.simulated,
        "has_robot": rigs.robot is not None,
        "holding": status.holding,
        "pose": [round(part, 2) for part in status.pose],
        "motion": _motion(status),
        "rate": rate,
        "smooth": rigs.plays_smoothly(status.position, rate),
        "wire": session.controller.wire,
        "setback": status.fault_code,
        "missing": [rigs.all.index(rig) for rig in missing],
    }


def _controls(session: Session, actions: OperatorActions) -> State:
    question = actions.questions.shown
    simulation = session.open_rigs.simulations.get(session.rigs.lead)
    return {
        "question": question and _describe_question(question, session),
        "can_stop": session.controller.can_stop,
        "paused": actions.stop_and_pause.paused,
        "speed": min(FASTEST, actions.speed),
        "speeds": actions.speeds,
        "disks": actions.disks,
        "most_disks": actions.most_disks,
        "injectable": actions.injectable,
        "faults_due": simulation.due if simulation else [],
        "faults_struck": dict(simulation.board.noise.injected) if simulation else {},
        "day": asdict(actions.schedule.turns.scores.day),
    }


def _visitors(session: Session, actions: OperatorActions) -> State:
    turns = actions.schedule.turns
    puzzle = puzzle_of(session.controller.status.position, actions.schedule.rule)
    return {
        "series": turns.queue.series,
        "pages_may_play": actions.pages_may_play,
        "visitors_may_choose_disks": actions.visitors_may_choose_disks,
        "turn": turns.turn and describe_turn(turns.turn, actions),
        "queue": [visitor.number for visitor in turns.queue.waiting],
        "next_up": [_describe_visitor(visitor) for visitor in turns.queue.waiting[:NEXT_UP]],
        "result": turns.last_result and describe_result(turns.last_result, turns.scores),
        "leaders": [vars(score) for score in turns.scores.best(puzzle)[:LEADERS]],
    }


def _program(session: Session, actions: OperatorActions) -> dict[str, object] | None:
    if not isinstance(actions.schedule, ProgramSchedule):
        return None
    return describe_program(actions.schedule, session.controller.status, actions)


def _camera(session: Session, actions: OperatorActions) -> dict[str, object]:
    """Only what it reads. No picture may go here."""
    mixing = actions.mixing
    schedule = actions.schedule
    mixed = mixing.position
    if not mixing.is_on and schedule.is_solving_a_mix and schedule.progress:
        mixed = schedule.progress.source
    return {
        "reading": describe_reading(mixing.reading or session.controller.status.reading),
        "may_mix": actions.may_mix,
        "mix": mixing.stage,
        "solution": mixed and _solution(mixed, schedule.game_for_a_mix(mixed).goal, schedule.rule),
    }


@lru_cache(16)
def _solution(start: Position, goal: Position, rule: Rule) -> dict[str, object]:
    plan = Plan(start, goal, rule)
    return {"goal": goal.whole_on, "moves": plan.count, "proven": plan.proven_optimal}


def _status(phase: str, schedule: Schedule) -> str:
    """Other programs know fewer phases than the page does."""
    if phase in ("finishing", "applause"):
        return _activity(schedule)
    return "waiting" if phase in ("held", "mixing") else phase


def _phase(session: Session, actions: OperatorActions) -> str:
    """Every line that says what the exhibit is doing is derived from this."""
    if question := actions.questions.shown:
        if question.code == Reason.STOPPED:
            return "stopped"
        return "needs-help" if question.is_call_for_help else "waiting"
    if session.controller.status.fault_code:
        return "recovering"
    if not session.is_ready:
        return "starting"
    is_paused = actions.stop_and_pause.paused
    if actions.disks_are_changing or (is_paused and not session.controller.at_rest):
        return "finishing" if session.controller.status.move else "starting"
    if is_paused:
        return "paused"
    if actions.mixing.is_on:
        return "finishing" if actions.mixing.stage is Stage.PARKING else "mixing"
    if actions.schedule.is_held(session.controller.status.position):
        return "held"
    return "applause" if session.controller.status.cheering else _activity(actions.schedule)


def _activity(schedule: Schedule) -> str:
    if schedule.turns.turn:
        return "visitor"
    return "tidying" if schedule.tidying else "playing"


def _turn_phase(turn: Turn, actions: OperatorActions) -> str:
    if turn.won:
        return "won"
    if turn.finishing:
        return "finishing"
    return "halted" if actions.halted else "playing"


@cache
def _counts(puzzle: Puzzle) -> list[dict[str, object]]:
    """From the first peg to the last."""
    in_play, pegs, rule = puzzle
    counts: list[dict[str, object]] = []
    for disks in sorted({in_play, *LARGER_TOWERS}):
        plan = solve(disks, pegs=pegs, rule=rule)
        counts.append({"disks": disks, "moves": str(plan.count), "proven": plan.proven_optimal})
    return counts


def _motion(status: Status) -> dict[str, object] | None:
    if status.began is None:
        return None
    waypoints = status.path.waypoints if status.path else ()
    return {
        "began": round(status.began, 3),
        "seconds": status.seconds,
        "ramp_ms": status.path.ramp_ms if status.path else 0,
        "legs": [[*(round(part, 1) for part in each.pose), each.ms] for each in waypoints],
    }


def _describe_visitor(visitor: Visitor) -> dict[str, object]:
    return {"number": visitor.number, "name": visitor.name, "at_buttons": visitor.at_buttons}


def _describe_question(question: OpenQuestion, session: Session) -> dict[str, object]:
    return {
        "id": question.id,
        "code": question.code,
        "position": question.position.stacks,
        "unsure_move": question.unsure_move,
        "disks_not_found": question.disks_not_found,
        "senses": session.senses_disks,
        "rig_has_changed": session.rig_has_changed and not session.has_begun,
        "park_by_hand": session.controller.is_parked_by_hand,
    }
