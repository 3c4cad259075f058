// A visitor's place in the queue, and their game. The exhibit judges every move.
import { goalNotes, showLeaders } from "./audience.js";
import { $, kept, say } from "./dom.js";
import { ask } from "./link.js";
import { PEGS, diskCount } from "./puzzle.js";
import { explain, t } from "./text.js";
import { Towers } from "./towers.js";

const HURRY_S = 20, UNSEEN_MS = 2000;
const towers = new Towers($("play-towers"), { tapPeg });
let me = kept("sessionStorage", "visitor"), joinedAt = -Infinity;
let state, lifted = null, refusal = null, result = null, requests = Promise.resolve(), unanswered = 0, answeredAt = -Infinity;

const myTurn = () => (me && state?.turn?.number === me.number ? state.turn : null);
const become = (visitor) => { me = kept("sessionStorage", "visitor", visitor); };
// The state may not show my last move or undo yet, so a peg that looks empty may have a disk.
const mayBeBehind = () => unanswered > 0 || performance.now() < answeredAt + UNSEEN_MS;

/** One at a time, so that quick taps arrive in order. */
function act(action, values) {
  lifted = null;
  unanswered++;
  requests = requests.then(async () => {
    refusal = (await ask("visitor", action, { ticket: me?.ticket ?? "", ...values })).error;
    [unanswered, answeredAt] = [unanswered - 1, performance.now()];
    if (refusal?.code === "not-your-turn") become(null);
    showPlay(state);
  });
}

export function tapPeg(peg) {
  const turn = myTurn();
  if (!turn || turn.closed) return;
  refusal = null;
  if (lifted !== null && lifted !== peg) act("move", { source: PEGS[lifted], target: PEGS[peg] });
  else if (!turn.position[peg].length && lifted === null && !mayBeBehind()) refusal = { rule: "empty-peg", peg: PEGS[peg] };
  else lifted = lifted === null ? peg : null;
  showPlay(state);
}

function words(turn, place) {
  const n = diskCount(state.position);
  if (turn?.closed) return [t("play.yours"), t("play.closing")];
  if (turn?.hint) return [t("play.yours"), t("play.hinted", { disk: turn.hint[0], source: turn.hint[1], target: turn.hint[2] })];
  if (turn) return [t("play.yours"), t("play.how", { goal: state.goal })];
  if (me) return [t("play.queued"), state.paused ? t("error.halted") : place || state.turn ? t("play.ahead", { n: place + Boolean(state.turn) }) : t("play.next")];
  if (!result) return [t("invite.title"), state.pages_may_play ? t("play.intro", { n }) : t("error.not-allowed")];
  const solved = result.ending === "solved", perfect = solved && result.moves === result.best;
  return [t(`result.${perfect ? "perfect" : result.ending}`),
    [solved ? `${t("score", { n: result.moves, best: result.best })}.` : "", result.rank ? t("result.rank", { rank: result.rank }) : ""].join(" ")];
}

export function showPlay(latest) {
  state = latest;
  const turn = myTurn(), place = Math.max(0, state.queue.indexOf(me?.number));
  if (me && !turn && !state.queue.includes(me.number) && performance.now() > joinedAt + UNSEEN_MS) {
    result = state.result?.number === me.number ? state.result : null;
    [lifted, refusal] = [null, null];
    become(null);
  }
  const [title, text] = words(turn, place);
  say("play-title", title);
  say("play-words", text);
  say("play-message", refusal ? explain(refusal) : turn && !turn.closed && turn.idle_left <= HURRY_S && !state.move ? t("play.hurry") : "");
  $("join").hidden = Boolean(me) || !state.pages_may_play;
  $("leave").hidden = !me;
  $("game").hidden = !turn;
  if (turn) {
    joinedAt = -Infinity;
    towers.show(turn.position, { lifted, hinted: turn.hint?.slice(1), notes: goalNotes(state.goal) });
    say("play-score", t("score", { n: turn.moves, best: turn.best }));
    for (const id of ["hint", "undo", "finish"]) $(id).disabled = turn.closed || (id === "undo" && (!turn.moves || state.rule === "cyclic"));
  }
  showLeaders("play-leaders", state, 10);
}

$("join").onsubmit = async (event) => {
  event.preventDefault();
  $("join").inert = true;
  const answer = await ask("visitor", "join", { name: $("nickname").value });
  $("join").inert = false;
  [refusal, joinedAt] = [answer.error, performance.now()];
  if (!refusal) become(answer);
  showPlay(state);
};
for (const action of ["hint", "undo", "finish", "leave"]) $(action).onclick = () => act(action);
