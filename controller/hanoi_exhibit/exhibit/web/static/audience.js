// Beside the machine: the recursion or the visitor's game, and the invitation to play.
import { visitorsHeadline } from "./caption.js";
import { byId, fill, make, say } from "./dom.js";
import { showLeaders } from "./leaders.js";
import { isClassic, PEGS } from "./puzzle.js";
import { recursion } from "./recursion.js";
import { explain, nameOf, t } from "./text.js";
import { goalNotes, Towers } from "./towers.js";
import { livePlace } from "./trace.js";

/** @import { State, Turn } from "./state.js" */

const towers = new Towers(byId("live-towers"));

/** @param {State} state */
export function showAudience(state) {
  byId("live-recursion").hidden = state.turn !== null;
  byId("live-visitor").hidden = state.turn === null;
  if (state.turn) showTurn(state, state.turn);
  else say("live-title", t(isClassic(state) ? "live.title" : "live.variant"));
  showInvitation(state);
  showLeaders("leaders", state, 5);
}

/** @param {State} state */
export function animateAudience(state) {
  const place = livePlace(state);
  if (place) {
    const { run, index } = place;
    fill("live-recursion", [index, run.disks, run.start], () => recursion(run, run.steps[index]));
  } else {
    const key = isClassic(state) ? "lesson.off-script" : "live.planned";
    fill("live-recursion", key, () => [make("p.note", [t(key)])]);
  }
}

/**
 * @param {State} state
 * @param {Turn} turn
 */
function showTurn(state, turn) {
  const buttons = turn.at_buttons ? state.buttons : null;
  let words = t("score", { n: turn.moves, best: turn.best });
  if (buttons?.refusal) words = explain(buttons.refusal);
  else if (buttons && turn.idle_left !== null) words = t("play.hurry", { n: turn.idle_left });
  say("live-title", visitorsHeadline(turn));
  say("live-score", words);
  const lifted = buttons?.lifted ? PEGS.indexOf(buttons.lifted) : null;
  towers.show(turn.position, { lifted, notes: goalNotes(state.goal) });
}

/** @param {State} state */
function showInvitation(state) {
  const url = state.pages_may_play ? state.join_url : null;
  const source = `qr.svg?${encodeURIComponent(url ?? "")}`;
  const code = byId("qr");
  if (url && code.getAttribute("src") !== source) code.setAttribute("src", source);
  code.hidden = !url;
  byId("invite").classList.toggle("scanned", Boolean(url));
  byId("invite-link").hidden = !state.pages_may_play;
  say("join-url", url ? new URL(url).host : "");
  say("next-up", howToJoin(state));
}

/** @param {State} state */
function howToJoin(state) {
  const [next] = state.next_up;
  if (next) return t("invite.next", { name: nameOf(next), n: state.queue.length });
  if (state.buttons) return t("invite.buttons");
  return state.pages_may_play ? "" : t("error.not-allowed");
}
