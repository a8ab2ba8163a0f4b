/** Recording a charge or a shot that was measured on the real table. */

import { h } from "../lib/html.js";
import { isOnTable, nameOf, unitOf } from "../lib/units.js";
import { button } from "../parts/controls.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t, word } from "../phrases/index.js";

/** @typedef {import("./battle.js").Battle} Battle */

const ENDINGS = { charge: ["front", "flank", "rear"], shot: ["short", "long"] };

/** @param {Combat} combat */
export const keyOf = ({ unit, enemy, role, kind }) => [unit, enemy, role, kind].join(" ");

/**
 * For the side whose turn it is.
 * @param {Battle} battle
 */
export function attackButtons(battle) {
  const side = battle.guide.stage === "ai_combat" ? "ai" : "player";
  const buttons = /** @type {const} */ (["charge", "shot"]).map((kind) =>
    button(t(`attack.${kind}`), () => record(battle, side, kind)),
  );
  return h("div.halves", {}, buttons);
}

/**
 * A shot as the API names it: from the AI's unit, whichever side shoots.
 * @param {Unit} shooter
 * @param {string} target
 * @param {string} [range] Left out on a map, where it is measured until the shot is rolled.
 * @returns {Combat}
 */
export function shotOf({ id, side }, target, range) {
  const [unit, enemy, role] = side === "ai" ? [id, target, "attacker"] : [target, id, "defender"];
  return { unit, enemy, role, kind: "shooting", range };
}

/**
 * Three taps: who, whom, and the side or the range.
 * @param {Battle} battle
 * @param {Unit["side"]} side
 * @param {keyof typeof ENDINGS} kind
 */
function record(battle, side, kind) {
  /** @type {string[]} */
  const picked = [];
  const finish = (/** @type {string} */ ending) => {
    const [unit, target] = [unitOf(battle.board, picked[0]), picked[1]];
    closeSheet();
    if (!unit) return undefined;
    if (kind === "shot") return battle.fight(shotOf(unit, target, ending), "add");
    return battle.engage(unit, target, ending, { charged: target });
  };
  const offered = (/** @type {Unit} */ unit) =>
    isOnTable(unit) &&
    (picked.length ? unit.side !== side : unit.side === side && (kind === "charge" || unit.ranged));
  openSheet(() => {
    const { board } = battle;
    const [unit, target] = picked.map((id) => nameOf(board, id));
    const buttons = target
      ? ENDINGS[kind].map((each) =>
          button(word(kind === "shot" ? "range" : "edge", each), () => finish(each)),
        )
      : board.units
          .filter(offered)
          .map(({ id }) => button(nameOf(board, id), () => picked.push(id)));
    return {
      title: t(`attack.${kind}.${target ? "how" : unit ? "whom" : "who"}`, { unit, target }),
      body: [
        buttons.length ? h("div.replies.units", {}, buttons) : h("p", {}, t("attack.nobody")),
        picked.length > 0 && button(t("common.back"), () => picked.pop(), { class: "quiet" }),
      ],
    };
  });
}

/**
 * On a map, for a fleeing unit.
 * @param {Battle} battle
 * @param {Unit} unit
 */
export function runButton(battle, unit) {
  const off = battle.guide.moved.includes(unit.id) || battle.outbox.writes.length > 0;
  return button(t("orders.run"), () => battle.move(battle.seen(unit), { flee: true }), { off });
}
