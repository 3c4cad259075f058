"""Long runs under faults. Each benchmark yields (whether a target is met, the figures)."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from hanoi_exhibit import Position
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.session.operators import ProgramOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.players import GamePlayer
from hanoi_exhibit.session.records import open_records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.device import Conditions
from tests.support.campaign import GENTLE, MACHINES, play
from tests.support.rigs import PANELS, flawless

DAY = 2_700  # moves
SLIP_HARM = (1_819 + 30) / 105 / 4  # a quarter of what homing every 100 moves, alone, allows


def _attempt(game):
    try:
        return play(*game)
    except Exception as error:
        replay = " ".join(map(str, game))
        print(f"python -m tests.support.campaign {replay}  # {error!r}", flush=True)
        return Counter(failures=1)


def _tally(profile, moves_by_rig):
    total = Counter()
    with ProcessPoolExecutor() as pool:
        for rig, moves in moves_by_rig.items():
            games, until = ((profile, rig, seed) for seed in count()), total["moves"] + moves
            while total["moves"] < until and total["failures"] < 20:
                batch = list(islice(games, min(20, 1 + (until - total["moves"]) // 200)))
                total += sum(pool.map(_attempt, batch), Counter(games=len(batch)))
    return total


def _counts(tally, *leave_out):
    shown = sorted(name for name in tally if isinstance(name, str) and name not in leave_out)
    return ", ".join(f"{tally[name]} {name}" for name in shown)


def campaign():
    for moves in (
        dict.fromkeys(MACHINES, 3_000),
        {"arm": 10_000, "mearm": 5_000},
        {"so101": 20_000},
        dict.fromkeys(PANELS, 1_000),
        {"gantry": 250_000},
    ):
        tally = _tally("all", moves)
        failed = f"{tally['failures']} failed (target 0)"
        yield not tally["failures"], f"{', '.join(moves)}: {failed}; {_counts(tally, 'failures')}"


def recovery():
    tally = _tally("gentle", {"gantry": 6_000, "arm": 2_000, "mearm": 2_000})
    tally += _tally("limit-glitch", {"gantry": 1_000, "arm": 500})
    failed = f"{tally['failures']} games with a call, a drop or a collision (target 0)"
    yield not tally["failures"], f"{failed}; {_counts(tally, 'failures')}"
    for fault, rig, moves in (
        ("reset", "gantry", 2_000),
        ("reset", "arm", 2_000),
        ("dropped-disk", "gantry", 2_000),
        ("dropped-disk", "arm", 2_000),
        ("lost-steps", "gantry", 10_000),
        ("moved-disk", "gantry", 2_000),
        ("moved-disk", "arm", 2_000),
        ("removed-disk", "gantry", 2_000),
        ("removed-disk", "arm", 2_000),
    ):
        tally = _tally(fault, {rig: moves})
        delays = [key[1] for key in tally.elements() if isinstance(key, tuple)]
        yield (
            not tally["failures"] and not tally["undetected"],
            f"{fault} on {rig}: {tally['undetected']} undetected (target 0), after a median of "
            f"{median(delays):.0f} moves and at most {max(delays)}; {_counts(tally)}",
        )
        if fault == "lost-steps":
            harm = (tally["collisions"] + tally["drops"]) / tally[fault]
            target = f"(target {SLIP_HARM:.1f})"
            yield harm <= SLIP_HARM, f"{harm:.1f} collisions and drops for each slip {target}"


def _resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


class _TimedPlayer(GamePlayer):
    """After each day's moves, this player notes the ms that a move took, and the memory used."""

    def __init__(self, session):
        super().__init__(session)
        self.days = []
        self._began = time.process_time()

    def plays_on(self):
        if self._state.status.moves >= DAY * (len(self.days) + 1):
            seconds = time.process_time() - self._began
            self.days.append((seconds / DAY * 1000, _resident_megabytes()))
            self._began = time.process_time()
        return super().plays_on()


def soak():
    """Ten days' moves in one session, with the journal, the log and the faults that do no harm."""
    start, goal = Position.tower(5, "A"), Position.tower(5, "C")
    rigs = RigSet(["gantry"])
    game = Game(goal, start, 10 * DAY // 31 + 1)
    options = Options(start, game=game, conditions=Conditions(GENTLE, seed=0))
    with TemporaryDirectory() as folder, open_records(rigs.lead, folder) as records:
        with Session(rigs, options, records, ProgramOperator()) as session:
            player = _TimedPlayer(session)
            session.play(player)
        stored = sum(file.stat().st_size for file in Path(folder).glob("*.sqlite*")) / 1e6
    (first_ms, first_mb), (last_ms, last_mb) = player.days[0], player.days[-1]
    made = session.controller.status.moves
    clean = session.open_rigs.robot_world.verdict() == flawless(goal)
    yield (
        clean and last_ms <= 1.25 * first_ms and last_mb <= first_mb + 2,
        f"{made} moves: {first_ms:.1f} ms a move and {first_mb:.1f} MB on the first day, "
        f"{last_ms:.1f} ms and {last_mb:.1f} MB on the tenth; the journal is {stored:.1f} MB",
    )
