"""The show at one instant, as JSON. It is public: no ticket, token or path goes into it."""

from dataclasses import asdict
from math import ceil

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.exhibit.actions import Desk
from hanoi_exhibit.exhibit.bus import State
from hanoi_exhibit.exhibit.visitors import IDLE_S, Turn
from hanoi_exhibit.session.session import Session

FORMAT = 1
LEADERS, NEXT_UP = 10, 5
FASTEST = 1000  # stands for "max", which JSON cannot hold


def snapshot(session: Session, desk: Desk, ready: bool, now: float) -> State:
    lineup, director = session.lineup, desk.director
    status, leg, question = session.controller.status, director.leg, desk.question
    moves = status.moves - status.round_began
    rate = min(FASTEST, session.clock_speed)
    left = leg.route.moves_left(status.position) if leg and not director.turn else 0
    if director.turn:
        left = director.turn.moves_left + bool(status.move)
    moves_left = max(0, left - status.part_of_move(session.seconds))
    leaders = director.scores.best(director.puzzle(status.position))[:LEADERS]
    return {
        "format": FORMAT,
        "position": status.position.stacks,
        "moves": moves,
        "status": _word(status, desk, ready),
        "simulated": lineup.lead.port_name is None,
        "total": moves + left,
        "seconds_left": round(moves_left * lineup.move_seconds / min(FASTEST, desk.speed)),
        "source": leg and leg.source,
        "goal": leg and leg.goal,
        "move": status.move,
        "holding": status.holding,
        "rule": director.rule,
        "cheering": status.cheering,
        "pose": [round(part, 2) for part in status.pose],
        "motion": _motion(status),
        "rate": rate,
        "smooth": lineup.plays_smoothly(rate),
        "wire": session.controller.wire,
        "move_seconds": round(lineup.move_seconds, 3),
        "setback": status.setback,
        "question": question and {"code": question.code, "position": question.position.stacks},
        "missing": [lineup.rigs.index(each) for each in lineup.displays if each.follower.fault],
        "speed": min(FASTEST, desk.speed),
        "speeds": desk.speeds,
        "disks": desk.disks,
        "most_disks": desk.most_disks,
        "injectable": desk.faults,
        "pages_may_play": desk.pages_may_play,
        "paused": director.paused,
        "turn": director.turn and _turn(director.turn, now),
        "queue": [visitor.number for visitor in director.queue.waiting],
        "next_up": [visitor.name for visitor in director.queue.waiting[:NEXT_UP]],
        "result": director.result and director.result._asdict(),
        "leaders": [vars(each) for each in leaders],
        "day": asdict(director.scores.day),
    }


def _word(status: Status, desk: Desk, ready: bool) -> str:
    director = desk.director
    if desk.question:
        return {"confirm": "waiting", "stopped": "stopped"}.get(desk.question.code, "needs-help")
    if status.setback:
        return "recovering"
    if not ready:
        return "starting"
    if director.paused and not status.move:
        return "paused"
    if director.turn:
        return "visitor"
    return "tidying" if director.leg and not director.leg.source else "playing"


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
