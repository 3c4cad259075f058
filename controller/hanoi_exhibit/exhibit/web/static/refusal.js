// The move that a program asked for and the machine would not make, drawn on flat towers.
import { byId, fill, make } from "./dom.js";
import { diskCount, PEGS } from "./puzzle.js";
import { diskBox, Towers } from "./towers.js";

/** @import { Move, Position } from "./state.js" */

/** Places in the arrow's picture, which is 100 by 100. */
const ARROW_FOOT = 92;
const ARROW_TOP = -15;
/** An arrow from a peg to itself has its ends this far to each side. */
const LOOP = 5;

const towers = new Towers(byId("refusal-towers"));

/**
 * @param {Move | null} move
 * @param {Position} position
 */
export function showRefusal(move, position) {
  byId("refusal").hidden = !move;
  byId("scene").classList.toggle("refusing", move !== null);
  if (!move) return;
  towers.show(position);
  fill("refusal-marks", [move, position], () => marks(move, position));
}

/**
 * An arrow, and the outline of the disk where the program would have put it.
 * @param {Move} move
 * @param {Position} position
 */
function marks([named, source, target], position) {
  const from = PEGS.indexOf(source);
  const to = PEGS.indexOf(target);
  if (!position[from] || !position[to]) return [];
  const disk = named || position[from][position[from].length - 1];
  const outline = make("div.outline", [disk ?? "?"]);
  const size = Math.min(disk ?? 1, diskCount(position));
  Object.assign(outline.style, diskBox(position, size, to, position[to].length));
  return [outline, ...arrow(from, to, position.length)];
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} pegs
 */
function arrow(from, to, pegs) {
  const apart = from === to ? LOOP : 0;
  const start = (100 * (from + 0.5)) / pegs - apart;
  const end = (100 * (to + 0.5)) / pegs + apart;
  const d = `M${start} ${ARROW_FOOT} C${start} ${ARROW_TOP} ${end} ${ARROW_TOP} ${end} ${ARROW_FOOT}`;
  return [
    make("svg", [make("path", [], { d })], { viewBox: "0 0 100 100", preserveAspectRatio: "none" }),
    make("div.arrowhead", [], { "--across": `${end}%` }),
    make("div.cross", ["×"], { "--across": `${(start + end) / 2}%` }),
  ];
}
