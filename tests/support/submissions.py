"""Programs of the kinds that students hand in. They were written for these tests."""

import json

from hanoi_exhibit import solve

FUNCTION = """\
def hanoi(n, depart, arrivee, relais):
    if n > 0:
        hanoi(n - 1, depart, relais, arrivee)
        print("De", depart, "vers", arrivee)
        hanoi(n - 1, relais, arrivee, depart)
"""
SCRIPT = FUNCTION + 'hanoi(3, "A", "C", "B")\n'
SWAPPED = SCRIPT.replace("relais, arrivee, depart", "relais, depart, arrivee")
ARROWS = """\
def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        print(a, "->", c)
        hanoi(n - 1, b, a, c)
"""
GREETING = 'print("Bienvenue ! Le but est de déplacer la tour de A vers C.")\n'
TOWERS = 'T = {"A": [3, 2, 1], "B": [], "C": []}\n'
ASKS = 'n = int(input("Combien de disques ? "))\n'
STACK = """\
class Pile:
    def __init__(self):
        self.contenu = []
    def empiler(self, x):
        self.contenu.append(x)
    def depiler(self):
        return self.contenu.pop()
"""
WITH_STACKS = """\
def hanoi(n, depart, arrivee, relais):
    if n:
        hanoi(n - 1, depart, relais, arrivee)
        arrivee.empiler(depart.depiler())
        hanoi(n - 1, relais, arrivee, depart)
"""
WITH_LISTS = WITH_STACKS.replace("empiler", "append").replace("depiler", "pop")
RETURNS = """\
def hanoi(n, a="A", b="B", c="C"):
    if n == 0:
        return []
    return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c)
"""
YIELDS = """\
def moves(source, target, spare, height):
    if height:
        yield from moves(source, spare, target, height - 1)
        yield height, source, target
        yield from moves(spare, target, source, height - 1)
"""
TURTLE = """\
from turtle import *
tours = [[], [], []]
def poser(disque, tour):
    disque.goto(120 * tour, 20 * len(tours[tour]))
    tours[tour].append(disque)
def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        poser(tours[a].pop(), c)
        hanoi(n - 1, b, a, c)
title("Hanoï")
speed(1)
for taille in range(3, 0, -1):
    disque = Turtle(shape="square")
    disque.color("red")
    disque.shapesize(1, taille)
    poser(disque, 0)
write("Départ", font=("Arial", 12))
hanoi(3, 0, 1, 2)
exitonclick()
"""


def notebook(*codes):
    cells = [{"cell_type": "code", "source": code.splitlines(keepends=True)} for code in codes]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["# A -> B"]}, *cells]})


