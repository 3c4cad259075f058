// The strip that follows one move from the recursion to the serial line. A pause keeps its words.
import { latestMove } from "./caption.js";
import { say } from "./dom.js";
import { moveFacts } from "./puzzle.js";
import { nameOf, t } from "./text.js";
import { callText, latestCall } from "./trace.js";

/** @import { Program, State } from "./state.js" */

/** @param {State} state */
export function showStrip(state) {
  const move = latestMove(state);
  say("pipe-call", chooser(state));
  say("pipe-move", move ? t("pipe.disk", moveFacts(move)) : "");
  say("pipe-line", state.wire[0]);
  say("pipe-reply", state.wire[1]);
}

/**
 * @param {State} state
 * @param {Program} program
 */
function programsCall(state, { stage, calls, name }) {
  if (!latestMove(state)) return "";
  if (stage === "playing") return calls[calls.length - 1]?.text || name;
  return stage === "solved" || stage === "wrong" ? name : t("pipe.planner");
}

/** @param {State} state */
function chooser(state) {
  if (state.turn?.phase === "finishing") return t("pipe.planner");
  if (state.turn) return t("pipe.visitor", { name: nameOf(state.turn) });
  if (state.watched) return latestMove(state) ? "rig.move(…)" : "";
  if (state.program) return programsCall(state, state.program);
  if (!latestMove(state) || !state.goal) return "";
  const call = latestCall(state);
  return call ? callText(call) : t("pipe.planner");
}
