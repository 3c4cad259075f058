// Shaded solids on a canvas, as in views/paint.py. The pen's units are the camera's.
import { cross, dot, minus, ORIGIN, plus, raised, times, unit } from "./space.js";

/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./picture.js" */
/** @import { Cylinder, Prism, Shadow, Solid } from "./solids.js" */

/**
 * Where the light comes from.
 * @type {Point}
 */
const LIGHT = [-0.45, -0.5, 0.74];
const SHADOW_DARKNESS = 0.45;
/** The part of a shadow's radius that does not fade. */
const SHADOW_CORE = 0.55;
/** The width of a line round each face, which hides the seams between them. */
const SEAM = 0.3;

// How much light there is at each fraction of the way from left to right.
const SIDE_LIGHT = [
  [0, 0.66],
  [0.18, 0.98],
  [0.3, 1.22],
  [0.45, 0.92],
  [0.85, 0.55],
  [1, 0.6],
];
const TOP_LIGHT = [
  [0, 1.25],
  [0.75, 1],
  [1, 0.92],
];

/** A painter paints solids with one pen, as one camera sees them. */
export class Painter {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  constructor(pen, camera) {
    this.pen = pen;
    this.camera = camera;
  }

  /** @param {Solid[]} solids */
  paint(solids) {
    this.pen.lineJoin = "round";
    this.pen.lineWidth = SEAM;
    for (const solid of solids) {
      if (solid.type === "prism") this.prism(solid);
      else if (solid.type === "cylinder") this.cylinder(solid);
      else this.shadow(solid);
    }
  }

  /** @param {Prism} prism */
  prism(prism) {
    const { pen, camera } = this;
    for (const { corners, normal } of faces(prism)) {
      if (dot(normal, camera.toViewer) <= 0) continue;
      pen.beginPath();
      for (const corner of corners) pen.lineTo(...camera.flat(corner));
      pen.closePath();
      const colour = lit(prism.colour, 0.7 + 0.5 * dot(normal, LIGHT));
      pen.fillStyle = colour;
      pen.strokeStyle = colour;
      pen.fill();
      pen.stroke();
    }
  }

  /** @param {Cylinder} cylinder */
  cylinder({ foot, height, radius, topRadius, colour }) {
    const { pen, camera } = this;
    const [x, bottom] = camera.flat(foot);
    const [, top] = camera.flat(raised(foot, height));

    pen.beginPath();
    pen.ellipse(x, bottom, radius, radius * camera.flattening, 0, 0, Math.PI);
    pen.lineTo(x - topRadius, top);
    pen.lineTo(x + topRadius, top);
    pen.fillStyle = this.gradient(x, radius, colour, SIDE_LIGHT);
    pen.fill();

    pen.beginPath();
    pen.ellipse(x, top, topRadius, topRadius * camera.flattening, 0, 0, 2 * Math.PI);
    pen.fillStyle = this.gradient(x, topRadius, colour, TOP_LIGHT);
    pen.fill();
  }

  /** @param {Shadow} shadow */
  shadow({ centre, radius }) {
    const { pen, camera } = this;
    const blur = pen.createRadialGradient(0, 0, radius * SHADOW_CORE, 0, 0, radius);
    blur.addColorStop(0, `rgba(0, 0, 0, ${SHADOW_DARKNESS})`);
    blur.addColorStop(1, "rgba(0, 0, 0, 0)");
    pen.save();
    pen.transform(1, 0, 0, camera.flattening, ...camera.flat(centre));
    pen.fillStyle = blur;
    pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
    pen.restore();
  }

  /**
   * @param {number} middle
   * @param {number} radius
   * @param {string} colour
   * @param {number[][]} lights
   */
  gradient(middle, radius, colour, lights) {
    const gradient = this.pen.createLinearGradient(middle - radius, 0, middle + radius, 0);
    for (const [fraction, light] of lights) gradient.addColorStop(fraction, lit(colour, light));
    return gradient;
  }
}

/**
 * Each face, and the direction out of it.
 * @param {Prism} prism
 */
function faces({ outline, thickness }) {
  const middle = outline.reduce((sum, corner) => plus(sum, corner, 1 / outline.length), ORIGIN);
  const sides = outline.map((start, index) => {
    const end = outline[(index + 1) % outline.length];
    const across = unit(cross(minus(end, start), thickness));
    const normal = dot(across, minus(start, middle)) < 0 ? times(across, -1) : across;
    return { corners: [start, end, plus(end, thickness), plus(start, thickness)], normal };
  });
  return [
    ...sides,
    { corners: outline, normal: times(unit(thickness), -1) },
    { corners: outline.map((corner) => plus(corner, thickness)), normal: unit(thickness) },
  ];
}

/**
 * Darker below 1, and towards white above it.
 * @param {string} colour
 * @param {number} light
 */
function lit(colour, light) {
  const parts = [1, 3, 5].map((start) => {
    const part = Number.parseInt(colour.slice(start, start + 2), 16);
    return Math.round(light > 1 ? part + (255 - part) * (light - 1) : part * light);
  });
  return `rgb(${parts})`;
}
