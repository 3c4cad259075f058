// The machines, large, and the bar that shows how far they have got.
import { partOfMotion } from "./clock.js";
import { byId, calm } from "./dom.js";
import { makeDrawing } from "./drawings.js";
import { diskCount } from "./puzzle.js";
import { inWords } from "./towers.js";

/** @import { Drawing } from "./drawings.js" */
/** @import { State } from "./state.js" */

/** @type {{ canvas: HTMLCanvasElement, drawing: Drawing }[]} */
let shown = [];
let builtFor = "";

/**
 * @param {State} state
 * @param {(peg: number) => void} tapPeg
 */
export function showRigs(state, tapPeg) {
  const key = JSON.stringify([state.rigs, diskCount(state.position)]);
  if (key !== builtFor) build(state, tapPeg);
  builtFor = key;
  byId("rigs").setAttribute("aria-label", inWords(state.position));
}

/**
 * @param {State} state
 * @param {number} passedMs
 */
export function animateRigs(state, passedMs) {
  for (const { canvas, drawing } of shown) {
    fitPixels(canvas);
    drawing.update(state, passedMs);
  }
  const done = state.total ? (state.moves + partOfMove(state)) / state.total : 0;
  /** @type {HTMLProgressElement} */ (byId("progress")).value = done;
}

/**
 * @param {State} state
 * @param {(peg: number) => void} tapPeg
 */
function build(state, tapPeg) {
  shown = state.rigs.map((rig) => {
    const canvas = document.createElement("canvas");
    const drawing = makeDrawing(canvas, rig, state);
    canvas.classList.toggle("robot", drawing.isRobot);
    canvas.addEventListener("click", (event) => {
      tapPeg(drawing.pegAt((event.offsetX * canvas.width) / canvas.clientWidth));
    });
    return { canvas, drawing };
  });
  byId("rigs").replaceChildren(...shown.map(({ canvas }) => canvas));
}

/** @param {HTMLCanvasElement} canvas */
function fitPixels(canvas) {
  const sharpness = Math.min(2, devicePixelRatio);
  const width = Math.round(canvas.clientWidth * sharpness);
  const height = Math.round(canvas.clientHeight * sharpness);
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/**
 * A robot's pick is the first half, and its place is the second.
 * @param {State} state
 */
function partOfMove(state) {
  if (!state.move || calm.matches) return 0;
  const part = partOfMotion(state);
  if (!state.has_robot) return part;
  return state.holding ? 0.5 + part / 2 : part / 2;
}
