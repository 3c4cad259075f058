// Making and changing elements. Everything goes in as text: nothing here takes HTML.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | (() => void)>} Attributes */

/** It matches if the person has asked for reduced motion. */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

const SVG_TAGS = ["svg", "circle", "path", "text"];

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function button(id) {
  return /** @type {HTMLButtonElement} */ (byId(id));
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * An element, as in `make("p.small", ["words"], { lang: "en" })`. Empty children are left out.
 * @param {string} selector
 * @param {Child[]} children
 * @param {Attributes} attributes
 */
export function make(selector, children = [], attributes = {}) {
  const [tag, ...classes] = selector.split(".");
  const node = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else node.setAttribute(name, String(value));
  }
  node.append(...nodesOf(children));
  return /** @type {HTMLElement} */ (node);
}

/** @param {Child[]} children */
function nodesOf(children) {
  const present = children.filter((child) => child || child === 0);
  return present.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Set an element's words. Writing the same ones again would make a screen reader repeat them.
 * @param {string} id
 * @param {string} words
 */
export function say(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

/** @type {Map<string, string>} */
const builtFrom = new Map();

/**
 * Rebuild an element's children only when their inputs change, so that the focus stays put.
 * @param {string} id
 * @param {unknown} inputs
 * @param {() => Child[]} build
 */
export function fill(id, inputs, build) {
  const key = JSON.stringify([document.documentElement.lang, inputs]);
  if (builtFrom.get(id) === key) return;
  builtFrom.set(id, key);
  const node = byId(id);
  const focused = [...node.children].indexOf(document.activeElement ?? node);
  node.replaceChildren(...nodesOf(build()));
  /** @type {HTMLElement | undefined} */ (node.children[focused])?.focus();
}

/**
 * A row of buttons, of which the chosen one is pressed.
 * @template T
 * @param {string} id
 * @param {T[]} values
 * @param {T} chosen
 * @param {(value: T) => string} label
 * @param {(value: T) => void} choose
 */
export function choices(id, values, chosen, label, choose) {
  // The buttons are kept, since one that is replaced under a finger loses its tap.
  fill(id, values, () =>
    values.map((value) => make("button", [label(value)], { click: () => choose(value) })),
  );
  values.forEach((value, index) => {
    byId(id).children[index].setAttribute("aria-pressed", String(value === chosen));
  });
}

/** @param {number} most */
export function oneTo(most) {
  return Array.from({ length: most }, (_, index) => index + 1);
}
