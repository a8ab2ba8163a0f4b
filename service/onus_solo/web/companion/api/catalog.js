/** What the server knows whatever the battle: its rulings, cards, armies and terrain. */

import { language } from "../phrases/index.js";
import { call } from "./http.js";

/**
 * @typedef {object} Catalog
 * @property {RulesAnswer} rules
 * @property {CardSet} cards
 * @property {RostersAnswer} rosters
 * @property {TerrainAnswer} terrain
 */

/** @type {Catalog} */
let loaded;
let loadedIn = "";

/** Only for use once `loadCatalog` has succeeded. */
export const catalog = () => loaded;

export async function loadCatalog() {
  const wanted = language;
  if (loadedIn === wanted) return;
  // One request goes ahead, so that a server that wants a key refuses once.
  const rules = await call("GET", "v1/rules");
  const [cards, rosters, terrain] = await Promise.all(
    ["cards", "rosters", "terrain"].map((name) => call("GET", `v1/${name}`)),
  );
  loaded = { rules, cards, rosters, terrain };
  loadedIn = wanted;
}

/**
 * The rulings quote field names in backticks, which mean nothing to a player.
 * @param {string} text
 */
export const unquoted = (text) => text.replaceAll("`", "");

/** @param {{id: string, name?: string, name_es?: string}} card */
export const localName = (card) => (language === "es" && card.name_es) || card.name || card.id;

/**
 * A length in UD under these house settings.
 * @param {Partial<Rules>} rules
 * @param {"card_width" | "card_depth" | "section"} name
 */
export const lengthOf = (rules, name) =>
  rules[name] ?? Number(loaded.rules.settings.find((one) => one.name === name)?.default);

/** @param {Partial<Rules>} rules */
export const cardSize = (rules) => ({
  width: lengthOf(rules, "card_width"),
  depth: lengthOf(rules, "card_depth"),
});
