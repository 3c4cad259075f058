// Where this browser's visitor stands. Only the exhibit knows that, so this only asks it.
import { ask } from "./link.js";
import { redraw } from "./redraw.js";
import { store, stored } from "./storage.js";

/** @import { Refusal, Result, State, Turn } from "./state.js" */

/**
 * @typedef {object} Standing
 * @property {string} series
 * @property {number | null} number While they wait or play.
 * @property {Turn | null} turn
 * @property {Result | null} result
 */

/** @type {Standing | null} */
let standing = null;
/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();
let movesUnanswered = 0;
let askedAbout = "";

export function hasUnansweredMove() {
  return movesUnanswered > 0;
}

/**
 * Requests go one at a time, so that quick taps arrive in order.
 * @param {string} action
 * @param {object} values
 * @returns {Promise<Refusal | null>}
 */
export function act(action, values = {}) {
  const movesADisk = ["move", "undo"].includes(action);
  if (movesADisk) movesUnanswered += 1;
  const request = lastRequest.then(async () => {
    const ticket = stored("ticket") ?? undefined;
    const answer = await ask("visitor", action, { ticket, ...values });
    if (movesADisk) movesUnanswered -= 1;
    if (typeof answer.ticket === "string") store("ticket", answer.ticket);
    if (!answer.error) standing = /** @type {Standing} */ (answer);
    return answer.error ?? null;
  });
  lastRequest = request;
  return request;
}

/**
 * Ask again whenever the state shows that the last answer may be out of date.
 * @param {State} state
 */
export function keepStandingCurrent(state) {
  const ticket = stored("ticket");
  const number = myNumber(state);
  const isPresent = number !== null && (state.queue.includes(number) || isPlaying(state, number));
  const rivals = standing?.result?.rank ? state.leaders : null;
  const about = JSON.stringify([ticket, state.series, number, isPresent, rivals]);
  if (!ticket || state.mirror || about === askedAbout) return;
  askedAbout = about;
  act("standing").then((refusal) => {
    if (refusal) askedAbout = "";
    else redraw();
  });
}

/** @param {State} state */
export function myNumber(state) {
  return standing?.series === state.series ? standing.number : null;
}

/** @param {State} state */
export function myResult(state) {
  return standing?.series === state.series ? standing.result : null;
}

/**
 * The newer of the copy in the state and the copy in the last answer.
 * @param {State} state
 */
export function myTurn(state) {
  if (!state.turn || state.turn.number !== myNumber(state)) return null;
  const answered = standing?.turn;
  return answered && answered.version > state.turn.version ? answered : state.turn;
}

/**
 * @param {State} state
 * @param {number} number
 */
function isPlaying({ turn }, number) {
  return turn?.number === number && turn.phase !== "won";
}
