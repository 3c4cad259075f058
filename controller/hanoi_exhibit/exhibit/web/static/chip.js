// A panel's own firmware, as WebAssembly, spoken to as docs/protocol.md says.
import constants from "./constants.js";

/**
 * @typedef {object} Firmware
 * @property {WebAssembly.Memory} memory
 * @property {() => number} probe_address
 * @property {() => void} probe_run
 */
/** @typedef {(bytes: Uint8Array) => void} Latch */

const { probe, ticksPerMs } = constants;

const LAST_SEQUENCE = 999;
const LONGEST_COMMAND_MS = 70000;
const STEP_MS = 50;
const STEPPERS = 2;
const WORD_BYTES = 4;
/** Each burst of light begins with its time and its size, in two bytes each. */
const BURST_HEADER_BYTES = 4;

/** A chip runs the firmware, and hands what it sends to its LEDs to a latch. */
export class Chip {
  sequence = 0;
  /**
   * The reply that will end the command under way.
   * @type {RegExp | null}
   */
  awaited = null;

  /**
   * @param {string} name
   * @param {Latch} latch
   */
  static async start(name, latch) {
    const response = await fetch(`${encodeURIComponent(name)}.wasm`);
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
    return new Chip(/** @type {Firmware} */ (instance.exports), latch);
  }

  /**
   * @param {Firmware} firmware
   * @param {Latch} latch
   */
  constructor(firmware, latch) {
    this.firmware = firmware;
    this.latch = latch;
    this.bytes = new Uint8Array(firmware.memory.buffer, firmware.probe_address());
    this.words = new DataView(firmware.memory.buffer, firmware.probe_address());
    // A run ends early when a step count leaves these limits, and a panel's stay at 0.
    for (let axis = 0; axis < STEPPERS; axis++) {
      this.set(probe.least_steps + axis * WORD_BYTES, -1);
      this.set(probe.most_steps + axis * WORD_BYTES, 1);
    }
  }

  get isBusy() {
    return this.awaited !== null;
  }

  /**
   * Send a command. The chip is then busy until it replies with `ending`, or refuses.
   * @param {string} command
   */
  begin(command, ending = "DONE") {
    this.sequence = (this.sequence % LAST_SEQUENCE) + 1;
    const line = new TextEncoder().encode(framed(`${this.sequence} ${command}`));
    this.bytes.set(line, probe.to_chip);
    this.set(probe.to_chip_next, 0);
    this.set(probe.to_chip_size, line.length);
    this.awaited = new RegExp(`^${this.sequence} (${ending}|ERR|FAIL)`);
  }

  finish() {
    for (let ms = 0; this.isBusy && ms < LONGEST_COMMAND_MS; ms += STEP_MS) this.run(STEP_MS);
  }

  /** @param {number} ms */
  run(ms) {
    let ticksLeft = Math.round(ms * ticksPerMs);
    while (ticksLeft > 0) {
      this.set(probe.ticks, ticksLeft);
      this.firmware.probe_run();
      ticksLeft -= this.get(probe.ticks);
      this.set(probe.sample_count, 0);
      this.takeLight();
      this.takeReply();
    }
  }

  takeLight() {
    const end = probe.light + this.get(probe.light_size);
    let burst = probe.light;
    while (burst < end) {
      const size = this.words.getUint16(burst + 2, true);
      const start = burst + BURST_HEADER_BYTES;
      this.latch(this.bytes.subarray(start, start + size));
      burst = start + size;
    }
    this.set(probe.light_size, 0);
  }

  takeReply() {
    const end = probe.from_chip + this.get(probe.from_chip_size);
    const heard = String.fromCharCode(...this.bytes.subarray(probe.from_chip, end));
    if (!heard.endsWith("\n")) return;
    this.set(probe.from_chip_size, 0);
    if (this.awaited?.test(heard)) this.awaited = null;
  }

  /** @param {number} offset */
  get(offset) {
    return this.words.getInt32(offset, true);
  }

  /**
   * @param {number} offset
   * @param {number} value
   */
  set(offset, value) {
    this.words.setInt32(offset, value, true);
  }
}

/**
 * A line, with its length and its checksum.
 * @param {string} body
 */
function framed(body) {
  const length = String(body.length).padStart(2, "0");
  const checksum = crc16(body).toString(16).toUpperCase().padStart(4, "0");
  return `${body}*${length}:${checksum}\n`;
}

/** @param {string} text */
function crc16(text) {
  let crc = 0xffff;
  for (const character of text) {
    crc ^= character.charCodeAt(0) << 8;
    for (let bit = 0; bit < 8; bit++) {
      const shifted = (crc << 1) & 0xffff;
      crc = crc & 0x8000 ? shifted ^ 0x1021 : shifted;
    }
  }
  return crc;
}
