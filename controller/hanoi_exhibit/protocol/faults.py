"""What to tell a person of a fault: its cause, and the next step if it will not go away."""

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.system.language import N_, _

_ADVICE: dict[str, str] = {
    "no-greeting": N_(
        "Nothing on this port greets as a hanoi board. Check the port with "
        "`hanoi doctor`, and put the firmware on with `hanoi flash`. "
        "An SO-101 or a printer needs no firmware, but its own --rig."
    ),
    "no-machine": N_(
        "Nothing on this port answers as the rig file's kind of machine. Check the port, "
        "that the machine is switched on, and `baud` in the file."
    ),
    "no-power": N_(
        "No servo answers. Plug in the arm's own power supply, and check the cable from the "
        "adapter to the first servo. A Waveshare adapter needs both its jumpers on B. "
        "If this is no SO-101, check --rig and --port."
    ),
    "hot": N_("A servo is hot, so the arm will fold and rest until it has cooled."),
    "silent": N_("The board has stopped answering clearly. Check its cable and power."),
    "reset": N_("The board restarted. Check that the motors have a strong supply of their own."),
    Reason.HELD: N_("The line is too noisy to send a whole path. Try another cable."),
    Reason.STOPPED: N_("The rig was stopped. If that was by its stop switch, release it."),
    Reason.LIMIT: N_("A switch closed in mid-move. Look for a jam or a loose wire."),
    Reason.MISSED: N_("The jaws closed on nothing. Check the gripper and its switch."),
    Reason.DROPPED: N_("The disk left the jaws on the way. Check the gripper and its switch."),
    Reason.NO_SWITCH: N_(
        "Homing did not find the switch. Check its wire and the motor's power, or "
        "let `hanoi calibrate` check `reversed`."
    ),
    Reason.STUCK_SWITCH: N_(
        "A home switch stays closed. Wire it as normally open, and check that nothing presses it."
    ),
    "limp": N_(
        "The arm's pose is not known. Put it by hand in the park pose that it starts from, "
        "pressing the board's reset button first if it is stiff."
    ),
    "aloft": N_("A disk may be in the jaws, and carrying on would drop it. Take it out by hand."),
    "moved": N_(
        "The robot cannot find the disks by touch: one has fallen or been moved. Look for it."
    ),
    "rearranged": N_("The disks have been moved by hand, so the robot plans again."),
    "grip-switch": N_(
        "The jaws were shut on nothing, and the grip switch did not close. Check that they move, "
        "and the switch's wire. If there is none, set switch = false under [gripper]."
    ),
    "unsure": N_("With no grip switch, the robot cannot feel where the disks are. Look at them."),
    "unfinished": N_(
        "An earlier run on this rig is unfinished, and the disks may not stand as "
        "stated. Add --resume to finish it, or stack them afresh and run this in a terminal."
    ),
    "abandoned": N_("Interrupted before the rig was ready. Run again with --resume."),
}
_PANEL_ADVICE = {
    "silent": N_("The panel has stopped answering. Check its cable and power."),
    "port-lost": N_("The panel's connection has gone. Check its cable, or the network."),
    "reset": N_("The panel's board restarted. If that keeps happening, lower current_limit."),
    "stopped": N_("The show was stopped."),
}

OFF_COURSE = "off-course"  # the machine may still be moving, and must be stopped
STRANGER = ("no-greeting", "no-machine", "wrong-firmware")  # something else is on the port
PORT_BUSY_S = 12  # ModemManager holds a new port for about 10
RETURN_S = 30  # for a board that was working to come back


def fault(code: str) -> RigError:
    return RigError(str(code), _(_ADVICE[code]))


def for_a_panel(error: RigError) -> RigError:
    """The same fault in a panel's words: it has no motors, and no disks to check."""
    if error.code in _PANEL_ADVICE:
        return RigError(error.code, _(_PANEL_ADVICE[error.code]))
    return error


def rejection(command: str, reason: str) -> RigError:
    """The board's ERR or FAIL, for a person."""
    if reason == Reason.SEQUENCE:  # it has forgotten the count, and its greeting was lost
        return fault("reset")
    if reason == Reason.AWAKE:
        return RigError(str(reason), _("The arm is holding a pose that it was not left in."))
    if reason == Reason.UNKNOWN:  # the command belongs to a later level than the board's
        advice = _(
            "The board's firmware is too old for `{command}`. "
            "Run `hanoi flash` with your --rig and --port."
        )
        return RigError("old-firmware", advice.format(command=command))
    if reason == Reason.SETUP and command.startswith(("SHOW", "STORE")):  # after all its settings
        advice = _(
            "The board has too little memory for this panel. Use a Mega, or put the usual "
            "firmware on an Uno with `hanoi flash`."
        )
        return RigError("refused", advice)
    if reason in _ADVICE:
        return fault(reason)
    advice = _(
        "The board answered {reason!r} to `{command}`. "
        "Make sure that no other program uses its port."
    )
    return RigError("refused", advice.format(reason=reason, command=command))
