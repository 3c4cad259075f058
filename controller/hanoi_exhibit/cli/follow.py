import sys
import time
from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.browser import open_browser
from hanoi_exhibit.system.language import _


def follow(
    redis: Annotated[str, Option(metavar="URL", help="The server that `hanoi show` was given.")],
    rigs: Annotated[
        list[str] | None, Option("--rig", metavar="RIG", help="An LED panel's preset or file.")
    ] = None,
    ports: options.Ports = None,
    listen: options.Listen = None,
    no_browser: options.NoBrowser = False,
) -> None:
    """Mirror an exhibit on this machine's screen or LED panels."""
    from hanoi_exhibit.exhibit.mirror import open_mirror
    from hanoi_exhibit.session.rigs import RigSet
    from hanoi_exhibit.system.awake import keep_screen_on

    panels = []
    if rigs or ports:
        rig_set = RigSet(rigs or [], ports or [])
        rig_set.check(Position.tower(1, "A"))
        if rig_set.robot:
            raise InputError(_("A follower cannot move a robot. Give it LED panels, or no --rig."))
        panels = rig_set.panels
    with open_mirror(redis, panels, listen) as (mirror, url):
        print(url, flush=True)
        print(_("The exhibit is mirrored at that address. Ctrl-C ends it."), file=sys.stderr)
        if not no_browser:
            open_browser(url)
        told: list[str] = []
        with keep_screen_on():
            while True:
                time.sleep(1)
                trouble = mirror.trouble()
                if trouble != told:
                    print("\n".join(trouble) or _("Following again."), file=sys.stderr)
                told = trouble
