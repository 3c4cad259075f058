"""What a robot's rig file holds. Lengths are in mm, angles in degrees and times in seconds."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from hanoi_exhibit.rig.board_limits import BAUD, MAX_PULSE_US, MIN_PULSE_US
from hanoi_exhibit.rig.requirements import require
from hanoi_exhibit.system.language import _

FORMAT = 1

Length = Annotated[float, Field(ge=0.1, le=5000)]
Allowance = Annotated[float, Field(ge=0, le=100)]
Coordinate = Annotated[float, Field(ge=-5000, le=5000)]
Angle = Annotated[float, Field(ge=-180, le=180)]
Rate = Annotated[float, Field(ge=0.1, le=100_000)]
Seconds = Annotated[float, Field(ge=0.01, le=10)]
DeadBand = Annotated[float, Field(ge=0, le=10)]
Pin = Annotated[int, Field(ge=0, le=27)]
Pulse = Annotated[int, Field(ge=MIN_PULSE_US, le=MAX_PULSE_US)]


class Table(BaseModel):
    """A table is one part of a rig file. It refuses unknown keys, and cannot be changed."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Pins(Table):
    """This table gives a Raspberry Pi's pins, by GPIO number."""

    peg_a: Pin | None = None
    peg_b: Pin | None = None
    peg_c: Pin | None = None
    peg_d: Pin | None = None
    peg_e: Pin | None = None
    peg_f: Pin | None = None
    peg_g: Pin | None = None
    peg_h: Pin | None = None
    start: Pin | None = None
    stop: Pin | None = None
    lamp: Pin | None = None
    buzzer: Pin | None = None


class RigSpec(Table):
    """A rig spec is what every rig file holds. Each kind of rig has a subclass."""

    firmware: ClassVar[str]  # what its board runs

    format: Literal[1]
    kind: str
    port: Annotated[str, Field(min_length=1)] | None = None
    pins: Pins | None = None

    @property
    def line_bauds(self) -> tuple[int, ...]:
        """The rates to try, the likeliest first."""
        return (BAUD,)


class Puzzle(Table):
    """This table gives the sizes of the pegs and the disks."""

    peg_diameter: Length
    peg_height: Length
    cone_height: Allowance
    tip_diameter: Length
    hole_diameter: Length
    chamfer: Allowance
    plate_thickness: Length
    smallest_plate: Length
    plate_step: Length
    hub_diameter: Length
    hub_height: Length

    @property
    def pitch(self) -> float:
        """The height that each disk adds to a stack."""
        return self.plate_thickness + self.hub_height

    @property
    def most_disks(self) -> int:
        """How many fit on a peg, below its cone. An exact fit counts, despite rounding."""
        return max(0, int((self.peg_height - self.cone_height) / self.pitch + 1e-6))

    @property
    def play(self) -> float:
        """How far a disk can slide sideways on a peg."""
        return (self.hole_diameter - self.peg_diameter) / 2

    def plate_radius(self, disk: int) -> float:
        return (self.smallest_plate + self.plate_step * (disk - 1)) / 2


class Gripper(Table):
    """This table gives the sizes of the jaws, and how they open and shut."""

    open_gap: Length
    shut_gap: Allowance
    open_us: Pulse
    shut_us: Pulse
    open_time: Seconds
    shut_time: Seconds
    finger_width: Length
    finger_thickness: Length
    finger_height: Length
    finger_lift: Allowance
    clearance: Allowance
    release_height: Allowance
    switch: bool = True

    @property
    def senses_disks(self) -> bool:
        """Whether the robot can tell that its jaws have closed on a disk."""
        return self.switch


class Simulation(Table):
    """This table holds what only the simulated world uses."""

    drop_height: Allowance
    jaw_speed: Rate


class RobotSpec(RigSpec):
    """A robot spec is what every robot's rig file holds."""

    puzzle: Puzzle
    gripper: Gripper
    pegs: list[Any]  # each kind of robot places them in its own way
    simulation: Simulation

    @property
    def awaits_calibration(self) -> bool:
        """Whether the file plainly holds what was drawn, where it needs what was measured."""
        return False

    def with_pegs(self, count: int) -> Self:
        """A game on fewer pegs uses the first ones."""
        require(
            count <= len(self.pegs),
            _("it has {pegs} pegs, not {count}; list more under `pegs` in its rig file").format(
                pegs=len(self.pegs), count=count
            ),
        )
        return self.model_copy(update={"pegs": self.pegs[:count]})


class Stepper(Table):
    """This table describes one axis of a gantry: its motor, its travel and its switch."""

    steps_per_mm: Rate
    reversed: bool
    min: Coordinate
    max: Coordinate
    switch: Coordinate
    speed: Rate
    acceleration: Rate
    homing_speed: Rate


class GantrySpec(RobotSpec):
    """This is the rig file of a gantry with two stepper motors."""

    firmware = "stepper"

    kind: Literal["gantry"]
    pegs: Annotated[list[Coordinate], Field(min_length=3, max_length=8)]
    rehome_every: Annotated[int, Field(ge=1, le=1_000_000)] = 100
    x: Stepper
    z: Stepper


