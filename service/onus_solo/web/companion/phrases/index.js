/** The page's own words. The AI's sentences, the rulings and the cards come from the server. */

import { remembered } from "../lib/storage.js";
import { en } from "./en.js";
import { es } from "./es.js";
import { en as musterEn } from "./muster.en.js";
import { es as musterEs } from "./muster.es.js";
import { en as scenariosEn } from "./scenarios.en.js";
import { es as scenariosEs } from "./scenarios.es.js";

/** @typedef {keyof typeof PHRASES.en} Phrase */
/** @typedef {keyof typeof PHRASES} Language */

export const PHRASES = {
  en: { ...en, ...musterEn, ...scenariosEn },
  es: { ...es, ...musterEs, ...scenariosEs },
};
export const LANGUAGE_NAMES = { en: "English", es: "Español" };

const chosen = remembered("language", "");

/** The address's `?lang=`, else the last choice on this device, else the browser's. */
export let language = /** @type {Language} */ (
  [new URLSearchParams(location.search).get("lang") ?? "", chosen.get(), ...navigator.languages]
    .map((tag) => tag.slice(0, 2).toLowerCase())
    .find((tag) => tag in PHRASES) ?? "en"
);
document.documentElement.lang = language;

/** @param {Language} next */
export function setLanguage(next) {
  language = next;
  chosen.set(next);
  document.documentElement.lang = next;
  history.replaceState(history.state, "", location.pathname + location.hash);
}

/**
 * @param {Phrase} phrase
 * @param {Record<string, string | number>} [values] One for each `{name}` in the phrase.
 */
export function t(phrase, values = {}) {
  return PHRASES[language][phrase].replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? value.toLocaleString(language) : value;
  });
}

/**
 * The word for one of the API's keywords. A newer server may send one that the page lacks.
 * @param {string} family
 * @param {string} keyword
 * @param {string} [otherwise]
 */
export function word(family, keyword, otherwise = keyword.replaceAll("_", " ")) {
  const phrase = `${family}.${keyword}`;
  return phrase in PHRASES.en ? t(/** @type {Phrase} */ (phrase)) : otherwise;
}

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language).format(items);
