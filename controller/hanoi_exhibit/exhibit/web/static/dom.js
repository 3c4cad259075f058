// Everything shown goes in as text: nothing here takes HTML.
export const $ = (id) => document.getElementById(id);
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

const SVG = ["svg", "circle", "path", "text"];

/** `make("p.small", "words")`, with optional attributes before the children. */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = SVG.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

/** Writing the same words again would make a screen reader repeat them. */
export function say(id, words) {
  if ($(id).textContent !== words) $(id).textContent = words;
}

const built = new WeakMap();

/** Rebuild a node's children only when their inputs change, so that focus stays put. */
export function fill(id, inputs, build) {
  const node = $(id), key = JSON.stringify([document.documentElement.lang, inputs]);
  if (built.get(node) === key) return;
  const focused = [...node.children].indexOf(document.activeElement);
  built.set(node, key);
  node.replaceChildren(...build().filter(Boolean));
  node.children[focused]?.focus();
}

export function choices(id, values, chosen, label, choose) {
  fill(id, [values, chosen], () => values.map((value) =>
    make("button", { "aria-pressed": value === chosen, onclick: () => choose(value) }, label(value))));
}

/** Storage that a browser has turned off must not stop the page. */
export function kept(storage, name, value) {
  try {
    if (value !== undefined) window[storage].setItem(`hanoi-${name}`, JSON.stringify(value));
    return JSON.parse(window[storage].getItem(`hanoi-${name}`));
  } catch {
    return value ?? null;
  }
}
