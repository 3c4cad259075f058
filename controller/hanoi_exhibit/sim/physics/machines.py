"""The gantry and the arm as jointed bodies.

Each drive is a damped spring of limited force. Its far end is where the step count, or the
servo's own control loop, says that the joint should be.
"""

from abc import ABC, abstractmethod
from cmath import phase
from dataclasses import dataclass
from math import cos, degrees, radians

from hanoi_exhibit.rig.spec import ArmSpec, RobotSpec
from hanoi_exhibit.sim.mechanics import ArmMechanics, Mechanics, Tool
from hanoi_exhibit.sim.physics.build import ArmBuild, Build
from hanoi_exhibit.sim.physics.mjcf import MM, Part, lump, metres, shape, tag

DAMPING_S = 0.008  # a drive's damping over its stiffness
RINGING = 200  # rad/s. It sets a drive's own inertia, and keeps it stable at the engine's step.
JAW_STIFFNESS = 6000  # N/m
JAW_OPENING = 10  # N
LINKED = {"solref": (0.004, 1), "solimp": (0.999, 0.9999, 0.001)}
GRIPPER_KG = 0.02  # without its fingers. The rest of an arm's hand is at its wrist.
FINGER_KG = 0.005
PIVOT_KG = 0.005
GRAVITY = 9.81


class RobotBodies(ABC):
    """These are a robot's rigid bodies and drives, which follow its `mechanics`."""

    mechanics: Mechanics

    def model(self, build: Build) -> str:
        # One servo moves both fingers, so it bears the force of both.
        jaws = _drive("left", JAW_STIFFNESS, (-2 * build.grip_force, JAW_OPENING))
        return self._model_without_jaws(build) + jaws + _linked("right", "left", 1)

    @abstractmethod
    def set_points(self, tool: Tool, gap: float) -> list[float]:
        """For the drives, in their order. The jaws' is the last."""

    @abstractmethod
    def joint_positions(self, drives: list[float]) -> dict[str, float]:
        """With every drive at its set point."""

    @abstractmethod
    def _model_without_jaws(self, build: Build) -> str: ...


@dataclass
class GantryBodies(RobotBodies):
    """A gantry is one carriage, on two slides. A counter-spring bears its weight."""

    spec: RobotSpec
    mechanics: Mechanics

    def set_points(self, tool: Tool, gap: float) -> list[float]:
        return [*metres(tool.x, tool.z, gap / 2)]

    def joint_positions(self, drives: list[float]) -> dict[str, float]:
        x, z, finger = drives
        return {"left": finger, "right": finger, "x": x, "z": z}

    def _model_without_jaws(self, build: Build) -> str:
        return _gantry(self.spec, self.mechanics, build)


@dataclass
class ArmBodies(RobotBodies):
    """An arm is a turret and two links, with linkages that keep the claw level.

    Its servos bear its whole weight.
    """

    spec: ArmSpec
    mechanics: ArmMechanics

    def set_points(self, tool: Tool, gap: float) -> list[float]:
        return [*map(radians, self.mechanics.angles), gap / 2 * MM]

    def joint_positions(self, drives: list[float]) -> dict[str, float]:
        base, upper, fore, finger = drives
        driven = {"base": base, "shoulder": upper, "elbow": fore}
        return {"left": finger, "right": finger, "plate": -upper, "wrist": -fore, **driven}

    def _model_without_jaws(self, build: Build) -> str:
        return _arm(self.spec, self.mechanics, build)


def _gantry(spec: RobotSpec, mechanics: Mechanics, build: Build) -> str:
    stiffness, force = build.axis_stiffness / MM, build.axis_force
    spring, travel = build.float_stiffness / MM, build.float_travel
    floating = tag(
        "joint",
        type="slide",
        axis=(0, 1, 0),
        range=metres(-travel, travel),
        stiffness=spring,
        damping=(spring * GRIPPER_KG) ** 0.5 * 2,
        solreflimit=LINKED["solref"],
        solimplimit=LINKED["solimp"],
    )
    carriage = _body(
        "mount",
        lump(0.05),
        _joint("x", "slide", (1, 0, 0), stiffness),
        _joint("z", "slide", (0, 0, 1), stiffness),
        _gripper(spec, mechanics, build, floating if travel else "", is_borne=True),
        is_borne=True,
    )
    drives = (_drive(axis, stiffness, (-force, force)) for axis in "xz")
    return tag("worldbody", carriage) + "".join(drives)


