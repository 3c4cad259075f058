// A panel's own firmware, as WebAssembly, spoken to as docs/protocol.md says.
import constants from "./constants.js";

const { probe, ticksPerMs } = constants;

function frame(body) {
  let crc = 0xffff;
  for (const character of body) {
    crc ^= character.charCodeAt(0) << 8;
    for (let bit = 0; bit < 8; bit++) crc = (crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1) & 0xffff;
  }
  return `${body}*${String(body.length).padStart(2, "0")}:${crc.toString(16).toUpperCase().padStart(4, "0")}\n`;
}

export class Chip {
  static async start(firmware, latch) {
    const image = await (await fetch(`${encodeURIComponent(firmware)}.wasm`)).arrayBuffer();
    return new Chip((await WebAssembly.instantiate(image)).instance.exports, latch);
  }

  constructor(exports, latch) {
    const place = [exports.memory.buffer, exports.probe_address()];
    Object.assign(this, { exports, latch, bytes: new Uint8Array(...place), words: new DataView(...place), sequence: 0 });
    for (const axis of [0, 4]) {
      this.set(probe.least_steps + axis, -1);
      this.set(probe.most_steps + axis, 1);
    }
  }

  get(offset) { return this.words.getInt32(offset, true); }
  set(offset, value) { this.words.setInt32(offset, value, true); }

  /** `busy` lasts until its reply is `ending`, or a refusal. */
  begin(text, ending = "DONE") {
    this.sequence = this.sequence % 999 + 1;
    const line = new TextEncoder().encode(frame(`${this.sequence} ${text}`));
    this.bytes.set(line, probe.to_chip);
    this.set(probe.to_chip_next, 0);
    this.set(probe.to_chip_size, line.length);
    this.busy = new RegExp(`^${this.sequence} (${ending}|ERR|FAIL)`);
  }

  finish() {
    for (let ms = 0; this.busy && ms < 70000; ms += 50) this.run(50);
  }

  run(ms) {
    for (let ticks = Math.round(ms * ticksPerMs); ticks > 0;) {
      this.set(probe.ticks, ticks);
      this.exports.probe_run();
      ticks -= this.get(probe.ticks);
      for (let at = probe.light; at < probe.light + this.get(probe.light_size);) {
        const size = this.words.getUint16(at + 2, true);
        this.latch(this.bytes.subarray(at + 4, at += 4 + size));
      }
      this.set(probe.light_size, 0);
      this.set(probe.sample_count, 0);
      const heard = String.fromCharCode(...this.bytes.subarray(probe.from_chip, probe.from_chip + this.get(probe.from_chip_size)));
      if (!heard.endsWith("\n")) continue;
      this.set(probe.from_chip_size, 0);
      if (this.busy?.test(heard)) this.busy = null;
    }
  }
}
