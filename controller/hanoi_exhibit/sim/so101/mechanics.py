"""The SO-101's links, which its motors and its own weight move. The figures are its makers'."""

from cmath import rect
from collections.abc import Callable, Sequence
from math import copysign, cos, radians, sin

from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.sim.mechanics import SAMPLE_S, Mechanics, Tool
from hanoi_exhibit.sim.probe import JAWS, Outputs
from hanoi_exhibit.sim.so101.servo import OHMS, VOLT_SECONDS

LIMITS = [(-110, 110), (-100, 100), (-96.8, 96.8), (-95, 95), (-157.2, 162.8), (-10, 100)]
AT_REST = [0, -100, 96.8, 52, 0, -10]  # as its owner leaves it, folded onto its stops
TABLE = -2.4  # in the base's frame

STALL_A_VOLT = 0.27  # N m at the output: the datasheets' 16.5 kg cm on 6 V
DRAG = 0.06  # N m for each radian a second
FRICTION = 0.0515  # N m
ROTOR = 0.026  # kg m2, as the output feels it
LINK_INERTIAS = (0.018, 0.016, 0.012, 0.001, 0, 0)  # kg m2, over the puzzle

SINKING = 2  # radians a second for each N m, at which a link crosses its play
RAMMING = 0.8  # N m, against a joint's stop
# The board bears a limp arm as a spring does, so that only a driven one reaches it.
CUSHION_MM = 4
CUSHION_KG_A_MM = 0.06
FINGER_EDGE = 5  # mm below the middle of the pads
PADS_PAST_THE_TOOL = 1  # mm


def motor_torque(volts: float, speed: float, supply: float) -> float:
    """The gears' losses are taken as a cap on the torque."""
    most = STALL_A_VOLT * max(supply, 1)
    return max(-most, min(most, (volts - VOLT_SECONDS * speed) * VOLT_SECONDS / OHMS))


