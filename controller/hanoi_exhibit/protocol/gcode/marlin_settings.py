"""What a printer must have, found without moving it. Builds differ in what they can be asked."""

import re
from math import hypot

from hanoi_exhibit.motion.machine_fit import Travel
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.gcode import marlin_replies
from hanoi_exhibit.protocol.gcode.channel import Reply, quote
from hanoi_exhibit.protocol.gcode.dialect import query
from hanoi_exhibit.protocol.gcode.limits import Inspection, Span, spans_needed
from hanoi_exhibit.protocol.gcode.marlin_channel import BUSY_S, UNKNOWN
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.system.language import _

QUICK_STOP = "M410"
NO_SUCH_CODE = "M9999"
FAN_CODES = ("M106", "M107")
FAN_S = 0.4  # a fan's setting is applied up to 0.23 s late, and the jaws must then move
IN_EVERY_BUILD = (*FAN_CODES, "M42")  # of those too old to say that they lack a code
LOWEST_ON_AN_MK3 = 0.15  # mm
PROBE_ROOM = 45  # mm round the bed's middle, for a large disk and the gripper


def jaw_seconds(commands: list[str], asked_s: float) -> float:
    on_the_fan = any(line.startswith(FAN_CODES) for line in commands)
    return max(FAN_S, asked_s) if on_the_fan else asked_s


def inspect_printer(inspection: Inspection) -> Task[float | None]:
    """Returns the top of its Z axis, if it says."""
    spans = yield from _check_travel(inspection)
    paces = yield from query("M503", marlin_replies.paces)
    if paces:
        inspection.check_paces(paces)
    else:
        inspection.warn(_("The printer does not list its speeds (M503), so they were not checked."))

    if not (yield from query("M114", marlin_replies.place)):
        inspection.refuse(_("The printer does not report its position. Its firmware needs M114."))
    name = yield from query("M115", _prusas_name)
    if name == "MK3" and spans_needed(inspection.spec)["Z"].least < LOWEST_ON_AN_MK3:
        words = _("This printer goes no lower than Z{lowest:g}. Set z to that under [origin].")
        inspection.warn(words.format(lowest=LOWEST_ON_AN_MK3))

    # Marlin 1 answers a code that it lacks with a plain `ok`.
    admits_gaps = bool((yield from query(NO_SUCH_CODE, _is_unknown)))
    is_too_old_to_stop = not admits_gaps and not spans
    # After M410, Prusa's newer firmware ignores every move until it is restarted.
    yield from _check_stop(inspection, admits_gaps, is_too_old_to_stop or name == "Buddy")
    yield from _check_gripper(inspection, admits_gaps)
    return spans["Z"].most if spans else None


def _check_travel(inspection: Inspection) -> Task[dict[str, Span] | None]:
    spec = inspection.spec
    spans = yield from query("M211", marlin_replies.spans)
    if not spans:
        words = _("The printer does not report its travel. Check that the puzzle is within it.")
        inspection.warn(words)
        return None
    if marlin_replies.soft_limits_are_off((yield Command("M211"))):
        inspection.warn(_("The printer's soft limits are off. Turn them on with M211 S1."))
    if not inspection.check_size(Travel(*(span.length for span in spans.values()))):
        return spans
    inspection.check_place(spans)
    if spans["Z"].most < spans_needed(spec)["Z"].most + spec.rise_to_home:
        words = _("To home safely, Z must rise {height:g} mm from any height in play.")
        inspection.refuse(words.format(height=spec.rise_to_home))
    if _has_a_peg_in_the_middle(spec, spans):
        words = _(
            "A peg stands near the middle of the bed, where a printer with a probe comes down "
            "to home. If yours does, move the puzzle to the back, and mend [origin]."
        )
        inspection.warn(words)
    return spans


def _has_a_peg_in_the_middle(spec: MachineSpec, spans: dict[str, Span]) -> bool:
    across = sum(spans["X"]) / 2 - spec.origin.x
    aside = sum(spans["Y"]) / 2 - spec.origin.y
    return any(hypot(peg - across, aside) < PROBE_ROOM for peg in spec.pegs)


def _check_stop(inspection: Inspection, admits_gaps: bool, known_not_to: bool) -> Script:
    if known_not_to:
        inspection.can_stop = False
    elif admits_gaps:
        inspection.can_stop = not (yield from query(QUICK_STOP, _is_unknown, BUSY_S))
    if not inspection.can_stop:
        words = _(
            "This printer cannot be stopped from the computer: it has no usable M410, so it first "
            "finishes its motion, which can take most of a minute. Keep its switch within reach."
        )
        inspection.warn(words)


def _check_gripper(inspection: Inspection, admits_gaps: bool) -> Script:
    gripper = inspection.spec.gripper
    for command in (*gripper.open, *gripper.shut):
        refusal = yield from _why_missing(command, admits_gaps)
        if refusal:
            inspection.refuse(refusal)
            return
    codes = {command.split()[0] for command in (*gripper.open, *gripper.shut)}
    if not admits_gaps and (unchecked := codes - {*IN_EVERY_BUILD, "M280"}):
        words = _("This printer never says that it lacks a command. Check that {codes} works.")
        inspection.warn(words.format(codes=", ".join(sorted(unchecked))))

    open_is_short = jaw_seconds(gripper.open, gripper.open_time) > gripper.open_time
    if open_is_short or jaw_seconds(gripper.shut, gripper.shut_time) > gripper.shut_time:
        words = _(
            "Marlin switches a fan late, so the jaws will be given {seconds:g} s. "
            "Raise open_time and shut_time to that under [gripper]."
        )
        inspection.warn(words.format(seconds=FAN_S))

    if gripper.switch and (yield from query("M119", marlin_replies.filament_switch)) is None:
        words = _("The printer reports no filament sensor. Set switch = false under [gripper].")
        inspection.refuse(words)


def _why_missing(command: str, admits_gaps: bool) -> Task[str | None]:
    """Only M42 and M280 can be tried without acting, by leaving their S out."""
    if not command.startswith(("M42", "M280")):
        return None
    trial = re.sub(r" S\d+", "", command)
    if complaint := (yield from query(trial, marlin_replies.complaint)):
        return missing_command(command, complaint)
    if admits_gaps or command.startswith("M42") or (yield from query(trial, _names_a_servo)):
        return None
    words = _("The printer has no servo for `{command}`. Use a command that its firmware has.")
    return words.format(command=command)


def missing_command(command: str, complaint: str) -> str:
    words = _(
        "The printer answered `{command}` with `{complaint}`. "
        "Give [gripper] a command that its firmware has."
    )
    return words.format(command=command, complaint=quote(complaint))


def _is_unknown(reply: Reply) -> bool:
    return any(UNKNOWN.search(line) for line in reply)


def _prusas_name(reply: Reply) -> str:
    found = re.search("Buddy|MK3", " ".join(reply))
    return found[0] if found else ""


def _names_a_servo(reply: Reply) -> bool | None:
    return any("Servo" in line for line in reply) or None
