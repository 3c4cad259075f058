import { animateAudience, showAudience } from "./audience.js";
import { setClock } from "./clock.js";
import { $, say } from "./dom.js";
import { showLesson, stepLesson } from "./lesson.js";
import { hasToken, isStale, listen } from "./link.js";
import { command, showOperator, signIn } from "./operator.js";
import { showPlay, tapPeg } from "./play.js";
import { PEGS } from "./puzzle.js";
import { animateRigs, showRigs } from "./rigs.js";
import { otherLanguage, switchLanguage, t } from "./text.js";

const VIEWS = ["show", "lesson", "play", "operator"];
const { body } = document;
let state, drawnAt = 0;

function showAll() {
  Object.assign($("language"), { textContent: t("other-language"), lang: otherLanguage() });
  if (!state) return;
  say("status", t(`status.${state.status}`));
  $("simulated").hidden = !state.rigs.some((rig) => rig.simulated) && !state.simulated;
  $("mirror").hidden = !state.mirror;
  body.classList.toggle("mirrored", Boolean(state.mirror));
  body.classList.toggle("halted", ["starting", "waiting", "paused"].includes(state.status));
  body.classList.toggle("troubled", ["stopped", "needs-help", "recovering"].includes(state.status));
  showRigs(state, tapPeg);
  for (const show of [showAudience, showPlay, showOperator]) show(state);
}

function animate(now) {
  requestAnimationFrame(animate);
  $("stale").hidden = !body.classList.toggle("stale", isStale());
  if (body.dataset.view === "lesson") showLesson(state);
  if (state) {
    animateRigs(state, Math.min(100, now - drawnAt));
    animateAudience(state);
  }
  drawnAt = now;
}

function route() {
  if (location.hash.startsWith("#token=")) {
    signIn(location.hash);
    history.replaceState(null, "", "#show"); // keeps the token off the projector
  }
  body.dataset.view = VIEWS.find((view) => location.hash === `#${view}`) ?? "show";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${body.dataset.view}` ? "page" : null;
}

document.onkeydown = (event) => {
  const key = event.key?.toLowerCase(), operator = hasToken() && state && !state.mirror, { view } = body.dataset;
  if (key === "escape" && operator) command("stop");
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  // By its place too, since the digits of a French keyboard need Shift.
  const peg = (state?.position ?? []).findIndex((_, n) => [PEGS[n].toLowerCase(), `${n + 1}`].includes(key) || event.code === `Digit${n + 1}`);
  if (key === "p" && operator && !event.repeat && !state.question) command(state.paused ? "start" : "pause");
  else if (peg >= 0 && !event.repeat) tapPeg(peg);
  else if (view === "lesson" && ["arrowleft", "arrowright"].includes(key)) stepLesson(key === "arrowleft" ? -1 : 1);
};
$("language").onclick = () => {
  switchLanguage();
  showAll();
};
onhashchange = route;
route();
showAll();
requestAnimationFrame(animate);
listen((latest) => {
  setClock(state = latest);
  showAll();
});
