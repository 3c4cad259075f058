import { kept } from "./dom.js";

const LANGUAGES = ["en", "fr"];
const books = Object.fromEntries(await Promise.all(
  LANGUAGES.map(async (name) => [name, await (await fetch(`${name}.json`)).json()])));
const wishes = [new URLSearchParams(location.search).get("lang"), kept("localStorage", "language"),
  ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
let language, plurals, numbers;

export const known = (key) => key in books[language];
export const number = (value) => numbers.format(value);

/** A key ending in ".one" is the form for when `n` is singular. */
export function t(key, values = {}) {
  const one = "n" in values && plurals.select(Number(values.n)) === "one";
  const words = (one && books[language][`${key}.one`]) || books[language][key];
  return words.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "string" ? values[name] : number(values[name]));
}

export function explain(error) {
  const key = `error.${error.rule ?? error.code}`, [disk, under] = error.disks ?? [];
  return t(known(key) ? key : "error.other", { ...error, disk, under });
}

export const faultWords = (code) => t(known(`fault.${code}`) ? `fault.${code}` : "fault.other", { code });

export function duration(seconds) {
  const units = [["year", 31557600], ["day", 86400], ["hour", 3600], ["minute", 60]];
  const [unit, size] = units.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
  const count = seconds / size;
  if (count >= 1e9) return t("time.billions", { n: Number((count / 1e9).toPrecision(3)) });
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(Math.round(count));
}

function use(name) {
  document.documentElement.lang = language = name;
  [plurals, numbers] = [new Intl.PluralRules(name), new Intl.NumberFormat(name)];
  for (const node of document.querySelectorAll("[data-t]")) node.textContent = t(node.dataset.t);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", t(node.dataset.label));
    if (node.tagName === "INPUT") node.placeholder = t(node.dataset.label);
  }
}

export const otherLanguage = () => LANGUAGES.find((name) => name !== language);
export const switchLanguage = () => use(kept("localStorage", "language", otherLanguage()));

use(wishes.find((name) => LANGUAGES.includes(name)));
