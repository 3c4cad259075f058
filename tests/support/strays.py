"""Positions a few moves away from a tower's plan."""

from itertools import permutations


def strayed(plan, random, most_moves):
    """A position, and the moves that it takes to go back to the plan and finish it."""
    position = plan.start
    left = {position: plan.count}
    for made, move in enumerate(plan, start=1):
        position = position.after(move.source, move.target)
        left[position] = plan.count - made
    position = random.choice(list(left))
    moves = left[position]
    for _ in range(random.randint(0, most_moves)):
        tops = {peg: (position.on(peg) or [plan.start.disks + 1])[-1] for peg in position.pegs}
        legal = [(a, b) for a, b in permutations(position.pegs, 2) if tops[a] < tops[b]]
        position = position.after(*random.choice(legal))
        moves = min(moves + 1, left.get(position, moves + 1))
    return position, moves
