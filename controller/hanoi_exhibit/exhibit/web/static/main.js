// Starts the page, and passes each state and each frame to its parts.
import { currentView } from "./address.js";
import { animateAudience, showAudience } from "./audience.js";
import { showCaption } from "./caption.js";
import { setClock } from "./clock.js";
import { signIn } from "./commands.js";
import { byId } from "./dom.js";
import { showHeader } from "./header.js";
import { obeyKey } from "./keys.js";
import { showLesson } from "./lesson.js";
import { isStale, listen } from "./link.js";
import { showMix } from "./mix.js";
import { showOperator } from "./operator.js";
import { showPlay, tapPeg } from "./play.js";
import { showProgram } from "./program.js";
import { REDRAW } from "./redraw.js";
import { animateRigs, showRigs } from "./rigs.js";
import { showStrip } from "./strip.js";
import { loadWords, switchLanguage } from "./text.js";
import { showWebcam } from "./webcam.js";

/** @import { State } from "./state.js" */

const LONGEST_FRAME_MS = 100;

/** @type {State | null} */
let state = null;
let wasStale = false;
let drawnAt = 0;

/** A program that has ended leaves its last state on the page. */
function hasLostTheExhibit() {
  return isStale() && !state?.watched?.has_ended;
}

function showAll() {
  wasStale = hasLostTheExhibit();
  showHeader(state, wasStale);
  if (!state) return;
  showRigs(state, tapPeg);
  showCaption(state, wasStale);
  showAudience(state);
  showProgram(state);
  showStrip(state);
  showPlay(state, wasStale);
  showOperator(state);
  showMix(state);
  showWebcam(state);
}

/** @param {number} now */
function animate(now) {
  requestAnimationFrame(animate);
  if (hasLostTheExhibit() !== wasStale) showAll();
  if (currentView() === "lesson") showLesson(state);
  if (state) {
    animateRigs(state, Math.min(LONGEST_FRAME_MS, now - drawnAt));
    animateAudience(state);
  }
  drawnAt = now;
}

function followAddress() {
  if (location.hash.startsWith("#token=")) {
    signIn(location.hash);
    // This keeps the token off the projector.
    history.replaceState(null, "", `${location.search}#show`);
  }
  showAll();
}

async function start() {
  await loadWords();
  addEventListener("hashchange", followAddress);
  addEventListener("storage", showAll);
  addEventListener(REDRAW, showAll);
  addEventListener("keydown", (event) => obeyKey(event, state));
  byId("language").addEventListener("click", () => {
    switchLanguage();
    showAll();
  });
  followAddress();
  requestAnimationFrame(animate);
  listen((latest) => {
    state = latest;
    setClock(latest);
    showAll();
  });
}

start();
