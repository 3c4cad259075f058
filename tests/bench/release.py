"""Compare this checkout's speed with a release's: `python -m tests.bench.release BASELINE`.

BASELINE is a `hanoi` executable, or a checkout. A checkout runs under its own `.venv` if it has
one, and otherwise under this Python. The two take turns, since a machine's speed drifts.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[2]


class Program(NamedTuple):
    """A program is one version of `hanoi`, and the way to start it."""

    name: str
    command: list[str]
    environment: dict[str, str]


class Task(NamedTuple):
    """A task is a command line that both programs are timed on."""

    arguments: str
    keeps_a_journal: bool
    runs_per_round: int


TASKS = (
    Task("run --rig gantry --disks 8 --rounds 3 --speed max", True, 1),
    Task("solve 3", False, 5),  # It is so short that it needs more runs.
)


def from_checkout(name: str, checkout: Path, python: Path) -> Program:
    source = {"PYTHONPATH": str(checkout / "controller")}
    return Program(name, [str(python), "-m", "hanoi_exhibit"], source)


def find_baseline(path: Path) -> Program:
    if path.is_file() and os.access(path, os.X_OK):
        return Program("baseline", [str(path)], {})
    if not (path / "controller/hanoi_exhibit").is_dir():
        sys.exit(f"{path} is neither a hanoi executable nor a checkout. Give one of those.")
    pythons = [path / ".venv/bin/python", path / ".venv/Scripts/python.exe", Path(sys.executable)]
    return from_checkout("baseline", path, next(filter(Path.exists, pythons)))


def time_once(program: Program, task: Task, folder: Path) -> tuple[float, str]:
    """The wall time of a whole process, and what it printed."""
    environment = os.environ | program.environment
    # Both get compiled bytecode, as an installed package has, and neither checkout is written to.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    command = [*program.command, *task.arguments.split()]
    with TemporaryDirectory(dir=folder) as state:
        if task.keeps_a_journal:
            command += ["--state-dir", state]
        began = time.perf_counter()
        done = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        seconds = time.perf_counter() - began
    if done.returncode:
        sys.exit(f"The {program.name} failed on `hanoi {task.arguments}`:\n{done.stderr}")
    return seconds, done.stdout


def compare(baseline: Program, current: Program, task: Task, rounds: int, folder: Path) -> None:
    print(f"hanoi {task.arguments}", flush=True)
    # These runs fill the caches, and are not counted.
    _, old_output = time_once(baseline, task, folder)
    _, new_output = time_once(current, task, folder)

    times: dict[str, list[float]] = {baseline.name: [], current.name: []}
    order = [baseline, current]
    for _ in range(rounds * task.runs_per_round):
        for program in order:
            seconds, _ = time_once(program, task, folder)
            times[program.name].append(seconds)
        order.reverse()

    for name, each in times.items():
        print(f"  {name:8} median {median(each):.3f} s, from {min(each):.3f} to {max(each):.3f}")
    old = times[baseline.name]
    new = times[current.name]
    ratios = [before / after for before, after in zip(old, new, strict=True)]
    print(
        f"  {median(old) / median(new):.2f} times as fast; in {len(ratios)} pairs, "
        f"median {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}"
    )
    print(f"  the output {'is the same' if old_output == new_output else 'differs'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="a hanoi executable, or a checkout")
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each (default 5)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")

    baseline = find_baseline(options.baseline.absolute())
    current = from_checkout("current", CHECKOUT, Path(sys.executable))
    # The journal's syncs count, and the usual temporary folder may be in memory.
    with TemporaryDirectory(dir=Path.home()) as folder:
        for task in TASKS:
            compare(baseline, current, task, options.rounds, Path(folder))


if __name__ == "__main__":
    main()
