"""What to tell a person when a run cannot go on."""

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.link.protocol import Reason

_RESTACK = "Check where the disks are, then run again with --from."

_ADVICE: dict[str, str] = {
    "no-greeting": "Nothing on this port greets as a hanoi board. Check the port, and upload the "
    "firmware that `hanoi flash --save` writes.",
    "silent": f"The board has stopped answering clearly. Check its cable and power. {_RESTACK}",
    "reset": f"The board restarted, often a sign of a weak motor supply. {_RESTACK}",
    Reason.HELD: f"The line is too noisy to send a whole path. Try another cable. {_RESTACK}",
    Reason.STOPPED: f"The rig was stopped. Release the stop switch if it is pressed. {_RESTACK}",
    Reason.LIMIT: f"A limit switch closed in mid-move. Look for a jam or a loose wire. {_RESTACK}",
    Reason.MISSED: f"The jaws closed on nothing. {_RESTACK}",
    Reason.DROPPED: f"The disk left the jaws on the way. Put it on a peg. {_RESTACK}",
    Reason.NO_SWITCH: "Homing did not find the switch. Check its wire, the motor's power, and "
    "`reversed` in the rig file.",
    Reason.STUCK_SWITCH: "A home switch stays closed. Wire it as normally open, and check that "
    "nothing presses it.",
    Reason.AWAKE: "The arm is holding a pose other than park. Reset the board, put the arm in its "
    "park pose by hand, and run again.",
}
_PANEL_ADVICE = {
    "silent": "The panel has stopped answering. Check its cable and power.",
    "port-lost": "The panel's connection has gone. Check its cable, or the network.",
    "reset": "The panel's board restarted. If that keeps happening, lower current_limit.",
}


def for_a_panel(error: RigError) -> RigError:
    """A panel has no motors, and no disks to check."""
    return RigError(error.code, _PANEL_ADVICE.get(error.code, str(error)))


def fault(code: str) -> RigError:
    return RigError(str(code), _ADVICE[code])


def rejection(command: str, reason: str) -> RigError:
    """The board's ERR or FAIL, for a person."""
    if reason == Reason.SEQUENCE:  # it has forgotten the count, and its greeting was lost
        return fault("reset")
    if reason in _ADVICE:
        return fault(reason)
    return RigError(
        "refused",
        f"The board answered {reason!r} to `{command}`. Reset it, make sure that no other "
        "program uses its port, and run again.",
    )
