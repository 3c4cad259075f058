// What a panel's LEDs make of the bytes that its firmware sends them.

/** @import { PanelRig } from "./picture.js" */

/** A MAX7219 drives a square of so many LEDs each way, with a register for each row. */
const BLOCK = 8;
const RED = [255, 12, 6];
const OFF = [0, 0, 0];

/** These LEDs are wired plainly: in rows, from the top left. */
export class Leds {
  /** @param {PanelRig} rig */
  constructor({ firmware, width, height }) {
    this.inColour = firmware !== "max7219";
    this.width = width;
    /** Red, green and blue for each LED. */
    this.light = new Uint8Array(3 * width * height);
  }

  /** @param {Uint8Array} bytes */
  latch(bytes) {
    if (this.inColour) {
      this.light.set(bytes);
      return;
    }
    for (let block = 0; block < bytes.length / 2; block++) {
      // The last two bytes to be sent stay in the first block.
      const [register, bits] = bytes.subarray(bytes.length - 2 * block - 2);
      if (register >= 1 && register <= BLOCK) this.setRow(block, register - 1, bits);
    }
  }

  /**
   * @param {number} block
   * @param {number} row
   * @param {number} bits
   */
  setRow(block, row, bits) {
    const blocksAcross = this.width / BLOCK;
    const y = Math.floor(block / blocksAcross) * BLOCK + row;
    const first = y * this.width + (block % blocksAcross) * BLOCK;
    for (let x = 0; x < BLOCK; x++) {
      const isLit = bits & (0x80 >> x);
      this.light.set(isLit ? RED : OFF, 3 * (first + x));
    }
  }

  /**
   * An LED's light as a screen's red, green and blue, or null if it is dark.
   * @param {number} x
   * @param {number} y
   */
  colourAt(x, y) {
    const start = 3 * (y * this.width + x);
    const parts = [...this.light.subarray(start, start + 3)];
    return parts.some(Boolean) ? parts.map(toSrgb) : null;
  }
}

/** @param {number} light From 0 to 255. */
function toSrgb(light) {
  const part = light / 255;
  const encoded = part <= 0.0031308 ? 12.92 * part : 1.055 * part ** (1 / 2.4) - 0.055;
  return Math.round(255 * encoded);
}
