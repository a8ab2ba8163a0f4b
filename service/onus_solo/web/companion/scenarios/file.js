/** A scenario's file, and the board that it stands for. Its first army is the player's there. */

import { measuredIn, withoutLooseOrders, withPlaces } from "../lib/boards.js";
import { difference, isEmpty } from "../lib/patch.js";
import { isLost, unscathed } from "../lib/units.js";
import { language } from "../phrases/index.js";

/**
 * @typedef {object} Heading What a scenario says of itself.
 * @property {string} name
 * @property {string} text
 * @property {string[]} armies The two names.
 * @property {number} first Which of them starts.
 */

const SIDES = ["player", "ai"];

/**
 * @param {Scenario} file
 * @returns {Heading}
 */
export const headingOf = ({ name, text = "", armies, first }) => ({
  name,
  text,
  armies: armies.map((army) => army.name),
  first: Number(first === armies[1].id),
});

/**
 * @param {Scenario} file
 * @param {Heading} heading
 * @returns {Scenario}
 */
export const withHeading = (file, { name, text, armies, first }) => ({
  ...file,
  name,
  text,
  first: file.armies[first].id,
  armies: file.armies.map((army, index) => ({ ...army, name: armies[index] })),
});

/**
 * In the page's language, as far as it has the words, and with no other.
 * @param {Scenario} file
 * @returns {Scenario}
 */
export function translated({ translations, ...file }) {
  const { text = file.text, names = {} } = translations?.[language] ?? {};
  const inWords = (/** @type {string} */ key, /** @type {any} */ value) =>
    ["name", "card"].includes(key) && Object.hasOwn(names, value) ? names[value] : value;
  return { ...JSON.parse(JSON.stringify(file), inWords), text };
}

/**
 * For changing it. To be played, it is opened by the service.
 * @param {Scenario} file
 * @returns {Board}
 */
export function boardIn({
  armies,
  cards = [],
  length_unit = "ud",
  width,
  depth,
  terrain,
  objectives,
}) {
  const units = armies.flatMap((army, index) =>
    army.units.map(({ card, ...unit }) => ({
      ...(typeof card === "string" ? cards.find(({ name }) => name === card) : card),
      ...unscathed(),
      general: false,
      ...unit,
      side: SIDES[index],
    })),
  );
  const board = { length_unit, width, depth, terrain, objectives, units };
  return /** @type {Board} */ ({ ...board, ai_leadership: armies[1].leadership });
}

/**
 * @param {Scenario} file
 * @param {Board} changed
 * @returns {Scenario}
 */
export function withBoard(file, changed) {
  const { width, depth, terrain, objectives, units } = measuredIn(
    changed,
    file.length_unit ?? "ud",
  );
  // A card that many units have is written once, under its name.
  const cards = [...(file.cards ?? [])];
  const written = (/** @type {Unit} */ unit) => {
    const { id, at, size, wounds, general, arrives, standing_orders } = unit;
    const card = cardOf(unit);
    if (card.name && !cards.some(({ name }) => name === card.name)) cards.push(card);
    const named = cards.find((one) => one.name && isSame(one, card))?.name;
    const marks = { wounds: wounds || undefined, general: general || undefined };
    return { id, card: named ?? card, at, size, ...marks, arrives, standing_orders };
  };
  const armies = file.armies.map((army, index) => ({
    ...army,
    units: units.filter(({ side }) => side === SIDES[index]).map(written),
  }));
  return { ...file, width, depth, terrain, objectives, cards, armies };
}

/** @type {(a: object, b: object) => boolean} */
const isSame = (a, b) => isEmpty(difference(a, b)) && isEmpty(difference(b, a));

/** @param {Unit} unit */
function cardOf(unit) {
  const { name, kind, melee, ranged, defense, armor, life, move, morale, points } = unit;
  const { skirmisher, mercenary, traits } = unit;
  const printed = { name, kind, melee, ranged, defense, armor, life, move, morale, points };
  return { ...printed, skirmisher, mercenary, traits };
}

/**
 * Any board as a scenario, less the units that are lost, who holds what, and the AI's level.
 * @param {Board} board
 * @param {Partial<Rules>} rules
 * @param {string} name
 * @param {string[]} armies Their names: the player's, then the AI's.
 * @returns {Scenario}
 */
export function scenarioOf(board, { level, ...rules }, name, armies) {
  const fresh = withoutLooseOrders({
    ...board,
    units: withPlaces(board).units.filter((unit) => !isLost(unit)),
    objectives: board.objectives?.map((each) => ({ ...each, held_by: undefined })),
  });
  const empty = {
    format: 1,
    name,
    text: "",
    first: board.first_player === "player" ? "near" : "far",
    length_unit: board.length_unit,
    armies: ["near", "far"].map((id, index) => ({
      id,
      name: armies[index],
      leadership: board.ai_leadership,
    })),
    rules,
  };
  return withBoard(/** @type {Scenario} */ (empty), fresh);
}
