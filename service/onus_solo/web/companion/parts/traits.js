/** A card's traits: by name, and as boxes to tick. What they do is the server's business. */

import { h } from "../lib/html.js";
import { t, word } from "../phrases/index.js";
import { checkbox, sourceTag } from "./controls.js";

/** @typedef {NonNullable<Profile["traits"]>[number]} Trait */

export const MOST_TRAITS = 8;

/** @type {Trait[]} */
const PRESETS = ["phalanx", "shield_wall", "square", "onrush"];

/** @param {Trait} trait */
const isPreset = (trait) => typeof trait === "string";

/** @param {Trait} trait */
const nameOf = (trait) => (isPreset(trait) ? word("trait", trait) : trait.name);

/** @param {Profile} card */
export const traitNames = (card) => (card.traits ?? []).map(nameOf).join(", ");

const assumed = () => h("p.hint", {}, sourceTag("assumed"), ` ${t("traits.assumed")}`);

/** @param {Profile} card */
export function traitsOf(card) {
  if (!card.traits?.length) return undefined;
  return h(
    "div.traits",
    { key: "traits" },
    h("p", {}, h("strong", {}, `${t("traits.title")}: `), traitNames(card)),
    card.traits.some(isPreset) && assumed(),
  );
}

/**
 * The presets, then whatever else the card has, so that a form loses none of it.
 * @param {Profile | undefined} card
 */
const offered = (card) => [...new Set([...PRESETS, ...(card?.traits ?? [])])];

/** @param {Profile | undefined} card */
export function traitBoxes(card) {
  const boxes = offered(card).map((trait, value) =>
    checkbox(nameOf(trait), { name: "trait", value, checked: card?.traits?.includes(trait) }),
  );
  return h(
    "fieldset.choice.traits",
    {},
    h("legend", {}, t("traits.title")),
    h("div.halves", {}, boxes.slice(0, PRESETS.length)),
    assumed(),
    boxes.slice(PRESETS.length),
  );
}

/**
 * Those that the card had keep their order.
 * @param {Profile | undefined} card
 * @param {FormData} data
 */
export function tickedTraits(card, data) {
  const ticked = data.getAll("trait").map((value) => offered(card)[Number(value)]);
  const kept = (card?.traits ?? []).filter((trait) => ticked.includes(trait));
  return ticked.length ? [...new Set([...kept, ...ticked])] : undefined;
}
