// The chapters that explain the classic puzzle, each for one step of a run of the recursion.
import { make } from "./dom.js";
import { colour, moveFacts, PEGS, pegOf } from "./puzzle.js";
import { t } from "./text.js";
import { Towers } from "./towers.js";

/** @import { Run, Step } from "./trace.js" */

const RING_RADIUS = 48;

/**
 * @param {Run} run
 * @param {Step} step
 */
export function rules(run, step) {
  const made = step.last && t("lesson.made", { n: step.made, ...moveFacts(step.last) });
  return [
    make("p", [t("rules.goal", { n: run.disks, ...letters(run) })]),
    make("ol", commonRules()),
    make("p.note", [made || t("rules.try")]),
  ];
}

export function commonRules() {
  return [t("rules.one-rule"), t("rules.top-rule"), t("rules.size-rule")].map((rule) =>
    make("li", [rule]),
  );
}

/**
 * @param {Run} run
 * @param {Step} step
 */
export function stages(run, step) {
  const half = 2 ** (run.disks - 1);
  const ends = [0, half - 1, half, 2 * half - 1];
  const current = ends.findIndex((end) => step.made <= end);
  const figures = ends.map((made, index) => {
    const picture = make("div");
    new Towers(picture).show(run.steps[run.stepOfMove[made]].position);
    const words = t(`stages.${index + 1}`, { ...letters(run), n: made - (ends[index - 1] ?? 0) });
    return make(marked("figure", index === current), [picture, make("figcaption", [words])]);
  });
  const sizes = new Set([2, 3, 4, Math.max(2, run.disks)]);
  const sums = [...sizes].map((disks) => {
    const smaller = 2 ** (disks - 1) - 1;
    const sum = `${smaller} + 1 + ${smaller} = ${2 * smaller + 1}`;
    return make(marked("div", disks === run.disks), [
      make("small", [t("disks", { n: disks })]),
      sum,
    ]);
  });
  const formula = make("div", [make("small", [t("stages.any")]), "2ⁿ − 1"]);
  return [
    make("div.stages", figures),
    make("p", [t("stages.hence")]),
    make("div.sums", [...sums, formula]),
  ];
}

/**
 * @param {Run} run
 * @param {Step} step
 */
export function parity(run, step) {
  const isOdd = run.disks % 2 === 1;
  const firstTarget = isOdd ? run.fin : run.aux;
  const isClockwise = firstTarget === (run.start % 3) + 1;
  const words = make("div", [
    make(marked("p", isOdd), [t("parity.odd", letters(run))]),
    make(marked("p", !isOdd), [t("parity.even", letters(run))]),
    make("p", [t("parity.rule")]),
  ]);
  let note = t(isOdd ? "parity.is-odd" : "parity.is-even", { n: run.disks });
  if (step.last) {
    const key = step.made % 2 ? "parity.smallest" : "parity.other";
    note = t(key, { n: step.made, ...moveFacts(step.last) });
  }
  return [
    make("div.beside", [words, ring(pegOf(step.position, 1), isClockwise)]),
    make("p.note", [note]),
  ];
}

/**
 * @param {Run} run
 * @param {Step} step
 */
export function binary(run, { made, last }) {
  const digits = made.toString(2).padStart(run.disks, "0");
  const bits = [...digits].map((digit, index) => {
    const disk = run.disks - index;
    const parts = [make("b", [digit]), t("disk", { disk })];
    return make(marked("div", disk === last?.[0]), parts, { "--disk": colour(disk) });
  });
  const said = [t("binary.zero")];
  if (last) said[0] = t("binary.turned", { n: made, bits: digits, ...moveFacts(last) });
  if (!digits.includes("0")) said.push(t("binary.full"));
  return [make("p", [t("binary.rule")]), make("div.bits", bits), make("p.note", [said.join(" ")])];
}

/**
 * @param {string} selector
 * @param {boolean} isCurrent
 */
export function marked(selector, isCurrent) {
  return isCurrent ? `${selector}.now` : selector;
}

/** @param {Run} run */
function letters({ start, fin, aux }) {
  return { start: PEGS[start - 1], fin: PEGS[fin - 1], aux: PEGS[aux - 1] };
}

/**
 * The three pegs in a circle, with arrows for the way that the smallest disk goes.
 * @param {number} smallestOn
 * @param {boolean} isClockwise
 */
function ring(smallestOn, isClockwise) {
  const turn = isClockwise ? -1 : 1;
  const sweep = isClockwise ? 1 : 0;
  const parts = [0, 1, 2].flatMap((peg) => {
    const angle = 210 - 120 * peg;
    const [x, y] = onRing(angle);
    const tail = angle + turn * 28;
    const tip = angle + turn * 92;
    const shaft = `M${onRing(tail)} A${RING_RADIUS} ${RING_RADIUS} 0 0 ${sweep} ${onRing(tip)}`;
    const head = `M${onRing(tip - turn * 9, 42)} L${onRing(tip)} L${onRing(tip - turn * 8, 53)}`;
    return [
      make("path", [], { d: `${shaft} ${head}` }),
      make(peg === smallestOn ? "circle.here" : "circle", [], { cx: x, cy: y, r: 17 }),
      make("text", [PEGS[peg]], { x, y }),
    ];
  });
  return make("svg.circle", parts, { viewBox: "0 0 140 130", "aria-hidden": true });
}

/** @param {number} degrees */
function onRing(degrees, radius = RING_RADIUS) {
  const radians = (degrees * Math.PI) / 180;
  return [70 + radius * Math.cos(radians), 72 - radius * Math.sin(radians)];
}
