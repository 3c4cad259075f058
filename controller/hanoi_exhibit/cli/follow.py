import sys
import time
from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Position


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
    from hanoi_exhibit.session.rigs import Lineup
    from hanoi_exhibit.system.awake import stay_awake

    lineup = Lineup(rigs or [], ports or [], Position.tower(1, "A")) if rigs or ports else None
    if lineup and lineup.robot:
        raise InputError("A follower cannot move a robot. Give it LED panels, or no --rig.")
    with open_mirror(redis, lineup.displays if lineup else [], listen) as (mirror, url):
        print(url, flush=True)
        print("The exhibit is mirrored at that address. Ctrl-C ends it.", file=sys.stderr)
        if not no_browser:
            options.open_browser(url)
        told: list[str] = []
        with stay_awake():
            while True:
                time.sleep(1)
                if (trouble := mirror.trouble()) != told:
                    print("\n".join(told := trouble) or "Following again.", file=sys.stderr)
