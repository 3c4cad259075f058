// What the drawings of robots and of panels both need of a canvas.
import { PEGS } from "./puzzle.js";

/** @import { Flat } from "./picture.js" */

// A label's size is the height of its letters. These are in sizes.
const LABEL_WIDTH = 3.4;
export const LABEL_HEIGHT = 1.4;

const INK = "#F2F4F8";
const BEHIND_LABEL = "#0B0F1F";

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * The canvas's pixels to each of the page's.
 * @param {HTMLCanvasElement} canvas
 */
export function density(canvas) {
  return canvas.clientWidth ? canvas.width / canvas.clientWidth : 1;
}

/** @param {CanvasRenderingContext2D} pen */
export function clear(pen) {
  pen.resetTransform();
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
}

/**
 * Fill a rectangle with round corners. Before iOS 16, a pen has no method for that.
 * @param {CanvasRenderingContext2D} pen
 * @param {Flat} middle
 * @param {number} width
 * @param {number} height
 * @param {number} radius
 */
export function fillRounded(pen, [x, y], width, height, radius) {
  const across = width / 2 - radius;
  const down = height / 2 - radius;
  const quarter = Math.PI / 2;
  pen.beginPath();
  pen.arc(x + across, y + down, radius, 0, quarter);
  pen.arc(x - across, y + down, radius, quarter, 2 * quarter);
  pen.arc(x - across, y - down, radius, 2 * quarter, 3 * quarter);
  pen.arc(x + across, y - down, radius, 3 * quarter, 4 * quarter);
  pen.fill();
}

/**
 * Write each peg's letter and number.
 * @param {CanvasRenderingContext2D} pen
 * @param {Flat[]} places The middle of each label, in the canvas's pixels.
 * @param {number} wantedSize They are made smaller if they would overlap.
 */
export function labelPegs(pen, places, wantedSize) {
  const spacings = places.slice(1).map(([x, y], index) => {
    const [leftX, leftY] = places[index];
    return Math.hypot(x - leftX, y - leftY);
  });
  const size = Math.min(wantedSize, Math.min(...spacings) / LABEL_WIDTH);
  const height = LABEL_HEIGHT * size;
  pen.resetTransform();
  pen.font = `700 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const [index, [x, y]] of places.entries()) {
    pen.fillStyle = BEHIND_LABEL;
    fillRounded(pen, [x, y], LABEL_WIDTH * size, height, height / 2);
    pen.fillStyle = INK;
    // Capitals and digits sit a little above the font's middle.
    pen.fillText(`${PEGS[index]} · ${index + 1}`, x, y + 0.06 * size);
  }
}

/**
 * The index of the label that is nearest to so many pixels across.
 * @param {Flat[]} places
 * @param {number} x
 */
export function nearestPeg(places, x) {
  const distances = places.map(([placeX]) => Math.abs(placeX - x));
  return distances.indexOf(Math.min(...distances));
}
