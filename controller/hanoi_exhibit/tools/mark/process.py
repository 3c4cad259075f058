"""Runs a job in a process of its own, in a scratch folder, within limits.

This keeps a mistake from harming the computer. It does not keep out a program that means to.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from hanoi_exhibit.tools.mark.report import (
    JOB_FILE,
    MOST_MEMORY_MB,
    REPORT_FILE,
    Ending,
    Failure,
    Job,
    Report,
)

POLL_S = 0.02
GRACE_S = 5  # for Python to start; the process keeps to the job's time by itself
TAG = "HANOI_MARK"


class Family:
    """A family is a program's process, and all that it starts.

    They are known by a variable that they inherit, since a child's link to its parent is lost
    when the parent ends.
    """

    def __init__(self, tag: str) -> None:
        self._tag = tag
        self._seen = set(psutil.pids())
        self._members: dict[int, psutil.Process] = {}

    def add(self, pid: int) -> None:
        with suppress(psutil.Error):
            self._members[pid] = psutil.Process(pid)

    def megabytes(self) -> float:
        self._find_new_members()
        total = 0
        for member in self._members.values():
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total / 1e6

    def end(self) -> None:
        while True:
            for member in self._members.values():
                with suppress(psutil.Error):
                    member.kill()
            count = len(self._members)
            self._find_new_members()
            if len(self._members) == count:
                return

    def _find_new_members(self) -> None:
        running = set(psutil.pids())
        for pid in sorted(running - self._seen):
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                parent = self._members.get(process.ppid())
                if (parent and parent.is_running()) or process.environ().get(TAG) == self._tag:
                    self._members[pid] = process
        self._seen = running


def run_job(job: Job, files: Mapping[str, bytes]) -> Report:
    """`files` are all that the program will find in its folder."""
    with TemporaryDirectory(prefix="hanoi-mark-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        folder = scratch / "program"
        for file, content in files.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content)
        (scratch / JOB_FILE).write_bytes(pickle.dumps(job))
        ending = _run_process(scratch, folder, job.seconds)
        try:
            report: Report = pickle.loads((scratch / REPORT_FILE).read_bytes())
        except FileNotFoundError:
            return Report(failure=Failure(ending))
        return report


def _run_process(scratch: Path, folder: Path, seconds: float) -> Ending:
    """Returns the reason to give if the process leaves no report."""
    family = Family(scratch.name)
    began = time.monotonic()
    # With -P, a student's random.py cannot replace a module that the runner needs.
    command = [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.runner", str(scratch)]
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, TAG: scratch.name},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        try:
            family.add(process.pid)
            while process.poll() is None and time.monotonic() < began + seconds + GRACE_S:
                if family.megabytes() > MOST_MEMORY_MB:
                    return Ending.MEMORY
                with suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_S)
        finally:
            family.end()
    return Ending.TIME if time.monotonic() >= began + seconds else Ending.CRASH
