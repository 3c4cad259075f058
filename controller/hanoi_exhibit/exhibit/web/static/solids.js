// The three things that a painter can paint, as in views/solids.py.
import { locate } from "./joints.js";
import { cross, distance, minus, plus, radians, times, UP, unit } from "./space.js";

/** @import { Joints } from "./joints.js" */
/** @import { Bar, Box, Point, Shape } from "./picture.js" */

/** @typedef {{type: "prism", outline: Point[], thickness: Point, colour: string}} Prism */
/**
 * @typedef {object} Cylinder
 * @property {"cylinder"} type
 * @property {Point} foot
 * @property {number} height
 * @property {number} radius
 * @property {number} topRadius
 * @property {string} colour
 */
/** @typedef {{type: "shadow", centre: Point, radius: number}} Shadow */
/** @typedef {Prism | Cylinder | Shadow} Solid */

const HALF_CIRCLE = Array.from({ length: 12 }, (_, corner) => radians(-82.5 + 15 * corner));

/**
 * A convex outline, pushed along `thickness`.
 * @param {Point[]} outline
 * @param {Point} thickness
 * @param {string} colour
 * @returns {Solid}
 */
export function prism(outline, thickness, colour) {
  return { type: "prism", outline, thickness, colour };
}

/**
 * It stands upright, and is a cone if its radii differ.
 * @param {Point} foot
 * @param {number} height
 * @param {number} radius
 * @param {string} colour
 * @returns {Solid}
 */
export function cylinder(foot, height, radius, colour, topRadius = radius) {
  return { type: "cylinder", foot, height, radius, topRadius, colour };
}

/**
 * @param {Point} centre
 * @param {number} radius
 * @returns {Solid}
 */
export function shadow(centre, radius) {
  return { type: "shadow", centre, radius };
}

/**
 * @param {Shape} shape
 * @param {Joints} joints
 * @returns {Solid}
 */
export function solidOf(shape, joints) {
  switch (shape[0]) {
    case "box":
      return box(shape, joints);
    case "column": {
      const [, foot, height, radius, colour] = shape;
      return cylinder(locate(foot, joints), height, radius, colour);
    }
    case "wheel": {
      const [, centre, radius, thickness, colour] = shape;
      return bar(["bar", centre, centre, radius, radius, thickness, colour], joints);
    }
    case "bar":
      return bar(shape, joints);
    case "shade": {
      const [, centre, radius] = shape;
      return shadow(locate(centre, joints), radius);
    }
  }
}

/**
 * @param {Box} shape
 * @param {Joints} joints
 */
function box([, joint, [left, right], [front, back], [bottom, top], colour], joints) {
  const outline = [
    locate([joint, left, front, bottom], joints),
    locate([joint, right, front, bottom], joints),
    locate([joint, right, back, bottom], joints),
    locate([joint, left, back, bottom], joints),
  ];
  return prism(outline, times(UP, top - bottom), colour);
}

/**
 * @param {Bar} shape
 * @param {Joints} joints
 */
function bar([, startAnchor, endAnchor, startRadius, endRadius, thickness, colour], joints) {
  const pin = joints[startAnchor[0]].y;
  const start = plus(locate(startAnchor, joints), pin, -thickness / 2);
  const end = plus(locate(endAnchor, joints), pin, -thickness / 2);
  const along = distance(start, end) ? unit(minus(end, start)) : UP;
  const aside = cross(pin, along);
  /**
   * @param {Point} centre
   * @param {number} radius
   */
  const roundEnd = (centre, radius) =>
    HALF_CIRCLE.map((angle) =>
      plus(plus(centre, along, radius * Math.cos(angle)), aside, radius * Math.sin(angle)),
    );
  const outline = [...roundEnd(end, endRadius), ...roundEnd(start, -startRadius)];
  return prism(outline, times(pin, thickness), colour);
}