# Each has its source, and how many disks it plays with when it is marked with 4.
RIGHT = {
    "script.py": (SCRIPT, 3),
    "function.py": (FUNCTION, 4),
    "asks.py": (FUNCTION + ASKS + 'hanoi(n, 1, 3, 2)\ninput("Entrée pour quitter")\n', 4),
    "asks for pegs.py": (
        FUNCTION + ASKS + 'a = input("Tour de départ : ")\nc = input("Tour d\'arrivée : ")\n'
        'b = input("Tour intermédiaire : ")\nhanoi(n, a, c, b)\n',
        4,
    ),
    "asks again.py": (
        FUNCTION + "while True:\n    hanoi(int(input()), 'A', 'C', 'B')\n"
        "    if input('Rejouer ? (o/n) ') != 'o':\n        break\n",
        4,
    ),
    "argv.py": (FUNCTION + "import sys\nhanoi(int(sys.argv[1]), 'A', 'C', 'B')\n", 4),
    "from the middle.py": (FUNCTION + 'hanoi(3, "B", "A", "C")\n', 3),
    "colours.py": (FUNCTION + 'hanoi(3, "rouge", "vert", "bleu")\n', 3),
    "initials.py": (FUNCTION + 'hanoi(3, "D", "A", "I")\n', 3),
    "three games.py": (
        FUNCTION + 'for n in (1, 2, 5):\n    print("Avec", n)\n    hanoi(n, "A", "C", "B")\n',
        5,
    ),
    "returns.py": (RETURNS, 4),
    "returns and prints.py": (RETURNS + "for a, b in hanoi(3):\n    print(a, '->', b)\n", 3),
    "asserts.py": (RETURNS + "assert hanoi(0) == []\nassert len(hanoi(3)) == 7\n", 3),
    "yields.py": (YIELDS, 4),
    "lists.py": (WITH_LISTS, 4),
    "lists printed.py": (
        WITH_LISTS + "a, b, c = [3, 2, 1], [], []\nprint(a, b, c)\nhanoi(3, a, c, b)\n"
        "print(a, b, c)\n",
        3,
    ),
    "stacks.py": (STACK + WITH_STACKS, 4),
    "sibling.py": ("from pile import Pile\n" + WITH_STACKS, 4),
    "global towers.py": (
        "tours = {'A': [3, 2, 1], 'B': [], 'C': []}\n"
        + WITH_LISTS.replace("arrivee.append(depart.", "tours[arrivee].append(tours[depart]."),
        3,
    ),
    "two pegs from 1.py": (
        "def hanoi(n, i, j):\n    if n:\n        k = 6 - i - j\n        hanoi(n - 1, i, k)\n"
        "        print(i, '->', j)\n        hanoi(n - 1, k, j)\n",
        4,
    ),
    "two pegs from 0.py": (
        "def hanoi(n, i, j):\n    if n:\n        hanoi(n - 1, i, 3 - i - j)\n"
        "        print(i, '->', j)\n        hanoi(n - 1, 3 - i - j, j)\n",
        4,
    ),
    "three calls.py": (
        "def toh(n, a, b, c):\n    if n == 1:\n        print(f'{a} to {c}')\n    else:\n"
        "        toh(n - 1, a, c, b)\n        toh(1, a, b, c)\n        toh(n - 1, b, a, c)\n",
        4,
    ),
    "helper.py": (
        "def move(a, b):\n    print('Move from', a, 'to', b)\n"
        + FUNCTION.replace('print("De", depart, "vers", arrivee)', "move(depart, arrivee)")
        + "def solve(n):\n    hanoi(n, 'left', 'right', 'middle')\n",
        4,
    ),
    "inner function.py": (
        "def solve(n):\n    moves = []\n    def go(k, a, b, c):\n        if k:\n"
        "            go(k - 1, a, c, b)\n            moves.append((a, c))\n"
        "            go(k - 1, b, a, c)\n    go(n, 1, 2, 3)\n    return moves\n",
        4,
    ),
    "class.py": (
        "class Hanoi:\n    def __init__(self, n):\n        self.n = n\n"
        "        self.pegs = [list(range(n, 0, -1)), [], []]\n"
        "    def move(self, n, a, b, c):\n        if n:\n            self.move(n - 1, a, c, b)\n"
        "            self.pegs[c].append(self.pegs[a].pop())\n"
        "            self.move(n - 1, b, a, c)\n"
        "    def solve(self):\n        self.move(self.n, 0, 1, 2)\nHanoi(3).solve()\n",
        3,
    ),
    "counts.py": (
        "def hanoi(n, src, dst, tmp):\n    if n == 0:\n        return 0\n"
        "    count = hanoi(n - 1, src, tmp, dst)\n    print('disk', n, ':', src, '=>', dst)\n"
        "    return count + 1 + hanoi(n - 1, tmp, dst, src)\n"
        "print(hanoi(5, 'A', 'C', 'B'), 'moves')\n",
        5,
    ),
    "loop.py": (
        ASKS + "for m in range(1, 2 ** n):\n"
        "    print((m & m - 1) % 3, '->', ((m | m - 1) + 1) % 3)\n",
        4,
    ),
    "sleeps.py": (
        "import os, time\n" + SCRIPT.replace("print(", "time.sleep(2); os.system('cls'); print("),
        3,
    ),
    "turtle drawing.py": (TURTLE, 3),
    "drives a rig.py": (
        "from hanoi_exhibit import open_rig\n"
        + FUNCTION.replace('print("De", depart, "vers", arrivee)', "rig.move(depart, arrivee)")
        + "with open_rig('gantry', disks=3) as rig:\n    hanoi(3, 1, 3, 2)\n",
        3,
    ),
    "cells.ipynb": (notebook("%matplotlib inline\n!pip install x", RETURNS, "hanoi(3)"), 3),
    "function.ipynb": (notebook(FUNCTION), 4),
    "program.txt": (SCRIPT, 3),
    "greets.py": (GREETING + ARROWS + 'hanoi(3, "A", "B", "C")\n', 3),
    "target first.py": (ARROWS.replace('a, "->", c', '"Put a disk on", c, "from", a'), 4),
    "prints and returns.py": (
        ARROWS.replace("if n:", "if not n:\n        return []\n    else:")
        .replace("hanoi(n - 1, a", "before = hanoi(n - 1, a")
        .replace("hanoi(n - 1, b", "return before + [(a, c)] + hanoi(n - 1, b")
        + 'print(hanoi(3, "A", "B", "C"))\n',
        3,
    ),
    "new lists.py": (
        TOWERS
        + ARROWS.replace('print(a, "->", c)', "T[c] = T[c] + T[a][-1:]; T[a] = T[a][:-1]")
        + 'hanoi(3, "A", "B", "C")\n',
        3,
    ),
    "moves.txt": ("".join(f"{a} -> {b}\n" for _, a, b in solve(4)), 4),
}

