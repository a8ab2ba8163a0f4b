/** What the AI does this turn: its cards, its stance, and each unit's order. */

import { catalog } from "../api/catalog.js";
import { die, icon } from "../lib/icons.js";
import { nameOf } from "../lib/units.js";
import { h } from "../lib/view.js";
import { button } from "../parts/controls.js";
import { t, word } from "../phrases/index.js";
import { sentence, why } from "../sheets/why.js";
import { checklist } from "./checklist.js";

/** @typedef {import("./battle.js").Battle} Battle */
/** @typedef {import("../lib/view.js").Content} Content */

/**
 * @typedef {object} Playback
 * @property {import("./playback.js").Step[]} steps
 * @property {number} current -1 for the whole turn.
 * @property {(index: number) => void} go
 */

/**
 * @param {Battle} battle
 * @param {Playback} playback
 */
export function ordersPane(battle, playback) {
  const { decision } = battle;
  const answer = decision?.turn ?? decision?.briefing;
  if (!decision || !answer) return setUp(battle);
  return [
    h(
      "div.box.list",
      {},
      answer.stance && stance(answer.stance),
      answer.orders.map((order) => card(icon(order.icon), order.name, order)),
    ),
    warnings(answer.warnings),
    answer.cards &&
      answer.cards.length > 0 &&
      h(
        "ul.box.fates",
        { "aria-label": t("orders.deck") },
        answer.cards.map((fate) => h("li", {}, fate.text)),
      ),
    decision.briefing
      ? checklist(battle, decision.briefing)
      : playback.steps.length > 0 &&
        h(
          "ol.box.list",
          { "aria-label": t("tab.orders") },
          playback.steps.map((_, index) => step(battle, playback, index)),
        ),
    answer.waiting.length > 0 &&
      h(
        "details",
        { open: !playback.steps.length && !decision.briefing?.briefing.length },
        h("summary", {}, t("orders.waiting", { count: answer.waiting.length })),
        h("div.box.list", {}, answer.waiting.map(sentence)),
      ),
  ];
}

/** @param {Battle} battle */
function setUp(battle) {
  const { setup } = battle.notes.get();
  if (!setup) return h("p.hint", {}, t("orders.none"));
  return [
    h("p.box.lead", {}, t(setup.first === "ai" ? "setup.aiFirst" : "setup.playerFirst")),
    warnings(setup.warnings),
    h(
      "ol.box.list",
      {},
      setup.steps.map((one) => h("li", {}, sentence(one))),
    ),
  ];
}

/** @param {Notice[]} notices */
const warnings = (notices) => notices.map((notice) => h("p.warning", {}, notice.text));

/**
 * @param {Content} picture
 * @param {string} title
 * @param {Order | Stance} decision
 * @param {Content} [more]
 */
const card = (picture, title, decision, more) =>
  h(
    "div.played",
    {},
    h("span.emblem", {}, picture),
    h("div.words", {}, h("h3", {}, title), h("small", {}, decision.text)),
    why(decision),
    more,
  );

/** @param {Stance} rolled */
function stance(rolled) {
  const ruling = catalog().rules.rulings.find(({ id }) => id === `stance.${rolled.name}`);
  const face = rolled.rolls.at(-1);
  const modifiers = rolled.modifiers.map((modifier) => h("div.modifier", {}, sentence(modifier)));
  return card(face ? die(face) : icon("swords"), ruling?.title ?? rolled.name, rolled, modifiers);
}

/**
 * @param {Battle} battle
 * @param {Playback} playback
 * @param {number} index
 */
function step(battle, { steps, current, go }, index) {
  const { order, number, arrow } = steps[index];
  const shown = index === current;
  const label = [
    h(`span.number.${arrow?.kind}`, {}, number),
    h(
      "span",
      {},
      arrow?.kind === "shot" && h("strong", {}, `${word("combat", "shooting")}. `),
      order.text,
    ),
  ];
  const reveal = (/** @type {HTMLElement} */ element) =>
    queueMicrotask(() => element.parentElement?.scrollIntoView({ block: "nearest" }));
  return h(
    "li.step",
    { class: shown && "current" },
    h(
      "div.spread",
      {},
      button(label, () => go(shown ? -1 : index), { class: "plain", "aria-current": shown }),
      why(order),
    ),
    shown &&
      h("div.row", { key: battle.view.revision, mounted: reveal }, objections(battle, order)),
  );
}

/**
 * The real table has woods and hills that the map lacks.
 * @param {Battle} battle
 * @param {Activation | Shot} order
 */
function objections(battle, { unit, target }) {
  if (!battle.canReplan) return h("p.hint", {}, t("orders.tooLate"));
  const name = target ? nameOf(battle.board, target) : "";
  return [
    target && button(t("orders.cantReach"), () => battle.forbid({ unit, target }), { title: name }),
    button(t("orders.leaveAlone"), () => battle.forbid({ unit })),
  ];
}
