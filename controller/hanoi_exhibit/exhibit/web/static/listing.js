// A student's source, with its current line kept in sight.
import { byId, fill, make } from "./dom.js";
import { fetchListing } from "./link.js";
import { colouredLines } from "./python-colours.js";
import { redraw } from "./redraw.js";
import { t } from "./text.js";

/** @import { Listing, Program } from "./state.js" */

const RETRY_MS = 400;
/** The text is made smaller for longer lines, up to so many characters. Beyond that they wrap. */
const MOST_COLUMNS = 70;
/** A line that is this near to an edge, as a part of the height, is brought to the middle. */
const MARGIN = 0.1;

const box = byId("listing");

/** @type {Listing | null} */
let listing = null;
let isFetching = false;
let markedFor = "";

/** @param {Program} program */
export function showListing(program) {
  // Another version's lines are never shown, since the line numbers would not be theirs.
  const shown = listing?.version === program.version ? listing : null;
  if (!shown) fetchOnce(program.version);
  fill("listing", shown?.version, () => (shown ? build(shown) : []));

  const callers = program.calls.map((call) => call.line);
  const key = JSON.stringify([
    shown?.version,
    program.line,
    callers,
    document.documentElement.lang,
  ]);
  if (key === markedFor) return; // so that a reader may scroll away
  markedFor = key;
  mark(program.line, callers);
  scrollToCurrentLine();
}

/** @param {string} version */
async function fetchOnce(version) {
  if (isFetching) return;
  isFetching = true;
  listing = (await fetchListing()) ?? listing;
  if (listing?.version !== version) await new Promise((done) => setTimeout(done, RETRY_MS));
  isFetching = false;
  redraw();
}

/** @param {Listing} listing */
function build({ lines, left_out }) {
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 1);
  box.style.setProperty("--columns", String(Math.min(MOST_COLUMNS, longest)));
  box.style.setProperty("--digits", String(String(lines.length).length));
  const rows = colouredLines(lines).map((parts, index) =>
    make("div.line", [make("code", parts)], { "data-line": index + 1 }),
  );
  return [...rows, left_out > 0 && make("p.small", [t("program.more-lines", { n: left_out })])];
}

/**
 * @param {number | null} current
 * @param {number[]} callers The lines that wait for a call to return.
 */
function mark(current, callers) {
  for (const row of box.querySelectorAll(".now, .waiting")) {
    row.classList.remove("now", "waiting");
    row.removeAttribute("aria-current");
  }
  for (const line of callers) {
    if (line !== current) rowOf(line)?.classList.add("waiting");
  }
  rowOf(current)?.classList.add("now");
  rowOf(current)?.setAttribute("aria-current", "step");
}

/** @param {number | null} line */
function rowOf(line) {
  return box.querySelector(`[data-line="${Number(line)}"]`);
}

/** Only the listing scrolls. `scrollIntoView` would also move a phone's whole page. */
function scrollToCurrentLine() {
  const row = box.querySelector(".now");
  if (!(row instanceof HTMLElement)) return;
  const above = row.offsetTop - box.scrollTop;
  const below = box.clientHeight - above - row.offsetHeight;
  if (Math.min(above, below) >= MARGIN * box.clientHeight) return;
  box.scrollTop = row.offsetTop - Math.max(0, box.clientHeight - row.offsetHeight) / 2;
}

new ResizeObserver(scrollToCurrentLine).observe(box);
