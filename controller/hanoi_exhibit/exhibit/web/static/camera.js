// From a picture's millimetres to a canvas's pixels, as in views/camera.py.
import { dot, radians, raised, times } from "./space.js";

/** @import { Area, Flat, Point } from "./picture.js" */

/**
 * A zoom says which part of the camera's plane a canvas shows.
 * @typedef {object} Zoom
 * @property {number} scale Pixels to the mm.
 * @property {number} left
 * @property {number} top
 */

/** A camera looks from `yaw` degrees to the left and `pitch` above, without perspective. */
export class Camera {
  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  constructor(yaw, pitch) {
    /** A level circle's height on screen, over its width. */
    this.flattening = Math.sin(radians(pitch));
    this.upright = Math.cos(radians(pitch));
    /** @type {Point} */
    this.right = [Math.cos(radians(yaw)), -Math.sin(radians(yaw)), 0];
    /** @type {Point} */
    this.ahead = [Math.sin(radians(yaw)), Math.cos(radians(yaw)), 0];
    this.toViewer = raised(times(this.ahead, -this.upright), this.flattening);
  }

  /** @param {Point} point */
  depth(point) {
    return dot(point, this.ahead);
  }

  /**
   * @param {Point} point
   * @returns {Flat}
   */
  flat(point) {
    const height = point[2] * this.upright + this.depth(point) * this.flattening;
    return [dot(point, this.right), -height];
  }
}

/**
 * Show the whole. If that would be too small, show less of it, but all of the close-up.
 * @param {Area} whole
 * @param {Area} closeUp
 * @param {{width: number, height: number}} size
 * @param {number} leastScale
 * @returns {Zoom}
 */
export function zoomToFit(whole, closeUp, size, leastScale) {
  const legible = Math.min(leastScale, scaleToFit(closeUp, size));
  const scale = Math.max(legible, scaleToFit(whole, size));
  const [left, top, right, bottom] = whole;
  const [closeLeft, closeTop, closeRight, closeBottom] = closeUp;
  return {
    scale,
    left: start(size.width / scale, left, right, (closeLeft + closeRight) / 2),
    top: start(size.height / scale, top, bottom, (closeTop + closeBottom) / 2),
  };
}

/**
 * @param {Area} area
 * @param {{width: number, height: number}} size
 */
function scaleToFit([left, top, right, bottom], { width, height }) {
  return Math.min(width / (right - left), height / (bottom - top));
}

/**
 * Where to begin showing so much of the range from `low` to `high`.
 * @param {number} shown
 * @param {number} low
 * @param {number} high
 * @param {number} focus
 */
function start(shown, low, high, focus) {
  if (shown >= high - low) return (low + high - shown) / 2;
  return Math.min(Math.max(focus - shown / 2, low), high - shown);
}
