"""A run's journal and log, and what an earlier run's journal means for this one."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from hanoi_exhibit.control.entry import Doubt, Entry
from hanoi_exhibit.control.robot import RobotController
from hanoi_exhibit.errors import HanoiError, InputError
from hanoi_exhibit.puzzle.position import Position, read_like
from hanoi_exhibit.rig.files import PRESETS
from hanoi_exhibit.session import terminal_operator as prompts
from hanoi_exhibit.session.journal import Journal
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import FilePath, Lineup
from hanoi_exhibit.system.keyboard import person_present
from hanoi_exhibit.system.output_file import unwritable
from hanoi_exhibit.system.state_folder import Lock, RunLog, file_name, state_folder


class Books:
    def __init__(self, lineup: Lineup, options: Options, cleanup: ExitStack) -> None:
        self._lineup, self._options = lineup, options
        self._real = lineup.lead.port_name is not None
        self._journal: Journal | None = None
        self._log: RunLog | None = None
        self.game = options.game
        self.confirmed = options.confirmed or not (self._real and lineup.robot)
        self.remark = ""  # on how the run begins
        if not options.journal:
            return
        try:
            self._open(cleanup)
        except HanoiError as error:
            # Nothing is at stake in a simulation, and several may run at once.
            if self._real or options.state_dir or options.resume:
                raise
            self.remark = "" if error.code == "in-use" else f"{error} This run keeps no journal."

    @property
    def last(self) -> Entry | None:
        return self._journal.last if self._journal else None

    def save(self, entry: Entry) -> str | None:
        return self._journal.save(entry) if self._journal else None

    def log(self, line: str) -> None:
        if self._log:
            self._log.write(line)

    def forget_the_pose(self) -> None:
        """The robot and its disks are about to be handled."""
        if (last := self.last) and not last.finished:
            self.save(replace(last, axes=None, aloft=False, doubt=Doubt.ARM))

    def prepare_controller(self) -> None:
        last = self.last
        if last and self._options.resume:
            self._resume(last)
        elif self._options.position is not None:
            raise InputError("There is no run to resume. Leave out --position, and use --from.")
        elif last and not last.finished and self._real and last.firmware != "panel":
            self._remember(last) if self._options.remember else self._start_over(last)
        else:
            self._lineup.controller.ledger.note(game=self.game)
            if self._options.resume:
                self.remark = "There is no run to resume, so this one starts afresh."

    def _resume(self, last: Entry) -> None:
        lineup, stated = self._lineup, self._options.position
        if last.firmware != lineup.controller.ledger.entry.firmware:
            raise InputError(
                f"The journal is that of a {last.firmware} rig. Give the --rig that it had."
            )
        lineup.set_up(last.position)
        controller = lineup.controller
        if self.game and not last.game and _size(self.game.goal) != _size(last.position):
            raise InputError(
                "That run had --disks {} --pegs {}. Say so.".format(*_size(last.position))
            )
        self.game, self.confirmed = last.game or self.game, True
        if self._real and lineup.robot:  # a simulated one is built anew, at rest
            controller.ledger.entry = last
            if last.game and last.finished:  # with no move to make, nothing else would check
                controller.ledger.note(doubt=Doubt.DISKS)
        controller.ledger.note(game=self.game)
        if stated is not None:
            controller.believe(read_like(last.position, stated))
        aim = (
            f", for {last.game.goal}, with {last.game.rounds - 1} more rounds" if last.game else ""
        )
        self.remark = f"Resuming the journal's run, last seen at {controller.status.position}{aim}."

    def _remember(self, last: Entry) -> None:
        """A person will be asked before anything moves, or is overwritten."""
        ledger = self._lineup.controller.ledger
        if (last.firmware, _size(last.position)) == (
            ledger.entry.firmware,
            _size(ledger.entry.position),
        ):
            ledger.entry = replace(last, doubt=Doubt.DISKS)
            ledger.show(position=last.position)
        else:
            ledger.note(busy_s=last.busy_s, aloft=last.aloft, doubt=Doubt.DISKS)

    def _start_over(self, last: Entry) -> None:
        controller = self._lineup.controller
        ledger = controller.ledger
        if (
            self.confirmed
            and not person_present()
            and isinstance(controller, RobotController)
            and last.firmware == ledger.entry.firmware
        ):
            # The earlier run stays in the journal until touch shows that it has been cleared away.
            controller.recovery.claim = replace(ledger.entry, game=self.game)
            ledger.entry = last
            self.remark = "An earlier run is unfinished, so the robot first feels for the disks."
            return
        prompts.confirm_afresh(last)
        ledger.note(game=self.game, busy_s=last.busy_s)
        self.confirmed = not self._lineup.robot

    def _open(self, cleanup: ExitStack) -> None:
        folder = folder_for(self._lineup, self._options.state_dir)
        refusal = f"Another hanoi is using {folder}. End it, or give this one its own --state-dir."
        try:
            cleanup.enter_context(closing(Lock(folder / "lock", refusal)))
            # A rehearsal must never overwrite what is known of the real rig.
            journal = Journal(folder / ("journal.sqlite" if self._real else "simulated.sqlite"))
            self._journal = cleanup.enter_context(closing(journal))
            self._log = cleanup.enter_context(closing(RunLog(folder / "hanoi.log")))
        except OSError as error:
            raise unwritable(folder, error) from None


def _size(position: Position) -> tuple[int, int]:
    return position.disks, len(position.stacks)


def folder_for(lineup: Lineup, state_dir: FilePath | None) -> Path:
    if state_dir:
        return Path(state_dir).expanduser()
    name = lineup.lead.name
    if name not in PRESETS:
        name = file_name(Path(name).stem, str(Path(name).resolve()))
    return state_folder(name if lineup.lead.port_name else f"{name}-simulated")
