"""Rendered pictures of a puzzle, and a reader that has been taught on them."""

from random import Random

from hanoi_exhibit import Position
from hanoi_exhibit.camera.learning import Example, learn
from hanoi_exhibit.camera.reader import Reader
from hanoi_exhibit.camera.simulated.flaws import Flaws
from hanoi_exhibit.camera.simulated.scene import Scene, viewpoint_for
from hanoi_exhibit.control.teaching import teaching_moves
from hanoi_exhibit.session.rigs import choose_rig
from hanoi_exhibit.views.arrangement import Moment
from tests.support.rigs import position_from


class Studio:
    """A studio is one robot and one camera. Each picture is taken at a random time of the day."""

    def __init__(self, rig="gantry", disks=3, seed=0, angles=(), **scene):
        self.random = Random(seed)
        self.start = Position.tower(disks, "A")
        robot = choose_rig(rig)
        self.mechanism = robot.mechanism(self.start)
        picture = robot.picture(3)
        self.viewpoint = viewpoint_for(picture, *angles)
        self.scene = Scene(picture, self.viewpoint, seed=seed, **scene)
        self._flaws = Flaws(seed)

    def photograph(self, stacks, pose=None, held=None, hand=None, seconds=None):
        """With no pose, the robot is parked."""
        gap = self.mechanism.puzzle.hub_diameter if held else self.mechanism.gripper.open_gap
        moment = Moment(pose or self.mechanism.home, gap, tuple(map(tuple, stacks)), held)
        seconds = self.random.uniform(0, 3600) if seconds is None else seconds
        return self._flaws.added_to(self.draw(moment, hand), seconds)

    def draw(self, moment, hand):
        return self.scene.draw(moment, hand)

    def pose_on(self, position, peg):
        """Where the jaws are when they have just let go of that peg's top disk."""
        return self.mechanism.reach(self.mechanism.home, peg, len(position.on(peg))).end

    def examples(self):
        """Those with the robot parked, and those with it at work."""
        position, clear, busy = self.start, [], []
        for number, (move, is_new) in enumerate(teaching_moves(self.start)):
            position = position.after(move.source, move.target)
            if is_new:
                for examples, pose in ((clear, None), (busy, self.pose_on(position, move.target))):
                    picture = self.photograph(position.stacks, pose, seconds=3 * number)
                    examples.append(Example(picture, position))
        return clear, busy

    def taught_reader(self):
        return Reader(learn(*self.examples()), self.start.disks)

    def any_position(self):
        return position_from([self.random.randrange(3) for _ in range(self.start.disks)])

    def any_peg_in_use(self, position):
        return self.random.choice([peg for peg in position.pegs if position.on(peg)])

    def scene_of(self, kind):
        """A picture of that kind, and the one position that may be read from it, if any."""
        position = self.any_position()
        stacks = [list(stack) for stack in position.stacks]
        peg = self.any_peg_in_use(position)
        index = position.pegs.index(peg)
        pose = self.pose_on(position, peg)
        if kind == "parked":
            return self.photograph(stacks), position
        if kind == "at work":
            return self.photograph(stacks, pose), position
        if kind == "hand":
            hand = self.scene.hand_at(index, len(stacks[index]), self.random)
            return self.photograph(stacks, hand=hand), position
        if kind == "carried":
            other = self.mechanism.pegs[self.random.choice(position.pegs)]
            held = stacks[index].pop()
            pose = pose.toward(other, self.random.random())
            pose = pose._replace(z=self.mechanism.crossing_height)
            return self.photograph(stacks, pose, held), None
        if kind == "missing":
            stacks[index].pop()
            return self.photograph(stacks, self.random.choice([None, pose])), None
        assert kind == "illegal"
        if len(stacks[index]) < 2:
            return self.scene_of(kind)
        level = self.random.randrange(len(stacks[index]) - 1)
        stacks[index].append(stacks[index].pop(level))
        return self.photograph(stacks), None
