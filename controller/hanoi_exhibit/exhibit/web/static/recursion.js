// One step of the recursion: its code, what the current line does, and the call stack.
import { make } from "./dom.js";
import { t, withCode } from "./text.js";
import { CODE, callText, LINE } from "./trace.js";

/** @import { Run, Step } from "./trace.js" */

/**
 * @param {Run} run
 * @param {Step} step
 */
export function recursion(run, step) {
  const lines = CODE.map((code, line) =>
    make(line === step.line ? "span.now" : "span", coloured(code)),
  );
  const calls = step.calls.map((call, depth) =>
    make("code.frame", [" ".repeat(depth), ...coloured(callText(call))]),
  );
  const stack = make("div.stack", [
    make("h3", [t("recursion.stack")]),
    make("div.frames", calls, { "--depth": run.disks + 1 }),
  ]);
  return [make("div.recursion", [make("pre", lines), make("p.note", explanation(step)), stack])];
}

/** @param {Step} step */
function explanation({ line, calls, made }) {
  if (line === LINE.over) return withCode("line.over", { n: made });
  const call = calls[calls.length - 1];
  if (line === LINE.test && call.n === 0) return withCode("line.stop");
  return withCode(`line.${Object.keys(LINE)[line]}`, call);
}

/** @param {string} code */
function coloured(code) {
  const parts = code.split(/\b((?:start|fin|aux)(?:=\d)?|def|if|return)\b/);
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    const [style] = part.match(/start|fin|aux/) ?? ["keyword"];
    return make(`span.${style}`, [part]);
  });
}
