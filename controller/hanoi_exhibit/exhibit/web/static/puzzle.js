// Positions, as the page needs to draw them. Only the exhibit judges a move.
import constants from "./constants.js";

/** @import { Move, Position, State } from "./state.js" */

export const PEGS = "ABCDEFGH";

/** @param {number} disk */
export function colour(disk) {
  return constants.colours[(disk - 1) % constants.colours.length];
}

/** @param {Position} position */
export function diskCount(position) {
  return position.flat().length;
}

/**
 * @param {Position} position
 * @param {number} disk
 */
export function pegOf(position, disk) {
  return position.findIndex((stack) => stack.includes(disk));
}

/** @param {State} state */
export function isClassic(state) {
  return state.position.length === 3 && state.rule === "classic";
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * The position with one disk put on another peg, at the level where the rules would have it.
 * @param {Position} position
 * @param {number} disk
 * @param {number} peg
 */
export function withDisk(position, disk, peg) {
  return position.map((stack, index) => {
    const disks = stack.filter((each) => each !== disk);
    if (index === peg) disks.push(disk);
    return disks.sort((a, b) => b - a);
  });
}

/**
 * @param {Position} position
 * @param {Move} move
 */
export function after(position, [disk, , target]) {
  return withDisk(position, disk, PEGS.indexOf(target));
}

/**
 * @param {number} disks
 * @param {number} peg
 * @returns {Position}
 */
export function tower(disks, peg, pegs = 3) {
  const stack = Array.from({ length: disks }, (_, level) => disks - level);
  return Array.from({ length: pegs }, (_, index) => (index === peg ? stack : []));
}

/** @param {Move} move */
export function moveFacts([disk, source, target]) {
  return { disk, source, target };
}
