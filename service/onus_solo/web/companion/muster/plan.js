/** The battle being planned. It only refers to armies, so no change to it can lose a card. */

import { remembered } from "../lib/storage.js";
import { t } from "../phrases/index.js";
import { armyOf, builtInArmies, cut, LONGEST_NAME, shortName, totals } from "./armies.js";

/** @typedef {import("./armies.js").Army} Army */
/** @typedef {import("./armies.js").Card} Card */
/** @typedef {"player" | "ai"} Side */

/**
 * @typedef {object} Lineup How one side fields one army.
 * @property {Record<string, number>} [counts] By the card's key.
 * @property {string} [general] The key of the card that the General joins.
 * @property {Record<string, Position>} [places] By unit. In UD, with y from the side's own edge.
 * @property {Record<string, Pick<Unit, "arrives" | "standing_orders">>} [orders] By unit, as their
 *   targets are named too. In UD.
 */

/**
 * @typedef {object} Plan
 * @property {string} name As typed; empty for the usual one.
 * @property {string} player The id of the player's army.
 * @property {string} ai
 * @property {Record<string, Lineup>} lineups By side and army.
 * @property {boolean} exact Whether the AI fields its lineup, or draws from its army.
 * @property {boolean} placesAi Whether the player places an exact army, on a map.
 * @property {boolean} map
 * @property {string[]} ask
 * @property {"cm" | "in"} unit
 * @property {number} width In UD.
 * @property {number} depth
 * @property {number} leadership
 * @property {number} [line] Cards in the player's front rank, without a map.
 * @property {Side} [first]
 * @property {Partial<Rules>} rules
 * @property {Feature[]} [terrain] In UD.
 * @property {Objective[]} [objectives]
 */

export const MOST_UNITS = 150;
/** @type {Side[]} */
export const SIDES = ["player", "ai"];
const SAMPLE_KINDS = 6;

const saved = remembered("muster", /** @type {Partial<Plan>} */ ({}));

/** @returns {Plan} */
export function firstPlan() {
  const [own, other = own] = builtInArmies();
  return {
    name: "",
    player: own.id,
    ai: other.id,
    lineups: {},
    exact: false,
    placesAi: false,
    map: false,
    ask: [],
    unit: "cm",
    width: 24,
    depth: 18,
    leadership: 6,
    rules: {},
  };
}

/** @returns {Plan} */
export const plan = () => ({ ...firstPlan(), ...saved.get() });

/** @param {Partial<Plan>} change */
export const changePlan = (change) => saved.update((old) => ({ ...old, ...change }));

/**
 * @param {Plan} chosen
 * @param {Side} side
 */
export const lineupOf = (chosen, side) => chosen.lineups[`${side} ${chosen[side]}`] ?? {};

/**
 * @param {Side} side
 * @param {(old: Lineup) => Lineup} change
 * @param {string} [id] Else the side's present army.
 */
export function changeLineup(side, change, id = plan()[side]) {
  const { lineups } = plan();
  const old = lineups[`${side} ${id}`] ?? {};
  changePlan({ lineups: { ...lineups, [`${side} ${id}`]: { ...old, ...change(old) } } });
}

/** @param {Army} army */
export function forgetLineups({ id }) {
  const { lineups } = plan();
  for (const side of SIDES) delete lineups[`${side} ${id}`];
  changePlan({ lineups });
}

/**
 * Puts a copy in the place of a side's army, fielded and laid out just as that one was.
 * @param {Side} side
 * @param {Army} copy
 */
export function fieldCopy(side, copy) {
  const chosen = plan();
  const counts = Object.fromEntries(fielded(chosen, side).map((card) => [card.key, card.copies]));
  changePlan({ [side]: copy.id });
  changeLineup(side, () => ({ ...lineupOf(chosen, side), counts }));
}

/**
 * A side's cards, with `copies` as the number fielded. Until the player says, that is all of a
 * kept army, and a sample of a built-in one, which is a whole collection.
 * @param {Plan} chosen
 * @param {Side} side
 * @returns {Card[]}
 */
export function fielded(chosen, side) {
  const army = armyOf(chosen[side]);
  if (!army || army.deleted) return [];
  const { counts } = lineupOf(chosen, side);
  const sample = army.cards.filter((card) => !card.mercenary).slice(0, SAMPLE_KINDS);
  return army.cards.map((card) => ({
    ...card,
    copies: counts?.[card.key] ?? (army.builtIn ? Number(sample.includes(card)) : card.copies),
  }));
}

/**
 * The key of the card chosen for the General. Else the player's joins the costliest, and a die
 * places the AI's.
 * @param {Plan} chosen
 * @param {Side} side
 */
export function generalOf(chosen, side) {
  const cards = fielded(chosen, side).filter((card) => card.copies);
  const picked = cards.find((card) => card.key === lineupOf(chosen, side).general);
  return side === "ai" ? picked?.key : (picked ?? cards.sort(dearestFirst).at(0))?.key;
}

/** @type {(a: Card, b: Card) => number} */
const dearestFirst = (a, b) => b.points - a.points;

/**
 * @param {Plan} chosen
 * @param {Side} side
 */
export const isDrawn = (chosen, side) => side === "ai" && !chosen.exact;

/** @param {Plan} chosen */
export function usualName(chosen) {
  const [player, ai] = SIDES.map((side) => armyOf(chosen[side]));
  if (!player || !ai) return "";
  return cut(t("muster.usualName", { player: shortName(player), ai: shortName(ai) }), LONGEST_NAME);
}

/**
 * What keeps this battle from starting, in words.
 * @param {Plan} chosen
 */
export function faultOf(chosen) {
  for (const side of SIDES) {
    const army = armyOf(chosen[side]);
    if (!army || army.deleted) return t(`muster.noArmy.${side}`);
    const drawn = isDrawn(chosen, side);
    const { units, points } = totals(drawn ? army.cards : fielded(chosen, side));
    if (!units) return t(`muster.noUnits.${side}`);
    if (!drawn && units > MOST_UNITS) return t("muster.tooMany", { most: MOST_UNITS });
    if (!points && chosen.rules.victory?.includes("half_points")) {
      return t("muster.noPoints", { name: army.name });
    }
  }
  return undefined;
}
