"""A whole simulated SO-101, with the settings that LeRobot leaves in its servos."""

from collections.abc import Sequence
from math import radians

from hanoi_exhibit.rig.so101_spec import SERVO_NAMES, Encoder, So101Spec
from hanoi_exhibit.sim.device import Conditions
from hanoi_exhibit.sim.so101 import servo
from hanoi_exhibit.sim.so101.bus import ServoBus
from hanoi_exhibit.sim.so101.mechanics import LIMITS, So101Mechanics
from hanoi_exhibit.sim.so101.servo import COUNTS_A_RADIAN, Servo
from hanoi_exhibit.sim.so101.world import So101World


def so101(spec: So101Spec, stacks: Sequence[Sequence[int]], conditions: Conditions) -> ServoBus:
    """With no seed, each joint's zero is exactly where the rig file says."""
    noise = conditions.noise()
    model = spec.simulation
    most = 0 if conditions.seed is None else radians(model.servo_error) * COUNTS_A_RADIAN
    servos = [
        Servo(
            _settings(number, encoder, model.gain),
            encoder.zero + encoder.offset + noise.random.uniform(-most, most),
            model.voltage,
            model.room_temperature,
        )
        for number, encoder in zip(SERVO_NAMES, spec.encoders, strict=True)
    ]

    def switch_off_and_on() -> None:
        for each in servos:
            each.power_up()

    mechanics = So101Mechanics(spec, switch_off_and_on)
    if not conditions.physics:
        return ServoBus(servos, mechanics, So101World(spec, mechanics, stacks), noise)
    from hanoi_exhibit.sim.physics.so101_world import So101PhysicsWorld

    return ServoBus(servos, mechanics, So101PhysicsWorld(spec, mechanics, stacks), noise)


def _settings(number: int, encoder: Encoder, gain: int) -> dict[int, int]:
    settings = {servo.ID: number, servo.P: gain, servo.OFFSET: servo.with_sign(encoder.offset, 11)}
    if SERVO_NAMES[number] != "wrist_roll":
        least, most = (round(radians(limit) * COUNTS_A_RADIAN) for limit in LIMITS[number - 1])
        settings[servo.LOWEST] = max(0, encoder.zero + least)
        settings[servo.HIGHEST] = min(4095, encoder.zero + most)
    if SERVO_NAMES[number] == "gripper":
        settings |= {servo.MOST_TORQUE: 500, servo.OVERLOAD: 25}
    return settings
