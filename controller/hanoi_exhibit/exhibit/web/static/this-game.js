// The chapters about the game that is really being played. Every count is the planner's.
import { commonRules, marked } from "./chapters.js";
import { make } from "./dom.js";
import { diskCount, isClassic, PEGS } from "./puzzle.js";
import { agesOfTheUniverse, duration, number, t } from "./text.js";

/** @import { Count, State } from "./state.js" */

/** @param {State} state */
export function variantRules(state) {
  const disks = diskCount(state.position);
  const pegs = state.position.length;
  const fin = PEGS[pegs - 1];
  const rules = commonRules();
  if (state.rule !== "classic") rules.push(make("li", [t(`error.${state.rule}`)]));
  const count = state.counts.find((each) => each.disks === disks);
  const key = count?.proven ? "rules.fewest" : "rules.fewest-known";
  return [
    make("p", [t("rules.variant-goal", { n: disks, pegs })]),
    make("ol", rules),
    count && make("p.note", [t(key, { n: BigInt(count.moves), fin })]),
  ];
}

/** @param {State} state */
export function time(state) {
  const disks = diskCount(state.position);
  const secondsFor = (/** @type {Count} */ count) => Number(count.moves) * state.move_seconds;
  const headings = [t("op.disks"), t("time.moves"), t("time.takes")];
  const rows = state.counts.map((count) => {
    // A long count may break across lines, but only between groups of digits.
    const moves = number(BigInt(count.moves)).replace(/\D/g, "$&\u200b");
    const cells = [count.disks, count.proven ? moves : `${moves}*`, duration(secondsFor(count))];
    return row(marked("tr", count.disks === disks), "td", cells);
  });
  const pace = [t("time.pace", { seconds: Math.round(state.move_seconds * 10) / 10 })];
  if (isClassic(state)) pace.push(t("time.doubles"));
  else pace.push(t("time.variant", { fin: PEGS[state.position.length - 1] }));
  const largest = state.counts[state.counts.length - 1];
  const ages = Math.round(Number(agesOfTheUniverse(secondsFor(largest)).toPrecision(2)));
  return [
    make("p", [pace.join(" ")]),
    make("table", [row("tr", "th", headings), ...rows]),
    state.counts.some((count) => !count.proven) && make("p.small", [t("time.unproven")]),
    ages >= 2 && make("p.note", [t("time.universe", { disks: largest.disks, n: ages })]),
  ];
}

/**
 * @param {string} selector
 * @param {string} cellTag
 * @param {(string | number)[]} cells
 */
function row(selector, cellTag, cells) {
  return make(
    selector,
    cells.map((cell) => make(cellTag, [cell])),
  );
}
