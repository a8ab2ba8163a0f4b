/** This turn's shots and melees. A row keeps its place and its height while wounds are marked. */

import { h } from "../lib/html.js";
import { hasMap } from "../lib/units.js";
import { button, iconButton } from "../parts/controls.js";
import { unitRow } from "../parts/unit.js";
import { t } from "../phrases/index.js";
import { openUnit } from "../sheets/unit.js";
import { sentence, why } from "../sheets/why.js";
import { attackButtons, keyOf } from "./attacks.js";
import { footingButton, footingWords } from "./footing.js";
import { stepCard } from "./step.js";

/** @typedef {import("./battle.js").Battle} Battle */

/** @param {Battle} battle */
export function combatPane(battle) {
  const { combats, stage } = battle.guide;
  const isFought = stage === "ai_combat" || stage === "player";
  return [
    combats.length > 0
      ? h(
          "ol.stack",
          {},
          combats.map((listed, index) => row(battle, listed, index + 1)),
        )
      : h("p.hint", {}, t(stage === "ai_orders" ? "combat.later" : "combat.none")),
    isFought && !hasMap(battle.board) && attackButtons(battle),
  ];
}

/**
 * @param {Battle} battle
 * @param {CombatRow} listed
 * @param {number} number
 */
function row(battle, listed, number) {
  const { combat, status, strikes, event, result } = listed;
  const { asking_about: about, step } = battle.guide;
  const asked = about && step && keyOf(about) === keyOf(combat) && stepCard(battle, step);
  const sides =
    combat.role === "attacker" ? [combat.unit, combat.enemy] : [combat.enemy, combat.unit];
  const ofGround = strikes
    .flatMap((one) => one.modifiers)
    .filter(({ rule }) => rule.startsWith("terrain."));
  const reasons = [
    listed.why,
    ...strikes.flatMap((one) => [one.text, ...one.modifiers.map((m) => m.text)]),
  ];
  return h(
    "li.box.list.combat",
    { key: keyOf(combat), "data-status": status },
    h(
      "div.spread",
      {},
      h("span.number", { class: combat.kind === "shooting" && "shot" }, number),
      h("h3", {}, listed.text),
      !hasMap(battle.board) && footingButton(battle, listed),
      why({
        ...listed,
        why: reasons.join(" ").trim(),
        also: [...new Set([...strikes.slice(0, 1), ...ofGround].map((one) => one.rule))],
      }),
    ),
    sides.map((id) => unitRow(battle, id, openUnit, dice(listed, id))),
    footingWords(battle, combat) || ofGround.map(({ text }) => h("p.hint.footing", {}, text)),
    h("div.actions", {}, status === "off" ? h("p.hint", {}, result) : actions(battle, listed)),
    asked,
    event && status !== "rolled" && h("div.event", {}, sentence(event)),
    status === "rolled" &&
      h(
        "div.stack.result",
        { role: "status" },
        result.map((line) => h("p", {}, line)),
      ),
  );
}

/**
 * @param {CombatRow} listed
 * @param {string} id
 */
function dice({ strikes, status }, id) {
  const strike = strikes.find(({ unit }) => unit === id);
  if (!strike || status === "rolled") return " ";
  const needs = t("combat.dice", { dice: strike.dice, hit: strike.hit_on, wound: strike.wound_on });
  return strikes.length > 1 && strike === strikes[0] ? `${needs} · ${t("combat.first")}` : needs;
}

/**
 * @param {Battle} battle
 * @param {CombatRow} listed
 */
function actions(battle, { combat, status: stored, event }) {
  // A tap waits its turn behind those on other combats, so that a cut network stops none.
  const waiting = battle.outbox.writes.filter((write) => !write.unit);
  const own = waiting.findLast(({ body }) => body?.combat && keyOf(body.combat) === keyOf(combat))
    ?.body.do;
  const status = own === "mark" ? "marked" : own === "reopen" ? "open" : stored;
  const isBusy =
    waiting.some(({ body }) => !body?.combat) || ["add", "roll", "event", "remove"].includes(own);
  const off = isBusy || status !== "open" || battle.guide.stage === "over";
  const is = (/** @type {string} */ one) => status === one;
  const isYours = combat.kind === "shooting" && combat.role === "defender";
  return [
    button(t(is("rolled") ? "combat.rolled" : "combat.roll"), () => battle.fight(combat, "roll"), {
      class: "primary",
      off,
    }),
    button(t("combat.event"), () => battle.fight(combat, "event"), { off: off || Boolean(event) }),
    button(t("combat.byHand"), () => battle.fight(combat, is("marked") ? "reopen" : "mark"), {
      on: is("marked"),
      off: isBusy || is("rolled") || battle.guide.stage === "over",
    }),
    isYours &&
      iconButton("close", t("combat.remove"), () => battle.fight(combat, "remove"), { off }),
  ];
}
