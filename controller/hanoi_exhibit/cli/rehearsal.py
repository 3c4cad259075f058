"""A rehearsal says that it is one, first and last, so that it cannot pass for the real thing."""

from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import fill

from hanoi_exhibit.system.language import _


@contextmanager
def rehearsal() -> Iterator[None]:
    first = _(
        "REHEARSAL: no --port was given, so this runs on a simulated board. "
        "No real board and no rig file will be changed."
    )
    last = _(
        "That was only a REHEARSAL, and nothing real was changed. "
        "For your own board, run it again with `--port auto`."
    )
    print(fill(first, 79), flush=True)
    try:
        yield
    except BaseException as error:
        error.add_note(fill(last, 79))  # to follow the error's own message
        raise
    print(fill(last, 79), flush=True)
