// The words above and below the machine. They all follow from the exhibit's phase.
import { say } from "./dom.js";
import { cameraCaption, solutionWords } from "./mix.js";
import { programCaption } from "./program-caption.js";
import { diskCount, moveFacts } from "./puzzle.js";
import { duration, faultWords, nameOf, t } from "./text.js";

/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @param {boolean} stale
 */
export function showCaption(state, stale) {
  const [headline, subline] = stale ? [t("status.stale"), t("caption.stale")] : caption(state);
  const missing = state.missing.map((index) => t("missing", { name: state.rigs[index].name }));
  say("headline", headline);
  say("subline", [subline, ...missing].join(" "));
  say("count", count(state));
  const isCountingDown = state.phase === "playing" && state.seconds_left > 0 && !stale;
  say("left", isCountingDown ? t("left", { time: duration(state.seconds_left) }) : "");
}

/**
 * That of the move under way, or else of the last one.
 * @param {State} state
 */
export function moveNumber(state) {
  return state.move ? state.moves + 1 : state.moves;
}

/**
 * The move under way, or else the last one of this round.
 * @param {State} state
 */
export function latestMove(state) {
  return state.move ?? (state.moves > 0 ? state.last_move : null);
}

/** @param {State} state */
function count(state) {
  if (state.watched) return t("count-so-far", { n: moveNumber(state) });
  if (!state.total) return "";
  if (state.program?.stage === "wrong") return t("program.legal-moves", { n: state.moves });
  return t("count", { n: moveNumber(state), total: state.total });
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function caption(state) {
  const status = t(`status.${state.phase}`);
  const moving = state.move ? t("caption.move", moveFacts(state.move)) : "";
  if (state.watched?.heading) return [state.watched.heading, state.watched.remark];
  if (state.question) return [status, faultWords(state.question.code)];
  if (state.setback) return [t("caption.recovering"), faultWords(state.setback)];
  const aboutCamera = cameraCaption(state);
  if (aboutCamera) return aboutCamera;
  const aboutProgram = programCaption(state, latestMove(state));
  if (aboutProgram) return aboutProgram;
  switch (state.phase) {
    case "playing": {
      const move = latestMove(state);
      return [move ? t("caption.move", moveFacts(move)) : status, aim(state)];
    }
    case "visitor":
      return [state.turn ? visitorsHeadline(state.turn) : status, moving || aim(state)];
    case "applause": {
      const [headline, subline] = applause(state);
      const isAssumed = state.has_robot && !state.verified;
      return [headline, isAssumed ? `${subline} ${t("caption.assumed")}` : subline];
    }
    case "paused":
      return [status, aim(state)];
    default:
      return [status, moving];
  }
}

/** @param {import("./state.js").Turn} turn */
export function visitorsHeadline(turn) {
  const key = { won: "solved", finishing: "finishing", playing: "visitor", halted: "visitor" };
  return t(`caption.${key[turn.phase]}`, { name: nameOf(turn) });
}

/** @param {State} state */
function aim(state) {
  if (state.camera?.solution) return solutionWords(state.camera.solution);
  if (!state.goal) return "";
  const goal = t("caption.goal", { n: diskCount(state.position), goal: state.goal });
  return state.rule === "classic" ? goal : `${goal} ${t(`error.${state.rule}`)}`;
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function applause({ goal, moves, result }) {
  // After a turn there is no goal, since no round is being played.
  if (goal || !result) return [t("caption.done", { n: moves }), t("caption.whole")];
  const name = nameOf(result);
  if (result.ending !== "solved") return [t("caption.finished", { name }), t("caption.whole")];
  return [t("caption.solved", { name }), t("score", { n: result.moves, best: result.best })];
}
