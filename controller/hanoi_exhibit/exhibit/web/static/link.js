// The page's line to the exhibit.
import { kept } from "./dom.js";

const STALE_MS = 2500, GIVE_UP_MS = 6000, RETRY_MS = 1000;
let hangUp = () => {}, token = kept("localStorage", "token"), heardAt = performance.now();

export const isStale = () => performance.now() - heardAt > STALE_MS;
export const hasToken = () => Boolean(token);
export const useToken = (value) => { token = kept("localStorage", "token", value); };
const headers = () => (token ? { authorization: `Bearer ${encodeURIComponent(token)}` } : {});

/** Resolves to the answer, which has an `error` if it was refused. */
export async function ask(role, action, values = {}) {
  try {
    // A browser keeps only six connections to a host, and other tabs may be holding the rest.
    const freeOne = setTimeout(hangUp, action === "stop" ? 0 : RETRY_MS);
    const request = { method: "POST", headers: headers(), body: JSON.stringify(values), signal: AbortSignal.timeout(GIVE_UP_MS) };
    return await (await fetch(`api/${role}/${action}`, request).finally(() => clearTimeout(freeOne))).json();
  } catch {
    return { error: { code: "offline" } };
  }
}

// EventSource can send no token, and gives up for good after one refusal.
async function stream(hear) {
  const abort = new AbortController();
  let watchdog, text = "";
  const watch = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => abort.abort(), GIVE_UP_MS);
  };
  hangUp = () => abort.abort();
  watch();
  const response = await fetch("api/events", { headers: headers(), signal: abort.signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk; !(chunk = await reader.read()).done; watch()) {
    const events = (text + chunk.value).split("\n\n");
    text = events.pop();
    if (!events.length) continue;
    heardAt = performance.now();
    const state = JSON.parse(events.at(-1).slice("data: ".length));
    queueMicrotask(() => hear(state));
  }
}

export async function listen(hear) {
  for (;;) {
    const hungUp = document.hidden || await stream(hear).catch((error) => error.name === "AbortError");
    if (document.hidden) heardAt = performance.now();
    await new Promise((resolve) => setTimeout(resolve, hungUp ? RETRY_MS / 5 : RETRY_MS));
  }
}

document.onvisibilitychange = () => document.hidden && hangUp();
