// A visitor's place in the queue, and their game. The exhibit judges every move.
import { button, byId, choices, input, oneTo, say } from "./dom.js";
import { showLeaders } from "./leaders.js";
import { afterTheGame, inTheGame, inTheQueue, invitation } from "./play-words.js";
import { PEGS } from "./puzzle.js";
import { redraw } from "./redraw.js";
import {
  act,
  hasUnansweredMove,
  keepStandingCurrent,
  myNumber,
  myResult,
  myTurn,
} from "./standing.js";
import { explain, number, t } from "./text.js";
import { goalNotes, Towers } from "./towers.js";

/** @import { Refusal, State, Turn } from "./state.js" */

const REFUSAL_MS = 6000;
const SETTLE_MS = 700; // after the controls change, a tap was meant for the old ones
const CALL_VIBRATION = [200, 100, 200];
const WARNING_VIBRATION = [400];

const towers = new Towers(byId("play-towers"), { tapPeg });

/** @type {Turn | null} */
let turn = null;
/** @type {number | null} */
let lifted = null;
/** @type {Refusal | null} */
let refusal = null;
let refusedAt = 0;
/** @type {number | null} For this visitor's next game, if they are alone when they join. */
let chosenDisks = null;
let mayChooseDisks = false;
let isAskingToLeave = false;
let controlsShown = "";
let controlsChangedAt = -Infinity;

/**
 * @param {State} state
 * @param {boolean} stale
 */
export function showPlay(state, stale) {
  keepStandingCurrent(state);
  mayChooseDisks = state.visitors_may_choose_disks;
  followTurn(myTurn(state));
  const place = myNumber(state);
  if (turn) showGame(state, turn);
  if (turn) showControls("game");
  else showControls(place === null ? "join" : "queued");
  showWords(state, place, stale);

  button("join-button").disabled = !state.pages_may_play;
  byId("own-disks").classList.toggle("unavailable", !mayChooseDisks);
  choices("play-disks", oneTo(state.most_disks), ownDisks() ?? state.disks, number, chooseDisks);
  showLeaders("play-leaders", state, 10);
}

/** @param {number} peg */
export function tapPeg(peg) {
  if (turn?.phase !== "playing") return;
  refusal = null;
  const source = lifted;
  lifted = null;
  if (source !== null && source !== peg) {
    play("move", { source: PEGS[source], target: PEGS[peg] });
  } else if (source === null && (turn.position[peg].length || hasUnansweredMove())) {
    lifted = peg;
  } else if (source === null) {
    refuse({ code: "illegal-move", rule: "empty-peg", peg: PEGS[peg] });
  }
  redraw();
}

/**
 * Call the visitor when their turn comes, and when it is about to time out.
 * @param {Turn | null} latest
 */
function followTurn(latest) {
  const before = turn;
  turn = latest;
  if (latest?.number !== before?.number) {
    lifted = null;
    refusal = null;
    isAskingToLeave = false;
    if (latest) {
      location.hash = "#play";
      scrollTo(0, 0);
      navigator.vibrate?.(CALL_VIBRATION);
    }
  } else if (latest && latest.idle_left !== null && before?.idle_left === null) {
    navigator.vibrate?.(WARNING_VIBRATION);
  }
}

/** @param {"join" | "queued" | "game"} wanted */
function showControls(wanted) {
  if (controlsShown && controlsShown !== wanted) controlsChangedAt = performance.now();
  controlsShown = wanted;
  for (const id of ["join", "queued", "game"]) byId(id).hidden = id !== wanted;
}

/**
 * @param {State} state
 * @param {Turn} turn
 */
function showGame(state, turn) {
  const isPlaying = turn.phase === "playing";
  const hinted = turn.hint ? [turn.hint[1], turn.hint[2]] : [];
  const position = turn.phase === "finishing" ? state.position : turn.position;
  towers.show(position, { lifted, hinted, notes: goalNotes(state.goal) });
  say("play-score", t("score", { n: turn.moves, best: turn.best }));
  button("hint").disabled = !isPlaying;
  button("undo").disabled = !isPlaying || !turn.can_undo;
  button("finish").disabled = !isPlaying;
  byId("game-buttons").hidden = isAskingToLeave;
  byId("leave-buttons").hidden = !isAskingToLeave;
}

/**
 * A refusal takes the place of the usual words, so that nothing moves to make room for it.
 * @param {State} state
 * @param {number | null} place
 * @param {boolean} stale
 */
function showWords(state, place, stale) {
  const result = myResult(state);
  let told = invitation(state, ownDisks());
  if (turn) told = inTheGame(state, turn);
  else if (place !== null) told = inTheQueue(state, place);
  else if (result) told = afterTheGame(state, result, told);

  if (performance.now() > refusedAt + REFUSAL_MS) refusal = null;
  let message = refusal ? explain(refusal) : "";
  if (told.urgent && !message) message = told.words;
  if (isAskingToLeave) message = t("play.leave-question");
  if (stale) message = t("error.offline-now");
  say("play-title", stale ? t("status.stale") : told.title);
  say("play-words", message ? "" : told.words);
  say("play-message", message);
}

/** @param {Refusal | null} latest */
function refuse(latest) {
  refusal = latest;
  refusedAt = performance.now();
}

/**
 * @param {string} action
 * @param {object} values
 */
async function play(action, values = {}) {
  lifted = null;
  refuse(await act(action, values));
  redraw();
}

/** @param {number} disks */
function chooseDisks(disks) {
  if (controlsHaveSettled()) chosenDisks = disks;
  redraw();
}

function ownDisks() {
  return mayChooseDisks ? chosenDisks : null;
}

function controlsHaveSettled() {
  return performance.now() > controlsChangedAt + SETTLE_MS;
}

/** @param {boolean} asking */
function askToLeave(asking) {
  isAskingToLeave = asking;
  redraw();
}

byId("join-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (controlsHaveSettled()) play("join", { name: input("nickname").value, disks: ownDisks() });
});
byId("leave-queue").addEventListener("click", () => controlsHaveSettled() && play("leave"));
byId("hint").addEventListener("click", () => play("hint"));
byId("undo").addEventListener("click", () => play("undo"));
byId("finish").addEventListener("click", () => controlsHaveSettled() && play("finish"));
byId("leave").addEventListener("click", () => askToLeave(true));
byId("stay").addEventListener("click", () => askToLeave(false));
byId("really-leave").addEventListener("click", () => play("leave"));
