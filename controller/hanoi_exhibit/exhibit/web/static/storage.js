// What this browser remembers, for all its tabs. If storage is turned off, this tab remembers.

/** @typedef {"token" | "stop-token" | "ticket" | "language"} Name */

/** @type {Map<Name, string | null>} */
const inThisTab = new Map();

/**
 * @param {Name} name
 * @returns {string | null}
 */
export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`hanoi-${name}`) ?? "null");
  } catch {
    return inThisTab.get(name) ?? null;
  }
}

/**
 * @param {Name} name
 * @param {string | null} value
 */
export function store(name, value) {
  try {
    localStorage.setItem(`hanoi-${name}`, JSON.stringify(value));
  } catch {
    inThisTab.set(name, value);
  }
}
