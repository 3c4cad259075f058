// The top of every view: what the exhibit is doing, the way to the other views, and stop.
import { currentView } from "./address.js";
import { command, mayStop, operatorsRefusal } from "./commands.js";
import { byId, say } from "./dom.js";
import { explain, otherLanguage, t } from "./text.js";

/** @import { State } from "./state.js" */

const HALTED = ["starting", "waiting", "finishing", "paused", "held", "mixing", "ended"];
const TROUBLED = ["stopped", "needs-help", "recovering", "stale"];

/**
 * @param {State | null} state
 * @param {boolean} stale
 */
export function showHeader(state, stale) {
  const phase = stale ? "stale" : phaseOf(state);
  const { classList, dataset } = document.body;
  dataset.view = currentView();
  classList.toggle("stale", stale);
  classList.toggle("halted", HALTED.includes(phase));
  classList.toggle("troubled", TROUBLED.includes(phase));
  classList.toggle("mirrored", Boolean(state?.mirror || state?.watched));
  classList.toggle("watched", Boolean(state?.watched));

  say("status", t(`status.${phase}`));
  say("language", t("other-language"));
  byId("language").lang = otherLanguage();
  byId("stale").hidden = !stale;
  byId("simulated").hidden = !state?.simulated && !state?.rigs.some((rig) => rig.simulated);
  byId("mirror").hidden = !state?.mirror;
  byId("stop").hidden = !mayStop() || Boolean(state?.mirror) || phase === "ended";
  const refusal = operatorsRefusal();
  say("op-message", refusal ? explain(refusal) : "");
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${currentView()}`;
    link.setAttribute("aria-current", isCurrent ? "page" : "false");
  }
}

/** @param {State | null} state */
function phaseOf(state) {
  if (state?.watched?.has_ended) return "ended";
  return state?.phase ?? "starting";
}

byId("stop").addEventListener("click", () => command("stop"));
