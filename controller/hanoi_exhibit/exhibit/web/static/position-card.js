// The operator's view of the true position: the rig's question, and an editor to correct it.
import { currentView } from "./address.js";
import { command, isUnlocked, questionSeen } from "./commands.js";
import { button, byId, say } from "./dom.js";
import { diskCount, moveFacts, same, tower, withDisk } from "./puzzle.js";
import { redraw } from "./redraw.js";
import { faultWords, known, t } from "./text.js";
import { Towers } from "./towers.js";

/** @import { Position, Question, State } from "./state.js" */

const DRAFT_MS = 60000;

const towers = new Towers(byId("true-towers"), { dropDisk });

/** @type {State} */
let state;
/**
 * A draft is sent only by its own button, and lasts only as long as what it was made from.
 * @type {{ position: Position, madeFrom: string, touchedAt: number } | null}
 */
let draft = null;

/** @param {State} latest */
export function showPositionCard(latest) {
  state = latest;
  if (draft && !isCurrent(draft)) draft = null;
  const { question } = state;
  const isRestacking = question?.code === "restack";
  byId("position-card").classList.toggle("asking", question !== null);
  byId("position-card").classList.toggle("drafting", draft !== null);
  say("position-title", question ? faultWords(question.code) : t("op.position"));
  say("position-words", instructions());
  towers.show(draft?.position ?? believed(), { locked: !isEditable() });

  say("answer", t(answerKey(question)));
  button("answer").disabled = !question || draft !== null;
  button("use-position").disabled = !draft;
  button("all-on-a").disabled = !isEditable();
  const keepDisks = t("op.keep-disks", { n: diskCount(state.position) });
  say("revert", isRestacking && !draft ? keepDisks : t("op.revert"));
  button("revert").disabled = !draft && !isRestacking;
}

/** While there is one, the disks may not be where the machine believes. */
export function hasDraft() {
  return draft !== null;
}

function believed() {
  return state.question?.position ?? state.position;
}

function isEditable() {
  return state.question !== null || state.phase === "paused";
}

function basis() {
  return JSON.stringify([state.question?.id, believed()]);
}

/** @param {{ madeFrom: string, touchedAt: number }} draft */
function isCurrent({ madeFrom, touchedAt }) {
  const isInSight = isUnlocked() && currentView() === "operator";
  const isRecent = performance.now() < touchedAt + DRAFT_MS;
  return isInSight && isRecent && isEditable() && madeFrom === basis();
}

function instructions() {
  if (draft) return t("op.draft");
  const { question } = state;
  if (!question && isEditable()) return t("op.drag");
  if (!question) return t(state.paused ? "op.wait-to-edit" : "op.pause-to-edit");
  const sentences = [];
  if (question.rig_has_changed) sentences.push(t("step.rig-changed"));
  if (question.disks_not_found)
    sentences.push(t("step.not-found", { n: question.disks_not_found }));
  if (question.unsure_move) {
    const key = question.senses ? "step.will-feel" : "step.look";
    sentences.push(t("step.unsure-move", moveFacts(question.unsure_move)), t(key));
  } else {
    const key = `step.${question.code}`;
    sentences.push(t(known(key) ? key : "step.other", { n: diskCount(question.position) }));
  }
  if (question.park_by_hand && question.code === "confirm") sentences.push(t("step.park"));
  if (!question.senses && question.code === "confirm") sentences.push(t("step.cannot-feel"));
  return [...sentences, t("op.drag")].join(" ");
}

/** @param {Question | null} question */
function answerKey(question) {
  if (question?.code === "stopped") return "op.clear";
  return ["confirm", "restack"].includes(question?.code ?? "") ? "op.confirm" : "op.carry-on";
}

/** @param {Position} position */
function edit(position) {
  // If a move is unsure, choosing the position that is shown says something too.
  const saysNothing = same(position, believed()) && !state.question?.unsure_move;
  draft = saysNothing ? null : { position, madeFrom: basis(), touchedAt: performance.now() };
  redraw();
}

/**
 * @param {number} disk
 * @param {number} peg
 */
function dropDisk(disk, peg) {
  edit(withDisk(draft?.position ?? believed(), disk, peg));
}

byId("answer").addEventListener("click", () => command("clear", questionSeen(state)));
byId("use-position").addEventListener("click", async () => {
  if (!draft) return;
  const position = draft.position.join("/");
  const seen = { ...questionSeen(state), seen: state.position };
  const answer = await command("set-position", { position, ...seen });
  if (!answer.error) draft = null;
  redraw();
});
byId("all-on-a").addEventListener("click", () => {
  edit(tower(diskCount(believed()), 0, believed().length));
});
byId("revert").addEventListener("click", (event) => {
  const isDoubleClick = event.detail > 1; // its first click has changed what this button does
  if (!draft && !isDoubleClick) command("set-disks", { disks: diskCount(state.position) });
  draft = null;
  redraw();
});
