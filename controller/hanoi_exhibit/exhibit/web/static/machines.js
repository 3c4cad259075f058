// Each kind of robot, from its rig file. z = 0 is the top of the puzzle's board.
// `behind` is drawn before the disks; `far` and `near` on either side of the hub in the jaws.
import { add } from "./painter.js";

const WOOD = "#C9A36B", METAL = "#AEB7C6", DARK = "#474F69", BODY = "#F2F4F8", PAINT = "#E4572E";
const UP = [0, 0, 1], AWAY = [0, 1, 0];
const widest = ({ puzzle }, disks) => (puzzle.smallest_plate + puzzle.plate_step * (Math.max(disks, 4) - 1)) / 2;
const fingertips = ({ puzzle, gripper }, z) => z + puzzle.plate_thickness + gripper.finger_lift;

function gantry(rig, disks) {
  const { gripper } = rig, room = widest(rig, disks) + 12, back = room + 14, middle = (rig.x.min + rig.x.max) / 2;
  const [left, right] = [rig.x.min - room - 30, rig.x.max + room + 30];
  const lowest = fingertips(rig, rig.z.min) + gripper.finger_height, highest = lowest + rig.z.max - rig.z.min + 22;
  const rail = (lowest + highest) / 2 - 10, floor = -14;
  const finger = (paint, [x, , z], gap, side) => paint.box([x, side * (gap + gripper.finger_thickness) / 2, fingertips(rig, z)],
    [gripper.finger_width, gripper.finger_thickness, gripper.finger_height], side > 0 ? "#B9C0CF" : BODY);
  return {
    view: [-9, 15],
    pegs: rig.pegs.map((x) => [x, 0, 0]),
    labelAt: ([x]) => [x, -room, floor / 2],
    bounds: [[left - 25, -room, floor - 14], [right + 25, -room, floor - 14], [left - 25, back, highest], [right + 25, back, highest + 24]],
    tool: ([x, , z]) => [x, 0, z],
    behind(paint, [x, , z]) {
      paint.shadow([middle, 10, floor], (right - left) * 0.62, 0.35);
      paint.box([middle, (back + 16 - room) / 2, floor], [right - left + 30, back + 16 + room, -floor], WOOD);
      for (const post of [left, right]) {
        paint.shadow([post + 4, back, 0], 22, 0.3);
        paint.box([post, back, 0], [20, 20, rail], METAL);
        paint.box([post, back - 10, 0], [4, 0.1, rail], DARK);
      }
      paint.box([middle, back, rail], [right - left + 20, 20, 20], METAL);
      paint.box([middle, back - 10, rail + 8], [right - left + 20, 0.1, 4], DARK);
      paint.box([left, back, rail + 20], [28, 28, 26], DARK);
      for (const end of [left, right]) {
        const axle = [end, back - 13, rail + 10], turn = x / 6;
        paint.link(axle, axle, [8, 8], AWAY, 6, BODY);
        paint.link(axle, add(axle, [5 * Math.sin(turn), 0, 5 * Math.cos(turn)]), [1.5, 1], AWAY, 6.5, DARK);
      }
      paint.box([x, back - 14, rail - 12], [46, 6, 44], PAINT);
      for (const [dx, dz] of [[-17, -6], [17, -6], [-17, 26], [17, 26]]) {
        const bolt = [x + dx, back - 18, rail + dz];
        paint.link(bolt, bolt, [2.5, 2.5], AWAY, 2, METAL);
      }
      paint.box([x, back - 21, lowest], [14, 8, highest - lowest], "#7E889C");
      paint.box([x, back - 18, highest], [24, 24, 18], DARK);
      paint.box([x, (back - 25) / 2, fingertips(rig, z) + gripper.finger_height + 3], [22, back - 25, 16], DARK);
    },
    far: (paint, tool, gap) => finger(paint, tool, gap, 1),
    near(paint, tool, gap) {
      const palm = [tool[0], 0, fingertips(rig, tool[2]) + gripper.finger_height];
      finger(paint, tool, gap, -1);
      paint.box(palm, [26, gripper.open_gap + 14, 12], PAINT);
      paint.box(add(palm, UP, 12), [13, 24, 11], "#2F6FDE");
    },
  };
}