def _arm(spec: ArmSpec, mechanics: ArmMechanics, build: Build) -> str:
    arm, foot, lifting = spec.arm, mechanics.foot, (0, -1, 0)
    made = build.arm(arm.upper_arm)
    torques = [made.torque * servo.gear for servo in spec.joints.values()]
    base, shoulder, elbow = stiffnesses = [
        torque * servo.gear / radians(build.servo_band)
        for torque, servo in zip(torques, spec.joints.values(), strict=True)
    ]

    def link(name: str, start: float, length: float, stiffness: float, end: str) -> str:
        mass = lump(_link_kg(made, length), length / 2)
        return _body(name, mass, _joint(name, "hinge", lifting, stiffness), end, x=start)

    claw = _body("mount", _gripper(spec, mechanics, build), x=arm.tool_offset, z=-arm.tool_drop)
    # This puts the whole hand's centre of mass about half way to the jaws.
    rest_of_hand = lump(made.hand_kg - GRIPPER_KG - 2 * FINGER_KG, arm.tool_offset / 10)
    wrist = _body("wrist", rest_of_hand, _joint("wrist", "hinge", lifting, 0), claw, x=arm.forearm)
    # Parallel linkages keep level both the claw and a plate at the elbow, which bears the forearm.
    plate = link("plate", arm.upper_arm, 0, 0, link("elbow", 0, arm.forearm, elbow, wrist))
    turret = tag(
        "body",
        lump(0.1),
        _joint("base", "hinge", (0, 0, -1), base),
        link("shoulder", 0, arm.upper_arm, shoulder, plate),
        pos=metres(foot.real, foot.imag, arm.base_height - arm.riser),
        euler=(0, 0, degrees(phase(mechanics.heading))),
    )

    at_centre = holding_torques(spec, made, spec.shoulder.center, spec.elbow.center)
    preloads = (0, *at_centre) if build.is_calibrated else (0, 0, 0)
    drives = map(_drive, spec.joints, stiffnesses, [(-most, most) for most in torques], preloads)
    linkages = _linked("plate", "shoulder", -1) + _linked("wrist", "elbow", -1)
    return tag("worldbody", turret) + linkages + "".join(drives)


def holding_torques(
    spec: ArmSpec, made: ArmBuild, shoulder: float, elbow: float, disk_kg: float = 0
) -> tuple[float, float]:
    """What holds the shoulder and the elbow at these angles, in N m.

    The levelling rods bear the hand's overhang, so its weight acts at the wrist.
    """
    arm = spec.arm
    forearm_kg, upper_arm_kg = _link_kg(made, arm.forearm), _link_kg(made, arm.upper_arm)
    at_wrist = made.hand_kg + disk_kg
    on_elbow = (at_wrist + forearm_kg / 2) * arm.forearm
    on_shoulder = (at_wrist + forearm_kg + PIVOT_KG + upper_arm_kg / 2) * arm.upper_arm
    return (
        on_shoulder * MM * GRAVITY * cos(radians(shoulder)),
        on_elbow * MM * GRAVITY * cos(radians(elbow)),
    )


def _link_kg(made: ArmBuild, length: float) -> float:
    return PIVOT_KG + length * made.link_kg_per_mm


def _gripper(
    spec: RobotSpec, mechanics: Mechanics, build: Build, floating: str = "", is_borne: bool = False
) -> str:
    """The fingers point along x, and close along y."""
    gripper = spec.gripper
    ahead, behind, thickness = (
        gripper.finger_width / 2,
        mechanics.finger_length,
        gripper.finger_thickness,
    )
    bottom, height = spec.puzzle.plate_thickness + gripper.finger_lift, gripper.finger_height

    def finger(name: str, side: int) -> str:
        pad = shape(
            Part.FINGER,
            type="box",
            size=metres((ahead + behind) / 2, thickness / 2, height / 2),
            pos=metres((ahead - behind) / 2, side * thickness / 2, bottom + height / 2),
            friction=build.pad_friction,
            priority=1,
        )
        slide = _joint(name, "slide", (0, side, 0), JAW_STIFFNESS / 2)
        return _body(name, lump(FINGER_KG), slide, pad, is_borne=is_borne)

    palm = shape(
        Part.PALM,
        type="box",
        size=metres(ahead, gripper.open_gap / 2 + thickness, thickness / 2),
        pos=metres(0, 0, bottom + height + thickness / 2),
    )
    parts = (floating, palm * mechanics.palm_overhead, finger("left", 1), finger("right", -1))
    return _body("tool", lump(GRIPPER_KG), *parts, is_borne=is_borne)


def _body(name: str, *parts: str, x: float = 0, z: float = 0, is_borne: bool = False) -> str:
    return tag("body", *parts, name=name, pos=metres(x, 0, z), gravcomp=int(is_borne))


def _joint(name: str, kind: str, axis: tuple[int, int, int], drive_stiffness: float) -> str:
    return tag("joint", name=name, type=kind, axis=axis, armature=drive_stiffness / RINGING**2)


def _linked(joint: str, leader: str, ratio: int) -> str:
    link = tag("joint", joint1=joint, joint2=leader, polycoef=(0, ratio, 0, 0, 0), **LINKED)
    return tag("equality", link)


def _drive(joint: str, stiffness: float, forces: tuple[float, float], preload: float = 0) -> str:
    """`preload` is its force when the joint is just at its set point."""
    spring = tag(
        "general",
        joint=joint,
        gainprm=stiffness,
        biastype="affine",
        biasprm=(preload, -stiffness, -stiffness * DAMPING_S),
        forcerange=forces,
    )
    return tag("actuator", spring)
