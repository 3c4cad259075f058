// Beside the machine: the recursion or the visitor's game, the invitation, and the pipeline.
import { recursion } from "./chapters.js";
import { $, fill, make, say } from "./dom.js";
import { PEGS, diskCount, isClassic } from "./puzzle.js";
import { betweenMoves, nameOf } from "./rigs.js";
import { explain, t } from "./text.js";
import { Towers } from "./towers.js";
import { callText, livePlace } from "./trace.js";

const towers = new Towers($("live-towers"));

export const goalNotes = (goal) => [...PEGS].map((peg) => (peg === goal ? [t("play.goal"), "fin"] : []));

export function showLeaders(id, state, most, extra = () => null) {
  const leaders = state.leaders.slice(0, most);
  say(`${id}-title`, t("leaders", { n: diskCount(state.position) }));
  fill(id, leaders, () => (leaders.length ? leaders.map((score) => make("li", make("bdi", score.name),
    make("span.small", t("leaders.score", { n: score.moves, seconds: Math.round(score.seconds) })), extra(score)))
    : [make("li.small", t("leaders.none"))]));
}

export function showAudience(state) {
  const { turn, buttons, move, join_url: url } = state;
  $("live-recursion").hidden = Boolean(turn);
  $("live-visitor").hidden = !turn;
  $("live").firstElementChild.textContent = turn ? t("caption.visitor", { name: nameOf(turn) }) : t("live.title");
  if (turn) {
    const refusal = turn.at_buttons && buttons?.refusal;
    say("live-score", refusal ? explain(refusal) : t("score", { n: turn.moves, best: turn.best }));
    towers.show(turn.position, { lifted: PEGS.indexOf(buttons?.lifted ?? "-"), notes: goalNotes(state.goal) });
  }
  const invited = Boolean(url && state.pages_may_play);
  if (invited && $("qr").dataset.url !== url) Object.assign($("qr"), { src: `qr.svg?${encodeURIComponent(url)}` }).dataset.url = url;
  $("qr").hidden = !$("invite").classList.toggle("scanned", invited);
  $("invite-link").hidden = !state.pages_may_play;
  say("join-url", invited ? url.replace(/^http:..|.$/g, "") : "");
  const waiting = state.next_up.map((name, index) => nameOf({ name, number: state.queue[index] }));
  say("next-up", waiting.length ? t("invite.next", { name: waiting[0], n: state.queue.length })
    : buttons ? t("invite.buttons") : state.pages_may_play ? "" : t("error.not-allowed"));
  showLeaders("leaders", state, 5);
  if (!betweenMoves(state)) say("pipe-move", move ? t("pipe.disk", { disk: move[0], source: move[1], target: move[2] }) : "");
  say("pipe-line", state.wire[0]);
  say("pipe-reply", state.wire[1]);
}

export function animateAudience(state) {
  const place = livePlace(state), step = place?.run.steps[place.index];
  fill("live-recursion", step ? [place.index, place.run.disks, place.run.start] : null,
    () => (step ? recursion(place.run, step) : [make("p.note", t(isClassic(state) ? "lesson.off-script" : "lesson.variant"))]));
  if (!betweenMoves(state)) say("pipe-call", place?.coming ? callText(place.coming.frames.at(-1)) : state.turn ? t("pipe.visitor", { name: nameOf(state.turn) }) : "");
}
