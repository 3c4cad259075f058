// The lesson follows the machine, until the reader steps through it alone.
import { fromAddress, putInAddress } from "./address.js";
import { binary, parity, rules, stages } from "./chapters.js";
import { byId, choices, fill, input, make, oneTo, say } from "./dom.js";
import { diskCount, isClassic } from "./puzzle.js";
import { recursion } from "./recursion.js";
import { t } from "./text.js";
import { time, variantRules } from "./this-game.js";
import { Towers } from "./towers.js";
import { livePlace, trace } from "./trace.js";

/** @import { Child } from "./dom.js" */
/** @import { State } from "./state.js" */
/** @import { Place, Run, Step } from "./trace.js" */

const MOST_DISKS = 8;
/** @type {Record<string, (run: Run, step: Step) => Child[]>} */
const STEPPED = { rules, recursion, stages, parity, binary };
const CHAPTERS = [...Object.keys(STEPPED), "time"];
const ROLES = /** @type {const} */ (["start", "fin", "aux"]);

const towers = new Towers(byId("lesson-towers"));

let chapter = CHAPTERS.find((name) => name === fromAddress("chapter")) ?? "rules";
/** The reader's own place, once they have left the machine's. */
let own = placeInAddress();
/** @type {Place} */
let place = own ?? { run: trace(3), index: 0 };
let isStepped = true;
let shownFor = "";

/** @param {State | null} state */
export function showLesson(state) {
  const live = state && livePlace(state);
  const disks = state ? Math.min(MOST_DISKS, diskCount(state.position)) : 3;
  place = own ?? live ?? { run: trace(disks), index: 0 };
  const { run, index } = place;
  const game = state && [state.counts, state.rule, state.move_seconds];
  const inputs = [chapter, run.disks, run.start, run.fin, index, place.coming?.made, game];
  const key = JSON.stringify([inputs, Boolean(own), Boolean(live), document.documentElement.lang]);
  if (key === shownFor) return;
  shownFor = key;

  const isVariant = state !== null && !isClassic(state);
  isStepped = chapter in STEPPED && !(chapter === "rules" && isVariant);
  choices("chapters", CHAPTERS, chapter, (name) => t(`${name}.tab`), openChapter);
  fill("chapter", inputs, () => (isStepped ? steppedChapter(isVariant) : gameChapter(state)));
  byId("stepping").hidden = !isStepped;
  if (isStepped) showStepping(Boolean(live));
}

/**
 * Past either end of a chapter, it goes to the next one, so that a clicker is enough.
 * @param {1 | -1} by
 */
export function stepLesson(by) {
  const wanted = cursor() + by;
  if (isStepped && wanted >= 0 && wanted <= lastCursor()) {
    goTo(wanted);
    return;
  }
  const next = CHAPTERS[CHAPTERS.indexOf(chapter) + by];
  if (!next) return;
  openChapter(next);
  goTo(by > 0 ? 0 : lastCursor());
}

export function rewindLesson() {
  goTo(0);
}

/** The recursion goes a line at a time, and the other chapters a move at a time. */
function goesByLine() {
  return chapter === "recursion";
}

/** A move that the machine is making counts as made, as it does in the caption. */
function latestMoveStep() {
  return place.coming ?? place.run.steps[place.index];
}

function currentStep() {
  return goesByLine() ? place.run.steps[place.index] : latestMoveStep();
}

function cursor() {
  return goesByLine() ? place.index : latestMoveStep().made;
}

function lastCursor() {
  return (goesByLine() ? place.run.steps : place.run.stepOfMove).length - 1;
}

/** @param {boolean} isVariant */
function steppedChapter(isVariant) {
  return [
    make("h2", [t(`${chapter}.title`)]),
    isVariant && make("p.label", [t("lesson.variant")]),
    ...STEPPED[chapter](place.run, currentStep()),
  ];
}

/** @param {State | null} state */
function gameChapter(state) {
  if (!state) return [];
  if (chapter === "time") return [make("h2", [t("time.title")]), ...time(state)];
  return [make("h2", [t("rules.variant-title")]), ...variantRules(state)];
}

/** @param {boolean} isLive */
function showStepping(isLive) {
  const { run } = place;
  const step = currentStep();
  const call = step.calls[step.calls.length - 1] ?? run;
  const notes = [1, 2, 3].map((peg) => {
    const role = ROLES.find((name) => call[name] === peg) ?? "";
    return { words: `${role}=${peg}`, style: role };
  });
  towers.show(step.position, { notes: goesByLine() ? notes : [] });
  input("scrub").max = String(lastCursor());
  input("scrub").value = String(cursor());
  input("lesson-disks").value = String(run.disks);
  say("lesson-count", t("count", { n: latestMoveStep().made, total: run.stepOfMove.length - 1 }));
  if (own) say("lesson-mode", t("lesson.alone"));
  else say("lesson-mode", t(isLive ? "lesson.in-step" : "lesson.off-script"));
  byId("follow").setAttribute("aria-pressed", String(own === null));
}

/** @param {string} name */
function openChapter(name) {
  chapter = name;
  putInAddress({ chapter });
}

/** @param {number} wanted */
function goTo(wanted) {
  const { run } = place;
  explore({ run, index: goesByLine() ? wanted : run.stepOfMove[wanted] });
}

/** @param {Place | null} chosen Null goes back to following the machine. */
function explore(chosen) {
  own = chosen;
  place = chosen ?? place;
  putInAddress({
    disks: chosen?.run.disks ?? null,
    way: chosen && `${chosen.run.start}-${chosen.run.fin}`,
    step: chosen?.index ?? null,
  });
}

/** @returns {Place | null} */
function placeInAddress() {
  const disks = Number(fromAddress("disks"));
  if (!oneTo(MOST_DISKS).includes(disks)) return null;
  const way = fromAddress("way")?.match(/^([123])-(?!\1)([123])$/);
  const run = way ? trace(disks, Number(way[1]), Number(way[2])) : trace(disks);
  const index = Number(fromAddress("step"));
  return { run, index: run.steps[index] ? index : 0 };
}

byId("lesson-disks").append(...oneTo(MOST_DISKS).map((disks) => make("option", [disks])));
byId("lesson-disks").addEventListener("change", () => {
  explore({ run: trace(Number(input("lesson-disks").value)), index: 0 });
});
byId("scrub").addEventListener("input", () => goTo(Number(input("scrub").value)));
byId("rewind").addEventListener("click", rewindLesson);
byId("back").addEventListener("click", () => goTo(Math.max(0, cursor() - 1)));
byId("forward").addEventListener("click", () => goTo(Math.min(lastCursor(), cursor() + 1)));
byId("follow").addEventListener("click", () => {
  explore(own ? null : { run: place.run, index: place.index });
});
