import { showLeaders } from "./audience.js";
import { $, choices, fill, make, say } from "./dom.js";
import { ask, hasToken, useToken } from "./link.js";
import { same, withDisk } from "./puzzle.js";
import { nameOf } from "./rigs.js";
import { explain, faultWords, known, number, t } from "./text.js";
import { Towers } from "./towers.js";

const MESSAGE_MS = 10000;
let state, draft = null, refusal = null;

const believed = () => state.question?.position ?? state.position;
const towers = new Towers($("true-towers"), {
  dropDisk(disk, peg) {
    if (!state.question && !state.paused) command("pause");
    draft = withDisk(draft ?? believed(), disk, peg);
    if (same(draft, believed())) draft = null;
    showOperator(state);
  },
});

export async function command(action, values) {
  const mine = refusal = (await ask("operator", action, values)).error;
  setTimeout(() => { if (refusal === mine) refusal = null; }, MESSAGE_MS);
  if (refusal?.code === "no-token") useToken(null);
  if (state) showOperator(state);
}

export function signIn(token) {
  useToken(token.replace(/.*token=/, "").trim());
  return command("sign-in");
}

function showQuestion() {
  const { question } = state, code = question?.code, arm = state.rigs.some((rig) => rig.kind === "arm");
  if (draft?.flat().length !== believed().flat().length) draft = null;
  const step = code && t(known(`step.${code}`) ? `step.${code}` : "step.other");
  $("position-card").classList.toggle("asking", Boolean(question));
  say("position-title", question ? faultWords(code) : t("op.position"));
  say("position-words", [step, code === "confirm" && arm && t("step.park"), t("op.drag")].filter(Boolean).join(" "));
  say("answer", t(code === "confirm" ? "op.confirm" : draft || !question ? "op.state" : code === "stopped" ? "op.clear" : "op.carry-on"));
  $("answer").disabled = !question && !draft;
  $("revert").hidden = !draft;
  towers.show(draft ?? believed());
}

function showDay({ day, redis_down: redisDown }) {
  fill("today", day, () => ["moves", "rounds", "games", "calls"].flatMap((name) =>
    [make("dt", t(`day.${name}`)), make("dd", number(day[name]))]));
  fill("day-faults", [day.faults, redisDown], () => [
    ...Object.entries(day.faults).map(([code, n]) => make("li.small", `${number(n)} × ${faultWords(code)}`)),
    !Object.keys(day.faults).length && make("li.small", t("day.no-faults")),
    redisDown && make("li.small", t("day.redis")),
  ]);
}

const remover = (action, entry, name) => make("button",
  { "aria-label": `${t("op.remove")} ${name}`, onclick: () => command(action, { number: entry.number }) }, t("op.remove"));

export function showOperator(latest) {
  state = latest;
  const signedIn = hasToken() && !state.mirror;
  $("sign-in").hidden = signedIn;
  $("desk").hidden = $("stop").hidden = !signedIn;
  say("op-message", refusal ? explain(refusal) : "");
  if (!signedIn) return;
  showQuestion();
  showDay(state);
  $("start").disabled = !state.paused || Boolean(state.question);
  $("pause").disabled = state.paused;
  $("step").disabled = Boolean(state.question);
  $("allow").checked = state.pages_may_play;
  choices("speeds", state.speeds, state.speed, (speed) => `×${number(speed)}`, (speed) => command("set-speed", { speed }));
  const counts = Array.from({ length: state.most_disks }, (_, index) => index + 1);
  choices("disks", counts, state.disks, number, (disks) => command("set-disks", { disks }));
  $("inject-card").hidden = !state.injectable.length;
  fill("faults", state.injectable, () => state.injectable.map((fault) =>
    make("button", { onclick: () => command("inject", { fault }) }, t(`inject.${fault}`))));
  const present = [state.turn, ...state.next_up.map((name, index) => ({ name, number: state.queue[index] }))]
    .filter(Boolean).map((visitor) => ({ number: visitor.number, name: nameOf(visitor) }));
  fill("visitors", present, () => (present.length
    ? present.map((visitor) => make("li", make("bdi", visitor.name), remover("dismiss", visitor, visitor.name)))
    : [make("li.small", t("op.nobody"))]));
  showLeaders("op-leaders", state, 10, (score) => remover("remove-score", score, score.name));
}

for (const action of ["start", "pause", "step", "stop"]) $(action).onclick = () => command(action);
$("allow").onchange = ({ target }) => command("allow", { visitors: target.checked });
$("answer").onclick = async () => {
  await command(...(draft ? ["set-position", { position: draft.join("/") }] : ["clear"]));
  if (!refusal) draft = null;
};
$("revert").onclick = () => {
  draft = null;
  showOperator(state);
};
$("lock").onclick = () => {
  useToken(null);
  showOperator(state);
};
$("sign-in").onsubmit = (event) => {
  event.preventDefault();
  signIn($("token").value);
  $("token").value = "";
};
