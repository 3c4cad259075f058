// A robot and its puzzle at one moment, as solids in the order of painting.
// views/arrangement.py does the same, and a test compares the two.
import { axesAt, placeJoints } from "./joints.js";
import { colour } from "./puzzle.js";
import { cylinder, prism, shadow, solidOf } from "./solids.js";
import { cross, minus, plus, raised, times, UP, unit } from "./space.js";

/** @import { Camera } from "./camera.js" */
/** @import { Picture, Point, Puzzle } from "./picture.js" */
/** @import { Solid } from "./solids.js" */
/** @import { Pose, Position } from "./state.js" */

/**
 * A moment holds everything in a picture that can change.
 * @typedef {object} Moment
 * @property {Pose} pose
 * @property {number} gap Between the jaws.
 * @property {Position} stacks Without the disk in the jaws.
 * @property {number | null} held
 */

const BOARD_COLOUR = "#5A6482";
const PEG_COLOUR = "#E8D5B0";
const HOLE_COLOUR = "#20222C";
const BOARD_THICKNESS = 8;
const BRIDGE_WIDTH = 30;

/**
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Moment} moment
 */
export function arrange(picture, camera, { pose, gap, stacks, held }) {
  const { pegs, puzzle } = picture;
  const joints = placeJoints(picture, [...pose, gap], camera.ahead);
  const tool = joints.tool.origin;
  const far = picture.far.map((shape) => solidOf(shape, joints));
  const near = picture.near.map((shape) => solidOf(shape, joints));
  const feet = [...pegs].sort((a, b) => camera.depth(b) - camera.depth(a));
  const distances = feet.map((foot) => levelDistance(foot, tool));
  const nearestToTool = feet[distances.indexOf(Math.min(...distances))];

  const solids = picture.behind.map((shape) => solidOf(shape, joints));
  for (const foot of feet) {
    solids.push(...picture.under_pegs.map((shape) => solidOf(shape, { peg: axesAt(foot) })));
  }
  solids.push(...board(picture, feet));
  for (const foot of feet) {
    const stack = stacks[pegs.indexOf(foot)];
    if (foot !== nearestToTool) {
      solids.push(...tower(puzzle, foot, stack, []));
    } else if (held) {
      solids.push(...tower(puzzle, foot, stack, []));
      solids.push(...heldDisk(puzzle, foot, held, tool, far), ...near);
    } else {
      solids.push(...tower(puzzle, foot, stack, far), ...near);
    }
  }
  return solids;
}

/**
 * @param {Picture} picture
 * @param {Point[]} feet
 */
function board({ pegs, pad_radius: radius }, feet) {
  const undersides = feet.map((foot) => raised(foot, -BOARD_THICKNESS));
  const pads = undersides.map((under) => cylinder(under, BOARD_THICKNESS, radius, BOARD_COLOUR));
  const bridges = pegs.slice(1).map((end, index) => bridge(pegs[index], end));
  return [...bridges, ...pads];
}

/**
 * @param {Point} start
 * @param {Point} end
 */
function bridge(start, end) {
  const aside = times(unit(cross(UP, minus(end, start))), BRIDGE_WIDTH / 2);
  const outline = [plus(start, aside), plus(end, aside), minus(end, aside), minus(start, aside)];
  return prism(outline, times(UP, -BOARD_THICKNESS), BOARD_COLOUR);
}

/**
 * @param {Puzzle} puzzle
 * @param {Point} foot
 * @param {number[]} stack
 * @param {Solid[]} far They go behind the top hub and the peg.
 */
function tower(puzzle, foot, stack, far) {
  if (!stack.length) return [...far, ...pegAbove(puzzle, foot, 0)];
  const solids = [shadow(foot, plateRadius(puzzle, stack[0]) + 5)];
  for (const [level, number] of stack.entries()) {
    const isTop = level === stack.length - 1;
    solids.push(...disk(puzzle, number, raised(foot, level * pitch(puzzle)), isTop ? far : []));
  }
  return [...solids, ...pegAbove(puzzle, foot, stack.length * pitch(puzzle))];
}

/**
 * @param {Puzzle} puzzle
 * @param {Point} foot
 * @param {number} number
 * @param {Point} underside
 * @param {Solid[]} far
 */
function heldDisk(puzzle, foot, number, underside, far) {
  const solids = disk(puzzle, number, underside, far);
  if (levelDistance(foot, underside) < puzzle.hub_diameter / 2) {
    solids.push(...pegAbove(puzzle, foot, underside[2] + pitch(puzzle)));
  }
  return solids;
}

/**
 * @param {Puzzle} puzzle
 * @param {number} number
 * @param {Point} underside
 * @param {Solid[]} behindHub
 */
function disk(puzzle, number, underside, behindHub) {
  const plate = plateRadius(puzzle, number);
  const hub = puzzle.hub_diameter / 2;
  const onPlate = raised(underside, puzzle.plate_thickness);
  return [
    cylinder(underside, puzzle.plate_thickness, plate, colour(number)),
    shadow(onPlate, Math.min(plate, 1.4 * hub)),
    ...behindHub,
    cylinder(onPlate, puzzle.hub_height, hub, colour(number)),
    cylinder(raised(underside, pitch(puzzle)), 0, puzzle.hole_diameter / 2, HOLE_COLOUR),
  ];
}

/**
 * The part of a peg that is above a height.
 * @param {Puzzle} puzzle
 * @param {Point} foot
 * @param {number} above
 */
function pegAbove(puzzle, foot, above) {
  const radius = puzzle.peg_diameter / 2;
  const tip = puzzle.tip_diameter / 2;
  const shaftTop = puzzle.peg_height - puzzle.cone_height;
  const coneHeight = Math.min(puzzle.cone_height, puzzle.peg_height - above);
  const solids = [];
  if (above < shaftTop) {
    solids.push(cylinder(raised(foot, above), shaftTop - above, radius, PEG_COLOUR));
  }
  if (coneHeight > 0) {
    const coneFoot = raised(foot, puzzle.peg_height - coneHeight);
    const coneRadius = tip + ((radius - tip) * coneHeight) / puzzle.cone_height;
    solids.push(cylinder(coneFoot, coneHeight, coneRadius, PEG_COLOUR, tip));
  }
  return solids;
}

/**
 * The height that each disk adds to a stack.
 * @param {Puzzle} puzzle
 */
function pitch(puzzle) {
  return puzzle.plate_thickness + puzzle.hub_height;
}

/**
 * @param {Puzzle} puzzle
 * @param {number} number
 */
function plateRadius(puzzle, number) {
  return (puzzle.smallest_plate + puzzle.plate_step * (number - 1)) / 2;
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function levelDistance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
