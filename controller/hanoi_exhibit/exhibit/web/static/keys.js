// The keyboard, and a presenter's clicker, which sends PageUp and PageDown.
import { currentView } from "./address.js";
import { command, isUnlocked, mayStop, questionSeen } from "./commands.js";
import { rewindLesson, stepLesson } from "./lesson.js";
import { tapPeg } from "./play.js";
import { hasDraft } from "./position-card.js";
import { PEGS } from "./puzzle.js";

/** @import { State } from "./state.js" */

/** @type {Record<string, () => void>} */
const LESSON_KEYS = {
  ArrowLeft: () => stepLesson(-1),
  PageUp: () => stepLesson(-1),
  ArrowRight: () => stepLesson(1),
  PageDown: () => stepLesson(1),
  Home: rewindLesson,
};

/**
 * @param {KeyboardEvent} event
 * @param {State | null} state
 */
export function obeyKey(event, state) {
  if (event.key === "Escape" && mayStop() && !state?.mirror) command("stop");
  // A browser that fills a field in sends an event with no key.
  if (!event.key || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  if (currentView() === "lesson" && event.key in LESSON_KEYS) {
    event.preventDefault(); // or a menu or the slider would take the key too
    LESSON_KEYS[event.key]();
    return;
  }
  if (!state || state.mirror || state.watched || event.repeat) return;
  const peg = state.position.findIndex((_, index) => namesPeg(event, index));
  if (peg >= 0) tapPeg(peg);
  if (event.key.toLowerCase() === "p" && isUnlocked() && !state.question && !hasDraft()) {
    if (state.paused) command("start", questionSeen(state));
    else command("pause");
  }
}

/** @param {KeyboardEvent} event */
function isTyping({ target }) {
  return target instanceof HTMLInputElement && ["text", "password"].includes(target.type);
}

/**
 * By its letter, its number, or that number's place: the digits of a French keyboard need Shift.
 * @param {KeyboardEvent} event
 * @param {number} index
 */
function namesPeg({ key, code }, index) {
  const digit = String(index + 1);
  return key.toUpperCase() === PEGS[index] || key === digit || code === `Digit${digit}`;
}
