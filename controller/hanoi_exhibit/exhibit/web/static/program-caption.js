// The words above the machine, while it plays a student's program.
import { moveFacts } from "./puzzle.js";
import { explain, t } from "./text.js";

/** @import { Move, Program, State } from "./state.js" */

const PHASES = ["playing", "tidying", "finishing", "paused", "held"];
const WITH_OWN_HEADLINE = ["unfinished", "error", "limit"];

/**
 * A headline and a line under it, or null where the exhibit's usual ones will do.
 * @param {State} state
 * @param {Move | null} move The one under way, or else the last.
 * @returns {[string, string] | null}
 */
export function programCaption(state, move) {
  if (!state.program || !PHASES.includes(state.phase)) return null;
  const words = aboutStage(state, state.program, move);
  if (!words || state.phase !== "paused") return words;
  return [words[0], t("program.paused", { words: words[1] })];
}

/**
 * @param {State} state
 * @param {Program} program
 * @param {Move | null} move
 * @returns {[string, string] | null}
 */
function aboutStage(state, program, move) {
  const { name, stage } = program;
  const disks = { n: program.disks ?? 0, most: state.most_disks };
  switch (stage) {
    case "playing":
      if (!move) return [t("program.begins", { name }), t("program.plays", { name })];
      return [t("caption.move", moveFacts(move)), whoAsks(program)];
    case "rewinding":
    case "rejoining":
      return [t(`program.${stage}`), t("program.planner", { name })];
    case "wrong":
      return whatWentWrong(program, state.moves + 1);
    case "too-many-disks":
      return [t("program.too-many-disks"), t("program.fewer-disks", disks)];
    case "other-disks":
      return [t("program.other-disks"), t("program.choose-disks", disks)];
    default:
      return null;
  }
}

/** @param {Program} program */
function whoAsks({ name, line }) {
  if (line === null) return t("program.plays", { name });
  return t("program.plays-line", { name, line: String(line) });
}

/**
 * @param {Program} program
 * @param {number} number That the next move would have had.
 * @returns {[string, string]}
 */
function whatWentWrong({ outcome, refused, refusal }, number) {
  if (!refused) {
    const key = WITH_OWN_HEADLINE.includes(outcome) ? outcome : "no-moves";
    return [t(`program.${key}`), t("program.save-again")];
  }
  const facts = { ...moveFacts(refused), n: number };
  if (refusal?.rule === "no-peg") return [t("program.refused", facts), t("program.no-peg")];
  const headline = t(facts.disk ? "program.refused-disk" : "program.refused-pegs", facts);
  if (refusal?.rule === "empty-peg") {
    return [headline, t("program.empty-peg", { peg: facts.source })];
  }
  const namesAnotherDisk = facts.disk > 0 && facts.disk !== refusal?.disks?.[0];
  if (namesAnotherDisk) return [headline, t("program.not-on-top", facts)];
  return [headline, refusal ? explain(refusal) : t("program.save-again")];
}
