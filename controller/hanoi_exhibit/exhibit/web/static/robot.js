// A robot and its puzzle, moving with the controller's pose.
import { poseNow } from "./clock.js";
import { calm } from "./dom.js";
import { MACHINES } from "./machines.js";
import { Painter, add } from "./painter.js";
import { PEGS, colour, diskCount, withDisk } from "./puzzle.js";

const PEG = "#E8D5B0", EASE_MS = 45;

export class Robot {
  constructor(canvas, rig, state) {
    Object.assign(this, { canvas, rig, pose: state.pose, gap: rig.gripper.open_gap });
    this.machine = MACHINES[rig.kind](rig, diskCount(state.position));
    this.paint = new Painter(canvas, ...this.machine.view);
  }

  update(state, passedMs) {
    const { gripper, puzzle } = this.rig;
    // Easing covers what has no path, such as homing, and the moment between two states.
    const part = calm.matches ? 1 : 1 - Math.exp(-passedMs * state.rate / EASE_MS);
    const ease = (from, to) => (Math.abs(to - from) < 0.01 ? to : from + (to - from) * part);
    const wanted = calm.matches ? state.pose : poseNow(state);
    this.pose = this.pose.map((from, axis) => ease(from, wanted[axis]));
    this.gap = ease(this.gap, state.holding ? puzzle.hub_diameter : gripper.open_gap);
    const carried = state.holding && state.move?.[0];
    const look = JSON.stringify([this.pose, this.gap, state.position, carried, this.canvas.width, this.canvas.height]);
    if (look !== this.look) this.draw(withDisk(state.position, carried, -1), carried);
    this.look = look;
  }

  pegAt(x) {
    const transform = this.paint.pen.getTransform();
    const distances = this.machine.pegs.map((peg) => Math.abs(transform.a * this.paint.at(peg)[0] + transform.e - x));
    return distances.indexOf(Math.min(...distances));
  }

  draw(position, carried) {
    const { paint, machine } = this, tool = machine.tool(this.pose);
    const away = machine.pegs.map((peg) => Math.hypot(peg[0] - tool[0], peg[1] - tool[1]));
    paint.frame(machine.bounds);
    machine.behind(paint, tool);
    const farFirst = [...machine.pegs.keys()].sort((a, b) => paint.depth(machine.pegs[b]) - paint.depth(machine.pegs[a]));
    for (const index of farFirst) {
      const foot = machine.pegs[index];
      paint.label(`${PEGS[index]} · ${index + 1}`, machine.labelAt(foot), 11, "#241605");
      this.drawTower(foot, position[index], index === away.indexOf(Math.min(...away)) && tool, carried, away[index]);
    }
  }

  /** Seen from above, higher things hide lower ones: so it goes up in slices, tool included. */
  drawTower(foot, stack, tool, carried, away) {
    const { paint, machine, rig: { puzzle } } = this, plate = puzzle.plate_thickness, pitch = plate + puzzle.hub_height;
    const radius = (disk) => (puzzle.smallest_plate + puzzle.plate_step * (disk - 1)) / 2;
    const up = (point, z) => add(point, [0, 0, z]), slices = [];
    const disks = stack.map((disk, level) => [disk, up(foot, level * pitch)]);
    if (stack.length) paint.shadow(add(foot, [3, 0, 0]), radius(stack[0]) + 6, 0.5);
    for (const [disk, under] of tool && carried ? [...disks, [carried, tool]] : disks) {
      slices.push([under[2], () => {
        paint.cylinder(under, plate, radius(disk), colour(disk));
        paint.shadow(up(under, plate), Math.min(radius(disk), puzzle.hub_diameter * 0.72), 0.4);
      }], [under[2] + plate + 0.02, () => {
        paint.cylinder(up(under, plate), puzzle.hub_height, puzzle.hub_diameter / 2, colour(disk));
        paint.spot(up(under, pitch), puzzle.hole_diameter / 2, "rgb(0 0 0 / .6)");
      }]);
    }
    const shaft = puzzle.peg_height - puzzle.cone_height, top = stack.length * pitch;
    const girth = (z) => (puzzle.peg_diameter + (puzzle.tip_diameter - puzzle.peg_diameter) * Math.max(0, z - shaft) / (puzzle.cone_height || 1)) / 2;
    const peg = (from) => {
      const cone = Math.max(from, shaft);
      if (from < shaft) paint.cylinder(up(foot, from), shaft - from, girth(from), PEG);
      if (cone < puzzle.peg_height) paint.cylinder(up(foot, cone), puzzle.peg_height - cone, girth(cone), PEG, girth(puzzle.peg_height));
    };
    slices.push([top - 0.01, () => peg(top)]);
    if (tool) {
      const over = away < puzzle.hub_diameter ? tool[2] + pitch : Infinity;
      slices.push([tool[2] + plate + 0.01, () => {
        machine.far(paint, tool, this.gap);
        if (tool[2] + plate > top && !carried && over < Infinity) peg(tool[2]);
      }], [Infinity, () => machine.near(paint, tool, this.gap)]);
      if (carried && over < puzzle.peg_height) slices.push([over, () => peg(over)]);
    }
    for (const [, draw] of slices.sort((a, b) => a[0] - b[0])) draw();
  }
}
