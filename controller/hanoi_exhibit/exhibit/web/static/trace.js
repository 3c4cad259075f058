// The classic recursion, run a line at a time. Towers are numbered from 1, as in its Python.
import { partOfMotion } from "./clock.js";
import { calm } from "./dom.js";
import { diskCount, isClassic, PEGS, tower, withDisk } from "./puzzle.js";

/** @import { Move, Position, State } from "./state.js" */

/** @typedef {{ n: number, start: number, fin: number, aux: number }} Call */
/**
 * @typedef {object} Step One line that runs.
 * @property {number} line
 * @property {Call[]} calls The call stack.
 * @property {Position} position
 * @property {Move | null} last The latest move.
 * @property {number} made How many moves there have been.
 */
/**
 * @typedef {object} Run
 * @property {number} disks
 * @property {number} start
 * @property {number} fin
 * @property {number} aux
 * @property {Step[]} steps
 * @property {number[]} stepOfMove For each number of moves, the step that makes the last of them.
 * @property {Map<string, number>} madeAt For each position, the number of moves that lead to it.
 */
/**
 * @typedef {object} Place
 * @property {Run} run
 * @property {number} index Of a step.
 * @property {Step} [coming] The step whose move the machine is making.
 */

export const CODE = [
  "def hanoi(n, start=1, fin=3, aux=2):",
  "    if n == 0:",
  "        return",
  "    hanoi(n - 1, start, aux, fin)",
  "    move(start, fin)",
  "    hanoi(n - 1, aux, fin, start)",
];
export const LINE = { call: 0, test: 1, return: 2, first: 3, move: 4, second: 5, over: 6 };

const MOST_DISKS = 12;
const FASTEST_TO_FOLLOW = 2;

/** @type {Map<string, Run>} */
const runs = new Map();

/** @param {number} disks */
export function trace(disks, start = 1, fin = 3) {
  const key = [disks, start, fin].join();
  const run = runs.get(key) ?? record(disks, start, fin);
  runs.set(key, run);
  return run;
}

/**
 * Where the machine is in the recursion, or null if it is doing something else.
 * @param {State} state
 * @returns {Place | null}
 */
export function livePlace(state) {
  const disks = diskCount(state.position);
  if (!state.source || !state.goal || state.turn) return null;
  if (state.program && state.program.outcome !== "optimal") return null;
  if (!isClassic(state) || disks > MOST_DISKS) return null;
  const run = trace(disks, PEGS.indexOf(state.source) + 1, PEGS.indexOf(state.goal) + 1);
  const made = run.madeAt.get(JSON.stringify(state.position));
  if (made === undefined) return null;
  const from = run.stepOfMove[made];
  const to = run.stepOfMove[made + 1];
  if (to === undefined) return { run, index: run.steps.length - 1 };
  if (!state.move) return { run, index: from };
  const index = from + Math.floor((to - from) * partOfLines(state));
  return { run, index, coming: run.steps[to] };
}

/**
 * The call that makes the machine's present move, or made its last.
 * @param {State} state
 */
export function latestCall(state) {
  const place = livePlace(state);
  if (!place) return null;
  const { run, index } = place;
  const { calls } = place.coming ?? run.steps[run.stepOfMove[run.steps[index].made]];
  return calls[calls.length - 1];
}

/** @param {Call} call */
export function callText({ n, start, fin, aux }) {
  return `hanoi(${n}, start=${start}, fin=${fin}, aux=${aux})`;
}

/**
 * The lines between two moves run while a robot goes for the disk, or as a panel's disk sets off.
 * @param {State} state
 */
function partOfLines(state) {
  if (calm.matches || state.rate > FASTEST_TO_FOLLOW) return 1;
  if (!state.has_robot) return Math.min(1, 1.5 * partOfMotion(state));
  return state.holding ? 1 : partOfMotion(state);
}

/**
 * @param {number} disks
 * @param {number} start
 * @param {number} fin
 * @returns {Run}
 */
function record(disks, start, fin) {
  let position = tower(disks, start - 1);
  /** @type {Move | null} */
  let last = null;
  /** @type {Step[]} */
  const steps = [];
  const stepOfMove = [0];
  const madeAt = new Map([[JSON.stringify(position), 0]]);

  /**
   * @param {number} line
   * @param {Call[]} calls
   */
  function note(line, calls) {
    steps.push({ line, calls, position, last, made: stepOfMove.length - 1 });
  }

  /** @param {Call} call */
  function move({ n, start, fin }) {
    position = withDisk(position, n, fin - 1);
    last = [n, PEGS[start - 1], PEGS[fin - 1]];
    madeAt.set(JSON.stringify(position), stepOfMove.length);
    stepOfMove.push(steps.length);
  }

  /**
   * @param {Call} call
   * @param {Call[]} callers
   */
  function hanoi(call, callers) {
    const { n, start, fin, aux } = call;
    const calls = [...callers, call];
    note(LINE.call, calls);
    note(LINE.test, calls);
    if (n === 0) {
      note(LINE.return, calls);
      return;
    }
    note(LINE.first, calls);
    hanoi({ n: n - 1, start, fin: aux, aux: fin }, calls);
    move(call);
    note(LINE.move, calls);
    note(LINE.second, calls);
    hanoi({ n: n - 1, start: aux, fin, aux: start }, calls);
  }

  const aux = 6 - start - fin;
  hanoi({ n: disks, start, fin, aux }, []);
  note(LINE.over, []);
  return { disks, start, fin, aux, steps, stepOfMove, madeAt };
}
