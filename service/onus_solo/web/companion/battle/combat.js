/** Shots and melees in their order, each with its wounds and the AI's event. */

import { h } from "../lib/html.js";
import { isOnTable, nameOf } from "../lib/units.js";
import { button, choice, select } from "../parts/controls.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { unitRow } from "../parts/unit.js";
import { t, word } from "../phrases/index.js";
import { openUnit } from "../sheets/unit.js";
import { sentence, why } from "../sheets/why.js";
import { ticksOf } from "./checklist.js";

/** @typedef {import("./battle.js").Battle} Battle */

const ROLES = ["attacker", "defender"];
const KINDS = ["shooting", "melee"];

/**
 * The shots of the last turn: the AI's own on a map, else those that were ticked off.
 * @param {Battle} battle
 * @returns {{unit: string, target: string, rule: string, text: string}[]}
 */
export function shotsOf(battle) {
  const { turn, briefing } = battle.decision ?? {};
  if (!briefing) return turn?.shots ?? [];
  const ticks = ticksOf(battle, briefing);
  return briefing.briefing.flatMap(({ action, unit, rule }, index) => {
    const target = ticks[index]?.target;
    if (action !== "shoot" || !target) return [];
    const names = { unit: nameOf(battle.board, unit), target: nameOf(battle.board, target) };
    return [{ unit, target, rule, text: t("combat.shot", names) }];
  });
}

/** @param {Battle} battle */
export function combatPane(battle) {
  const shots = shotsOf(battle).map((shot) =>
    h("li.box.list", {}, sentence(shot), unitRow(battle, shot.target, openUnit)),
  );
  const melees = battle.melees.map((fight, index) => melee(battle, fight, index + 1));
  const elsewhere = battle.view.decisions.flatMap(({ combat, event }) =>
    combat && event && !battle.melees.some((fight) => isOf(combat, fight))
      ? [picked(event.event, combat.role)]
      : [],
  );
  return [
    shots.length > 0 && [h("h3", {}, t("combat.shots")), h("ol.stack", {}, shots)],
    melees.length > 0
      ? [h("h3", {}, t("combat.melees")), h("ol.stack", {}, melees)]
      : h("p.hint", {}, t("combat.none")),
    elsewhere.length > 0 && h("div.box.list", {}, elsewhere),
    button(t("combat.other"), () => pickCombat(battle)),
  ];
}

/**
 * @param {Combat} combat
 * @param {Fight} fight
 */
const isOf = (combat, fight) =>
  combat.kind === "melee" && combat.unit === fight.unit && combat.enemy === fight.target;

/**
 * @param {Battle} battle
 * @param {Fight} fight
 * @param {number} number
 */
function melee(battle, fight, number) {
  const slots = ROLES.map((role) => {
    /** @type {Combat} */
    const combat = { unit: fight.unit, enemy: fight.target, role, kind: "melee" };
    return { combat, event: eventOf(battle, fight, combat) };
  });
  const draws = slots
    .filter(({ event }) => !event)
    .map(({ combat }) =>
      button(word("combat.draw", combat.role), () => battle.pickEvent(combat), {
        key: combat.role,
        off: battle.deciding,
      }),
    );
  return h(
    "li.box.list.melee",
    { key: `${fight.unit} ${fight.target}` },
    h("div.spread", {}, h("span.number", {}, number), h("p", {}, fight.text), why(fight)),
    unitRow(battle, fight.unit, openUnit),
    unitRow(battle, fight.target, openUnit),
    slots.map(({ combat, event }) => event && picked(event, combat.role)),
    draws.length > 0 && h("div.row.draws", { key: "draws" }, draws),
  );
}

/**
 * @param {Battle} battle
 * @param {Fight} fight
 * @param {Combat} wanted
 */
function eventOf(battle, fight, { role }) {
  const drawn = battle.view.decisions.findLast(
    ({ combat }) => combat?.role === role && isOf(combat, fight),
  );
  const withTheTurn = battle.decision?.turn?.melees.find(
    ({ unit, target }) => role === "attacker" && unit === fight.unit && target === fight.target,
  );
  return drawn?.event?.event ?? withTheTurn?.event;
}

/**
 * @param {EventPick} event
 * @param {Combat["role"]} role
 */
const picked = (event, role) =>
  h("div.event", {}, h("small", {}, word("combat.event", role)), sentence(event));

/**
 * For a shot, or a melee that the board does not show yet.
 * @param {Battle} battle
 */
function pickCombat(battle) {
  const { board } = battle;
  const options = (/** @type {Unit["side"]} */ side) =>
    board.units
      .filter((unit) => unit.side === side && isOnTable(unit))
      .map((unit) => /** @type {[string, string]} */ ([unit.id, nameOf(board, unit.id)]));
  const [own, enemies] = [options("ai"), options("player")];
  /** @type {Combat} */
  const combat = { unit: own[0]?.[0], enemy: enemies[0]?.[0], role: "defender", kind: "shooting" };
  const set = (/** @type {Partial<Combat>} */ change) => Object.assign(combat, change);
  /**
   * @param {"unit" | "enemy"} name
   * @param {[string, string][]} units
   */
  const who = (name, units) =>
    select(t(`combat.${name}`), units, {
      value: combat[name],
      onchange: (/** @type {import("../parts/controls.js").Typed} */ event) =>
        set({ [name]: event.currentTarget.value }),
    });
  const draw = () => {
    closeSheet();
    return battle.pickEvent(combat);
  };
  openSheet(() => ({
    title: t("combat.other"),
    body: [
      who("unit", own),
      who("enemy", enemies),
      choice(
        t("combat.kind"),
        KINDS.map((kind) => [kind, word("combat", kind)]),
        combat.kind,
        (kind) => set({ kind }),
      ),
      choice(
        t("combat.role"),
        ROLES.map((role) => [role, word("role", role)]),
        combat.role,
        (role) => set({ role }),
      ),
      button(t("combat.draw"), draw, { class: "primary", off: !combat.unit || !combat.enemy }),
    ],
  }));
}
