"""Students' programs that are built by hand, and a file that stands for one."""

import os
from itertools import count

from hanoi_exhibit.errors import IllegalMoveError
from hanoi_exhibit.exhibit.program_file import ProgramFile
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.program import Call, Outcome, Program
from hanoi_exhibit.system.language import Language

SOURCE = """def hanoi(n, start=1, fin=3, aux=2):
    if n == 0:
        return
    hanoi(n - 1, start, {first})
    print(start, "->", fin)
    hanoi(n - 1, aux, fin, start)

hanoi({disks})
"""
MESSAGES = {Language.EN: "The verdict.", Language.FR: "Le verdict."}


def recursive(disks, swapped=False, preamble=""):
    """What `SOURCE` does. If `swapped`, its first call leaves `fin` and `aux` as they were."""
    offset = preamble.count("\n")

    def hanoi(n, start, fin, aux, callers):
        def at(line):
            return (*callers, Call(f"hanoi({n}, {start}, {fin}, {aux})", offset + line))

        if n:
            yield from hanoi(n - 1, start, *((fin, aux) if swapped else (aux, fin)), at(4))
            yield "ABC"[start - 1], "ABC"[fin - 1], at(5)
            yield from hanoi(n - 1, aux, fin, start, at(6))

    source = preamble + SOURCE.format(first="fin, aux" if swapped else "aux, fin", disks=disks)
    start = position = Position.tower(disks, "A")
    moves, stacks = [], []
    played = {"messages": MESSAGES, "start": start, "moves": moves, "stacks": stacks}
    for peg, target, stack in hanoi(disks, 1, 3, 2, (Call("", offset + 8),)):
        stacks.append(stack)
        try:
            moves.append(position.legal_move(peg, target))
        except IllegalMoveError:
            refused = Move(position.on(peg)[-1], peg, target)
            line = offset + 5
            return Program("lea.py", source, Outcome.ILLEGAL, line=line, refused=refused, **played)
        position = position.after(peg, target)
    return Program("lea.py", source, Outcome.OPTIMAL, **played)


def crashed(source="def hanoi(n)\n    pass\n", **more):
    return Program("lea.py", source, Outcome.ERROR, MESSAGES, line=1, **more)


class Student:
    """A student saves a real file, and says what running it gives."""

    def __init__(self, folder, program):
        self.path = folder / program.name
        self.told = []
        self._seconds = count(1_000_000_000)
        self._write(program)
        self.file = ProgramFile(self.path, lambda path: self._program, self.told.append)

    def save(self, program):
        self._write(program)
        self.file.look()
        self.file.look()

    def _write(self, program):
        self._program = program
        self.path.write_text(program.source, "utf-8")
        os.utime(self.path, (0, next(self._seconds)))
