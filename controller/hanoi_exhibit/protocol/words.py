"""The words of the protocol, described in docs/protocol.md. The firmware's are made from these."""

from enum import StrEnum

LEVEL = 1  # of the images in this release. The host also drives a board of any lower level.
MAX_LINE = 80  # bytes, without the line ending
LAST_SEQUENCE = 999  # numbered commands count from 1 to this, then from 1 again
SILENCE_MS = 3_000  # the board holds after this long without a valid line

# The bits of WIRING's `pixels` and `tiles`. With none, a chain runs in rows from the top left.
WIRED_FROM_RIGHT = 1
WIRED_FROM_BOTTOM = 2
WIRED_IN_COLUMNS = 4
WIRED_ZIGZAG = 8
WIRED_FLIPPED = 16  # tiles only: every second line of them is upside down


class Verb(StrEnum):
    """A verb is the form of one command. `{to}` is one number per axis, with commas between."""

    HELLO = "HELLO"
    PING = "PING"
    STOP = "STOP"
    CLEAR = "CLEAR"
    RESUME = "RESUME"
    RECALL = "RECALL"
    AXIS = "AXIS axis={axis} min={min} max={max} speed={speed}"
    RAMP = "RAMP ms={ms}"
    JAWS = "JAWS open={open} shut={shut} open_ms={open_ms} shut_ms={shut_ms}"
    OPEN = "OPEN"
    HOME = "HOME axis={axis} at={at} speed={speed}"
    WAKE = "WAKE axis={axis} at={at}"
    VIA = "VIA n={n} to={to} ms={ms}"
    MOVE = "MOVE n={n} to={to} ms={ms}"
    PICK = "PICK n={n} to={to} ms={ms}"
    PLACE = "PLACE n={n} to={to} ms={ms}"
    PANEL = "PANEL width={width} height={height} tile_width={tile_width} tile_height={tile_height}"
    WIRING = "WIRING pixels={pixels} tiles={tiles} order={order}"
    LIGHT = "LIGHT level={level} limit_ma={limit_ma}"
    TOWERS = "TOWERS count={count}"
    COLOUR = "COLOUR disk={disk} red={red} green={green} blue={blue}"
    BUTTONS = "BUTTONS"
    SHOW = "SHOW pegs={pegs} count={count}"
    SLIDE = "SLIDE from={source} to={target} count={count} ms={ms}"
    CHEER = "CHEER"
    CARD = "CARD first={first} pixels={pixels} channel={channel}"
    STORE = "STORE disks={disks} ms={ms}"
    FORGET = "FORGET"


class Reply(StrEnum):
    """A reply is the first word of a line that the board sends."""

    HELLO = "HELLO"
    STATE = "STATE"
    OK = "OK"
    ERR = "ERR"
    DONE = "DONE"
    FAIL = "FAIL"
    PRESS = "PRESS"


class State(StrEnum):
    """A state is what the board says that it is doing, in a STATE line."""

    LOCKED = "locked"
    READY = "ready"
    BUSY = "busy"
    HELD = "held"
    ALONE = "alone"
    STOPPED = "stopped"


class Motion(StrEnum):
    """A motion is what RECALL says of the axes."""

    STILL = "still"
    MOVING = "moving"
    UNKNOWN = "unknown"


class Reason(StrEnum):
    """A reason says why a command was refused (ERR) or a motion ended badly (FAIL)."""

    DAMAGED = "damaged"
    SEQUENCE = "sequence"
    BUSY = "busy"
    UNKNOWN = "unknown"
    SYNTAX = "syntax"
    RANGE = "range"
    SETUP = "setup"
    LOCKED = "locked"
    HELD = "held"
    STOPPED = "stopped"
    TRAVEL = "travel"
    SPEED = "speed"
    PATH = "path"
    JAWS = "jaws"
    AWAKE = "awake"
    LIMIT = "limit"
    NO_SWITCH = "no-switch"
    STUCK_SWITCH = "stuck-switch"
    MISSED = "missed"
    DROPPED = "dropped"
    ILLEGAL = "illegal"
