"""Seeded games under faults. Replay one: `python -m tests.support.campaign PROFILE RIG SEED`."""

import sys
from collections import Counter
from contextlib import contextmanager, nullcontext
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hanoi_exhibit import RigError
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.session.operators import ProgramOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.players import GamePlayer
from hanoi_exhibit.session.records import Records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.device import Conditions
from tests.support.hall import in_a_hall
from tests.support.machines import FIRMWARES, machine
from tests.support.referee import Beliefs, Detections, WireTap
from tests.support.rigs import PANELS, ROBOTS, SO101, position_from, saved, simulation_of

LINE = {"bit-flip": 0.001, "byte-loss": 0.001, "reply-loss": 0.02, "boot-noise": 1}
GENTLE = LINE | {"unplug": 0.03, "host-freeze": 0.003, "missed-pick": 0.03}
ROUGH = {"reset": 0.03, "dropped-disk": 0.02, "lost-steps": 0.005, "limit-glitch": 0.05}
HANDS = {"moved-disk": 0.005, "removed-disk": 0.005}  # touch cannot see swapped-disks
# The faults, and the chance for each move that the host crashes.
PROFILES = {
    "all": (GENTLE | ROUGH | HANDS, 0.03),
    "gentle": (GENTLE, 0.05),
    "limit-glitch": ({"limit-glitch": 0.5}, 0),
    "reset": ({"reset": 0.1}, 0),
    "dropped-disk": ({"dropped-disk": 0.1}, 0),
    "lost-steps": ({"lost-steps": 0.01}, 0),
    "moved-disk": ({"moved-disk": 0.02}, 0),
    "removed-disk": ({"removed-disk": 0.02}, 0),
}
HARMLESS = ("gentle", "limit-glitch")  # no call, drop or collision is allowed
# Without a grip switch a robot can notice nothing, so these are the firmwares that can read one.
MACHINES = ("grbl-1.1", "grblhal", "fluidnc", "marlin-2", "marlin-1")
MOST_DISKS = ROBOTS | SO101 | PANELS | dict.fromkeys(MACHINES, 8)
EFFECTS_A_MOVE = {"gantry": 40, "arm": 90, "mearm": 110} | dict.fromkeys(MACHINES, 200)  # roughly
EFFECTS_A_MOVE["so101"] = 600
FAULTY_S_A_MOVE, CALM_S_A_MOVE = 60, 12


def play(profile, rig, seed, moves=200, boost=1, chip=None):
    """One game of about `moves`, with faults `boost` times as often. Raises if it goes wrong."""
    random = Random(f"{profile} {rig} {seed}")
    rates, crash_rate = PROFILES[profile]
    faults = {name: rate if name in LINE else rate * boost for name, rate in rates.items()}
    disks = random.randint(2, min(MOST_DISKS[rig], moves.bit_length()))
    start = goal = position_from([random.randrange(3) for _ in range(disks)])
    while goal == start:
        goal = position_from([random.randrange(3) for _ in range(disks)])
    game = Game(goal, start, max(1, round(moves / Game(goal, start).moves_from(start))))
    if rig in PANELS:
        return _on_a_panel(rig, start, game, faults, seed)
    with (
        _rig_file(rig, random) as file,
        in_a_hall(file, start, faults=faults, seed=seed, chip=chip) as hall,
    ):
        crash_chance = crash_rate * boost / EFFECTS_A_MOVE[rig]
        return _on_a_robot(hall, game, profile, random, crash_chance)


@contextmanager
def _rig_file(rig, random):
    """A preset's name, or a machine's file. Half of those with soft limits have them off."""
    if rig not in MACHINES:
        yield rig
        return
    settings = {"20": random.randrange(2)} if FIRMWARES[rig] == "grbl" else {}
    with TemporaryDirectory() as folder:
        yield saved(Path(folder), machine(rig, settings, gripper={"switch": True}))


def _last_goal(game):
    return [list(stack) for stack in (game.goal if game.rounds % 2 else game.then).stacks]


def _on_a_panel(rig, start, game, faults, seed):
    options = Options(start, game=game, conditions=Conditions(faults, seed))
    with Session(RigSet([rig]), options, Records(), ProgramOperator()) as session:
        session.play()
    board = simulation_of(session)
    assert board.world.verdict()["position"] == _last_goal(game), "solved, but not on the panel"
    return Counter(board.noise.injected, moves=session.controller.status.moves)


class _CheckedPlayer(GamePlayer):
    """After each move and each round, this player has the controller's belief judged."""

    def __init__(self, session, beliefs, detections):
        super().__init__(session)
        self._beliefs = beliefs
        self._detections = detections
        self._has_moved = False

    def plays_on(self):
        if self._has_moved:
            self._beliefs.judge_move(self._state.status.position)
            self._detections.moved()
        self._has_moved = True
        return super().plays_on()

    def _round_is_solved(self):
        is_solved = super()._round_is_solved()
        if is_solved:
            self._beliefs.judge_round(self._state.status.position)
        return is_solved


def _on_a_robot(hall, game, profile, random, crash_chance):
    world, noise, tally = hall.world, hall.board.noise, Counter()
    tap, shortest = WireTap(hall.board), game.moves_from(hall.start)
    detections = Detections(hall, profile)
    beliefs = Beliefs(hall)
    calm_at = shortest * FAULTY_S_A_MOVE

    def crashes_now():
        if hall.board.now > calm_at:
            noise.rates.clear()
            assert hall.board.now < calm_at + 600 + shortest * CALM_S_A_MOVE, "it never finishes"
        return bool(noise.rates) and random.random() < crash_chance

    def run():
        with (
            beliefs.watching(),
            detections.watching() if profile in Detections.SIGNS else nullcontext(),
            hall.session(game=game, start=Resume(otherwise=Afresh(confirmed=True))) as session,
        ):
            session.play(_CheckedPlayer(session, beliefs, detections))

    hall.crashes_now = crashes_now
    while True:
        try:
            if hall.survives(run):
                break
            tally["host-crash"] += 1
            if profile == "all" and random.random() < 0.3:
                tally["power-cut"] += 1
                hall.cut_the_boards_power()
            hall.wait(random.choice([0, random.uniform(0, 3)]))
        except RigError as error:
            # With no checksum, a noisy line can spoil every recovery, until the operator quits.
            if error.code == "off-course":
                tally["operator-quit"] += 1
            else:  # It was started with the cable out, or it came out in the first greeting.
                assert error.code in ("port", "port-lost"), f"it gave up: {error!r}"  # noqa: PT017
            hall.wait(1)

    assert world.verdict()["position"] == _last_goal(game), "solved, but the world disagrees"
    beliefs.judge_order()
    assert hall.rig not in ROBOTS or not tap.twice, f"carried out twice: {tap.twice}"
    harm = {"calls": len(hall.calls), "drops": world.drops, "collisions": world.collisions}
    if profile in HARMLESS:
        assert not any(harm.values()), f"{harm} {hall.calls}"
        assert world.transfers == shortest, "not the shortest way"
    tally.update(noise.injected, moves=world.transfers, **harm)
    tally["on-smaller"] = world.on_smaller
    return tally + detections.tally()


if __name__ == "__main__":
    print(dict(play(sys.argv[1], sys.argv[2], int(sys.argv[3]))))
