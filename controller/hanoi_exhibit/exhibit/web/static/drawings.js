// The drawing of each rig, on a canvas.
import { MACHINES } from "./machines.js";
import { Panel } from "./panel.js";
import { Robot } from "./robot.js";

/** @import { Rig, State } from "./state.js" */

/**
 * @typedef {object} Drawing
 * @property {boolean} isRobot
 * @property {(state: State, passedMs: number) => void} update Draw it, if anything has changed.
 * @property {(x: number) => number} pegAt The index of the peg at so many canvas pixels across.
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Rig} rig
 * @param {State} state
 * @returns {Drawing}
 */
export function makeDrawing(canvas, rig, state) {
  const isRobot = rig.kind in MACHINES;
  const drawing = isRobot ? new Robot(canvas, rig, state) : new Panel(canvas, rig);
  return Object.assign(drawing, { isRobot });
}
