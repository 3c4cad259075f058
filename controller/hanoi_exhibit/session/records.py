"""A rig's journal and log, in its state folder."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from hanoi_exhibit.control.entry import Doubt, Entry
from hanoi_exhibit.errors import HanoiError
from hanoi_exhibit.rig.files import PRESETS
from hanoi_exhibit.session.computer import THIS_COMPUTER, Computer
from hanoi_exhibit.session.journal import Journal
from hanoi_exhibit.session.rigs import ChosenRig, FilePath
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.output_file import unwritable
from hanoi_exhibit.system.state_folder import Lock, RunLog, file_name, state_folder


@dataclass(frozen=True)
class Records:
    """The records are a journal and a log. Made with neither, they keep nothing."""

    journal: Journal | None = None
    run_log: RunLog | None = None
    remark: str = ""  # on why nothing is kept

    @property
    def last(self) -> Entry | None:
        return self.journal.last if self.journal else None

    def save(self, entry: Entry) -> str | None:
        """Returns once it is durable; or else with what to tell a person."""
        return self.journal.save(entry) if self.journal else None

    def log(self, line: str) -> None:
        if self.run_log:
            self.run_log.write(line)

    def forget_the_pose(self) -> None:
        """The robot and its disks are about to be handled."""
        if self.last and not self.last.finished:
            self.save(replace(self.last, axes=None, aloft=False, doubt=Doubt.ARM))


@contextmanager
def open_records(
    lead: ChosenRig, state_dir: FilePath | None = None, computer: Computer = THIS_COMPUTER
) -> Iterator[Records]:
    """The folder stays locked until the block ends."""
    folder = folder_for(lead, state_dir)
    # A rehearsal must never overwrite what is known of the real rig.
    journal_name = "simulated.sqlite" if lead.simulated else "journal.sqlite"
    with ExitStack() as cleanup:
        try:
            cleanup.enter_context(closing(_lock(folder)))
            journal = cleanup.enter_context(closing(computer.journal(folder / journal_name)))
            run_log = cleanup.enter_context(closing(RunLog(folder / "hanoi.log")))
        except OSError as error:
            raise unwritable(folder, error) from None
        yield Records(journal, run_log)


@contextmanager
def open_records_if_possible(lead: ChosenRig) -> Iterator[Records]:
    """For a simulation, of which several may run at once."""
    with ExitStack() as cleanup:
        try:
            records = cleanup.enter_context(open_records(lead))
        except HanoiError as error:
            remark = _("{error} This run keeps no journal.").format(error=error)
            records = Records(remark="" if error.code == "in-use" else remark)
        yield records


def _lock(folder: Path) -> Lock:
    refusal = _("Another hanoi is using {folder}. End it, or give this one its own --state-dir.")
    return Lock(folder / "lock", refusal.format(folder=folder))


def folder_for(lead: ChosenRig, state_dir: FilePath | None) -> Path:
    if state_dir:
        return Path(state_dir).expanduser()
    name = lead.name
    if name not in PRESETS:
        name = file_name(Path(name).stem, str(Path(name).resolve()))
    return state_folder(f"{name}-simulated" if lead.simulated else name)
