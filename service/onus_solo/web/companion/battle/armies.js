/** Both armies, a line to a unit, and bringing another unit into the battle. */

import { cardSize } from "../api/catalog.js";
import { h } from "../lib/html.js";
import { freeId, hasMap, isLost, isOnTable, tableOf, unscathed } from "../lib/units.js";
import { beside } from "../map/geometry.js";
import { button } from "../parts/controls.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { unitRow } from "../parts/unit.js";
import { t, word } from "../phrases/index.js";
import { editProfile } from "../sheets/profile.js";
import { openUnit } from "../sheets/unit.js";

/** @typedef {import("./battle.js").Battle} Battle */

/** @param {Battle} battle */
export function armiesPane(battle) {
  return /** @type {const} */ (["ai", "player"]).map((side) => {
    const units = battle.board.units.filter((unit) => unit.side === side);
    const tally = { left: units.filter((unit) => !isLost(unit)).length, all: units.length };
    return [
      h(
        "div.spread",
        {},
        h("h3", {}, t(`armies.${side}`, tally)),
        h("small", {}, t("armies.wounds")),
      ),
      h(
        "div.box.list",
        {},
        units.map((unit) => unitRow(battle, unit.id, openUnit)),
      ),
      button(t(`armies.add.${side}`), () => reinforce(battle, side, units), {
        off: battle.isDeciding,
      }),
    ];
  });
}

/**
 * @param {Battle} battle
 * @param {Unit["side"]} side
 * @param {Unit[]} army
 */
function reinforce(battle, side, army) {
  const add = (/** @type {Profile} */ card) => {
    closeSheet();
    return battle.addUnit({ ...card, ...newcomer(battle, side) });
  };
  const kinds = army.filter((unit, at) => army.findIndex(({ name }) => name === unit.name) === at);
  openSheet(() => ({
    title: word("armies.add", side),
    body: [
      h("p.hint", {}, t("armies.another")),
      h(
        "div.replies.units",
        {},
        kinds.map((unit) => button(unit.name ?? unit.id, () => add(unit))),
      ),
      button(t("profile.new"), () => editProfile(undefined, add)),
    ],
  }));
}

/**
 * All that is not printed on its card. On a map, it comes on at the middle of its own edge.
 * @param {Battle} battle
 * @param {Unit["side"]} side
 * @returns {Partial<Unit>}
 */
function newcomer({ board, view }, side) {
  const id = freeId(side[0], board.units);
  const at = hasMap(board) ? atItsEdge(board, view.rules, side) : undefined;
  const unbriefed = { arrives: undefined, standing_orders: undefined };
  return {
    id,
    side,
    at,
    ...unscathed(),
    general: false,
    ...unbriefed,
    charged: undefined,
    meta: undefined,
  };
}

/**
 * @param {Board} board
 * @param {Partial<Rules>} rules
 * @param {Unit["side"]} side
 */
export function atItsEdge(board, rules, side) {
  const table = tableOf(board);
  const { width, depth } = cardSize(rules);
  const size = { width: width * table.ud, depth: depth * table.ud };
  const edge =
    side === "ai" ? { y: table.depth - size.depth, facing: 180 } : { y: size.depth, facing: 0 };
  const others = board.units.flatMap((unit) =>
    unit.at && isOnTable(unit) ? { ...unit.at, ...(unit.size ?? size) } : [],
  );
  return beside({ x: table.width / 2, ...edge, ...size }, others, table);
}
