// Each chapter of the lesson, for one step of a run of the recursion.
import { make } from "./dom.js";
import { PEGS, colour, pegOf } from "./puzzle.js";
import { duration, number, t } from "./text.js";
import { Towers } from "./towers.js";
import { CODE, OVER, TEST, callText } from "./trace.js";

const LINES = ["call", "test", "return", "first", "move", "second", "over"];
const now = (selector, condition) => (condition ? `${selector}.now` : selector);
const letters = ({ start, fin, aux }) => ({ start: PEGS[start - 1], fin: PEGS[fin - 1], aux: PEGS[aux - 1] });

const coloured = (code) => code.split(/\b((?:start|fin|aux)(?:=\d)?|def|if|return)\b/).map((part, index) =>
  index % 2 ? make(`span.${part.match(/start|fin|aux/)?.[0] ?? "keyword"}`, part) : part);

function rules(run, step) {
  return [
    make("p", t("rules.goal", { n: run.disks, ...letters(run) })),
    make("ol", ["one", "top", "size"].map((rule) => make("li", t(`rules.${rule}-rule`)))),
    make("p.note", step.last ? t("lesson.made", { n: step.made, ...step.last }) : t("rules.try")),
  ];
}

export function recursion(run, { line, frames }) {
  const frame = frames.at(-1) ?? run, key = line === TEST && !frame.n ? "stop" : LINES[line];
  const values = line === OVER ? { n: run.moves.length - 1 } : { ...frame, fewer: frame.n - 1 };
  return [make("div.recursion",
    make("pre", CODE.map((code, index) => make(now("span", index === line), coloured(code)))),
    make("p.note", t(`line.${key}`, values)),
    make("div", make("h3", t("recursion.stack")), make("div.frames", { "--depth": run.disks + 1 },
      frames.map((each, depth) => make("code.frame", " ".repeat(depth), coloured(callText(each)))))))];
}

function stages(run, step) {
  const half = 2 ** (run.disks - 1), ends = [0, half - 1, half, 2 * half - 1];
  const figures = ends.map((made, index) => {
    const picture = make("div");
    new Towers(picture).show(run.steps[run.moves[made]].position);
    const words = t(`stages.${index + 1}`, { ...letters(run), n: made - (ends[index - 1] ?? 0) });
    return make(now("figure", index === ends.findIndex((end) => step.made <= end)), picture, make("figcaption", words));
  });
  const sum = (n) => make(now("div", n === run.disks), make("small", t("disks", { n })),
    `${2 ** (n - 1) - 1} + 1 + ${2 ** (n - 1) - 1} = ${2 ** n - 1}`);
  return [
    make("div.stages", figures),
    make("p", t("stages.hence")),
    make("div.sums", [...new Set([2, 3, 4, Math.max(2, run.disks)])].map(sum), make("div", make("small", t("stages.any")), "2ⁿ − 1")),
  ];
}

function parity(run, step) {
  const odd = run.disks % 2, names = letters(run), way = odd ? [run.start, run.fin, run.aux] : [run.start, run.aux, run.fin];
  const clockwise = way[1] === way[0] % 3 + 1, smallest = pegOf(step.position, 1);
  const angle = (index) => 210 - 120 * index, rim = (degrees, radius = 48) =>
    [70 + radius * Math.cos(degrees * Math.PI / 180), 72 - radius * Math.sin(degrees * Math.PI / 180)];
  const ring = [...PEGS.slice(0, 3)].flatMap((name, index) => {
    const turn = clockwise ? -1 : 1, [x, y] = rim(angle(index)), [from, to] = [28, 92].map((part) => angle(index) + turn * part);
    const arrow = `M${rim(from)} A48 48 0 0 ${+clockwise} ${rim(to)} M${rim(to - turn * 9, 42)} L${rim(to)} L${rim(to - turn * 8, 53)}`;
    return [make("path", { d: arrow }), make(index === smallest ? "circle.here" : "circle", { cx: x, cy: y, r: 17 }), make("text", { x, y }, name)];
  });
  return [
    make("div.beside",
      make("div", make(now("p", odd), t("parity.odd", names)), make(now("p", !odd), t("parity.even", names)), make("p", t("parity.rule"))),
      make("svg.circle", { viewBox: "0 0 140 130", "aria-hidden": true }, ring)),
    make("p.note", step.last ? t(step.made % 2 ? "parity.smallest" : "parity.other", { n: step.made, ...step.last })
      : t(odd ? "parity.is-odd" : "parity.is-even", { n: run.disks })),
  ];
}

function binary(run, { made, last }) {
  const bits = Array.from({ length: run.disks }, (_, index) => run.disks - index).map((disk) =>
    make(now("div", disk === last?.disk), { "--disk": colour(disk) }, make("b", made >> (disk - 1) & 1), t("disk", { disk })));
  const said = last ? t("binary.turned", { n: made, bits: made.toString(2).padStart(run.disks, "0"), ...last }) : t("binary.zero");
  return [make("p", t("binary.rule")), make("div.bits", bits), make("p.note", said, made === 2 ** run.disks - 1 && ` ${t("binary.full")}`)];
}

function time(run, step, moveSeconds) {
  const row = (disks) => make(now("tr", disks === run.disks), make("td", disks), make("td", number(2n ** BigInt(disks) - 1n)),
    make("td", duration((2 ** disks - 1) * moveSeconds)));
  return [
    make("p", t("time.pace", { seconds: Math.round(moveSeconds * 10) / 10 })),
    make("table", make("tr", ["op.disks", "time.moves", "time.takes"].map((key) => make("th", t(key)))), [...new Set([run.disks, 10, 20, 64])].map(row)),
    make("p.note", t("time.universe", { n: Math.round(2 ** 64 * moveSeconds / 31557600 / 13.8e9) })),
  ];
}

export const CHAPTERS = { rules, recursion, stages, parity, binary, time };