# Each has its source, its verdict, its line, and words from its message.
WRONG = {
    "greets wrongly.py": (GREETING + ARROWS + 'hanoi(3, "A", "C", "C")\n', "illegal", 5, "Move 2,"),
    "backward.py": (ARROWS.replace('a, "->", c', 'c, "->", a'), "illegal", 4, "go from a to c"),
    "no f.py": (
        RETURNS + 'for m in hanoi(3):\n    print("De {m[0]} vers {m[1]}")\n',
        "illegal",
        4,
        "(line 6): the f before the quotes",
    ),
    "swapped.py": (
        SWAPPED,
        "illegal",
        4,
        "(line 5): two arguments are swapped, depart and arrivee",
    ),
    "swapped, returned.py": (
        RETURNS.replace("a, c, b)", "a, b, c)"),
        "illegal",
        4,
        "swapped, b and c",
    ),
    "swapped, yielded.py": (
        YIELDS.replace("(spare, target, source", "(spare, source, target"),
        "illegal",
        4,
        "swapped, source and target",
    ),
    "swapped, in lists.py": (
        WITH_LISTS.replace("depart, relais, arrivee", "depart, arrivee, relais"),
        "error",
        4,
        "empty list). Move 2,",
    ),
    "swapped.ipynb": (notebook("import math", SWAPPED), "illegal", 6, "Code cell 2, line 4"),
    "backwards.py": (
        FUNCTION.replace('depart, "vers", arrivee', 'arrivee, "vers", depart'),
        "illegal",
        4,
        "should go from depart to arrivee",
    ),
    "to the spare.py": (
        "def hanoi(n, source, target, spare):\n    if n:\n"
        "        hanoi(n - 1, source, spare, target)\n        print(source, '->', spare)\n"
        "        hanoi(n - 1, target, source, spare)\n",
        "unfinished",
        4,
        "ends on B, but the call asks for C",
    ),
    "one call.py": (
        SCRIPT.replace("        hanoi(n - 1, relais, arrivee, depart)\n", ""),
        "illegal",
        4,
        "the second call is missing",
    ),
    "moves first.py": (
        "def hanoi(n, a, b, c):\n    if n:\n        print(a, '->', c)\n"
        "        hanoi(n - 1, a, c, b)\n        hanoi(n - 1, b, a, c)\n",
        "illegal",
        3,
        "between the two calls",
    ),
    "one short.py": (FUNCTION.replace("n > 0", "n > 1"), "unfinished", 2, "one disk fewer"),
    "one over.py": (FUNCTION.replace("n > 0", "n >= 0"), "illegal", 4, "one disk more"),
    "short call.py": (
        FUNCTION + ASKS + "hanoi(n - 1, 'A', 'C', 'B')\n",
        "unfinished",
        7,
        "off by one",
    ),
    "second game.py": (
        SCRIPT.replace("n > 0", "0 < n < 4") + 'hanoi(3, "A", "C", "C")\n',
        "illegal",
        4,
        "illegal",
    ),
    "no base case.py": (FUNCTION.replace("if n > 0", "for _ in [1]"), "error", 3, "no base case"),
    "same size.py": (
        FUNCTION.replace("n - 1, depart", "n, depart"),
        "error",
        3,
        "does not make n smaller",
    ),
    "no return.py": (
        FUNCTION.replace("if n > 0:", "if n == 0: pass\n    if True:"),
        "error",
        4,
        "goes on after it",
    ),
    "text.py": (FUNCTION + "hanoi(input('n ? '), 1, 3, 2)\n", "error", 2, "int(input(...))"),
    "typo.py": (FUNCTION.replace("print(", "pirnt("), "error", 4, "NameError"),
    "no colon.py": (FUNCTION.replace("n > 0:", "n > 0"), "error", 2, "colon"),
    "python 2.py": ("print 'A -> C'\n", "error", 1, "Python 2"),
    "pasted.py": (
        FUNCTION.replace("n > 0", "n\N{NO-BREAK SPACE}> 0"),
        "error",
        2,
        "word processor",
    ),
    "no module.py": ("import pilee\n" + SCRIPT, "error", 1, "not handed in"),
    "crash.py": ("import os\nos._exit(3)\n", "error", None, "abruptly"),
    "empty.py": ("\n", "unreadable", None, "empty"),
    "only counts.py": (
        "def coups(n):\n    return 0 if n == 0 else 2 * coups(n - 1) + 1\nprint(coups(4))\n",
        "unreadable",
        None,
        "No moves",
    ),
    "half by hand.py": (
        "print('A -> B')\nprint('A -> C')\nprint('B -> C')\n",
        "unreadable",
        None,
        "those of 2",
    ),
    "torn.ipynb": (notebook(SCRIPT)[:-9], "unreadable", None, "not a whole notebook"),
    "half.txt": ("A -> B\nA -> C\nB -> C\n", "unfinished", None, "unfinished"),
    "wrong.txt": ("A -> B\nA -> B\nB -> C\n", "illegal", 2, "Line 2"),
}


def hand_in(folder, sources):
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in sources.items():
        (folder / name).write_text(source, "utf-8")
    return folder


def whole_class(folder, *tables):
    sources = {name: row[0] for table in tables for name, row in table.items()}
    return hand_in(folder, sources | {"pile.py": STACK})
