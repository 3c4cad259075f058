// The operator's view: the controls, the faults to try, the day's counts and the visitors.
import { command, isUnlocked, lock, questionSeen, signIn } from "./commands.js";
import { button, byId, choices, fill, input, make, oneTo, say } from "./dom.js";
import { showLeaders } from "./leaders.js";
import { hidePhoneCodeIfUnwanted } from "./phone-code.js";
import { hasDraft, showPositionCard } from "./position-card.js";
import { faultWords, nameOf, number, t } from "./text.js";

/** @import { State } from "./state.js" */

const DAY_COUNTS = /** @type {const} */ (["moves", "rounds", "games", "calls"]);

/** @type {State} */
let state;
/** @type {string | null} */
let faultTried = null;

/** @param {State} latest */
export function showOperator(latest) {
  state = latest;
  const unlocked = isUnlocked() && !state.mirror;
  byId("sign-in").hidden = unlocked;
  byId("console").hidden = !unlocked;
  hidePhoneCodeIfUnwanted();
  showPositionCard(state);
  if (!unlocked) return;
  showControls();
  showFaults();
  showDay();
  showVisitors();
  showLeaders("op-leaders", state, 10, (score) => remover("remove-score", score, score.name));
}

function showControls() {
  const mayMove = state.question === null && !hasDraft();
  button("start").disabled = !state.paused || !mayMove;
  button("pause").disabled = state.paused;
  button("step").disabled = !mayMove;
  say("allow-words", t(state.turn || state.queue.length ? "op.allow-or-empty" : "op.allow"));
  say("stop-words", t(state.can_stop ? "op.keys" : "op.cannot-stop"));
  byId("stop-words").classList.toggle("message", !state.can_stop);
  input("allow").checked = state.pages_may_play;
  const setSpeed = (/** @type {number} */ speed) => command("set-speed", { speed });
  const setDisks = (/** @type {number} */ disks) => command("set-disks", { disks });
  choices("speeds", state.speeds, state.speed, (speed) => `×${number(speed)}`, setSpeed);
  choices("disks", oneTo(state.most_disks), state.disks, number, setDisks);
}

function showFaults() {
  byId("inject-card").hidden = !state.injectable.length;
  fill("faults", state.injectable, () =>
    state.injectable.map((fault) =>
      make("button", [t(`inject.${fault}`)], { click: () => inject(fault) }),
    ),
  );
  state.injectable.forEach((fault, index) => {
    const isDue = state.faults_due.includes(fault);
    byId("faults").children[index].setAttribute("aria-pressed", String(isDue));
  });
  say("fault-news", faultNews());
}

function faultNews() {
  if (!faultTried) return t("inject.help");
  const fault = t(`inject.${faultTried}`);
  if (state.faults_due.includes(faultTried)) {
    return t("inject.due", { fault, when: t(`when.${faultTried}`) });
  }
  const times = state.faults_struck[faultTried] ?? 0;
  return times ? t("inject.struck", { fault, n: times }) : t("inject.sent", { fault });
}

/** @param {string} fault */
function inject(fault) {
  faultTried = fault;
  command("inject", { fault });
}

function showDay() {
  const { day } = state;
  fill("today", day, () =>
    DAY_COUNTS.flatMap((name) => [make("dt", [t(`day.${name}`)]), make("dd", [number(day[name])])]),
  );
  fill("day-faults", [day.faults, state.redis_down], () => {
    const lines = Object.entries(day.faults).map(
      ([code, times]) => `${number(times)} × ${faultWords(code)}`,
    );
    if (!lines.length) lines.push(t("day.no-faults"));
    if (state.redis_down) lines.unshift(t("day.redis"));
    return lines.map((line) => make("li.small", [line]));
  });
}

function showVisitors() {
  const isPlaying = state.turn && state.turn.phase !== "won";
  const present = state.turn && isPlaying ? [state.turn, ...state.next_up] : state.next_up;
  const named = present.map((visitor) => ({ number: visitor.number, name: nameOf(visitor) }));
  const unnamed = state.queue.length - state.next_up.length;
  fill("visitors", [named, unnamed], () => [
    ...named.map((each) =>
      make("li", [make("bdi", [each.name]), remover("dismiss", each, each.name)]),
    ),
    unnamed > 0 && make("li.small", [t("op.more", { n: unnamed })]),
    !named.length && make("li.small", [t("op.nobody")]),
  ]);
}

/**
 * @param {string} action
 * @param {{ number: number }} entry
 * @param {string} name
 */
function remover(action, entry, name) {
  const node = make("button", [t("op.remove")], { "aria-label": `${t("op.remove")} ${name}` });
  node.addEventListener("click", (event) => {
    // The second click of a double click would land on the next entry.
    if (event.detail <= 1) command(action, { number: entry.number });
  });
  return node;
}

byId("start").addEventListener("click", () => command("start", questionSeen(state)));
byId("pause").addEventListener("click", () => command("pause"));
byId("step").addEventListener("click", () => command("step"));
byId("allow").addEventListener("change", () => {
  command("allow", { visitors: input("allow").checked });
});
byId("lock").addEventListener("click", lock);
byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(input("token").value);
  input("token").value = "";
});
