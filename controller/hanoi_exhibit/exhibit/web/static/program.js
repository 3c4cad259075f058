// A student's program, beside the machine: its source, its call stack, and the verdict on it.
import { command, isUnlocked, questionSeen } from "./commands.js";
import { button, byId, fill, make, say } from "./dom.js";
import { showListing } from "./listing.js";
import { diskCount } from "./puzzle.js";
import { showRefusal } from "./refusal.js";
import { t } from "./text.js";

/** @import { Program, ProgramCall, State } from "./state.js" */

/** Rows of the call stack, beyond one for each disk: the top level, and a function that prints. */
const SPARE_ROWS = 2;
const ROOMY_ROWS = 7;
const MOST_ROWS = 12;

/** @type {State} */
let state;

/** @param {State} latest */
export function showProgram(latest) {
  state = latest;
  const program = state.turn ? null : state.program;
  const isWrong = program?.stage === "wrong" || Boolean(state.watched?.is_wrong);
  document.body.classList.toggle("with-program", Boolean(program));
  document.body.classList.toggle("program-wrong", isWrong);
  byId("program").hidden = !program;
  byId("live").hidden = Boolean(program);
  byId("for-visitors").hidden = Boolean(program) && !state.pages_may_play;
  showRefusal(program?.refused ?? state.watched?.refused ?? null, state.position);
  if (!program) return;

  say("program-name", program.name);
  say("program-news", news(program));
  say("verdict", program.messages?.[document.documentElement.lang] ?? "");
  showControls();
  showStack(program);
  showListing(program); // last, since it scrolls within the room that the others leave
}

/** @param {Program} program */
function news(program) {
  if (program.is_running) return t("program.running");
  return program.is_unreadable ? t("program.file-gone") : "";
}

function showControls() {
  byId("program-controls").hidden = !isUnlocked() || Boolean(state.mirror);
  say("program-pause", t(state.paused ? "program.resume" : "op.pause"));
  button("program-pause").disabled = state.question !== null;
  button("program-step").disabled = state.question !== null;
}

/** @param {Program} program */
function showStack({ calls, messages }) {
  // While it plays, the stack keeps its room, so that the source does not move at each call.
  const rows = messages ? 0 : Math.min(MOST_ROWS, diskCount(state.position) + SPARE_ROWS);
  byId("calls").style.setProperty("--rows", String(rows));
  byId("calls").classList.toggle("deep", Math.max(rows, calls.length) > ROOMY_ROWS);
  byId("program-stack").hidden = Boolean(messages) && !calls.length;
  fill("calls", calls, () => calls.flatMap((call, index) => rowsFor(call, index, calls)));
}

/**
 * @param {ProgramCall} call
 * @param {number} index
 * @param {ProgramCall[]} calls
 */
function rowsFor({ depth, text, line }, index, calls) {
  const leftOut = index === 0 ? 0 : depth - calls[index - 1].depth - 1;
  const name = text ? make("code", [text]) : make("i", [t("program.top-level")]);
  const place = make("span", [t("program.line", { line: String(line) })]);
  return [
    leftOut > 0 && make("div.call", [t("program.more-calls", { n: leftOut })], { "--in": index }),
    make("div.call", [name, place], { "--in": index }),
  ];
}

byId("program-pause").addEventListener("click", () => {
  if (state.paused) command("start", questionSeen(state));
  else command("pause");
});
byId("program-step").addEventListener("click", () => command("step"));
