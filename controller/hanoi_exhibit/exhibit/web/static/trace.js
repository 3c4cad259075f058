// The recursion, run a line at a time. Towers are numbered from 1, as in its Python.
import { partOfMotion } from "./clock.js";
import { calm } from "./dom.js";
import { PEGS, diskCount, isClassic, tower, withDisk } from "./puzzle.js";

export const CODE = [
  "def hanoi(n, start=1, fin=3, aux=2):",
  "    if n == 0:",
  "        return",
  "    hanoi(n - 1, start, aux, fin)",
  "    move(start, fin)",
  "    hanoi(n - 1, aux, fin, start)",
];
export const [CALL, TEST, RETURN, FIRST, MOVE, SECOND, OVER] = [0, 1, 2, 3, 4, 5, 6];
const MOST_DISKS = 12;
const traces = new Map();

/** `steps` has every line that runs. `moves[k]` is the step that makes move k. */
export function trace(disks, start = 1, fin = 3) {
  const key = [disks, start, fin].join();
  if (traces.has(key)) return traces.get(key);
  let position = tower(disks, start - 1), last = null;
  const steps = [], moves = [0], madeAt = new Map([[JSON.stringify(position), 0]]);
  const note = (line, frames) => steps.push({ line, frames, position, last, made: moves.length - 1 });

  function hanoi(n, start, fin, aux, callers) {
    const frames = [...callers, { n, start, fin, aux }];
    note(CALL, frames);
    note(TEST, frames);
    if (n === 0) return note(RETURN, frames);
    note(FIRST, frames);
    hanoi(n - 1, start, aux, fin, frames);
    [position, last] = [withDisk(position, n, fin - 1), { disk: n, source: PEGS[start - 1], target: PEGS[fin - 1] }];
    madeAt.set(JSON.stringify(position), moves.push(steps.length) - 1);
    note(MOVE, frames);
    note(SECOND, frames);
    hanoi(n - 1, aux, fin, start, frames);
  }

  const aux = 6 - start - fin;
  hanoi(disks, start, fin, aux, []);
  note(OVER, []);
  return traces.set(key, { disks, start, fin, aux, steps, moves, madeAt }).get(key);
}

/** Where the machine is in the recursion, or null if it is doing something else. */
export function livePlace(state) {
  const disks = diskCount(state.position);
  if (!state.source || state.turn || disks > MOST_DISKS || !isClassic(state)) return null;
  const run = trace(disks, PEGS.indexOf(state.source) + 1, PEGS.indexOf(state.goal) + 1);
  const made = run.madeAt.get(JSON.stringify(state.position));
  if (made === undefined) return null;
  const [from, to] = [run.moves[made], run.moves[made + 1]];
  if (to === undefined) return { run, index: run.steps.length - 1 };
  if (!state.move) return { run, index: from };
  // The lines between two moves run while the robot goes for the disk.
  const part = state.holding || calm.matches || state.rate > 2 ? 1 : partOfMotion(state);
  return { run, index: from + Math.floor((to - from) * part), coming: run.steps[to] };
}

export const callText = ({ n, start, fin, aux }) => `hanoi(${n}, start=${start}, fin=${fin}, aux=${aux})`;
