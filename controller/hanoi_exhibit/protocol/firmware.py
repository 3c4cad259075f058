"""The scripts that all four images of our own firmware share."""

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol import words
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.faults import rejection
from hanoi_exhibit.protocol.frames import Frame
from hanoi_exhibit.protocol.script import Script
from hanoi_exhibit.protocol.words import Reply, Verb
from hanoi_exhibit.system.language import _


def can_drive(level: str | None) -> bool:
    """Whether this host speaks the protocol level that a board's greeting gives.

    Each level only adds commands. An older board says so itself when it meets one that it lacks,
    and only then is `hanoi flash` asked for.
    """
    return level in [str(known) for known in range(1, words.LEVEL + 1)]


def greet(firmware: str, rig_name: str) -> Script:
    greeting: Frame = yield Command(Verb.HELLO)
    wanted = f"hanoi-{firmware}"
    level = greeting.fields.get("level")
    if greeting.word == wanted and can_drive(level):
        return
    advice = _(
        "The board runs {found} at protocol level {level}, and this rig needs {wanted} at level "
        "{wanted_level}. Run `hanoi flash --rig {rig} --port PORT`."
    ).format(
        found=greeting.word,
        level=level,
        wanted=wanted,
        wanted_level=words.LEVEL,
        rig=f'"{rig_name}"' if " " in rig_name else rig_name,
    )
    raise RigError("wrong-firmware", advice)


def check_reply(command: Command, reply: Frame) -> None:
    if reply.verb in (Reply.ERR, Reply.FAIL):
        raise rejection(command.text, reply.word)
