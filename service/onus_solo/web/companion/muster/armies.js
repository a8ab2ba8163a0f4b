/** Lists of unit cards: the server's, and those kept on this device. */

import { catalog } from "../api/catalog.js";
import { namesAfter, randomId, remembered } from "../lib/storage.js";
import { language, t, word } from "../phrases/index.js";

/** @typedef {PoolCard & {key: string}} Card Its key outlasts any change to it, and to its army. */

/**
 * @typedef {object} Army
 * @property {string} id
 * @property {string} name
 * @property {Card[]} cards `copies` is how many the player has.
 * @property {boolean} [builtIn]
 * @property {boolean} [deleted] It can still be brought back.
 */

export const LONGEST_NAME = 80;
export const MOST_CARDS = 500;

/**
 * Each army is stored apart, so that a write in one tab can't touch another's army.
 * @param {string} id
 */
const stored = (id) => remembered(`army.${id}`, /** @type {Army | null} */ (null));

export const newKey = () => randomId().slice(0, 12);

/**
 * @param {PoolCard[]} pool
 * @returns {Card[]}
 */
export const keyed = (pool) => pool.map((card, index) => ({ ...card, key: `c${index}` }));

/**
 * The cards as the server takes them.
 * @param {Card[]} cards
 * @returns {PoolCard[]}
 */
export const poolOf = (cards) => cards.map(({ key, ...card }) => card);

/** @returns {Army[]} */
export const builtInArmies = () =>
  catalog().rosters.rosters.map(({ id, name, pool }) => ({
    id,
    name,
    cards: keyed(pool),
    builtIn: true,
  }));

const everyKept = () =>
  namesAfter("army.")
    .flatMap((id) => stored(id).get() ?? [])
    .sort((a, b) => a.name.localeCompare(b.name, language, { numeric: true }));

export const keptArmies = () => everyKept().filter((army) => !army.deleted);
export const deletedArmies = () => everyKept().filter((army) => army.deleted);
export const armies = () => [...keptArmies(), ...builtInArmies()];

/**
 * A deleted army is found too.
 * @param {string} id
 */
export const armyOf = (id) => stored(id).get() ?? builtInArmies().find((army) => army.id === id);

/**
 * @param {string} name
 * @param {Army} [except]
 */
export const isTaken = (name, except) =>
  armies().some((army) => army.id !== except?.id && army.name.toLowerCase() === name.toLowerCase());

/**
 * @param {string} text
 * @param {number} most
 */
export const cut = (text, most) => [...text].slice(0, most).join("").trim();

/** @param {string} wanted */
function freeName(wanted) {
  const stem = wanted.trim() || t("army.unnamed");
  for (let number = 1; ; number++) {
    const end = number > 1 ? ` (${number})` : "";
    const name = cut(stem, LONGEST_NAME - end.length) + end;
    if (!isTaken(name)) return name;
  }
}

/**
 * A built-in army's name ends with a remark in brackets.
 * @param {Army} army
 */
export const shortName = ({ name, builtIn }) => (builtIn ? name.replace(/ \(.*\)$/, "") : name);

/**
 * A name in use gets a number, so that no army ever replaces another.
 * @param {string} name
 * @param {Card[]} cards
 * @returns {Army}
 */
export function addArmy(name, cards) {
  const army = { id: newKey(), name: freeName(name), cards };
  stored(army.id).set(army);
  return army;
}

/** @param {Army} army */
export const copyArmy = (army) =>
  addArmy(t("army.copyName", { name: shortName(army) }), army.cards);

/**
 * Changes a kept army as it is stored now, which another tab may have changed since it was read.
 * @param {Army} army
 * @param {(now: Army) => Partial<Army>} change
 */
export function changeArmy(army, change) {
  const now = stored(army.id).get() ?? army;
  stored(army.id).set({ ...now, ...change(now) });
}

/** @param {Army} army */
export const deleteArmy = (army) => changeArmy(army, () => ({ deleted: true }));

/** @param {Army} army */
export const restoreArmy = (army) =>
  changeArmy(army, ({ name, deleted }) =>
    deleted ? { deleted: undefined, name: freeName(name) } : {},
  );

/** @param {Army} army */
export const eraseArmy = (army) => stored(army.id).set(null);

/** @param {PoolCard[]} cards */
export const totals = (cards) => ({
  units: cards.reduce((sum, card) => sum + card.copies, 0),
  points: cards.reduce((sum, card) => sum + card.copies * card.points, 0),
});

/**
 * Cards of one name are numbered, so that each can be told from the others.
 * @param {Card[]} cards
 * @param {Card} card
 */
export function labelOf(cards, card) {
  const nameOf = (/** @type {Card} */ one) => one.name || word("kind", one.kind);
  const name = nameOf(card);
  const keys = cards.filter((other) => nameOf(other) === name).map((other) => other.key);
  return keys.length > 1 ? `${name} (${keys.indexOf(card.key) + 1})` : name;
}
