"""The physics world as MuJoCo's own renderer draws it, which shares nothing with ours."""

import mujoco
import numpy as np

from hanoi_exhibit.camera.simulated.scene import FILAMENT_COLOURS
from hanoi_exhibit.sim.physics.mjcf import MM, Part
from tests.support.rigs import rig, simulate_robot
from tests.support.scenes import Studio

WOOD = (0.72, 0.62, 0.48, 1)
GREY = (0.4, 0.4, 0.42, 1)


class PhysicsStudio(Studio):
    """In this studio the robot stays where it is at power-up, and the table is of wood."""

    def __init__(self, name, disks, angles):
        super().__init__(name, disks, 0, angles)
        self._world = simulate_robot(rig(name), self.start.stacks, physics=True).world
        pegs = np.array(self._world.mechanics.pegs)
        self._camera = mujoco.MjvCamera()
        self._camera.lookat = np.append(pegs.mean(axis=0), 30) * MM
        self._camera.distance = self.viewpoint.distance * MM
        self._camera.azimuth = 90 - angles[0]
        self._camera.elevation = -angles[1]

    def examples(self):
        return super().examples()[0], []

    def draw(self, moment, hand):
        self._world.restack(moment.stacks)
        engine = self._world._engine
        model = engine._model
        for number, (part, disk) in enumerate(engine._shapes):
            paint = [part / 255 for part in bytes.fromhex(FILAMENT_COLOURS[disk - 1][1:])]
            plain = WOOD if part in (Part.BOARD, Part.PEG) else GREY
            model.geom_rgba[number] = (*paint, 1) if disk else plain
        model.vis.headlight.ambient = (0.35, 0.35, 0.35)
        model.vis.headlight.diffuse = (0.6, 0.6, 0.6)
        model.stat.extent = 0.5
        with mujoco.Renderer(model, 480, 640) as renderer:
            renderer.update_scene(engine._data, self._camera)
            return np.ascontiguousarray(renderer.render()[..., ::-1])
