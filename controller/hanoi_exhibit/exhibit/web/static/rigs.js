// The machines, large, with their caption and progress.
import { partOfMotion } from "./clock.js";
import { $, calm, make, say } from "./dom.js";
import { MACHINES } from "./machines.js";
import { Panel } from "./panel.js";
import { diskCount } from "./puzzle.js";
import { Robot } from "./robot.js";
import { duration, faultWords, t } from "./text.js";
import { inWords } from "./towers.js";

let views = [], builtFor;

export const nameOf = ({ name, number, at_buttons: atButtons }) => name || t(atButtons ? "at-buttons" : "visitor", { number });

/** For that instant the last move's words stay, or else they would flicker. */
export const betweenMoves = (state) => state.status === "playing" && !state.move && !state.cheering && state.moves > 0;

function build(state, tapPeg) {
  views = state.rigs.map((rig) => {
    const robot = rig.kind in MACHINES, canvas = make(robot ? "canvas.robot" : "canvas");
    const view = new (robot ? Robot : Panel)(canvas, rig, state);
    canvas.onclick = (event) => tapPeg(view.pegAt(event.offsetX * canvas.width / canvas.clientWidth));
    return view;
  }).sort((a, b) => (b instanceof Robot) - (a instanceof Robot));
  $("rigs").replaceChildren(...views.map((view) => view.canvas));
}

function caption(state) {
  const { move, turn, result, status, goal } = state, n = diskCount(state.position);
  const moving = move && t("caption.move", { disk: move[0], source: move[1], target: move[2] });
  if (state.question) return [t(`status.${status}`), faultWords(state.question.code)];
  if (state.setback) return [t("caption.recovering"), faultWords(state.setback)];
  if (turn) return [t("caption.visitor", { name: nameOf(turn) }), moving || t("caption.goal", { n, goal })];
  if (state.cheering) {
    const theirs = result && !goal;
    return theirs ? [t(`caption.${result.ending}`, { name: nameOf(result) }), t("score", { n: result.moves, best: result.best })]
      : [t("caption.done", { n: state.moves }), t("caption.fewest")];
  }
  if (status === "tidying") return [t("status.tidying"), moving || ""];
  return [moving || t(`status.${status}`), goal ? t("caption.goal", { n, goal }) : ""];
}

export function showRigs(state, tapPeg) {
  const key = JSON.stringify([state.rigs, diskCount(state.position)]);
  if (key !== builtFor) build(state, tapPeg);
  builtFor = key;
  const [headline, subline] = caption(state);
  if (!betweenMoves(state) || !$("headline").textContent) say("headline", headline);
  say("subline", [subline, state.rule === "classic" || state.question ? "" : t(`error.${state.rule}`), ...state.missing.map((index) => t("missing", { name: state.rigs[index].name }))].join(" "));
  say("count", t("count", { n: state.moves + Boolean(state.move), total: state.total }));
  say("left", state.seconds_left && !state.turn ? t("left", { time: duration(state.seconds_left) }) : "");
  $("rigs").setAttribute("aria-label", inWords(state.position));
}

export function animateRigs(state, passedMs) {
  for (const view of views) {
    const { canvas } = view, sharpness = Math.min(2, devicePixelRatio);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * sharpness));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    view.update(state, passedMs);
  }
  const part = !state.move || calm.matches ? 0 : partOfMotion(state);
  const within = views[0] instanceof Robot && state.move ? (state.holding + part) / 2 : part;
  $("progress").value = state.total ? (state.moves + within) / state.total : 0;
}
