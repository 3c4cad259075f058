// The page's words, in English or French.
import { fromAddress, putInAddress } from "./address.js";
import { make } from "./dom.js";
import { store, stored } from "./storage.js";

/** @import { Refusal } from "./state.js" */
/** @typedef {Record<string, string | number | bigint>} Values */

const LANGUAGES = ["en", "fr"];
const YEAR_S = 31557600;
/** @type {[string, number][]} */
const UNITS = [
  ["year", YEAR_S],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @type {Record<string, Record<string, string>>} */
const phrases = {};
let language = "en";
let plurals = new Intl.PluralRules(language);
let numbers = new Intl.NumberFormat(language);

export async function loadWords() {
  await Promise.all(
    LANGUAGES.map(async (name) => {
      const response = await fetch(`${name}.json`);
      phrases[name] = await response.json();
    }),
  );
  const browsers = navigator.languages.map((tag) => tag.slice(0, 2));
  const wishes = [fromAddress("lang"), stored("language"), ...browsers];
  use(wishes.find((name) => name && LANGUAGES.includes(name)) ?? "en");
}

export function otherLanguage() {
  return language === "en" ? "fr" : "en";
}

export function switchLanguage() {
  use(otherLanguage());
  store("language", language);
  putInAddress({ lang: language });
}

/** @param {string} key */
export function known(key) {
  return key in phrases[language];
}

/** @param {number | bigint} value */
export function number(value) {
  return numbers.format(value);
}

/**
 * A phrase, with its blanks filled.
 * @param {string} key
 * @param {Values} values
 */
export function t(key, values = {}) {
  return fillBlanks(phrase(key, values), values);
}

/**
 * The same as nodes, where `what is in backticks` is marked as code.
 * @param {string} key
 * @param {Values} values
 */
export function withCode(key, values = {}) {
  const parts = phrase(key, values).split("`");
  return parts.map((part, index) => {
    const words = fillBlanks(part, values);
    return index % 2 ? make(`code.${part}`, [words]) : words;
  });
}

/** @param {Refusal} refusal */
export function explain(refusal) {
  const key = `error.${refusal.rule ?? refusal.code}`;
  const [disk = 0, under = 0] = refusal.disks ?? [];
  const values = { code: refusal.code, peg: refusal.peg ?? "", disk, under };
  return t(known(key) ? key : "error.other", values);
}

/** @param {string} code */
export function faultWords(code) {
  return t(known(`fault.${code}`) ? `fault.${code}` : "fault.other", { code });
}

/** @param {{ name: string, number: number, at_buttons: boolean }} visitor */
export function nameOf(visitor) {
  if (visitor.name) return visitor.name;
  return visitor.at_buttons ? t("at-buttons") : t("visitor", { number: visitor.number });
}

/** @param {number} seconds */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
  const count = seconds / size;
  if (count >= 1e9) return t("time.billions", { n: Number((count / 1e9).toPrecision(3)) });
  const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.round(count));
}

/** @param {number} seconds */
export function agesOfTheUniverse(seconds) {
  return seconds / YEAR_S / 13.8e9;
}

/**
 * A key that ends in ".one" is the form for when `n` is singular.
 * @param {string} key
 * @param {Values} values
 */
function phrase(key, values) {
  const singular = "n" in values && plurals.select(Number(values.n)) === "one";
  return phrases[language][singular && known(`${key}.one`) ? `${key}.one` : key];
}

/**
 * @param {string} words
 * @param {Values} values
 */
function fillBlanks(words, values) {
  return words.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "string" ? value : number(value);
  });
}

/** @param {string} name */
function use(name) {
  language = name;
  plurals = new Intl.PluralRules(name);
  numbers = new Intl.NumberFormat(name);
  document.documentElement.lang = name;
  for (const node of document.querySelectorAll("[data-t]")) {
    node.textContent = t(node.getAttribute("data-t") ?? "");
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    const label = t(node.getAttribute("data-label") ?? "");
    node.setAttribute("aria-label", label);
    if (node instanceof HTMLInputElement) node.placeholder = label;
  }
}
