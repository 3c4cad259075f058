// Colours for Python's comments, strings and keywords. The source stays text throughout.
import { make } from "./dom.js";

const KEYWORDS = `and as assert break class continue def del elif else except False finally for from
  global if import in is lambda None nonlocal not or pass raise return True try while with yield`;

const TOKEN = new RegExp(
  [
    "#.*",
    '"""[^]*?"""',
    "'''[^]*?'''",
    /"(?:\\.|[^"\\\n])*"/.source,
    /'(?:\\.|[^'\\\n])*'/.source,
    /[\p{L}\p{N}_]+/u.source,
    "[^]",
  ].join("|"),
  "gu",
);
const keywords = new Set(KEYWORDS.split(/\s+/));

/**
 * The nodes of each line. They are read together, since a string may span several.
 * @param {string[]} lines
 */
export function colouredLines(lines) {
  /** @type {(Node | string)[][]} */
  const rows = [[]];
  for (const [token] of lines.join("\n").matchAll(TOKEN)) {
    const style = styleOf(token);
    token.split("\n").forEach((part, index) => {
      if (index > 0) rows.push([]);
      append(rows[rows.length - 1], part, style);
    });
  }
  return rows;
}

/** @param {string} token */
function styleOf(token) {
  if (token.startsWith("#")) return "comment";
  if (token.length > 1 && `"'`.includes(token[0])) return "string";
  return keywords.has(token) ? "keyword" : null;
}

/**
 * @param {(Node | string)[]} row
 * @param {string} text
 * @param {string | null} style
 */
function append(row, text, style) {
  const last = row[row.length - 1];
  if (style) row.push(make(`span.${style}`, [text]));
  else if (typeof last === "string") row[row.length - 1] = last + text;
  else row.push(text);
}
