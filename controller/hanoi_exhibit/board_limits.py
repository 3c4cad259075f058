"""What the firmware can do. Its C header is generated from these values."""

BAUD = 115_200
TICKS_PER_MS = 40
MAX_WAYPOINTS = 32
MAX_POSITION = 1_000_000  # steps either side of zero
MAX_SPEED = 36_000  # steps, or microseconds of servo pulse, per second
MAX_DURATION_MS = 60_000
MAX_RAMP_MS = 1_000
MIN_PULSE_US = 500
MAX_PULSE_US = 2_500
WAKE_MS = 300  # for a servo to reach its first pulse before the next one wakes
HOMING_CREEP_DIVISOR = 8  # the second approach to a switch is this much slower