class ArmPeg(Table):
    """This table says where a peg stands, as seen from the arm's base."""

    radius: Length
    angle: Angle


class Links(Table):
    """This table gives an arm's lengths, and the pace at which it lifts and settles."""

    base_height: Coordinate
    upper_arm: Length
    forearm: Length
    tool_offset: Coordinate
    tool_drop: Allowance = 0
    riser: Coordinate
    lift_speed: Rate
    settle_time: Seconds


class Servo(Table):
    """This table describes one joint of an arm: its range, and the servo that turns it."""

    min: Angle
    max: Angle
    park: Angle
    center: Angle
    center_us: Pulse
    us_per_degree: Annotated[float, Field(ge=1, le=100)]
    gear: Annotated[float, Field(ge=0.1, le=10)]
    reversed: bool
    dead_band: DeadBand
    speed: Rate
    acceleration: Rate


class LinkageLimit(Table):
    """A linkage limit is a bound on the bend of the elbow: `offset + slope * shoulder`."""

    offset: Angle
    slope: Annotated[float, Field(ge=-10, le=10)]

    def at(self, shoulder: float) -> float:
        return self.offset + self.slope * shoulder


class Linkage(Table):
    """This table bounds the elbow of an arm whose linkage ties it to the shoulder."""

    min: LinkageLimit
    max: LinkageLimit


class WristPart(Table):
    """This table says how the printed wrist meets an arm's forearm and its levelling rod."""

    width: Length
    link_width: Length
    hole: Length
    rod_ahead: Coordinate
    rod_above: Coordinate
    rod_aside: Coordinate


class ArmSimulation(Simulation):
    """This table adds how fast and how exact a simulated arm's servos are."""

    servo_speed: Rate
    servo_dead_band: DeadBand
    servo_error: Annotated[float, Field(ge=0, le=45)]


class ArmSpec(RobotSpec):
    """This is the rig file of an arm with three hobby servos."""

    firmware = "servo"

    kind: Literal["arm"]
    pegs: Annotated[list[ArmPeg], Field(min_length=3, max_length=8)]
    arm: Links
    base: Servo
    shoulder: Servo
    elbow: Servo
    linkage: Linkage | None = None
    wrist_part: WristPart | None = None
    simulation: ArmSimulation

    @property
    def joints(self) -> dict[str, Servo]:
        """In the order of the firmware's axes."""
        return {"base": self.base, "shoulder": self.shoulder, "elbow": self.elbow}


# Only outputs: nothing here can move, heat, or change a setting. M42's I would unlock the heaters.
_OUTPUT = r"^M(3|4|5|7|8|9|42|62|63|64|65|106|107|280)( [PS][0-9]{1,5}){0,3}$"
Outputs = Annotated[list[Annotated[str, Field(pattern=_OUTPUT)]], Field(min_length=1, max_length=4)]


class Slide(Table):
    """This table describes one axis of a G-code machine."""

    min: Coordinate
    max: Coordinate
    speed: Rate
    acceleration: Rate


class MachineGripper(Gripper):
    """This table adds the G-code commands that open and shut a machine's jaws."""

    open: Outputs
    shut: Outputs
    open_us: Pulse = 1300  # only for the simulated jaws
    shut_us: Pulse = 1700


class Origin(Table):
    """The origin is where the machine is when the gripper holds the lowest disk on peg A.

    It is in the machine's own coordinates.
    """

    x: Coordinate
    y: Coordinate
    z: Coordinate


class MachineSimulation(Simulation):
    """This table adds the settings of a simulated G-code machine."""

    firmware: str | None = None  # whose ways the model has; docs/firmwares.md lists them
    settings: dict[str, float] = Field(default_factory=dict)  # where the machine's differ


class MachineSpec(RobotSpec):
    """A machine spec is what the rig file of any G-code machine holds."""

    usual_bauds: ClassVar[tuple[int, ...]]

    baud: Annotated[int, Field(ge=9_600, le=1_000_000)]
    pegs: Annotated[list[Coordinate], Field(min_length=3, max_length=8)]
    origin: Origin
    gripper: MachineGripper
    x: Slide
    z: Slide
    simulation: MachineSimulation

    @property
    def line_bauds(self) -> tuple[int, ...]:
        return (self.baud, *(baud for baud in self.usual_bauds if baud != self.baud))

    @property
    def rise_to_home(self) -> float:
        """How far Z goes up blindly before it homes."""
        return 0


class GrblSpec(MachineSpec):
    """This is the rig file of a machine that runs grbl."""

    firmware = "grbl"
    usual_bauds = (115_200,)

    kind: Literal["grbl"]


class MarlinSpec(MachineSpec):
    """This is the rig file of a 3D printer that runs Marlin."""

    firmware = "marlin"
    usual_bauds = (115_200, 250_000)

    kind: Literal["marlin"]

    @property
    def rise_to_home(self) -> float:
        return self.puzzle.peg_height + self.gripper.clearance
