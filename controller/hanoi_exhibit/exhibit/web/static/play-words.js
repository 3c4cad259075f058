// What a visitor is told, as a title and a few lines, for each place where they can stand.
import { moveFacts } from "./puzzle.js";
import { t } from "./text.js";

/** @import { Result, State, Turn } from "./state.js" */
/** @typedef {{ title: string, words: string, urgent?: boolean }} Told */

const HALTED = ["starting", "waiting", "stopped", "needs-help", "finishing", "paused"];

/**
 * @param {State} state
 * @param {number | null} chosenDisks
 * @returns {Told}
 */
export function invitation(state, chosenDisks) {
  const disks = chosenDisks ?? state.disks;
  const words = state.pages_may_play ? t("play.intro", { n: disks }) : t("error.not-allowed");
  return { title: t("invite.title"), words };
}

/**
 * @param {State} state
 * @param {number} number
 * @returns {Told}
 */
export function inTheQueue(state, number) {
  const place = state.queue.indexOf(number);
  const waitingAhead = place < 0 ? state.queue.length : place;
  const ahead = state.turn ? waitingAhead + 1 : waitingAhead;
  const words = [ahead ? t("play.ahead", { n: ahead }) : t("play.next")];
  if (HALTED.includes(state.phase)) words.push(t("error.halted"));
  else if (state.phase === "mixing") words.push(t("play.mixing"));
  else if (!ahead && state.phase === "tidying") words.push(t("play.stacking"));
  return { title: t("play.queued"), words: words.join(" ") };
}

/**
 * @param {State} state
 * @param {Turn} turn
 * @returns {Told}
 */
export function inTheGame(state, turn) {
  if (turn.phase === "won") return { title: t("result.solved"), words: t("play.closing") };
  if (turn.phase === "finishing") return { title: t("play.finishing"), words: t("play.watch") };
  if (turn.phase === "halted") return { title: t("play.halted"), words: t("error.halted") };
  const title = t("play.yours");
  if (turn.idle_left !== null) {
    return { title, words: t("play.hurry", { n: turn.idle_left }), urgent: true };
  }
  const isLearningToTap = state.rule === "classic" || turn.version === 0;
  const rule = isLearningToTap ? t("play.taps") : t(`error.${state.rule}`);
  const words = [
    turn.hint ? t("play.hinted", moveFacts(turn.hint)) : t("play.how", { goal: state.goal ?? "" }),
    turn.actions_left === null ? rule : t("play.last-taps", { n: turn.actions_left }),
  ];
  return { title, words: words.join(" ") };
}

/**
 * @param {State} state
 * @param {Result} result
 * @param {Told} invited
 * @returns {Told}
 */
export function afterTheGame(state, result, invited) {
  if (result.ending !== "solved") {
    return { title: t(`result.${result.ending}`), words: invited.words };
  }
  const words = [`${t("score", { n: result.moves, best: result.best })}.`];
  if (result.rank) words.push(t("result.rank", { rank: result.rank }));
  if (state.turn?.number === result.number) words.push(t("play.closing"));
  const title = t(result.moves <= result.best ? "result.perfect" : "result.solved");
  return { title, words: words.join(" ") };
}
