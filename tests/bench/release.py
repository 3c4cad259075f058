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


class Run(NamedTuple):
    """A run is one whole process, with its times in seconds."""

    wall: float
    cpu: float  # It suffers less from other work on the machine. Windows always gives 0.
    output: str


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


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def time_once(program: Program, task: Task, folder: Path) -> Run:
    environment = os.environ | program.environment
    # Both get compiled bytecode, as an installed package has, and neither checkout is written to.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    command = [*program.command, *task.arguments.split()]
    with TemporaryDirectory(dir=folder) as state:
        if task.keeps_a_journal:
            command += ["--state-dir", state]
        cpu_before = cpu_of_children()
        began = time.perf_counter()
        done = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        wall = time.perf_counter() - began
        cpu = cpu_of_children() - cpu_before
    if done.returncode:
        sys.exit(f"The {program.name} failed on `hanoi {task.arguments}`:\n{done.stderr}")
    return Run(wall, cpu, done.stdout)


def compare(baseline: Program, current: Program, task: Task, rounds: int, folder: Path) -> None:
    print(f"hanoi {task.arguments}", flush=True)
    # These runs fill the caches, and are not counted.
    time_once(baseline, task, folder)
    time_once(current, task, folder)

    old: list[Run] = []
    new: list[Run] = []
    turns = [(baseline, old), (current, new)]
    for _ in range(rounds * task.runs_per_round):
        for program, runs in turns:
            runs.append(time_once(program, task, folder))
        turns.reverse()

    report("wall", [run.wall for run in old], [run.wall for run in new])
    if all(run.cpu for run in new):
        report("CPU", [run.cpu for run in old], [run.cpu for run in new])
    outputs = {run.output for run in old + new}
    print(f"  the output {'is the same' if len(outputs) == 1 else 'differs'}", flush=True)


def report(clock: str, old: list[float], new: list[float]) -> None:
    ratios = [before / after for before, after in zip(old, new, strict=True)]
    print(f"  {clock} time: {median(old) / median(new):.2f} times as fast, by the medians")
    for name, values in (("baseline, s", old), ("current, s", new), ("ratio in a pair", ratios)):
        print(f"    {name:16} {median(values):7.3f}, from {min(values):.3f} to {max(values):.3f}")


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
