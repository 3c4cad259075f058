"""What to tell a person of a fault: its cause, and the next step if it will not go away."""

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.words import Reason

_ADVICE: dict[str, str] = {
    "no-greeting": "Nothing on this port greets as a hanoi board. Check the port with "
    "`hanoi doctor`, and put the firmware on with `hanoi flash`.",
    "no-machine": "Nothing on this port answers as the rig file's kind of machine. Check the port, "
    "and `baud` in the file: many printers use 115200.",
    "silent": "The board has stopped answering clearly. Check its cable and power.",
    "reset": "The board restarted. Check that the motors have a strong supply of their own.",
    Reason.HELD: "The line is too noisy to send a whole path. Try another cable.",
    Reason.STOPPED: "The rig was stopped. If that was by its stop switch, release it.",
    Reason.LIMIT: "A switch closed in mid-move. Look for a jam or a loose wire.",
    Reason.MISSED: "The jaws closed on nothing. Check the gripper and its switch.",
    Reason.DROPPED: "The disk left the jaws on the way. Check the gripper and its switch.",
    Reason.NO_SWITCH: "Homing did not find the switch. Check its wire and the motor's power, or "
    "let `hanoi calibrate` check `reversed`.",
    Reason.STUCK_SWITCH: "A home switch stays closed. Wire it as normally open, and check that "
    "nothing presses it.",
    "limp": "The arm's pose is not known. Put it by hand in the park pose that it starts from, "
    "pressing the board's reset button first if it is stiff.",
    "aloft": "A disk may be in the jaws, and carrying on would drop it. Take it out by hand.",
    "moved": "The robot cannot find the disks by touch: one has fallen or been moved. Look for it.",
    "unsure": "With no grip switch, the robot cannot feel where the disks are. Look at them.",
    "unfinished": "An earlier run on this rig is unfinished, and the disks may not stand as "
    "stated. Add --resume to finish it, or stack them afresh and run this in a terminal.",
    "abandoned": "Interrupted before the rig was ready. Run again with --resume.",
}
_PANEL_ADVICE = {
    "silent": "The panel has stopped answering. Check its cable and power.",
    "port-lost": "The panel's connection has gone. Check its cable, or the network.",
    "reset": "The panel's board restarted. If that keeps happening, lower current_limit.",
    "stopped": "The show was stopped.",
}

STRANGER = ("no-greeting", "no-machine", "wrong-firmware")  # something else is on the port
PORT_BUSY_S = 12  # ModemManager holds a new port for about 10
RETURN_S = 30  # for a board that was working to come back


def for_a_panel(error: RigError) -> RigError:
    """A panel has no motors, and no disks to check."""
    return RigError(error.code, _PANEL_ADVICE.get(error.code, str(error)))


def fault(code: str) -> RigError:
    return RigError(str(code), _ADVICE[code])


def rejection(command: str, reason: str) -> RigError:
    """The board's ERR or FAIL, for a person."""
    if reason == Reason.SEQUENCE:  # it has forgotten the count, and its greeting was lost
        return fault("reset")
    if reason == Reason.AWAKE:
        return RigError(str(reason), "The arm is holding a pose that it was not left in.")
    if reason in _ADVICE:
        return fault(reason)
    return RigError(
        "refused",
        f"The board answered {reason!r} to `{command}`. Make sure that no other program uses its "
        "port.",
    )
