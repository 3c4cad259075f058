// The drawing of each rig, on a canvas.
import { Panel } from "./panel.js";
import { Robot } from "./robot.js";

/** @import { PanelRig, RobotRig } from "./picture.js" */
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
  const described = /** @type {RobotRig | PanelRig} */ (rig);
  if ("picture" in described) return new Robot(canvas, described.picture, state);
  return new Panel(canvas, described);
}
