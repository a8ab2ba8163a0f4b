/** A unit's card as the text of a form, and back. */

/** @import { Fields } from "./types.js" */

/** Each number's place in a unit, which is also the name of its label. */
export const NUMBERS = /** @type {const} */ ([
  ...["melee/hit", "melee/wound", "defense", "armor", "life", "move", "morale", "points"],
]);
export const RANGED = /** @type {const} */ ([
  ...["ranged/hit", "ranged/wound", "ranged/short", "ranged/long"],
]);

/** @typedef {ReturnType<typeof draftOf>} Draft */

/** @param {Record<string, any>} card */
export function draftOf(card) {
  const numbers = [...NUMBERS, ...RANGED].map((place) => {
    const [name, part] = place.split("/");
    return [place, String((part ? card[name]?.[part] : card[name]) ?? "")];
  });
  return {
    name: String(card.name ?? ""),
    kind: String(card.kind ?? "infantry"),
    /** @type {Record<string, string>} */
    numbers: Object.fromEntries(numbers),
    shoots: Boolean(card.ranged),
    javelin: Boolean(card.ranged?.javelin),
    skirmisher: Boolean(card.skirmisher),
    /** What the form does not show, and passes on. */
    rest: { mercenary: card.mercenary ?? null, traits: card.traits ?? null },
  };
}

/** What is left out is null, so that it replaces what a token had. @param {Draft} draft */
export function cardOf({ name, kind, numbers, shoots, javelin, skirmisher, rest }) {
  /** @type {Record<string, any>} */
  const card = { ...rest, name: name.trim() || null, kind, skirmisher, melee: {} };
  card.ranged = shoots ? { javelin } : null;
  for (const place of [...NUMBERS, ...(shoots ? RANGED : [])]) {
    const [field, part] = place.split("/");
    const value = numbers[place] === "" ? null : Number(numbers[place]);
    if (part) card[field][part] = value;
    else card[field] = value;
  }
  return /** @type {Fields} */ (card);
}
