"""The exhibit at one instant, as JSON. It is public: no ticket, token or path goes into it."""

from dataclasses import asdict
from math import ceil

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.exhibit.bus import State
from hanoi_exhibit.exhibit.operator_actions import CONFIRM, OperatorActions
from hanoi_exhibit.exhibit.schedule import Schedule
from hanoi_exhibit.exhibit.visitors import IDLE_S, Turn
from hanoi_exhibit.session.session import Session

FORMAT = 1
LEADERS = 10
NEXT_UP = 5
FASTEST = 1000  # stands for "max", which JSON cannot hold


def snapshot(session: Session, actions: OperatorActions, now: float) -> State:
    rigs = session.rigs
    schedule = actions.schedule
    question = actions.question
    status = session.controller.status
    moves = status.moves - status.round_began
    moves_left = _moves_left(status, schedule)
    move_seconds = rigs.lead.move_seconds(status.position)
    seconds_left = max(0, moves_left - status.part_of_move(session.seconds)) * move_seconds
    speed = min(FASTEST, actions.speed)
    rate = min(FASTEST, session.open_rigs.speed)
    leaders = schedule.scores.best(schedule.puzzle(status.position))[:LEADERS]
    missing = [panel.rig for panel in session.open_rigs.panels if panel.follower.fault]
    return {
        "format": FORMAT,
        "position": status.position.stacks,
        "moves": moves,
        "status": _status_word(session, actions),
        "simulated": rigs.lead.simulated,
        "total": moves + moves_left,
        "seconds_left": round(seconds_left / speed),
        "source": schedule.source,
        "goal": schedule.goal,
        "move": status.move,
        "holding": status.holding,
        "rule": schedule.rule,
        "cheering": status.cheering,
        "pose": [round(part, 2) for part in status.pose],
        "motion": _motion(status),
        "rate": rate,
        "smooth": rigs.plays_smoothly(status.position, rate),
        "wire": session.controller.wire,
        "move_seconds": round(move_seconds, 3),
        "setback": status.fault_code,
        "question": question and {"code": question.code, "position": question.position.stacks},
        "missing": [rigs.all.index(rig) for rig in missing],
        "speed": speed,
        "speeds": actions.speeds,
        "disks": actions.disks,
        "most_disks": actions.most_disks,
        "injectable": actions.injectable,
        "pages_may_play": actions.pages_may_play,
        "paused": actions.stop_and_pause.paused,
        "turn": schedule.turn and _turn(schedule.turn, now),
        "queue": [visitor.number for visitor in schedule.queue.waiting],
        "next_up": [visitor.name for visitor in schedule.queue.waiting[:NEXT_UP]],
        "result": schedule.result and schedule.result._asdict(),
        "leaders": [vars(each) for each in leaders],
        "day": asdict(schedule.scores.day),
    }


def _moves_left(status: Status, schedule: Schedule) -> int:
    if schedule.turn:
        under_way = 1 if status.move else 0
        return schedule.turn.moves_left + under_way
    return schedule.rounds.moves_left(status.position) if schedule.rounds else 0


def _status_word(session: Session, actions: OperatorActions) -> str:
    status = session.controller.status
    if actions.question:
        return {CONFIRM: "waiting", "stopped": "stopped"}.get(actions.question.code, "needs-help")
    if status.fault_code:
        return "recovering"
    if not session.is_ready:
        return "starting"
    if actions.stop_and_pause.paused and not status.move:
        return "paused"
    if actions.schedule.turn:
        return "visitor"
    return "tidying" if actions.schedule.tidying else "playing"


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


def _turn(turn: Turn, now: float) -> dict[str, object]:
    return {
        "number": turn.visitor.number,
        "name": turn.visitor.name,
        "at_buttons": turn.visitor.ticket is None,
        "position": turn.position.stacks,
        "moves": len(turn.history),
        "best": turn.best,
        "hint": turn.hinted,
        "closed": turn.finishing or turn.position == turn.goal,
        "idle_left": max(0, ceil(turn.idle_since + IDLE_S - now)),
    }
