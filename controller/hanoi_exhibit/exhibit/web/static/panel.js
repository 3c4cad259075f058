// An LED panel. Its picture is made by the board's own firmware, which follows the state.
import { Chip } from "./chip.js";
import { elapsed } from "./clock.js";
import { calm } from "./dom.js";
import { PEGS, after, diskCount, pegOf, same } from "./puzzle.js";

const SHORTEST_MS = 600, UNFLASHING_MS = 250, STRIP_GAP = 9;
const toScreen = (light) => 255 * (light <= 0.8 ? 12.92 * light / 255 : 1.055 * (light / 255) ** (1 / 2.4) - 0.055);

export class Panel {
  constructor(canvas, rig) {
    Object.assign(this, { canvas, rig, light: new Uint8Array(3 * rig.width * rig.height), waitedMs: UNFLASHING_MS });
    Chip.start(rig.firmware, (bytes) => this.latch(bytes)).then((chip) => {
      for (const line of rig.setup) {
        chip.begin(line, "OK");
        chip.finish();
      }
      this.chip = chip;
    });
  }

  latch(bytes) {
    if (this.rig.firmware === "ws2812") return this.light.set(bytes);
    const across = this.rig.width / 8;
    for (let block = 0; block < bytes.length / 2; block++) {
      const [register, bits] = bytes.subarray(bytes.length - 2 * block - 2);
      const first = (Math.floor(block / across) * 8 + register - 1) * this.rig.width + block % across * 8;
      for (let x = 0; x < 8 && register >= 1 && register <= 8; x++) this.light.set(bits << x & 0x80 ? [255, 12, 6] : [0, 0, 0], 3 * (first + x));
    }
  }

  update(state, passedMs) {
    const animated = state.smooth && !calm.matches;
    this.waitedMs += passedMs;
    if (!this.chip || (!animated && this.waitedMs < UNFLASHING_MS)) return;
    this.waitedMs = 0;
    this.follow(state, animated);
    if (animated) this.chip.run(passedMs * state.rate);
    const look = `${this.canvas.width} ${this.canvas.height} ${this.light.join()}`;
    if (look !== this.look) this.draw();
    this.look = look;
  }

  follow(state, animated) {
    const { chip } = this, { move, motion, position } = state, flying = animated && state.holding && motion && move;
    const wanted = flying ? after(position, move) : position, count = (state.moves + Boolean(flying)) % 256;
    if (!same(wanted, this.shown)) {
      chip.finish();
      if (flying && same(position, this.shown)) {
        const ms = Math.min(60000, Math.max(SHORTEST_MS, Math.round((motion.seconds - elapsed(motion)) * 1000)));
        chip.begin(`SLIDE from=${PEGS.indexOf(move[1]) + 1} to=${PEGS.indexOf(move[2]) + 1} count=${count} ms=${ms}`);
      } else {
        const disks = diskCount(wanted), pegs = Array.from({ length: disks }, (_, n) => pegOf(wanted, disks - n) + 1);
        chip.begin(`SHOW pegs=${pegs.join("") || 0} count=${count}`);
        chip.finish();
      }
      [this.shown, this.cheered] = [wanted, false];
    } else if (animated && state.cheering && !this.cheered && !chip.busy) {
      chip.begin("CHEER");
      this.cheered = true;
    }
  }

  get layout() {
    const { rig, canvas } = this, step = rig.width === 3 ? STRIP_GAP : 1, columns = (rig.width - 1) * step + 1;
    const cell = Math.min(canvas.width / (columns + 2), canvas.height / (rig.height + 2));
    return { step, columns, cell, left: (canvas.width - columns * cell) / 2, top: (canvas.height - rig.height * cell) / 2 };
  }

  pegAt(x) {
    const { columns, cell, left } = this.layout;
    return Math.max(0, Math.min(this.shown.length - 1, Math.floor(this.shown.length * (x - left) / cell / columns)));
  }

  draw() {
    const { rig, canvas, light } = this, pen = canvas.getContext("2d"), { step, columns, cell, left, top } = this.layout;
    const patch = (x, y, width, height, corner, fill) => {
      pen.beginPath();
      pen.roundRect(x, y, width, height, corner);
      pen.fillStyle = fill;
      pen.fill();
    };
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.setTransform(cell, 0, 0, cell, left, top);
    for (const [x, width] of step > 1 ? [0, 1, 2].map((n) => [n * step, 1]) : [[0, columns]]) {
      patch(x - 0.7, -0.7, width + 1.4, rig.height + 1.4, 0.6, "#414B6B");
      patch(x - 0.58, -0.58, width + 1.16, rig.height + 1.16, 0.5, "#05060A");
    }
    for (const glowing of [false, true]) {
      pen.globalCompositeOperation = glowing ? "lighter" : "source-over";
      for (let pixel = 0; pixel < light.length / 3; pixel++) {
        const parts = [...light.subarray(3 * pixel, 3 * pixel + 3)].map(toScreen), lit = parts.some(Boolean);
        const [x, y] = [pixel % rig.width * step + 0.5, Math.floor(pixel / rig.width) + 0.5];
        if (!glowing) patch(x - 0.39, y - 0.39, 0.78, 0.78, rig.firmware === "ws2812" ? 0.2 : 0.39, lit ? `rgb(${parts})` : "#141721");
        if (!glowing || !lit) continue;
        const halo = pen.createRadialGradient(x, y, 0, x, y, 1.1);
        halo.addColorStop(0, `rgba(${parts},.3)`);
        halo.addColorStop(1, `rgba(${parts},0)`);
        patch(x - 1.1, y - 1.1, 2.2, 2.2, 0, halo);
      }
    }
    pen.globalCompositeOperation = "source-over";
  }
}
