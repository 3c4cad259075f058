"""A job is a script: a generator that yields each command, and gets its last reply."""

from collections.abc import Generator

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.link.channel import Channel, Command
from hanoi_exhibit.link.faults import rejection
from hanoi_exhibit.link.frames import Frame
from hanoi_exhibit.link.protocol import LEVEL, Reply, Verb

Script = Generator[Command, Frame, None]


class ScriptRunner:
    def __init__(self) -> None:
        self.channel = Channel()
        self.command = ""  # the one under way
        self._script: Script | None = None

    @property
    def busy(self) -> bool:
        return self._script is not None

    def begin(self, script: Script) -> None:
        self._script = script
        self._advance(None)

    def abandon(self) -> None:
        self._script, self.command = None, ""

    def receive(self, data: bytes, now: float) -> None:
        if reply := self.channel.receive(data, now):
            self._advance(reply)

    def _advance(self, reply: Frame | None) -> None:
        assert self._script is not None
        try:
            command = next(self._script) if reply is None else self._script.send(reply)
        except StopIteration:
            self.abandon()
        else:
            self.channel.begin(command)
            self.command = str(command.text)


def greet(firmware: str, rig_name: str) -> Script:
    greeting = yield Command(Verb.HELLO)
    wanted, level = f"hanoi-{firmware}", greeting.fields.get("level")
    if (greeting.word, level) != (wanted, str(LEVEL)):
        rig = f'"{rig_name}"' if " " in rig_name else rig_name
        raise RigError(
            "wrong-firmware",
            f"The board runs {greeting.word} at protocol level {level}, and this rig needs "
            f"{wanted} at level {LEVEL}. Run `hanoi flash --rig {rig} --save hanoi.hex` "
            "and upload that file.",
        )


def check(command: Command, reply: Frame) -> None:
    if reply.verb in (Reply.ERR, Reply.FAIL):
        raise rejection(command.text, reply.word)
