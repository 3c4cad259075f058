// What the page is told of each rig. views/page.py makes it, and views/picture.py explains it.
import type { Rig } from "./state.js";

/** In mm: x is to the right, y is away from the viewer, and z is up. */
export type Point = [x: number, y: number, z: number];
/** A place in the plane of the screen: to the right, and down. */
export type Flat = [x: number, y: number];
export type Area = [left: number, top: number, right: number, bottom: number];
export type Span = [low: number, high: number];
export type Anchor = [joint: string, x: number, y: number, z: number];

// A drive is an index into the pose, which is followed by the gap between the jaws.
export type Slide = [type: "slide", parent: string, drive: number, step: Point];
export type Turn = [type: "turn", pivot: Anchor, drive: number, degreesAtZero: number];
export type Elbow = [
  type: "elbow",
  start: Anchor,
  end: Anchor,
  startLength: number,
  endLength: number,
];
export type Joint = Slide | Turn | Elbow;

export type Box = [type: "box", joint: string, x: Span, y: Span, z: Span, colour: string];
export type Column = [type: "column", foot: Anchor, height: number, radius: number, colour: string];
export type Wheel = [
  type: "wheel",
  centre: Anchor,
  radius: number,
  thickness: number,
  colour: string,
];
export type Bar = [
  type: "bar",
  start: Anchor,
  end: Anchor,
  startRadius: number,
  endRadius: number,
  thickness: number,
  colour: string,
];
export type Shade = [type: "shade", centre: Anchor, radius: number];
export type Shape = Box | Column | Wheel | Bar | Shade;

export interface Puzzle {
  peg_diameter: number;
  peg_height: number;
  cone_height: number;
  tip_diameter: number;
  hole_diameter: number;
  plate_thickness: number;
  smallest_plate: number;
  plate_step: number;
  hub_diameter: number;
  hub_height: number;
}

export interface Picture {
  camera: [yaw: number, pitch: number];
  puzzle: Puzzle;
  open_gap: number;
  pegs: Point[];
  pad_radius: number;
  joints: Record<string, Joint>;
  behind: Shape[];
  under_pegs: Shape[];
  far: Shape[];
  near: Shape[];
  whole: Area;
  close_up: Area;
  labels: Flat[];
}

export interface RobotRig extends Rig {
  picture: Picture;
}

export interface PanelRig extends Rig {
  firmware: string;
  width: number;
  height: number;
  /** The column of LEDs that each peg stands in. */
  peg_columns: number[];
  /** The commands that describe the panel to its firmware. */
  setup: string[];
}
