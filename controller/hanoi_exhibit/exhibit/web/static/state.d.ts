// What the exhibit tells its pages. exhibit/snapshot.py makes it.

/** The disks on each peg, from the bottom up. */
export type Position = number[][];
/** A disk, the peg that it leaves, and the peg that it goes to. */
export type Move = [number, string, string];
/** Across, reach and height. */
export type Pose = number[];

export interface Motion {
  began: number;
  seconds: number;
  ramp_ms: number;
  /** Each is a pose, and then the milliseconds that it takes to get there. */
  legs: number[][];
}

/** drawings.js knows what else each kind of drawing is told. */
export interface Rig {
  name: string;
  simulated: boolean;
  kind: string;
}

export interface Question {
  id: number;
  code: string;
  position: Position;
  /** A move that may or may not have been made. */
  unsure_move: Move | null;
  /** Whether the robot can find the disks by itself. */
  senses: boolean;
  /** The rig file's geometry has been edited since a run was cut off. */
  rig_has_changed: boolean;
  park_by_hand: boolean;
  /** The number of disks that the robot has just failed to find. */
  disks_not_found: number | null;
}

export interface Turn {
  number: number;
  /** It grows with each change, so that a page can tell which of two copies is newer. */
  version: number;
  name: string;
  at_buttons: boolean;
  phase: "playing" | "halted" | "won" | "finishing";
  position: Position;
  moves: number;
  best: number;
  hint: Move | null;
  can_undo: boolean;
  /** Seconds, once the turn is close to timing out. */
  idle_left: number | null;
  /** Taps, once the turn is close to its limit. */
  actions_left: number | null;
}

export interface Result {
  number: number;
  name: string;
  at_buttons: boolean;
  ending: "solved" | "finished" | "idle" | "long" | "left";
  moves: number;
  best: number;
  rank: number | null;
}

export interface Score {
  number: number;
  name: string;
  moves: number;
  helps: number;
  seconds: number;
}

export interface Count {
  disks: number;
  /** In digits, since it may be too large for a number. */
  moves: string;
  proven: boolean;
}

export interface Refusal {
  code: string;
  rule?: string;
  peg?: string;
  disks?: number[];
}

export interface Day {
  moves: number;
  rounds: number;
  games: number;
  calls: number;
  faults: Record<string, number>;
}

/** One of the student's functions that is under way. The top level of the file has no text. */
export interface ProgramCall {
  /** From 0. The middle of a deep stack is left out. */
  depth: number;
  text: string;
  line: number;
}

/** A student's program. exhibit/program_snapshot.py makes it. */
export interface Program {
  name: string;
  /** It changes at each save. */
  version: string;
  is_running: boolean;
  is_unreadable: boolean;
  outcome: "optimal" | "solved" | "illegal" | "unfinished" | "error" | "limit" | "unreadable";
  disks: number | null;
  stage:
    | "ready"
    | "rewinding"
    | "rejoining"
    | "playing"
    | "solved"
    | "wrong"
    | "too-many-disks"
    | "other-disks";
  /** Counted from 1. */
  line: number | null;
  calls: ProgramCall[];
  /** The verdict in each language, once the program has been played as far as it can be. */
  messages: Record<string, string> | null;
  /** A disk that cannot be told is 0, and a peg "?". */
  refused: Move | null;
  refusal: Refusal | null;
}

/** A program's source, which api/program gives. */
export interface Listing {
  version: string;
  lines: string[];
  /** How many lines at the end of a very large file are missing. */
  left_out: number;
}

export interface Watched {
  /** These two are empty unless a move was refused, or the program has ended. */
  heading: string;
  remark: string;
  is_wrong: boolean;
  refused: Move | null;
  has_ended: boolean;
}

/** What the camera makes of a picture. It has either a position or a trouble. */
export interface Reading {
  position: Position | null;
  trouble: string | null;
  disks: number[];
}

/** The way from disks that a visitor has mixed up. */
export interface Solution {
  goal: string;
  moves: number;
  proven: boolean;
}

export interface Webcam {
  reading: Reading | null;
  may_mix: boolean;
  mix: "off" | "parking" | "open" | "starting";
  solution: Solution | null;
}

export interface State {
  phase:
    | "starting"
    | "waiting"
    | "stopped"
    | "needs-help"
    | "recovering"
    | "finishing"
    | "paused"
    | "held"
    | "mixing"
    | "visitor"
    | "applause"
    | "tidying"
    | "playing";
  /** Seconds since it was made, if it was not passed on at once. */
  age?: number;
  mirror?: boolean;
  /** Only if a Python program drives the rig, and the page just watches. */
  watched?: Watched;
  simulated: boolean;
  rigs: Rig[];
  /** The panels that do not answer, as indexes into `rigs`. */
  missing: number[];
  has_robot: boolean;

  position: Position;
  rule: "classic" | "cyclic" | "adjacent";
  source: string | null;
  goal: string | null;
  moves: number;
  total: number;
  seconds_left: number;
  move_seconds: number;
  /** The fewest moves known, for the disks in play and for larger towers. */
  counts: Count[];
  cheering: boolean;
  /** Whether a sensor has confirmed the position since the last move. */
  verified: boolean;

  move: Move | null;
  last_move: Move | null;
  holding: boolean;
  pose: Pose;
  motion: Motion | null;
  clock: number;
  rate: number;
  smooth: boolean;
  wire: string[];

  setback: string | null;
  question: Question | null;
  can_stop: boolean;
  paused: boolean;
  speed: number;
  speeds: number[];
  disks: number;
  most_disks: number;
  injectable: string[];
  faults_due: string[];
  faults_struck: Record<string, number>;
  redis_down: boolean;
  day: Day;
  program: Program | null;
  /** An earlier release, which this screen may be following, has none. */
  camera?: Webcam | null;

  /** Visitors' numbers are used only once in a series. */
  series: string;
  pages_may_play: boolean;
  visitors_may_choose_disks: boolean;
  join_url: string | null;
  turn: Turn | null;
  queue: number[];
  next_up: { number: number; name: string; at_buttons: boolean }[];
  result: Result | null;
  leaders: Score[];
  buttons: { lifted: string | null; refusal: Refusal | null } | null;
}
