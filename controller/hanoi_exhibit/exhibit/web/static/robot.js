// A robot and its puzzle, moving with the controller's pose.
import { arrange } from "./arrangement.js";
import { Camera, zoomToFit } from "./camera.js";
import { clear, density, labelPegs, nearestPeg, penOf } from "./canvas.js";
import { poseNow } from "./clock.js";
import { calm } from "./dom.js";
import { Painter } from "./painter.js";

/** @import { Moment } from "./arrangement.js" */
/** @import { Zoom } from "./camera.js" */
/** @import { Area, Flat, Picture } from "./picture.js" */
/** @import { State } from "./state.js" */

const EASE_MS = 45;
/** The page's pixels to the mm, below which the disks matter more than the whole robot. */
const LEAST_SCALE = 0.8;
const LABEL_MM = 13;
/** Where the robot goes off the top of the canvas, it fades over this much. */
const FADE_MM = 12;

/** A robot's drawing paints whatever picture it is given, and knows no kind of robot. */
export class Robot {
  isRobot = true;
  /** What the canvas shows, to compare with what it should. */
  shown = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Picture} picture
   * @param {State} state
   */
  constructor(canvas, picture, state) {
    this.canvas = canvas;
    this.picture = picture;
    this.pen = penOf(canvas);
    this.camera = new Camera(...picture.camera);
    this.painter = new Painter(this.pen, this.camera);
    this.pose = state.pose;
    this.gap = picture.open_gap;
  }

  /**
   * @param {State} state
   * @param {number} passedMs
   */
  update(state, passedMs) {
    const { canvas, picture } = this;
    // Easing covers what has no path, such as homing, and the moment between two states.
    const part = calm.matches ? 1 : 1 - Math.exp((-passedMs * state.rate) / EASE_MS);
    const pose = calm.matches ? state.pose : poseNow(state);
    const gap = state.holding ? picture.puzzle.hub_diameter : picture.open_gap;
    this.pose = this.pose.map((from, axis) => ease(from, pose[axis], part));
    this.gap = ease(this.gap, gap, part);

    const held = state.holding && state.move ? state.move[0] : null;
    const stacks = state.position.map((stack) => stack.filter((disk) => disk !== held));
    const moment = { pose: this.pose, gap: this.gap, stacks, held };
    const wanted = JSON.stringify([moment, canvas.width, canvas.height]);
    if (wanted !== this.shown && canvas.width && canvas.height) this.draw(moment);
    this.shown = wanted;
  }

  /** @param {number} x */
  pegAt(x) {
    return nearestPeg(this.labelPlaces(this.zoom()), x);
  }

  zoom() {
    const { canvas, picture } = this;
    const [left, top, right, bottom] = picture.close_up;
    const underLabels = Math.max(bottom, ...picture.labels.map(([, y]) => y + LABEL_MM));
    /** @type {Area} */
    const closeUp = [left, top, right, underLabels];
    return zoomToFit(picture.whole, closeUp, canvas, LEAST_SCALE * density(canvas));
  }

  /**
   * @param {Zoom} zoom
   * @returns {Flat[]}
   */
  labelPlaces({ scale, left, top }) {
    return this.picture.labels.map(([x, y]) => [(x - left) * scale, (y - top) * scale]);
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { pen, picture } = this;
    const zoom = this.zoom();
    const { scale, left, top } = zoom;
    clear(pen);
    pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    this.painter.paint(arrange(picture, this.camera, moment));
    const cutOffMm = top - picture.whole[1];
    if (cutOffMm > 1) fadeTop(pen, FADE_MM * scale);
    labelPegs(pen, this.labelPlaces(zoom), LABEL_MM * scale);
  }
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} part
 */
function ease(from, to, part) {
  return Math.abs(to - from) < 0.01 ? to : from + (to - from) * part;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} height
 */
function fadeTop(pen, height) {
  const fade = pen.createLinearGradient(0, 0, 0, height);
  fade.addColorStop(0, "black");
  fade.addColorStop(1, "transparent");
  pen.save();
  pen.resetTransform();
  pen.globalCompositeOperation = "destination-out";
  pen.fillStyle = fade;
  pen.fillRect(0, 0, pen.canvas.width, height);
  pen.restore();
}
