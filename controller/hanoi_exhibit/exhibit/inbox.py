"""How other threads get something done by the one that owns the exhibit."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, Full, Queue

from hanoi_exhibit.errors import HanoiError, RefusedError
from hanoi_exhibit.system.language import _

LONGEST = 1_000
AT_ONCE = 20  # so that a crowd cannot hold up the serial line


class Inbox:
    """The inbox holds the jobs that pages have posted, until the exhibit's thread does them."""

    def __init__(self) -> None:
        self._jobs: Queue[tuple[Callable[[], object], Future[object]]] = Queue(LONGEST)

    def post(self, job: Callable[[], object]) -> Future[object]:
        outcome: Future[object] = Future()
        try:
            self._jobs.put_nowait((job, outcome))
        except Full:
            raise RefusedError("busy", _("The show is busy. Try again.")) from None
        return outcome

    def work(self) -> int:
        """Do a few of the jobs, and return how many."""
        for done in range(AT_ONCE):
            try:
                job, outcome = self._jobs.get_nowait()
            except Empty:
                return done
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except (HanoiError, ValueError) as error:
                    outcome.set_exception(error)
        return AT_ONCE
