/** Taking over the armies and the plan that release 1.0.0 stored. */

import { hasUnsaved, remembered } from "../lib/storage.js";
import { PER_UD } from "../lib/units.js";
import { t } from "../phrases/index.js";
import { addArmy, armies, armyOf, keptArmies, keyed, poolOf, shortName } from "./armies.js";
import { slotOf } from "./layout.js";
import { changeLineup, changePlan, firstPlan } from "./plan.js";

/** @typedef {import("./armies.js").Army} Army */

/**
 * @typedef {object} OldChoice
 * @property {string} [source] The list that `army` started from.
 * @property {PoolCard[]} [army] With `copies` as the number fielded. It may be in no list.
 * @property {string} [general] A card's name.
 * @property {string} [opponent]
 * @property {Board} [board] The layout, perhaps of an earlier `army`.
 */

const oldArmies = remembered(
  "armies",
  /** @type {{id: string, name: string, pool: PoolCard[]}[]} */ ([]),
);
const oldPlan = remembered("plan", /** @type {OldChoice | null} */ (null));

/** Where the old values could not be removed, they must not undo this visit's changes. */
let isDone = false;

export function adoptOldStorage() {
  if (isDone) return;
  isDone = true;
  const [lists, chosen] = [oldArmies.get(), oldPlan.get()];
  const ids = new Map(lists.map(({ id, name, pool }) => [id, adopt(name, pool).id]));
  if (chosen) adoptPlan(chosen, (id) => ids.get(id) ?? id);
  if (hasUnsaved()) return;
  oldArmies.set([]);
  oldPlan.set(null);
}

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * An earlier visit may have got this far, and then run out of room.
 * @param {string} name
 * @param {PoolCard[]} pool
 */
const adopt = (name, pool) =>
  keptArmies().find((army) => army.name === name && isSame(poolOf(army.cards), pool)) ??
  addArmy(name, keyed(pool));

/**
 * @param {OldChoice} old
 * @param {(id: string) => string} idOf
 */
function adoptPlan({ source, army: typed, general, opponent, board, ...settings }, idOf) {
  const first = firstPlan();
  const listed = armyOf(idOf(source ?? first.player));
  const army = typed?.length ? holderOf(typed, listed) : listed;
  changePlan({ ...settings, player: army?.id ?? first.player, ai: idOf(opponent ?? first.ai) });
  if (army) {
    const cards = typed?.length ? keyed(typed) : undefined;
    const leaders = (cards ?? army.cards).filter((card) => card.copies && card.name === general);
    changeLineup("player", () => ({
      counts: cards && Object.fromEntries(cards.map((card) => [card.key, card.copies])),
      general: leaders.sort((a, b) => b.points - a.points).at(0)?.key,
    }));
    if (board) adoptLayout(board, army, cards);
  }
  if (board) rescue(board);
}

/**
 * The list that the cards came from, unless they were changed since.
 * @param {PoolCard[]} typed
 * @param {Army | undefined} listed
 */
function holderOf(typed, listed) {
  const profiles = (/** @type {PoolCard[]} */ pool) => pool.map(({ copies, ...card }) => card);
  if (!listed) return adopt(t("army.unnamed"), typed);
  if (isSame(profiles(typed), profiles(poolOf(listed.cards)))) return listed;
  return adopt(t("army.copyName", { name: shortName(listed) }), typed);
}

/**
 * @param {Board} board
 * @param {Army} army
 * @param {Army["cards"]} [cards] With `copies` as the number fielded.
 */
function adoptLayout(board, army, cards = army.cards) {
  const ud = PER_UD[board.length_unit];
  const units = [...board.units];
  /** @type {Record<string, Position>} */
  const places = {};
  for (const { key, name, copies } of cards) {
    for (let copy = 0; copy < copies; copy++) {
      const index = units.findIndex((unit) => unit.name === name);
      const at = index >= 0 && units.splice(index, 1)[0].at;
      if (at) places[slotOf(key, copy)] = { ...at, x: at.x / ud, y: at.y / ud };
    }
  }
  changeLineup("player", () => ({ places }), army.id);
}

/**
 * The layout may hold the last copy of units that were typed, and then wiped from the list.
 * @param {Board} board
 */
function rescue(board) {
  const known = new Set(armies().flatMap((army) => army.cards.map((card) => card.name)));
  if (board.units.every((unit) => known.has(unit.name))) return;
  /** @type {Map<string, PoolCard>} */
  const pool = new Map();
  for (const unit of board.units) {
    const { id, side, wounds, status, no_officer, engaged_with, general, at, ...card } = unit;
    const text = JSON.stringify(card);
    pool.set(text, { ...card, copies: 1 + (pool.get(text)?.copies ?? 0) });
  }
  adoptLayout(board, adopt(t("army.lastDeployed"), [...pool.values()]));
}
