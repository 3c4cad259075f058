"""The SO-101 as jointed bodies, from its makers' model. Gravity acts on all of it."""

from cmath import phase
from dataclasses import dataclass
from math import cos, degrees, radians, sin
from typing import NamedTuple

from hanoi_exhibit.sim.mechanics import Tool
from hanoi_exhibit.sim.physics.build import Build
from hanoi_exhibit.sim.physics.machines import LINKED, RobotBodies
from hanoi_exhibit.sim.physics.mjcf import Part, metres, shape, tag
from hanoi_exhibit.sim.so101 import mechanics as model
from hanoi_exhibit.sim.so101.mechanics import So101Mechanics
from hanoi_exhibit.sim.so101.servo import OHMS, VOLT_SECONDS

Vector = tuple[float, float, float]


class Link(NamedTuple):
    """A link turns about its own z. Its place is given in its parent's frame, in mm."""

    origin: Vector
    roll_pitch_yaw: Vector
    kilograms: float
    centre: Vector


CHAIN = (
    Link((0, 0, 62.4), (180, 0, -180), 0.100, (-30.8, 0, -25.3)),  # from the foot of the pan axis
    Link((-30.40, -18.28, -54.2), (-90, -90, 0), 0.103, (-89.8, -8.4, 18.4)),
    Link((-112.57, -28, 0), (0, 0, 90), 0.104, (-98.1, 3.2, 18.3)),
    Link((-134.9, 5.2, 0), (0, 0, -90), 0.079, (0, -38.6, 28.1)),
    Link((0, -61.1, 18.1), (90, 2.79, 180), 0.087, (0, 0, -25.2)),
    Link((20.2, 18.8, -23.4), (90, 0, 0), 0.012, (-1.6, -30, 19.3)),
)
PADS = (-7.9, -0.22, -98.13)  # on the fifth link
MOVING_PAD = (-12.3, -74.73, 19.02)  # on the sixth
SHAFTS = [f"shaft{number}" for number in range(len(CHAIN))]
PLAYS = [f"play{number}" for number in range(len(CHAIN))]

# A finger's face steps back three times. Each step has its depth, and cross-sections: how far
# each is past the pad's middle, how far its back is from the pad, and half its width.
FINGER = (
    (0, ((6.3, 3.5, 1.2), (5, 5.4, 2.6), (3, 6.2, 3.9), (0, 7.3, 5), (-3.7, 8.6, 5.9))),
    (2, ((-3.7, 8.6, 5.9), (-13.7, 12.2, 7.2))),
    (3.7, ((-13.7, 12.2, 7.2), (-34, 19.6, 8.8))),
    (5.4, ((-34, 19.6, 8.8), (-60, 27.3, 13))),
)


@dataclass
class So101Bodies(RobotBodies):
    """These bodies are driven by the volts on six motors. Each joint has a second, for its play."""

    mechanics: So101Mechanics

    def model(self, build: Build) -> str:
        return self._model_without_jaws(build)

    def set_points(self, tool: Tool, gap: float) -> list[float]:
        return [0.0] * len(CHAIN)

    def joint_positions(self, drives: list[float]) -> dict[str, float]:
        angles = [*self.mechanics.shafts, *self.mechanics.plays]
        return dict(zip([*SHAFTS, *PLAYS], angles, strict=True))

    def _model_without_jaws(self, build: Build) -> str:
        """Its jaw is one of its six joints."""
        mechanics = self.mechanics
        palm = shape(Part.PALM, type="box", size=metres(33, 24, 20), pos=metres(0, 0, -13))
        pads = tag("body", tag("body", name="tool"), name="mount", pos=metres(*PADS))
        # Each finger's frame has x towards its tip, and y towards its back.
        body = self._link(5, _finger(MOVING_PAD, (0, -1, 0, 1, 0, 0)))
        body = self._link(4, body, palm, pads, _finger(PADS, (0, 0, -1, -1, 0, 0)))
        for number in (3, 2, 1, 0):
            body = self._link(number, body)
        base = tag(
            "body",
            body,
            pos=metres(mechanics.foot.real, mechanics.foot.imag, -mechanics.board),
            euler=(0, 0, degrees(phase(mechanics.heading))),
        )
        motors = (_motor(shaft, mechanics.supply) for shaft in SHAFTS)
        return tag("asset", *_finger_meshes()) + tag("worldbody", base) + tag("actuator", *motors)

    def _link(self, number: int, *parts: str) -> str:
        link = CHAIN[number]
        stiff = {"solreflimit": LINKED["solref"], "solimplimit": LINKED["solimp"]}
        shaft = tag(
            "joint",
            name=SHAFTS[number],
            range=model.LIMITS[number],
            armature=model.ROTOR,
            damping=model.DRAG,
            frictionloss=model.FRICTION,
            solimpfriction=(0.99, 0.999, 0.001),
            **stiff,
        )
        half = max(0.01, degrees(self.mechanics.half_play))
        play = tag(
            "joint", name=PLAYS[number], range=(-half, half), armature=5e-4, damping=0.02, **stiff
        )
        inertia = (link.kilograms * 8e-4,) * 3
        mass = tag("inertial", pos=metres(*link.centre), mass=link.kilograms, diaginertia=inertia)
        frame = _x_and_y(*map(radians, link.roll_pitch_yaw))
        return tag("body", mass, shaft, play, *parts, pos=metres(*link.origin), xyaxes=frame)


def _motor(joint: str, supply: float) -> str:
    most = model.STALL_A_VOLT * max(1, supply)
    a_volt = VOLT_SECONDS / OHMS
    return tag(
        "general",
        joint=joint,
        gainprm=a_volt,
        biastype="affine",
        biasprm=(0, 0, -a_volt * VOLT_SECONDS),
        forcerange=(-most, most),
    )


def _finger(pad: Vector, axes: tuple[int, ...]) -> str:
    """The stock fingers are bare plastic."""
    return "".join(
        shape(Part.FINGER, type="mesh", mesh=f"finger{step}", pos=metres(*pad), xyaxes=axes)
        for step in range(len(FINGER))
    )


def _finger_meshes() -> list[str]:
    meshes = []
    for step, (face, sections) in enumerate(FINGER):
        corners = [
            metres(along, y, side * half_width)
            for along, back, half_width in sections
            for y in (face, back)
            for side in (-1, 1)
        ]
        meshes.append(tag("mesh", name=f"finger{step}", vertex=sum(corners, ())))
    return meshes


def _x_and_y(roll: float, pitch: float, yaw: float) -> tuple[float, ...]:
    """A frame's first two axes, turned as URDF turns them."""
    x = (cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), -sin(pitch))
    y = (
        cos(yaw) * sin(pitch) * sin(roll) - sin(yaw) * cos(roll),
        sin(yaw) * sin(pitch) * sin(roll) + cos(yaw) * cos(roll),
        cos(pitch) * sin(roll),
    )
    return (*x, *y)
