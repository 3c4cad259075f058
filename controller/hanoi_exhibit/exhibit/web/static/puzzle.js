import constants from "./constants.js";

export const PEGS = "ABCDEFGH";
export const colour = (disk) => constants.colours[(disk - 1) % constants.colours.length];
export const diskCount = (position) => position.flat().length;
export const pegOf = (position, disk) => position.findIndex((stack) => stack.includes(disk));
export const isClassic = ({ position, rule }) => position.length === 3 && rule === "classic";
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** With one disk put on another peg, at the level where the rules would have it. */
export const withDisk = (position, disk, peg) => position.map((stack, index) =>
  [...stack.filter((each) => each !== disk), ...(index === peg ? [disk] : [])].sort((a, b) => b - a));

export const after = (position, [disk, , target]) => withDisk(position, disk, PEGS.indexOf(target));

export const tower = (disks, peg) => [0, 1, 2].map((index) =>
  index === peg ? Array.from({ length: disks }, (_, level) => disks - level) : []);