function arm(rig, disks) {
  const { arm: links, gripper } = rig, room = widest(rig, disks) + 12, floor = -links.riser, size = links.upper_arm / 135;
  const outward = (degrees) => [Math.sin(degrees * Math.PI / 180), -Math.cos(degrees * Math.PI / 180), 0];
  const place = (degrees, reach, z) => add([0, 0, z], outward(degrees), reach);
  const pegs = rig.pegs.map(({ angle, radius }) => place(angle, radius, 0)), shoulder = [0, 0, floor + links.base_height];

  // From the side as far as the stacks allow. Widely fanned pegs are seen best from the front.
  const fan = rig.pegs.at(-1).angle - rig.pegs[0].angle, yaw = fan < 60 ? 38 : 18;

  function joints([x, y, z]) {
    const reach = Math.hypot(x, y), along = [x / reach, y / reach, 0];
    const [out, up] = [reach - links.tool_offset, z - shoulder[2]], span = Math.hypot(out, up);
    const bend = Math.acos(Math.min(1, (links.upper_arm ** 2 + span ** 2 - links.forearm ** 2) / (2 * links.upper_arm * span)));
    const angle = Math.atan2(up, out) + bend;
    const elbow = add(add(shoulder, along, links.upper_arm * Math.cos(angle)), UP, links.upper_arm * Math.sin(angle));
    const wrist = add([0, 0, z], along, out), side = [along[1], -along[0], 0];
    return { along, elbow, wrist, side, tips: [x, y, fingertips(rig, z)] };
  }

  // Towards the camera, whichever way the arm has turned.
  const facing = (paint, side) => add([0, 0, 0], side, paint.depth(side) < 0 ? 1 : -1);
  const finger = (paint, { along, side, tips }, gap, sign) => paint.box(
    add(add(tips, facing(paint, side), sign * (gap + gripper.finger_thickness) / 2), along, -14),
    [28 + gripper.finger_width, gripper.finger_thickness, gripper.finger_height + 1], BODY, along);

  return {
    view: [yaw, 20],
    pegs,
    labelAt: (peg) => add(peg, [-Math.sin(yaw * Math.PI / 180), -Math.cos(yaw * Math.PI / 180), -9 / room], room),
    bounds: [[-60 * size, 50 * size, floor], add(shoulder, UP, links.upper_arm + 34 * size),
      ...pegs.flatMap((peg) => [add(peg, [room + 10, -room / 2, floor]), add(peg, [-room, -room / 2, floor]), add(peg, [-room, room, rig.puzzle.peg_height + 45])])],
    tool: (pose) => place(...pose),
    behind(paint, tool) {
      const { along, elbow, side } = joints(tool), near = facing(paint, side), turret = floor + links.base_height * 0.5;
      paint.shadow([0, 0, floor], 95 * size, 0.45);
      paint.cylinder([0, 0, floor], 8, 58 * size, DARK);
      paint.cylinder([0, 0, floor + 8], turret - floor - 16, 44 * size, BODY, 40 * size);
      paint.cylinder([0, 0, turret - 8], 8, 48 * size, DARK);
      const cheek = (sign) => paint.link(add([0, 0, turret + 22 * size], near, sign * 24 * size), add(shoulder, near, sign * 24 * size),
        [24 * size, 20 * size], side, 7 * size, PAINT);
      // The second rod, which works the forearm.
      const tail = add(add([0, 0, 0], along, -30 * size), UP, 18 * size);
      cheek(-1);
      paint.link(add(shoulder, tail), add(elbow, tail), [4 * size, 4 * size], side, 6 * size, METAL);
      paint.link(shoulder, add(shoulder, tail), [8 * size, 6 * size], side, 10 * size, DARK);
      paint.link(shoulder, elbow, [17 * size, 13 * size], side, 30 * size, BODY);
      cheek(1);
      paint.link(add(shoulder, near, 30 * size), add(shoulder, near, 30 * size), [9 * size, 9 * size], side, 6 * size, DARK);
      paint.link(elbow, add(elbow, tail), [10 * size, 6 * size], side, 12 * size, DARK);
      for (const peg of [...pegs].sort((a, b) => paint.depth(b) - paint.depth(a))) {
        paint.shadow([peg[0] + 8, peg[1], floor], room * 1.25, 0.4);
        paint.cylinder([peg[0], peg[1], floor], 5, room * 0.7, DARK);
        paint.cylinder([peg[0], peg[1], floor + 5], -floor - 23, 11, METAL);
        paint.cylinder(add(peg, UP, -18), 18, room, WOOD);
      }
    },
    far(paint, tool, gap) {
      const pose = joints(tool), { along, elbow, side, tips } = pose, near = facing(paint, side);
      const wrist = add(pose.wrist, UP, tips[2] - tool[2] + 10 * size), length = links.tool_offset - 32;
      const forearm = (sign) => paint.link(add(elbow, near, sign * 19 * size), add(wrist, near, sign * 15 * size), [13 * size, 9 * size], side, 6 * size, PAINT);
      forearm(-1);
      paint.link(add(elbow, UP, 24 * size), add(wrist, UP, 24 * size), [3.5 * size, 3.5 * size], side, 6 * size, METAL);
      paint.link(elbow, add(elbow, UP, 24 * size), [9 * size, 6 * size], side, 10 * size, DARK);
      paint.box(add(tips, along, -32 - length / 2), [length, 22 * size, 9], DARK, along);
      paint.link(wrist, add(wrist, UP, 24 * size), [10 * size, 6 * size], side, 20 * size, DARK);
      forearm(1);
      for (const pin of [add(elbow, near, 23 * size), add(wrist, near, 19 * size)]) paint.link(pin, pin, [5 * size, 5 * size], side, 3, METAL);
      paint.box(add(tips, along, -39), [10, gripper.open_gap + 12, 9], PAINT, along);
      paint.box(add(add(tips, along, -50), UP, 9), [20, 12, 12], "#2F6FDE", along);
      finger(paint, pose, gap, -1);
    },
    near: (paint, tool, gap) => finger(paint, joints(tool), gap, 1),
  };
}

export const MACHINES = { gantry, arm };
