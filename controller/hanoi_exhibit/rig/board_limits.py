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
GLITCH_MS = 20  # a switch that has opened again after this long was not really pressed
HOMING_CREEP_DIVISOR = 8  # the second approach to a switch is this much slower

MAX_PIXELS = 512
MAX_WLED_PIXELS = 64 * 64
MAX_PANEL_DISKS = 8
MAX_PANEL_PEGS = 8
# A panel changes in acts, and in one act a pixel brightens and dims once at most. No second
# touches more than three acts this long, which is the limit of WCAG 2.3.1.
MIN_ACT_MS = 600
CHEER_MS = 2_400
HOLD_MS = 1_000  # a peg's button that is down for this long asks for a hint
PATIENCE_S = 30  # after which a panel finishes a game that nobody is playing
MAX_WAITING_PRESSES = 64
MAX_SCORE = 999  # moves
LEAST_DISK_LIGHT = 120  # red, green and blue together: three times what a peg gives
WS2812_DARK_MA = 1  # a pixel
WS2812_CHANNEL_MA = 20  # at full brightness
MAX7219_IDLE_MA = 8  # a chip
MAX7219_SEGMENT_MA = 40  # with the usual 10 kilohm resistor; each row has an eighth of the time
