// A panel on a canvas: its frame, its LEDs, and a label under each peg.
import { clear, density, fillRounded, LABEL_HEIGHT, labelPegs } from "./canvas.js";

/** @import { Leds } from "./leds.js" */
/** @import { Flat, PanelRig } from "./picture.js" */

// Lengths are in cells, each of which holds one LED.
const MARGIN = 1;
const LED_SIZE = 0.78;
const HALO_RADIUS = 1.1;
/** A panel of this width is upright strips, which stand apart. */
const STRIPS = 3;
const STRIP_SPACING = 9;

// In the page's pixels.
const SMALLEST_LABEL = 11;
const LARGEST_LABEL = 28;

const FRAME = "#414B6B";
const BEHIND_LEDS = "#05060A";
const UNLIT = "#141721";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {PanelRig} rig
 */
function layOut(canvas, rig) {
  const spacing = rig.width === STRIPS ? STRIP_SPACING : 1;
  const columns = (rig.width - 1) * spacing + 1;
  const rows = rig.height + 2 * MARGIN;
  const wantedLabel = Math.min(canvas.width / 30, canvas.height / 10) / density(canvas);
  const labelSize =
    Math.max(SMALLEST_LABEL, Math.min(wantedLabel, LARGEST_LABEL)) * density(canvas);
  const labelHeight = LABEL_HEIGHT * labelSize;
  const heightLeft = Math.max(0, canvas.height - labelHeight);
  const cell = Math.min(canvas.width / (columns + 2 * MARGIN), heightLeft / rows);
  const top = (heightLeft - rows * cell) / 2;
  return {
    spacing,
    cell,
    // The middle of the first LED, in the canvas's pixels.
    firstX: (canvas.width - (columns - 1) * cell) / 2,
    firstY: top + (MARGIN + 0.5) * cell,
    labelSize,
    labelY: top + rows * cell + labelHeight / 2,
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {PanelRig} rig
 * @returns {Flat[]}
 */
export function labelPlaces(canvas, rig) {
  const { spacing, cell, firstX, labelY } = layOut(canvas, rig);
  return rig.peg_columns.map((column) => [firstX + column * spacing * cell, labelY]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {PanelRig} rig
 * @param {Leds} leds
 */
export function paintLeds(pen, rig, leds) {
  const { spacing, cell, firstX, firstY, labelSize } = layOut(pen.canvas, rig);
  clear(pen);
  pen.setTransform(cell, 0, 0, cell, firstX, firstY);
  if (rig.width === STRIPS) {
    for (let strip = 0; strip < STRIPS; strip++) paintFrame(pen, strip * spacing, 1, rig.height);
  } else {
    paintFrame(pen, 0, rig.width, rig.height);
  }

  const cornerRadius = leds.inColour ? LED_SIZE / 4 : LED_SIZE / 2;
  const litLeds = [];
  for (let y = 0; y < rig.height; y++) {
    for (let column = 0; column < rig.width; column++) {
      const x = column * spacing;
      const colour = leds.colourAt(column, y);
      pen.fillStyle = colour ? `rgb(${colour})` : UNLIT;
      fillRounded(pen, [x, y], LED_SIZE, LED_SIZE, cornerRadius);
      if (colour) litLeds.push({ x, y, colour });
    }
  }
  pen.globalCompositeOperation = "lighter";
  for (const led of litLeds) paintHalo(pen, led);
  pen.globalCompositeOperation = "source-over";
  labelPegs(pen, labelPlaces(pen.canvas, rig), labelSize);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} firstColumn
 * @param {number} columns
 * @param {number} rows
 */
function paintFrame(pen, firstColumn, columns, rows) {
  /** @type {Flat} */
  const middle = [firstColumn + (columns - 1) / 2, (rows - 1) / 2];
  pen.fillStyle = FRAME;
  fillRounded(pen, middle, columns + 1.4, rows + 1.4, 0.6);
  pen.fillStyle = BEHIND_LEDS;
  fillRounded(pen, middle, columns + 1.16, rows + 1.16, 0.5);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{x: number, y: number, colour: number[]}} led
 */
function paintHalo(pen, { x, y, colour }) {
  const halo = pen.createRadialGradient(x, y, 0, x, y, HALO_RADIUS);
  halo.addColorStop(0, `rgba(${colour}, 0.3)`);
  halo.addColorStop(1, `rgba(${colour}, 0)`);
  pen.fillStyle = halo;
  pen.fillRect(x - HALO_RADIUS, y - HALO_RADIUS, 2 * HALO_RADIUS, 2 * HALO_RADIUS);
}
