"""What the rig file of an SO-101 holds. Its links and its gripper are the stock ones."""

from typing import Annotated, Literal

from pydantic import Field

from hanoi_exhibit.rig.spec import (
    ArmPeg,
    Coordinate,
    DeadBand,
    Gripper,
    Length,
    Rate,
    RobotSpec,
    Seconds,
    Simulation,
    Table,
)

BUS_BAUD = 1_000_000


class StockGripper(Gripper):
    """This table describes the stock gripper, which feels a disk by where its jaw stalls."""

    switch: Literal[False] = False
    open_us: Literal[1200] = 1200  # its servo takes no pulses
    shut_us: Literal[1800] = 1800
    # The fingertips, as they lie at the usual pitch.
    finger_width: Length = 14
    finger_thickness: Length = 10
    finger_height: Length = 10

    @property
    def senses_disks(self) -> bool:
        return True


class Movement(Table):
    """This table says where the board lies, and how the arm moves over it."""

    board_height: Coordinate
    pitch: Annotated[float, Field(ge=20, le=45)]
    backlash: DeadBand
    speed: Annotated[float, Field(ge=1, le=120)]
    lift_speed: Annotated[float, Field(ge=1, le=300)]
    acceleration: Rate
    settle_time: Seconds


class Encoder(Table):
    """This table ties one servo's readings to its joint's angle."""

    zero: Annotated[int, Field(ge=0, le=4095)]
    offset: Annotated[int, Field(ge=-2047, le=2047)]


class Encoders(Table):
    """This table has each servo under LeRobot's name for it, in the order of their ids."""

    shoulder_pan: Encoder
    shoulder_lift: Encoder
    elbow_flex: Encoder
    wrist_flex: Encoder
    wrist_roll: Encoder
    gripper: Encoder


class BusSimulation(Simulation):
    """This table describes the simulated servos, and their supply."""

    jaw_speed: Rate = 1  # not used: the servo's own model sets it
    servo_error: Annotated[float, Field(ge=0, le=45)]
    backlash: DeadBand
    voltage: Annotated[float, Field(ge=0, le=8.4)]
    gain: Annotated[int, Field(ge=1, le=254)]
    room_temperature: Annotated[float, Field(ge=0, le=50)]


class So101Spec(RobotSpec):
    """This is the rig file of an SO-101 follower arm."""

    firmware = "feetech"

    kind: Literal["so101"]
    pegs: Annotated[list[ArmPeg], Field(min_length=3, max_length=8)]
    gripper: StockGripper
    arm: Movement
    servos: Encoders
    simulation: BusSimulation

    @property
    def line_bauds(self) -> tuple[int, ...]:
        return (BUS_BAUD,)

    @property
    def awaits_calibration(self) -> bool:
        """Pegs that were measured by hand never come out exactly even."""
        is_an_arc = len({peg.radius for peg in self.pegs}) == 1
        return is_an_arc and self.pegs[0].angle == -self.pegs[-1].angle

    @property
    def encoders(self) -> list[Encoder]:
        return [encoder for _name, encoder in self.servos]


SERVO_NAMES = dict(enumerate(Encoders.model_fields, start=1))  # by id
