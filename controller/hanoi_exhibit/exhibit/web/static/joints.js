// Where a picture's joints are in one pose, as in views/joints.py.
import {
  cross,
  distance,
  dot,
  minus,
  ORIGIN,
  plus,
  radians,
  raised,
  times,
  UP,
  unit,
} from "./space.js";

/** @import { Anchor, Elbow, Picture, Point, Slide, Turn } from "./picture.js" */

/**
 * These axes say where a joint is and which way it faces. Its z is always up.
 * @typedef {{origin: Point, x: Point, y: Point}} Axes
 */
/** @typedef {Record<string, Axes>} Joints */

/**
 * @param {Point} origin
 * @returns {Axes}
 */
export function axesAt(origin) {
  return { origin, x: [1, 0, 0], y: [0, 1, 0] };
}

/**
 * @param {Picture} picture
 * @param {number[]} drives
 * @param {Point} ahead The way that the camera looks.
 */
export function placeJoints(picture, drives, ahead) {
  /** @type {Joints} */
  const joints = { table: axesAt(ORIGIN) };
  for (const [name, joint] of Object.entries(picture.joints)) {
    if (joint[0] === "slide") joints[name] = slid(joint, joints, drives);
    else if (joint[0] === "turn") joints[name] = turned(joint, joints, drives, ahead);
    else joints[name] = bent(joint, joints);
  }
  return joints;
}

/**
 * @param {Anchor} anchor
 * @param {Joints} joints
 */
export function locate([joint, x, y, z], joints) {
  const axes = joints[joint];
  return raised(plus(plus(axes.origin, axes.x, x), axes.y, y), z);
}

/**
 * @param {Slide} slide
 * @param {Joints} joints
 * @param {number[]} drives
 */
function slid([, parent, drive, step], joints, drives) {
  const origin = locate([parent, ...times(step, drives[drive])], joints);
  return { ...joints[parent], origin };
}

/**
 * @param {Turn} turn
 * @param {Joints} joints
 * @param {number[]} drives
 * @param {Point} ahead
 */
function turned([, pivot, drive, degreesAtZero], joints, drives, ahead) {
  const parentX = joints[pivot[0]].x;
  const angle = radians(degreesAtZero + drives[drive]);
  const x = plus(times(parentX, Math.cos(angle)), cross(UP, parentX), Math.sin(angle));
  const left = cross(UP, x);
  const y = dot(left, ahead) < 0 ? times(left, -1) : left;
  return { origin: locate(pivot, joints), x, y };
}

/**
 * @param {Elbow} elbow
 * @param {Joints} joints
 */
function bent([, startAnchor, endAnchor, startLength, endLength], joints) {
  const start = locate(startAnchor, joints);
  const end = locate(endAnchor, joints);
  const span = distance(start, end) || 1;
  const along = unit(minus(end, start));
  const upward = unit(plus(UP, along, -along[2]));
  const wanted = (span ** 2 + startLength ** 2 - endLength ** 2) / (2 * span);
  // Before a robot has woken, its pose may be one that the links cannot make.
  const distanceAlong = Math.max(-startLength, Math.min(wanted, startLength));
  const distanceUp = Math.sqrt(startLength ** 2 - distanceAlong ** 2);
  const origin = plus(plus(start, along, distanceAlong), upward, distanceUp);
  return { ...joints[startAnchor[0]], origin };
}
