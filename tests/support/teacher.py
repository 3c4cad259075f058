"""Stands in for a person at calibration, who reads to 0.5 mm and 0.5 degrees."""

from random import Random

from hanoi_exhibit import RigError


class Teacher:
    def __init__(self, board, built, seed=0):
        self.board, self.built, self.world = board, built, board.world
        self._random = Random(seed)
        self.collisions_before_the_trial = 0
        self.is_nudging = False
        self.titles = []  # of the steps begun
        self.actions = 0  # answers and key presses
        self.world.tracer = self._see

    def _see(self, tool, gap):
        self.tool, self.gap = tool, gap

    def _wait(self, seconds=0.25):
        until = self.board.now + seconds
        while self.board.now < until:
            self.board.read(until)

    def begin_step(self, number, count, title):
        self.titles.append(title)

    def steps_to_redo(self, why, titles, current):
        raise RigError("not-calibrated", why)

    def prepare(self, prompt):
        self.actions += 1
        self._wait()
        self._before = self.tool
        self.world.glitching = prompt.part if prompt.topic == "hold-switch" else None
        if prompt.topic == "centre" and self.built.kind == "gantry":
            self.world.mechanics.slip(90 - self.tool.x - 45, 50 - self.tool.z)
        if prompt.topic == "trial":
            self.collisions_before_the_trial = self.world.collisions
        self._wait()

    def _moved(self, axis):
        return getattr(self.tool, axis) - getattr(self._before, axis)

    def choose(self, prompt, choices):
        self.actions += 1
        if prompt.topic == "stop-switch":
            for self.board.chip.probe.stop_switch in (1, 0):
                self._wait()
        if prompt.topic == "direction":
            moved = self._moved(prompt.part)
            return 2 if abs(moved) < 0.5 else 3 if abs(moved) > 20 else int(moved < 0)
        if prompt.topic == "switch-end":
            axis = getattr(self.built, prompt.part)
            return int(axis.switch < axis.min)
        if prompt.topic == "grip-switch":
            return int(not self.built.gripper.switch)
        if prompt.topic == "verdict":
            return int(self.world.collisions > self.collisions_before_the_trial)
        return 0

    def measure(self, prompt):
        return round(abs(self._moved(prompt.part)) + self._random.uniform(-0.5, 0.5))

    def _errors(self, prompt):
        """How far there is to go in each direction."""
        self._wait()
        if prompt.topic == "gap":
            return [prompt.value - self.gap]
        if prompt.topic == "angle":
            joint = self.world.mechanics._joints[list(self.built.joints).index(prompt.part)]
            return [prompt.value - joint.follow(0)]
        (x, y), tool = self.world.mechanics.pegs["ABC".index(prompt.part)], self.tool
        fingers = tool.z + self.built.puzzle.plate_thickness + self.built.gripper.finger_lift
        dx, dy, up = x - tool.x, y - tool.y, self.built.puzzle.peg_height - fingers
        if self.built.kind == "gantry":
            return [dx, up]
        if self.built.kind != "arm":
            return [dx, up, dy]
        return [dx * tool.along_y - dy * tool.along_x, up, dx * tool.along_x + dy * tool.along_y]

    def jog(self, prompt, directions):
        """Like a person, it finds out which key goes which way by trying one."""
        misjudged = [self._random.uniform(-0.5, 0.5) for _ in directions]
        order = sorted(range(len(directions)), key=lambda index: directions[index] == "up")
        for index in order * 2:
            sign = 1
            for _ in range(150):
                error = self._errors(prompt)[index] + misjudged[index]
                if abs(error) < 0.25:
                    break
                size = 5 if abs(error) > 7 else 1 if abs(error) > 1.3 else 0.2
                self.actions += 1
                self.is_nudging = True
                try:
                    yield index, sign * size * (1 if error > 0 else -1)
                finally:
                    self.is_nudging = False
                after = self._errors(prompt)[index] + misjudged[index]
                sign *= -1 if size >= 1 and abs(after) > abs(error) + 0.1 else 1
                sign *= -1 if size < 1 and abs(after) > abs(error) + 0.02 else 1
            else:
                raise AssertionError(f"cannot reach {prompt}")
