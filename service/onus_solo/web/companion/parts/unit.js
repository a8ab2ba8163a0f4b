/** A unit as a line of a list. */

import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { glyphOf, isLost, isOnTable, nameOf, unitOf } from "../lib/units.js";
import { listed, t, word } from "../phrases/index.js";
import { button, stepper } from "./controls.js";

/** @typedef {import("../battle/battle.js").Battle} Battle */

/**
 * All that the map shows of a card, in words.
 * @param {Unit} unit
 */
export const describe = (unit) =>
  [word("side", unit.side), word("kind", unit.kind), lifeLeft(unit), ...marks(unit)].join(", ");

/** @param {Unit} unit */
const lifeLeft = (unit) =>
  t("unit.lifeLeft", { left: Math.max(0, unit.life - unit.wounds), life: unit.life });

/** @param {Unit} unit */
function marks(unit) {
  if (unit.wounds >= unit.life) return [t("unit.destroyed")];
  return [
    unit.arrives !== undefined && t("unit.arrives", { turn: unit.arrives }),
    unit.general && t("unit.general"),
    unit.status !== "steady" && word("status", unit.status),
    unit.no_officer && t("unit.noOfficer"),
  ].filter((mark) => mark !== false);
}

/**
 * The numbers printed on a card, on one line.
 * @param {Profile} card
 */
export function numbers(card) {
  const { defense, armor, life, move, points, melee } = card;
  return t("unit.numbers", { ...melee, defense, armor, life, move, points });
}

/**
 * The enemies that the board lists as engaged with a unit, from either end.
 * @param {Board} board
 * @param {Unit} unit
 */
export function engagedWith(board, unit) {
  const lists = (/** @type {Unit} */ one, /** @type {Unit} */ other) =>
    one.engaged_with.some((engagement) => engagement.unit === other.id);
  return board.units.filter(
    (other) => isOnTable(other) && (lists(unit, other) || lists(other, unit)),
  );
}

/**
 * @param {Battle} battle
 * @param {Unit} unit
 */
export function woundStepper(battle, unit) {
  const name = nameOf(battle.board, unit.id);
  const labels = { less: t("unit.heal", { name }), more: t("unit.wound", { name }) };
  return stepper(labels, unit.wounds, unit.life, (wounds) =>
    battle.wound(unit.id, wounds > unit.wounds ? 1 : -1),
  );
}

/**
 * @param {Battle} battle
 * @param {string} id
 * @param {(battle: Battle, id: string) => void} open
 * @param {string} [dice] In a combat, its line has these in place of whom it fights.
 */
export function unitRow(battle, id, open, dice) {
  const { board } = battle;
  const unit = unitOf(board, id);
  if (!unit) return undefined;
  const foes =
    isOnTable(unit) && !dice ? engagedWith(board, unit).map((foe) => nameOf(board, foe.id)) : [];
  const label = [
    h("span.badge", {}, icon(unit.general ? "general" : glyphOf(unit))),
    h(
      "span.words",
      {},
      h("strong", {}, nameOf(board, id)),
      h(
        "small",
        {},
        lifeLeft(unit),
        marks(unit).map((mark) => h("span.mark", {}, mark)),
        foes.length > 0 && h("span.mark", {}, t("unit.fighting", { names: listed(foes) })),
      ),
    ),
  ];
  return h(
    `div.unit.steady.${unit.side}`,
    { key: id, "data-id": id, class: isLost(unit) && "out" },
    button(label, () => open(battle, id), { class: "plain" }),
    woundStepper(battle, unit),
    dice && h("p.needs", {}, dice),
  );
}
