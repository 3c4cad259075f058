// The QR code that unlocks the operator's own phone. It is shown only on request, and briefly.
import { currentView } from "./address.js";
import { command, isUnlocked } from "./commands.js";
import { byId, make } from "./dom.js";

const SHOWN_MS = 30000;
const MARGIN = 4; // squares, which a camera needs round the code

let hideLater = 0;

export function hidePhoneCodeIfUnwanted() {
  if (!isUnlocked() || currentView() !== "operator") hide();
}

function hide() {
  byId("phone-dialog").hidden = true;
  byId("phone-code").replaceChildren();
}

async function show() {
  const answer = await command("phone");
  if (answer.error) return;
  const rows = /** @type {number[][]} */ (answer.squares);
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  const path = make("path", [], { d: squares.join("") });
  byId("phone-code").replaceChildren(make("svg", [path], { viewBox: `0 0 ${side} ${side}` }));
  byId("phone-dialog").hidden = false;
  clearTimeout(hideLater);
  hideLater = setTimeout(hide, SHOWN_MS);
}

byId("phone").addEventListener("click", show);
byId("phone-close").addEventListener("click", hide);
