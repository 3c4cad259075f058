"""What a rig file does not say about a rig. These are design estimates, not measurements."""

from dataclasses import dataclass
from typing import NamedTuple


class ArmBuild(NamedTuple):
    """These are an arm's strength and its masses."""

    torque: float  # N m, of each servo when stalled at 4.8 V
    hand_kg: float  # the wrist and the gripper, printed solid, with screws and leads
    link_kg_per_mm: float  # with the rods that run beside it


LONG_ARM = ArmBuild(torque=0.92, hand_kg=0.085, link_kg_per_mm=0.0005)  # printed, with MG996Rs
SHORT_ARM = ArmBuild(torque=0.176, hand_kg=0.07, link_kg_per_mm=0.0002)  # acrylic, with SG90s


@dataclass(frozen=True)
class Build:
    grip_force: float = 3  # N, from each finger
    pad_friction: float = 0.8  # rubber on plastic
    friction: float = 0.3  # plastic on plastic
    density: float = 1240  # kg/m3: solid PLA
    # A gantry has no Y axis, so its gripper floats that way.
    float_travel: float = 4  # mm to each side; 0 is a rigid gripper
    float_stiffness: float = 0.3  # N/mm
    axis_force: float = 30  # N: a NEMA 17 on an 80 mm pulley
    axis_stiffness: float = 20  # N/mm, with the belt
    servo_torque: float | None = None  # N m, stalled; None suits the arm's size
    servo_band: float = 5  # degrees of error at which a servo gives all of it
    # Calibration sets each joint with the gripper on, which takes out the sag at its centre.
    is_calibrated: bool = True

    def arm(self, upper_arm: float) -> ArmBuild:
        usual = LONG_ARM if upper_arm > 100 else SHORT_ARM
        return usual._replace(torque=self.servo_torque or usual.torque)