class So101Mechanics(Mechanics):
    """These mechanics take the millivolts on six motors.

    The play of each joint lies beyond its encoder, which is the worse case.
    """

    palm_overhead = False
    usable_chamfer = 0.6
    give = 3  # under half a newton
    has_switches = False
    finger_length = 20  # further back, the sloping fingers are above the plate's rim

    def __init__(self, spec: So101Spec, switch_off_and_on: Callable[[], None]) -> None:
        self.pushes = [0.0] * len(LIMITS)  # N m on each joint, from a hand
        self.payload = 0.0  # kg
        self.narrowest_gap = 0.0  # of the jaws, with whatever is between them
        self.supply = spec.simulation.voltage
        self.half_play = radians(spec.simulation.backlash) / 2
        self.board = TABLE + spec.arm.board_height
        self._finger_bottom = spec.puzzle.plate_thickness + spec.gripper.finger_lift
        self._switch_off_and_on = switch_off_and_on
        self._stops = [(radians(least), radians(most)) for least, most in LIMITS]
        # The world's frame starts at the first peg, with x towards the last.
        spots = [rect(peg.radius, radians(peg.angle)) for peg in spec.pegs]
        self.heading = abs(spots[-1] - spots[0]) / (spots[-1] - spots[0])
        self.foot = -spots[0] * self.heading  # of the pan axis
        places = [self.foot + spot * self.heading for spot in spots]
        self.pegs = [(place.real, place.imag) for place in places]
        self._fold()

    @property
    def gap(self) -> float:
        return gap_at(self.shafts[JAWS] + self.plays[JAWS])

    def park(self) -> None:
        self._switch_off_and_on()
        self._fold()

    def put_at(self, angles: Sequence[float], held: bool) -> None:
        """Move a limp arm by hand. If it is `held`, it stays there."""
        self.shafts = list(angles)
        self.is_held = held
        self._speeds = [0.0] * len(LIMITS)
        self.plays = [0.0] * len(LIMITS)
        self._tool = self.locate()

    def follow(self, outputs: Outputs) -> Tool:
        if self.is_held:
            return self._tool
        jaw = (self.shafts[JAWS], self.plays[JAWS])
        is_forced = [self._turn(number, outputs[number] / 1000) for number in range(len(LIMITS))]
        if self.gap < self.narrowest_gap and self._speeds[JAWS] < 0:
            self.shafts[JAWS], self.plays[JAWS] = jaw
            self._speeds[JAWS] = 0
        self._tool = self.locate()
        return self._tool._replace(at_hard_stop=True) if any(is_forced[:JAWS]) else self._tool

    def _fold(self) -> None:
        """Its fingertips lie on the board, however high that is."""
        for lift in range(90):
            angles = [radians(angle) for angle in AT_REST]
            angles[3] -= radians(lift)
            self.put_at(angles, held=False)
            if self._tool.z + self._finger_bottom > CUSHION_MM / 2:
                return

    def _turn(self, number: int, volts: float) -> bool:
        """Move one joint for a sample, and say whether it is being forced against its stop."""
        speed = self._speeds[number]
        load = self._weights[number] + self.pushes[number]
        torque = motor_torque(volts, speed, self.supply) + load - DRAG * speed
        gain = SAMPLE_S / (ROTOR + LINK_INERTIAS[number])
        speed += torque * gain
        speed = copysign(max(0, abs(speed) - FRICTION * gain), speed)
        least, most = self._stops[number]
        before = self.shafts[number]
        free = before + speed * SAMPLE_S
        shaft = max(least, min(most, free))
        play = self.plays[number] - (shaft - before) + load * SINKING * SAMPLE_S
        self.shafts[number] = shaft
        self._speeds[number] = speed if shaft == free else 0
        self.plays[number] = max(-self.half_play, min(self.half_play, play))
        return shaft != free and abs(torque) > RAMMING

    def locate(self) -> Tool:
        """This also finds the weight on each joint."""
        pan, shoulder, elbow, wrist, roll, jaw = map(sum, zip(self.shafts, self.plays, strict=True))
        # In the arm's plane, the real part is outward and the imaginary part is up.
        upper_arm = rect(1, -shoulder)
        forearm = rect(1, -shoulder - elbow)
        claw = rect(1, -shoulder - elbow - wrist)
        to_elbow = upper_arm * (28 + 112.57j)
        to_wrist = forearm * (134.9 + 5.2j)
        to_pads = claw * 159.23

        # The middle of the gap is off the roll's axis, towards the moving jaw.
        half_gap = gap_at(jaw) / 2
        from_on_top = roll - radians(2.8)
        off_axis = half_gap - 7.9
        middle = 30.4 + 116.6j + to_elbow + to_wrist + to_pads
        middle += 1j * claw * off_axis * cos(from_on_top)
        lower_pad = middle.imag - half_gap * abs(cos(from_on_top) * claw.real)
        outward = rect(1, -pan) * self.heading
        on_table = complex(middle.real - PADS_PAST_THE_TOOL, off_axis * sin(from_on_top))
        spot = self.foot + outward * on_table
        edge = lower_pad - FINGER_EDGE - self.board

        # Moments in kg mm, and masses in kg, from the wrist inward.
        at_pads = self.payload - CUSHION_KG_A_MM * max(0, CUSHION_MM - edge)
        beyond_wrist = 0.178 + at_pads
        on_wrist = claw.real * 11.98 + to_pads.real * at_pads
        on_elbow = on_wrist + to_wrist.real * beyond_wrist + (forearm * (98.1 + 3.2j)).real * 0.104
        on_shoulder = on_elbow + to_elbow.real * (beyond_wrist + 0.104)
        on_shoulder += (upper_arm * (8.4 + 89.8j)).real * 0.103
        self._weights = [9.81e-3 * moment for moment in (0, on_shoulder, on_elbow, on_wrist, 0, 0)]
        z = edge - self._finger_bottom
        return Tool(spot.real, spot.imag, z, outward.real, outward.imag, False)


def gap_at(jaw: float) -> float:
    """Between the middles of the pads."""
    return 28.1 - 12.3 * cos(jaw) + 74.7 * sin(jaw)
