"""What `hanoi run` says of a run that has ended, well or badly."""

import sys
from collections import Counter
from typing import Any

from hanoi_exhibit.control.requests import Topic
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import OFF_COURSE
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.noise import BY_HAND
from hanoi_exhibit.system.language import _, ngettext

# No controller can keep these from doing harm. A glitch does so only if the link then fails too.
HARMFUL = ("reset", "dropped-disk", "lost-steps", "limit-glitch", *BY_HAND)


def summary_before_start(rigs: RigSet, position: Position) -> dict[str, Any]:
    """The keys that `--json` has even if no session could be made."""
    keys: dict[str, Any] = {
        "simulated": rigs.all[0].simulated,
        "moves": 0,
        "position": position.stacks,
        "seconds": 0,
        "retries": 0,
        "operator_calls": 0,
        "detected": {},
    }
    if rigs.panels:
        keys["displays"] = [{"rig": rig.name, "error": None, "world": None} for rig in rigs.panels]
    return keys


def summary(session: Session) -> dict[str, Any]:
    """The keys of `--json` that a session changes."""
    state = session.controller.state
    devices = {rig: simulation.board for rig, simulation in session.open_rigs.simulations.items()}
    keys: dict[str, Any] = {
        "moves": state.status.moves,
        "position": state.status.position.stacks,
        "verified": state.status.verified,
        "seconds": round(session.seconds, 3),
        "retries": session.retries,
        "operator_calls": state.calls,
        "detected": session.detected,
    }
    first = devices.get(session.rigs.all[0])
    if first:
        faults: Counter[str] = Counter()
        for device in devices.values():
            faults.update(device.noise.injected)
        keys["faults"] = faults
        keys["world"] = first.world.verdict()
    if session.rigs.panels:
        keys["displays"] = [
            {
                "rig": panel.rig.name,
                "error": panel.follower.fault.code if panel.follower.fault else None,
                "world": devices[panel.rig].world.verdict() if panel.rig in devices else None,
            }
            for panel in session.open_rigs.panels
        ]
    return keys


def say_how_to_go_on(session: Session) -> None:
    entry = session.controller.state.entry
    question = session.controller.question
    called_for_help = question is not None and question.topic is Topic.FAULT
    if entry.finished or not (session.has_begun or called_for_help):
        return
    if entry.carrying:
        where = _(
            "The last known position is {position}, "
            "during disk {move.disk} from {move.source} to {move.target}"
        )
    else:
        where = _("The last known position is {position}")
    lines = [where.format(position=entry.position, move=entry.carrying)]
    if entry.aloft:
        lines.append(
            _("That disk is in the jaws. If you will switch the robot off, take it out first.")
        )
    if session.rigs.has_real_robot and not entry.parked:
        lines.append(
            _("The robot has not parked. An arm falls when it is switched off, so hold it.")
        )
    lines.append(
        _("To finish, repeat the command with --resume, and --position if disks have moved.")
    )
    print(*lines, sep="\n", file=sys.stderr)


def verdict(session: Session, solves: bool = True) -> str:
    """The line for a finished run. It raises if the lead rig's simulated world disagrees."""
    sentence = _("Puzzle solved: {figures}.") if solves else _("Played: {figures}.")
    if not session.rigs.robot:
        return sentence.format(figures=_figures(session))
    status = session.controller.status
    if status.verified and status.reading and status.reading.position == status.position:
        source = _("The camera has seen every disk in its place.")
    elif status.verified:
        source = _("The robot has checked the height of each stack.")
    else:
        source = _("Not verified: this rig cannot feel its disks, so it only assumes their places.")
    try:
        return f"{sentence.format(figures=_figures(session))} {source}"
    except RigError as error:
        raise RigError(error.code, f"{error} {source}") from None


def _figures(session: Session) -> str:
    status = session.controller.status
    moves = ngettext("{count} move", "{count} moves", status.moves).format(count=status.moves)
    facts = {"moves": moves, "seconds": round(session.seconds, 3)}
    simulation = session.open_rigs.simulations.get(session.rigs.lead)
    if not simulation:
        return _("{moves} in {seconds:.1f} s").format(**facts)

    world = simulation.board.world.verdict()
    # The world reads a panel by its colours, and may confuse the same disks as a person would.
    is_legible = session.rigs.robot or not session.rigs.warnings(status.position.disks)
    if is_legible and world["position"] != [list(stack) for stack in status.position.stacks]:
        advice = _(
            "In the simulated world the disks ended as {stacks}. Use --record to see what happened."
        )
        raise RigError("world-disagrees", advice.format(stacks=world["position"]))
    if not session.rigs.robot:
        return _("{moves} in {seconds:.1f} s (simulated)").format(**facts)

    collisions = ngettext("{count} collision", "{count} collisions", world["collisions"])
    drops = ngettext("{count} drop", "{count} drops", world["drops"])
    facts["collisions"] = collisions.format(count=world["collisions"])
    facts["drops"] = drops.format(count=world["drops"])
    excused = any(simulation.board.noise.injected.get(fault) for fault in HARMFUL)
    excused = excused or OFF_COURSE in session.detected  # a spoiled line, with no checksum
    if (world["collisions"] or world["drops"]) and not excused:
        advice = _("The disks arrived, but with {collisions}, {drops}. Check the rig file.")
        raise RigError("crashed", advice.format(**facts))
    return _("{moves} in {seconds:.1f} s (simulated: {collisions}, {drops})").format(**facts)
