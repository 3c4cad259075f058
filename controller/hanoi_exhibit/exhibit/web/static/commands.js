// The operator's commands, and the tokens that allow them. All of a browser's tabs share those.
import { ask } from "./link.js";
import { redraw } from "./redraw.js";
import { store, stored } from "./storage.js";

/** @import { Refusal, State } from "./state.js" */

const MESSAGE_MS = 8000;
const NO_QUESTION = 0;

/** @type {Refusal | null} */
let refusal = null;
let forgetRefusal = 0;

export function isUnlocked() {
  return stored("token") !== null;
}

export function mayStop() {
  return isUnlocked() || stored("stop-token") !== null;
}

export function operatorsRefusal() {
  return refusal;
}

/**
 * The exhibit refuses an answer unless it is to the question that this page was showing.
 * @param {State} state
 */
export function questionSeen(state) {
  return { question: state.question?.id ?? NO_QUESTION };
}

/**
 * @param {string} action
 * @param {object} values
 */
export async function command(action, values = {}) {
  const answer = await ask("operator", action, values);
  refusal = answer.error ?? null;
  if (refusal?.code === "no-token") store(isUnlocked() ? "token" : "stop-token", null);
  clearTimeout(forgetRefusal);
  forgetRefusal = setTimeout(() => {
    refusal = null;
    redraw();
  }, MESSAGE_MS);
  redraw();
  return answer;
}

/** @param {string} typed The token, or the whole address that holds it. */
export function signIn(typed) {
  store("token", typed.replace(/.*token=/, "").trim());
  return fetchStopToken();
}

/** A locked screen can still stop the rig. */
export async function lock() {
  if (stored("stop-token") === null) await fetchStopToken();
  store("token", null);
  redraw();
}

async function fetchStopToken() {
  const answer = await command("sign-in");
  if (typeof answer.stop_token === "string") store("stop-token", answer.stop_token);
}
