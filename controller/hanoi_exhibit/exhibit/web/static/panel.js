// An LED panel. Its light comes from the board's own firmware, which follows the state.
import { nearestPeg, penOf } from "./canvas.js";
import { Chip } from "./chip.js";
import { elapsed } from "./clock.js";
import { calm } from "./dom.js";
import { labelPlaces, paintLeds } from "./led-painter.js";
import { Leds } from "./leds.js";
import { after, diskCount, PEGS, pegOf, same } from "./puzzle.js";

/** @import { PanelRig } from "./picture.js" */
/** @import { Motion, Move, Position, State } from "./state.js" */

const SHORTEST_SLIDE_MS = 600;
const LONGEST_SLIDE_MS = 60000;
/** Frames this far apart cannot flash, whatever they show. */
const UNFLASHING_MS = 250;
const LAMP_COUNTS = 256;

/** A panel's drawing tells the firmware of each move, and paints the light that it gives. */
export class Panel {
  isRobot = false;
  /** @type {Chip | null} */
  chip = null;
  /**
   * The position that the firmware has been told of.
   * @type {Position | null}
   */
  told = null;
  hasCheered = false;
  waitedMs = UNFLASHING_MS;
  /** What the canvas shows, to compare with what it should. */
  shown = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {PanelRig} rig
   */
  constructor(canvas, rig) {
    this.canvas = canvas;
    this.rig = rig;
    this.leds = new Leds(rig);
    this.startChip();
  }

  async startChip() {
    const chip = await Chip.start(this.rig.firmware, (bytes) => this.leds.latch(bytes));
    for (const command of this.rig.setup) {
      chip.begin(command, "OK");
      chip.finish();
    }
    this.chip = chip;
  }

  /**
   * @param {State} state
   * @param {number} passedMs
   */
  update(state, passedMs) {
    const { canvas, chip, leds } = this;
    const animated = state.smooth && !calm.matches;
    this.waitedMs += passedMs;
    if (!chip || (!animated && this.waitedMs < UNFLASHING_MS)) return;
    this.waitedMs = 0;
    this.follow(chip, state, animated);
    if (animated) chip.run(passedMs * state.rate);
    const wanted = `${canvas.width} ${canvas.height} ${leds.light.join()}`;
    if (wanted !== this.shown) paintLeds(penOf(canvas), this.rig, leds);
    this.shown = wanted;
  }

  /** @param {number} x */
  pegAt(x) {
    return nearestPeg(labelPlaces(this.canvas, this.rig), x);
  }

  /**
   * @param {Chip} chip
   * @param {State} state
   * @param {boolean} animated
   */
  follow(chip, state, animated) {
    const { motion, position } = state;
    const flying = animated && state.holding && motion ? state.move : null;
    const wanted = flying ? after(position, flying) : position;
    if (same(wanted, this.told)) {
      if (animated && state.cheering && !this.hasCheered && !chip.isBusy) {
        chip.begin("CHEER");
        this.hasCheered = true;
      }
      return;
    }
    const count = (flying ? state.moves + 1 : state.moves) % LAMP_COUNTS;
    chip.finish();
    if (flying && motion && same(position, this.told)) {
      chip.begin(slideCommand(flying, motion, count));
    } else {
      chip.begin(showCommand(wanted, count));
      chip.finish();
    }
    this.told = wanted;
    this.hasCheered = false;
  }
}

/**
 * @param {Move} move
 * @param {Motion} motion
 * @param {number} count
 */
function slideCommand([, source, target], motion, count) {
  const msLeft = Math.round((motion.seconds - elapsed(motion)) * 1000);
  const ms = Math.min(LONGEST_SLIDE_MS, Math.max(SHORTEST_SLIDE_MS, msLeft));
  const from = PEGS.indexOf(source) + 1;
  const to = PEGS.indexOf(target) + 1;
  return `SLIDE from=${from} to=${to} count=${count} ms=${ms}`;
}

/**
 * @param {Position} position
 * @param {number} count
 */
function showCommand(position, count) {
  let pegs = "";
  for (let disk = diskCount(position); disk > 0; disk--) pegs += pegOf(position, disk) + 1;
  return `SHOW pegs=${pegs || 0} count=${count}`;
}
