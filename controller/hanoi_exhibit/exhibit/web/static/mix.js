// "Mix them up", and the words for what the camera reads.
import { currentView } from "./address.js";
import { command, isUnlocked } from "./commands.js";
import { button, byId, say } from "./dom.js";
import { ask } from "./link.js";
import { PEGS } from "./puzzle.js";
import { redraw } from "./redraw.js";
import { explain, t } from "./text.js";

/** @import { Reading, Refusal, Solution, State } from "./state.js" */

const BLOCKING = ["in-the-way", "camera-moved", "light"];
const SETTLE_MS = 1000; // after the button changes, a tap was meant for the old one
const REFUSAL_MS = 6000;

let action = "mix";
let changedAt = -Infinity;
/** @type {Refusal | null} */
let refusal = null;
let refusedAt = 0;

/** @param {State} state */
export function showMix({ camera, pages_may_play, phase, question }) {
  byId("mixing").hidden = !camera || question !== null || !(pages_may_play || isUnlocked());
  byId("end-mix").hidden = phase !== "mixing" || !isUnlocked() || currentView() !== "operator";
  if (!camera) return;
  const wanted = camera.mix === "off" ? "mix" : "solve-mix";
  if (wanted !== action) changedAt = performance.now();
  action = wanted;
  const maySolve = phase === "mixing" && camera.mix === "open" && camera.solution !== null;
  button("mix").disabled = action === "mix" ? !camera.may_mix : !maySolve;
  say("mix", t(action === "mix" ? "mix.button" : "mix.start"));
  if (performance.now() > refusedAt + REFUSAL_MS) refusal = null;
  say("mix-message", refusal ? explain(refusal) : "");
}

/**
 * @param {State} state
 * @returns {[string, string] | null}
 */
export function cameraCaption({ camera, phase }) {
  if (!camera) return null;
  const { mix, reading, solution } = camera;
  if (mix === "parking") return [t("mix.parking"), t("mix.keep-clear")];
  if (phase === "mixing") {
    if (!solution) return [t("mix.invite"), reading ? readingWords(reading) : ""];
    if (mix === "starting") return [t("mix.starting"), solutionWords(solution)];
    return [t("mix.invite"), `${solutionWords(solution)} ${t("mix.then-start")}`];
  }
  const isWaiting = phase !== "paused" && BLOCKING.includes(reading?.trouble ?? "");
  return isWaiting && reading ? [t("mix.waiting"), readingWords(reading)] : null;
}

/** @param {Solution} solution */
export function solutionWords({ goal, moves, proven }) {
  return t(proven ? "mix.fewest" : "mix.known", { n: moves, goal });
}

/** @param {Reading} reading */
export function readingWords({ position, trouble, disks }) {
  if (!position) return t(`camera.${trouble}`, { disk: disks[0] ?? 0, smaller: disks[1] ?? 0 });
  const stacks = position.map((stack, peg) => `${PEGS[peg]} (${stack.join(" ") || "–"})`);
  return t("camera.sees", { position: stacks.join(", ") });
}

byId("end-mix").addEventListener("click", () => command("end-mix"));
byId("mix").addEventListener("click", async () => {
  if (performance.now() < changedAt + SETTLE_MS) return;
  const asOperator = action === "mix" ? "open-mix" : "start-mix";
  const answer = await (isUnlocked() ? ask("operator", asOperator) : ask("visitor", action));
  refusal = answer.error ?? null;
  refusedAt = performance.now();
  redraw();
});
