"""Plans from positions that are too many to search."""

import time
from random import Random

from hanoi_exhibit import Plan, solve
from tests.support.strays import strayed

GAMES = [
    (9, 4),
    (12, 4),
    (20, 4),
    (8, 5),
    (12, 5),
    (20, 5),
    (7, 6),
    (12, 6),
    (10, 7),
    (6, 8),
    (14, 8),
]
SAMPLES = 100


def planning():
    random = Random(1)
    worst = slowest = 0
    for disks, pegs in GAMES:
        plan = solve(disks, pegs=pegs)
        for _ in range(SAMPLES):
            position, by_going_back = strayed(plan, random, most_moves=6)
            began = time.perf_counter()
            count = Plan(position, plan.goal).count
            slowest = max(slowest, time.perf_counter() - began)
            worst = max(worst, count / max(1, by_going_back))
    yield (
        worst <= 1.2,
        f"{SAMPLES * len(GAMES)} positions up to 6 moves off a plan: at worst {worst:.2f} x the "
        f"moves of going back to it (target 1.2); the slowest took {slowest:.2f} s",
    )
