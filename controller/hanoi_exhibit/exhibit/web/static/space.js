// Arithmetic on points.

/** @import { Point } from "./picture.js" */

/** @type {Point} */
export const ORIGIN = [0, 0, 0];
/** @type {Point} */
export const UP = [0, 0, 1];

/** @param {number} degrees */
export function radians(degrees) {
  return (degrees * Math.PI) / 180;
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function plus(a, b, factor = 1) {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function minus(a, b) {
  return plus(a, b, -1);
}

/**
 * @param {Point} point
 * @param {number} factor
 */
export function times(point, factor) {
  return plus(ORIGIN, point, factor);
}

/**
 * @param {Point} point
 * @param {number} height
 */
export function raised(point, height) {
  return plus(point, UP, height);
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(...minus(a, b));
}

/** @param {Point} point */
export function unit(point) {
  return times(point, 1 / (Math.hypot(...point) || 1));
}
