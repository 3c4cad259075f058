// The lesson follows the machine, until the reader steps through it alone.
import { CHAPTERS } from "./chapters.js";
import { $, choices, fill, make, say } from "./dom.js";
import { diskCount } from "./puzzle.js";
import { t } from "./text.js";
import { Towers } from "./towers.js";
import { livePlace, trace } from "./trace.js";

const MOST_DISKS = 8;
const towers = new Towers($("lesson-towers"));
let chapter = "rules", own = null, place = { run: trace(3), index: 0 }, shown;

// The recursion goes a line at a time, and the other chapters a move at a time.
const byLine = () => chapter === "recursion";
const cursor = () => (byLine() ? place.index : place.run.steps[place.index].made);
const lastCursor = () => (byLine() ? place.run.steps : place.run.moves).length - 1;

function goTo(wanted) {
  const at = Math.max(0, Math.min(lastCursor(), wanted));
  place = own = { run: place.run, index: byLine() ? at : place.run.moves[at] };
}

export const stepLesson = (by) => goTo(cursor() + by);

export function showLesson(state) {
  const live = state && livePlace(state), disks = state ? Math.min(MOST_DISKS, diskCount(state.position)) : 3;
  place = own ?? live ?? { run: trace(disks), index: 0 };
  const { run, index } = place, step = run.steps[index], frame = (byLine() && step.frames.at(-1)) || run;
  const inputs = [chapter, run.disks, run.start, run.fin, index, state?.move_seconds];
  const look = JSON.stringify([inputs, Boolean(own), Boolean(live), document.documentElement.lang]);
  if (look === shown) return;
  shown = look;
  choices("chapters", Object.keys(CHAPTERS), chapter, (name) => t(`${name}.tab`), (name) => { chapter = name; });
  fill("chapter", inputs, () => [make("h2", t(`${chapter}.title`)), ...CHAPTERS[chapter](run, step, state?.move_seconds ?? 1)]);
  const role = (peg) => ["start", "fin", "aux"].find((name) => frame[name] === peg);
  towers.show(step.position, { notes: byLine() ? [1, 2, 3].map((peg) => [`${role(peg)}=${peg}`, role(peg)]) : [] });
  $("lesson-towers").hidden = $("scrub").parentNode.hidden = chapter === "time";
  Object.assign($("scrub"), { max: lastCursor(), value: cursor() });
  say("lesson-count", t("count", { n: step.made, total: run.moves.length - 1 }));
  say("lesson-mode", t(own ? "lesson.alone" : live ? "lesson.in-step" : "lesson.off-script"));
  $("follow").ariaPressed = !own;
  $("lesson-disks").value = run.disks;
}

$("lesson-disks").append(...Array.from({ length: MOST_DISKS }, (_, index) => make("option", index + 1)));
$("lesson-disks").onchange = ({ target }) => { place = own = { run: trace(Number(target.value)), index: 0 }; };
$("scrub").oninput = ({ target }) => goTo(Number(target.value));
$("back").onclick = () => stepLesson(-1);
$("forward").onclick = () => stepLesson(1);
$("follow").onclick = () => { own = own ? null : place; };
