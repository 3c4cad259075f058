"""Runs the job in the folder that it is given, and leaves the report there."""

import ast
import builtins
import faulthandler
import os
import pickle
import sys
import threading
import traceback
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from hanoi_exhibit.tools.mark.names import OWN_STACKS
from hanoi_exhibit.tools.mark.report import JOB_FILE, REPORT_FILE, Ending, Failure, Job, Report
from hanoi_exhibit.tools.mark.runner import stand_ins
from hanoi_exhibit.tools.mark.runner.answers import Answers
from hanoi_exhibit.tools.mark.runner.call_stacks import CallStacks
from hanoi_exhibit.tools.mark.runner.pegs import filled_stacks
from hanoi_exhibit.tools.mark.runner.recorder import Recorder


class Runner:
    """The runner runs a program as Python would, while a recorder watches it."""

    def __init__(self, folder: Path) -> None:
        self._job: Job = pickle.loads((folder / JOB_FILE).read_bytes())
        self._report_file = folder / REPORT_FILE
        self._path = str(Path(self._job.file).absolute())
        self._stacks = CallStacks(self._path)
        self._recorder = Recorder(self._job, self._stacks, self.finish)
        self._answers = Answers(self._job, self._recorder, self._stacks, self.finish)
        self._finishing = threading.Lock()

    def run(self) -> NoReturn:
        module = self._prepare()
        self._limit_the_time()
        try:
            self._run_the_file(vars(module))
            if self._job.call:
                self._make_the_call(self._job.call, vars(module))
        except MemoryError as error:
            self.finish(self._failure(Ending.MEMORY, error))
        except BaseException as error:
            self.finish(self._failure(Ending.EXCEPTION, error))
        self.finish(None)

    def finish(self, failure: Failure | None) -> NoReturn:
        """End the process at once, so that no `except` of the program's can carry on."""
        sys.settrace(None)
        sys.setrecursionlimit(sys.getrecursionlimit() + 100)
        with self._finishing:
            report = Report(self._recorder.finish(), self._answers.disks_given, failure)
            draft = self._report_file.with_suffix(".part")
            draft.write_bytes(pickle.dumps(report))
            draft.replace(self._report_file)
            os._exit(0)

    def _prepare(self) -> ModuleType:
        module = ModuleType("__main__")
        module.__file__ = self._path
        sys.modules["__main__"] = module
        sys.path.insert(0, str(Path.cwd()))
        sys.argv = self._answers.command_line()
        sys.stdout = self._recorder.stdout
        sys.stdin = self._answers.stdin  # type: ignore[assignment, unused-ignore]
        builtins.input = self._answers.answer
        stand_ins.install(self._job, self._recorder, self._stacks, self._answers, self.finish)
        return module

    def _limit_the_time(self) -> None:
        main_thread = threading.get_ident()

        def time_is_up() -> None:
            frame = sys._current_frames()[main_thread]
            self.finish(Failure(Ending.TIME, self._stacks.at(frame)))

        timer = threading.Timer(self._job.seconds, time_is_up)
        timer.daemon = True
        timer.start()
        # One long sum, such as 9**9**9, lets no other thread of Python's run.
        faulthandler.dump_traceback_later(self._job.seconds + 1, exit=True)

    def _run_the_file(self, names: dict[str, Any]) -> None:
        tree = ast.parse(self._job.text, self._path)
        self._print_the_value_of_each_cell(tree)
        code = compile(tree, self._path, "exec", dont_inherit=True)
        sys.settrace(self._recorder.trace)
        try:
            exec(code, names)
        except SystemExit as ending:
            if ending.code:
                raise

    def _print_the_value_of_each_cell(self, tree: ast.Module) -> None:
        for first, after in pairwise([*self._job.cell_starts, sys.maxsize]):
            cell = [statement for statement in tree.body if first <= statement.lineno < after]
            if cell and isinstance(last := cell[-1], ast.Expr):
                last.value = ast.Call(ast.Name("display", ast.Load()), [last.value], [])
                ast.fix_missing_locations(last)

    def _make_the_call(self, call: str, names: dict[str, Any]) -> None:
        stacks = {}
        if f"={OWN_STACKS[0]}" in call:
            stacks = dict(zip(OWN_STACKS, filled_stacks(self._job.disks, names), strict=True))
        self._recorder.forget()
        self._answers.disks_given = None
        self._recorder.take_result(eval(call, names, stacks))

    def _failure(self, ending: Ending, error: BaseException) -> Failure:
        sys.settrace(None)
        stack = self._stacks.of(list(traceback.walk_tb(error.__traceback__)))
        if isinstance(error, RecursionError):
            stack = stack[:-1] or stack  # the last call had hardly begun
        return Failure(ending, stack, type(error).__name__, str(error)[:200])


if __name__ == "__main__":
    Runner(Path(sys.argv[1])).run()
