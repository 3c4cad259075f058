"""MuJoCo, in mm and newtons. No other module imports it."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.sim.mechanics import SAMPLE_S
from hanoi_exhibit.sim.physics.machines import DAMPING_S
from hanoi_exhibit.sim.physics.mjcf import MM, SOLID, Part, metres
from hanoi_exhibit.sim.physics.scene import STEPS
from hanoi_exhibit.system.language import _

Point = tuple[float, float, float]


class Touch(NamedTuple):
    """One point of contact. `part` comes before `other` in `Part`; a disk of 0 is none."""

    part: Part
    disk: int
    other: Part
    other_disk: int
    force: float
    steepness: float  # of the force: 1 is vertical


class Lie(NamedTuple):
    """How a disk lies."""

    x: float
    y: float
    z: float  # of the middle of its underside
    upright: float  # the cosine of its tilt
    speed: float


class Engine:
    def __init__(self, xml: str, disks: int) -> None:
        try:
            import mujoco
        except (ImportError, OSError, RuntimeError):
            raise RigError(
                "no-simulator",
                _(
                    "The physics world needs MuJoCo. Install the `physics` extra, with pip "
                    'install ".[physics]" in the project\'s folder.'
                ),
            ) from None

        self._mujoco = mujoco
        try:
            self._model = model = mujoco.MjModel.from_xml_string(xml)
        except ValueError as error:
            cause = str(error).splitlines()[0].removeprefix("Error: ")
            raise InputError(
                _(
                    "The physics world cannot build this rig ({cause}). Check its [puzzle] sizes."
                ).format(cause=cause)
            ) from None
        self._data = data = mujoco.MjData(model)
        owners = [int(user[0]) for user in model.geom_user]
        self._shapes = list(zip(map(Part, model.geom_contype.tolist()), owners, strict=True))
        self._fingers = [n for n, (part, _owner) in enumerate(self._shapes) if part is Part.FINGER]
        self._solids = [n for n, (part, _owner) in enumerate(self._shapes) if part in SOLID]
        self._disks = {
            disk: data.joint(model.body(f"disk{disk}").jntadr[0]) for disk in range(1, disks + 1)
        }
        self._tool, self._mount = data.body("tool"), data.body("mount")
        self._places = {model.joint(n).name: int(at) for n, at in enumerate(model.jnt_qposadr)}
        self._drives: list[float] = []

    def arrange(
        self, disks: dict[int, Point], joints: dict[str, float], drives: list[float]
    ) -> None:
        """Put everything in place, at rest. A disk with no place is taken away."""
        self._mujoco.mj_resetData(self._model, self._data)
        for disk, joint in self._disks.items():
            joint.qpos[:] = (*metres(*disks.get(disk, (500.0 * disk, 20_000, 0))), 1, 0, 0, 0)
        for name, position in joints.items():
            self._data.joint(name).qpos[0] = position
        self._data.ctrl[:] = self._drives = drives
        self._mujoco.mj_forward(self._model, self._data)

    def advance(self, drives: list[float]) -> None:
        """One sample's time, in which the set points go steadily to `drives`."""
        model, data = self._model, self._data
        for step in range(1, STEPS + 1):
            # Leading by the damping makes it resist only a difference in speed.
            share = step / STEPS + DAMPING_S / SAMPLE_S
            data.ctrl[:] = [a + (b - a) * share for a, b in zip(self._drives, drives, strict=True)]
            self._mujoco.mj_step(model, data)
        self._drives = drives

    def hold(self, drives: list[float]) -> None:
        """One sample's time, with the drives at these values throughout."""
        self._data.ctrl[:] = drives
        self._mujoco.mj_step(self._model, self._data, STEPS)

    def positions(self, joints: list[str]) -> list[float]:
        return [float(self._data.qpos[self._places[name]]) for name in joints]

    @property
    def gap(self) -> float:
        return self.positions(["left"])[0] * 2 / MM

    @property
    def mount(self) -> Point:
        """Where the tool would be if it did not float."""
        x, y, z = self._mount.xpos.tolist()
        return x / MM, y / MM, z / MM

    @property
    def tool(self) -> tuple[float, float, float, float, float]:
        """Its place, and the way that its fingers point."""
        (x, y, z), turn = self._tool.xpos.tolist(), self._tool.xmat.tolist()
        return x / MM, y / MM, z / MM, turn[0], turn[3]

    @property
    def straining(self) -> bool:
        """Whether any drive but the jaws' is at the limit of its force."""
        forces, limits = self._data.actuator_force.tolist(), self._model.actuator_forcerange[:, 1]
        return any(abs(f) >= most for f, most in zip(forces[:-1], limits.tolist(), strict=False))

    def effort(self, joint: str) -> tuple[float, float]:
        """The force on a joint from its drive, and the joint's speed, in SI units."""
        state = self._data.joint(joint)
        return float(state.qfrc_actuator[0]), float(state.qvel[0])

    @property
    def fastest(self) -> float:
        """The speed of the fastest joint or disk, in m/s or rad/s."""
        return float(abs(self._data.qvel).max())

    def lie(self, disk: int) -> Lie:
        joint = self._disks[disk]
        x, y, z, _w, roll, pitch, _yaw = joint.qpos.tolist()
        speed = hypot(*joint.qvel.tolist()[:3]) / MM
        return Lie(x / MM, y / MM, z / MM, 1 - 2 * (roll**2 + pitch**2), speed)

    def touches(self) -> Iterator[Touch]:
        contacts, forces = self._data.contact, self._data.efc_force.tolist()
        for (a, b), row, steepness in zip(
            contacts.geom.tolist(),
            contacts.efc_address.tolist(),
            contacts.frame[:, 2].tolist(),
            strict=True,
        ):
            if row >= 0 and forces[row] > 0:
                first, second = sorted((self._shapes[a], self._shapes[b]))
                yield Touch(first[0], first[1], second[0], second[1], forces[row], abs(steepness))

    def fingers_within(self, mm: float) -> bool:
        """Of any disk."""
        distance, model, data = self._mujoco.mj_geomDistance, self._model, self._data
        return any(
            distance(model, data, finger, solid, 2 * mm * MM, None) < mm * MM
            for finger in self._fingers
            for solid in self._solids
        )

    def let_disks_through_fingers(self, through: bool) -> None:
        for solid in self._solids:
            meets = int(self._model.geom_conaffinity[solid]) | Part.FINGER.value
            self._model.geom_conaffinity[solid] = meets ^ (Part.FINGER.value if through else 0)
