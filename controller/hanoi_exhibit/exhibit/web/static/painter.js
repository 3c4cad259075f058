// Shaded solids on a canvas, in mm: x to the right, y away, z up. Draw far things first.
const LIGHT = [-0.45, -0.5, 0.74];
const radians = (degrees) => degrees * Math.PI / 180;
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const add = (a, b, times = 1) => a.map((part, axis) => part + b[axis] * times);
const unit = (a) => add([0, 0, 0], a, 1 / (Math.hypot(...a) || 1));
const middle = (points) => points.reduce((sum, point) => add(sum, point, 1 / points.length), [0, 0, 0]);

/** Darker below 1, and towards white above it. */
function shade(colour, light) {
  const parts = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return `rgb(${parts.map((part) => Math.round(light > 1 ? part + (255 - part) * (light - 1) : part * light))})`;
}

export class Painter {
  constructor(canvas, yaw, pitch) {
    this.pen = canvas.getContext("2d");
    [this.cosYaw, this.sinYaw] = [Math.cos(radians(yaw)), Math.sin(radians(yaw))];
    [this.cosPitch, this.sinPitch] = [Math.cos(radians(pitch)), Math.sin(radians(pitch))];
    this.toCamera = [-this.sinYaw * this.cosPitch, -this.cosYaw * this.cosPitch, this.sinPitch];
  }

  depth([x, y]) { return x * this.sinYaw + y * this.cosYaw; }

  at(point) {
    const [x, y, z] = point;
    return [x * this.cosYaw - y * this.sinYaw, -z * this.cosPitch - this.depth(point) * this.sinPitch];
  }

  /** Clear the canvas, and zoom so that these points just fit. */
  frame(points) {
    const { pen } = this, { width, height } = pen.canvas, flat = points.map((point) => this.at(point));
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((extreme) => extreme(...flat.map((point) => point[axis]))));
    const scale = 0.97 * Math.min(width / (right - left), height / (bottom - top));
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, (width - scale * (left + right)) / 2, (height - scale * (top + bottom)) / 2);
    pen.lineJoin = "round";
  }

  /** A convex outline, pushed along `thickness`. */
  prism(outline, thickness, colour) {
    const { pen } = this, far = outline.map((point) => add(point, thickness)), centre = middle([...outline, ...far]);
    const next = (n) => (n + 1) % outline.length;
    const sides = outline.map((point, n) => [point, outline[next(n)], far[next(n)], far[n]]);
    for (const face of [...sides, outline, far]) {
      let normal = unit(cross(add(face[1], face[0], -1), add(face[2], face[1], -1)));
      if (dot(normal, add(face[0], centre, -1)) < 0) normal = add([0, 0, 0], normal, -1);
      if (dot(normal, this.toCamera) <= 0) continue;
      pen.beginPath();
      for (const point of face) pen.lineTo(...this.at(point));
      pen.closePath();
      pen.fillStyle = pen.strokeStyle = shade(colour, 0.7 + 0.5 * dot(normal, LIGHT));
      pen.lineWidth = 0.3; // hides the seams
      pen.fill();
      pen.stroke();
    }
  }

  /** Standing on `foot`, with its length along `along`, which is level. */
  box(foot, [length, width, height], colour, along = [1, 0, 0]) {
    const aside = [-along[1], along[0], 0];
    const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([a, b]) =>
      add(add(foot, along, a * length / 2), aside, b * width / 2));
    this.prism(corners, [0, 0, height], colour);
  }

  /** A bar with round ends, whose pins run along `axis`. From a point to itself, it is a wheel. */
  link(from, to, [startRadius, endRadius], axis, thickness, colour) {
    const along = Math.hypot(...add(to, from, -1)) ? unit(add(to, from, -1)) : [0, 0, 1];
    const aside = cross(axis, along), outline = [];
    for (const [end, radius, sign] of [[to, endRadius, 1], [from, startRadius, -1]]) {
      for (let degrees = -82.5; degrees < 90; degrees += 15) {
        const rim = add(add(end, along, sign * radius * Math.cos(radians(degrees))), aside, sign * radius * Math.sin(radians(degrees)));
        outline.push(add(rim, axis, -thickness / 2));
      }
    }
    this.prism(outline, add([0, 0, 0], axis, thickness), colour);
  }

  /** Upright, and a cone if the radii differ. */
  cylinder(foot, height, radius, colour, topRadius = radius) {
    const { pen, sinPitch } = this, [x, bottom] = this.at(foot), top = bottom - height * this.cosPitch;
    const side = pen.createLinearGradient(x - radius, 0, x + radius, 0);
    for (const [at, light] of [[0, 0.66], [0.18, 0.98], [0.3, 1.22], [0.45, 0.92], [0.85, 0.55], [1, 0.6]]) {
      side.addColorStop(at, shade(colour, light));
    }
    pen.beginPath();
    pen.ellipse(x, bottom, radius, radius * sinPitch, 0, 0, Math.PI);
    pen.lineTo(x - topRadius, top);
    pen.lineTo(x + topRadius, top);
    pen.fillStyle = side;
    pen.fill();
    const lid = pen.createLinearGradient(x - topRadius, 0, x + topRadius, 0);
    lid.addColorStop(0, shade(colour, 1.25));
    lid.addColorStop(1, shade(colour, 0.92));
    this.spot(add(foot, [0, 0, height]), topRadius, lid);
  }

  spot(centre, radius, fill) {
    const { pen } = this;
    pen.beginPath();
    pen.ellipse(...this.at(centre), radius, radius * this.sinPitch, 0, 0, 2 * Math.PI);
    pen.fillStyle = fill;
    pen.fill();
  }

  shadow(centre, radius, darkness) {
    const { pen } = this, blur = pen.createRadialGradient(0, 0, radius * 0.55, 0, 0, radius);
    blur.addColorStop(0, `rgb(0 0 0 / ${darkness})`);
    blur.addColorStop(1, "rgb(0 0 0 / 0)");
    pen.save();
    pen.transform(1, 0, 0, this.sinPitch, ...this.at(centre));
    pen.fillStyle = blur;
    pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
    pen.restore();
  }

  label(words, point, size, colour) {
    const { pen } = this;
    Object.assign(pen, { font: `700 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
    pen.fillText(words, ...this.at(point));
  }
}
