// The page's line to the exhibit: requests out, and states in.
import { stored } from "./storage.js";

/** @import { Listing, Refusal, State } from "./state.js" */

const STALE_MS = 2500;
const GIVE_UP_MS = 6000;
const RETRY_MS = 1000;
const QUICK_RETRY_MS = 200;

let stream = new AbortController();
let heardAt = performance.now();

export function isStale() {
  return performance.now() - heardAt > STALE_MS;
}

/**
 * Resolves to the answer, which has an `error` if it was refused.
 * @param {"operator" | "visitor"} role
 * @param {string} action
 * @param {object} values
 * @returns {Promise<{ error?: Refusal } & Record<string, unknown>>}
 */
export async function ask(role, action, values = {}) {
  const request = new AbortController();
  const giveUp = setTimeout(() => request.abort(), GIVE_UP_MS);
  // A browser keeps only six connections to a host, and other tabs may be holding the rest.
  const freeOne = setTimeout(() => stream.abort(), action === "stop" ? 0 : RETRY_MS);
  try {
    const response = await fetch(`api/${role}/${action}`, {
      method: "POST",
      headers: headers(),
      body: JSON.stringify(values),
      signal: request.signal,
    });
    return await response.json();
  } catch {
    return { error: { code: "offline" } };
  } finally {
    clearTimeout(giveUp);
    clearTimeout(freeOne);
  }
}

/**
 * The source of the student's program, or null if it cannot be had just now.
 * @returns {Promise<Listing | null>}
 */
export async function fetchListing() {
  const request = new AbortController();
  const giveUp = setTimeout(() => request.abort(), GIVE_UP_MS);
  try {
    const response = await fetch("api/program", { headers: headers(), signal: request.signal });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(giveUp);
  }
}

/** @param {(state: State) => void} hear */
export async function listen(hear) {
  // A hidden tab gives up its connection. That is no reason to call it stale when it returns.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) stream.abort();
    else heardAt = performance.now();
  });
  for (;;) {
    if (!document.hidden) await readStates(hear).catch(() => {});
    const waitMs = stream.signal.aborted ? QUICK_RETRY_MS : RETRY_MS;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}

/** @returns {Record<string, string>} */
function headers() {
  const token = stored("token") ?? stored("stop-token");
  return token ? { authorization: `Bearer ${encodeURIComponent(token)}` } : {};
}

/**
 * EventSource would do, but it can send no token, and gives up for good after one refusal.
 * @param {(state: State) => void} hear
 */
async function readStates(hear) {
  const ours = new AbortController();
  stream = ours;
  let watchdog = setTimeout(() => ours.abort(), GIVE_UP_MS);
  const response = await fetch("api/events", { headers: headers(), signal: ours.signal });
  if (!response.ok || !response.body) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => ours.abort(), GIVE_UP_MS);
    const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unfinished = events.pop() ?? "";
    const newest = events.pop();
    if (!newest) continue;
    /** @type {State} */
    const state = JSON.parse(newest.slice("data: ".length));
    heardAt = performance.now() - 1000 * (state.age ?? 0);
    // Apart, so that a fault in drawing it is reported, and not taken for a lost connection.
    queueMicrotask(() => hear(state));
  }
}
