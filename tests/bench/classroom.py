"""Printing and judging long solutions."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_exhibit import solve
from tests.support.commands import HANOI
from tests.support.submissions import RIGHT, STACK, WRONG, hand_in
from tests.support.tools import output_of

IN_C = r"""
#include <stdio.h>
void hanoi(int n, int a, int b, int c) {
    if (n) { hanoi(n - 1, a, c, b); printf("T %d -->T %d\n", a, b); hanoi(n - 1, c, b, a); }
}
int main(void) { hanoi(24, 1, 3, 2); }
"""
IN_PYTHON = """
def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b); print(f"T {a} -->T {b}"); hanoi(n - 1, c, b, a)
hanoi(24, 1, 3, 2)
"""
# A child's peak memory starts from its parent's, so a small process stands between.
_MEASURE = (
    "import os, subprocess, sys; child = subprocess.Popen(sys.argv[1:]); "
    "_, status, used = os.wait4(child.pid, 0); print(status, used.ru_maxrss, file=sys.stderr)"
)


def _through_a_pipe(*command):
    """Seconds, megabytes, the checksum of the output, and whether it succeeded."""
    began, measured = time.perf_counter(), [sys.executable, "-S", "-c", _MEASURE, *command]
    quiet = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": quiet}
    with subprocess.Popen(measured, **streams) as child:
        checksum = output_of("cksum", stdin=child.stdout)
        status, kilobytes = map(int, child.stderr.read().split()[-2:])
    return time.perf_counter() - began, kilobytes / 1024, checksum, status == 0


def marking():
    names = [name for name in (*RIGHT, *WRONG) if name.endswith(".py")]
    sources = {name: (RIGHT | WRONG)[name][0] for name in names[:25] + names[-20:-10]}
    with TemporaryDirectory() as folder:
        hand_in(Path(folder), sources | {"pile.py": STACK})
        began = time.perf_counter()
        marks = json.loads(output_of(*HANOI, "mark", folder, "--disks", "4", "--json"))
        seconds = time.perf_counter() - began
        began = time.perf_counter()
        for name in sources:
            subprocess.run([sys.executable, "-c", f"open({name!r}).read()"], cwd=folder, check=True)
        bare = time.perf_counter() - began
    count = len(marks["submissions"])
    yield (
        count == 35 and seconds <= 10,
        f"{count} submissions in {seconds:.1f} s (target 10); "
        f"starting Python once for each, in turn, {bare:.1f} s",
    )


def classroom():
    with TemporaryDirectory() as folder:
        program, file = Path(folder, "hanoi"), Path(folder, "moves")
        output_of("gcc", "-O2", "-x", "c", "-", "-o", program, input=IN_C)
        ours = _through_a_pipe(*HANOI, "solve", "24", "--format", "school")
        c, python = _through_a_pipe(program), _through_a_pipe(sys.executable, "-c", IN_PYTHON)
        yield (
            ours[0] < c[0] and ours[1] < 100 and ours[2] == c[2] == python[2],
            f"solve 24: {ours[0]:.2f} s and {ours[1]:.0f} MB (target 100); "
            f"C {c[0]:.2f} s; plain Python {python[0]:.1f} s",
        )
        for line in ("Step {}: move disk {} from {} to {}\n", '[{1}, "{2}", "{3}"], '):
            figures = []
            for disks in (19, 20):
                with file.open("w") as out:
                    out.writelines(line.format(n, *move) for n, move in enumerate(solve(disks), 1))
                figures.append(_through_a_pipe(*HANOI, "check", file, "--json"))
            (half, *_), (seconds, megabytes, _, solved) = figures
            yield (
                solved and seconds <= 10 and megabytes <= 200,
                f"check {line.strip()!r}: 1,048,575 moves in {seconds:.1f} s (target 10) and "
                f"{megabytes:.0f} MB (target 200); half as many in {half:.1f} s",
            )
