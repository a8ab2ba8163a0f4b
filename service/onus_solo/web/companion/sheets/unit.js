/** Everything that can happen to one unit. */

import { h } from "../lib/html.js";
import { enemiesOf, hasMap, nameOf, unitOf } from "../lib/units.js";
import { button, choice } from "../parts/controls.js";
import { standingOrders, whenItComes } from "../parts/ground.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { traitsOf } from "../parts/traits.js";
import { engagedWith, numbers, woundStepper } from "../parts/unit.js";
import { t, word } from "../phrases/index.js";
import { editProfile } from "./profile.js";

/** @typedef {import("../battle/battle.js").Battle} Battle */

const STATUSES = ["steady", "broken", "fleeing", "gone"];
const EDGES = ["front", "flank", "rear"];

/**
 * @param {Battle} battle
 * @param {string} id
 */
export function openUnit(battle, id) {
  openSheet(() => {
    const unit = unitOf(battle.board, id);
    return unit && { key: id, title: nameOf(battle.board, id), body: body(battle, unit) };
  });
}

/**
 * @param {Battle} battle
 * @param {Unit} unit
 */
function body(battle, unit) {
  const edit = (/** @type {Partial<Unit>} */ change) => battle.edit(battle.seen(unit), change);
  const toggle = (/** @type {"general" | "no_officer"} */ name, /** @type {string} */ label) =>
    button(label, () => edit({ [name]: !unit[name] }), { on: unit[name] });
  const retype = () => {
    const opened = battle.seen(unit);
    editProfile(unit, (typed) => battle.edit(opened, typed));
  };
  const orders = standingOrders(battle.board, unit);
  const remove = () => {
    closeSheet();
    return battle.removeUnit(unit.id);
  };
  return [
    h(
      "div.spread",
      {},
      h("p.hint", {}, numbers(unit)),
      button(t("unit.edit"), retype, { class: "quiet" }),
    ),
    traitsOf(unit),
    unit.arrives && h("p", {}, whenItComes(battle.board, unit)),
    unit.side === "ai" && orders && h("p", {}, h("strong", {}, `${t("standing.title")}: `), orders),
    h(
      "div.spread",
      {},
      h("strong", {}, t("unit.wounds", { life: unit.life })),
      woundStepper(battle, unit),
    ),
    choice(
      t("unit.status"),
      STATUSES.map((status) => [status, word("status", status)]),
      unit.status,
      (status) => edit({ status }),
    ),
    h(
      "div.halves",
      {},
      toggle("general", t("unit.general")),
      toggle("no_officer", t("unit.noOfficer")),
    ),
    engagements(battle, unit),
    button(t("unit.remove"), remove, { class: "quiet" }),
  ];
}

/**
 * On a map the positions say who fights whom, so this shows only what the board lists besides.
 * @param {Battle} battle
 * @param {Unit} unit
 */
function engagements(battle, unit) {
  const { board } = battle;
  const foes = engagedWith(board, unit);
  const offered = hasMap(board) || unit.arrives ? foes : enemiesOf(board, unit);
  if (!offered.length) return undefined;
  const toggles = offered.map((enemy) => {
    const on = foes.includes(enemy);
    const toggle = () => battle.engage(unit, enemy.id, on ? undefined : "front");
    return button(nameOf(board, enemy.id), toggle, { on, key: enemy.id });
  });
  const sides = foes.map((foe) =>
    choice(
      t("unit.touches", { name: nameOf(board, foe.id) }),
      EDGES.map((edge) => [edge, word("edge", edge)]),
      unit.engaged_with.find((engagement) => engagement.unit === foe.id)?.side ?? "front",
      (side) => battle.engage(unit, foe.id, side),
    ),
  );
  return [
    h("fieldset.choice", {}, h("legend", {}, t("unit.engagedWith")), h("div.halves", {}, toggles)),
    sides,
  ];
}
