/** What the AI does this turn: its cards, its stance, and each unit's order. */

import { h, whenDrawn } from "../lib/html.js";
import { die, icon } from "../lib/icons.js";
import { nameOf } from "../lib/units.js";
import { button } from "../parts/controls.js";
import { language, listed, t } from "../phrases/index.js";
import { sentence, stressed, why } from "../sheets/why.js";
import { checklist } from "./checklist.js";

/** @typedef {import("./battle.js").Battle} Battle */
/** @typedef {import("../lib/html.js").Content} Content */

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
  // The player has to move these, so they are not folded away with the others.
  const fleeing = answer.waiting.filter(({ rule }) => rule === "move.fleeing");
  const waiting = answer.waiting.filter((one) => !fleeing.includes(one));
  return [
    h(
      "div.box.summary",
      {},
      answer.orders.map((order) => played(icon(order.icon), order)),
      answer.stance && stance(answer.stance),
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
    fleeing.length > 0 && h("div.box.list", {}, grouped(battle, fleeing)),
    waiting.length > 0 &&
      h(
        "details",
        { open: !playback.steps.length && !decision.briefing?.briefing.length },
        h("summary", {}, t("orders.waiting", { count: waiting.length })),
        h("div.box.list", {}, grouped(battle, waiting)),
      ),
    decision.briefing && stalemate(battle),
  ];
}

/**
 * One sentence for all the units that wait for one reason.
 * @param {Battle} battle
 * @param {Waiting[]} waiting
 */
function grouped(battle, waiting) {
  const reasons = waiting.map(({ rule, reason, text }) => `${rule} ${reason ?? text}`);
  return [...new Set(reasons)].map((reason) => {
    const [first, ...others] = waiting.filter((_, index) => reasons[index] === reason);
    const names = listed([first, ...others].map(({ unit }) => nameOf(battle.board, unit)));
    return sentence(others.length ? { ...first, text: `${names}: ${first.reason}.` } : first);
  });
}

/**
 * Without a map the AI can't see that nothing is happening, so the player may tell it.
 * @param {Battle} battle
 */
function stalemate(battle) {
  const { rules, outcome } = battle.view;
  if (!rules.logic || outcome || battle.melees.length) return undefined;
  const attack = () => battle.playTurn([{ name: "stalemate", value: true }]);
  return button(t("orders.stalemate"), attack, { class: "quiet", off: battle.deciding });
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
 * @param {Content} emblem
 * @param {{rule: string, text: string}} decision
 */
const played = (emblem, decision) =>
  h(
    "div.played",
    {},
    h("span.emblem", {}, emblem),
    h("p", {}, stressed(decision.text)),
    why(decision),
  );

/** @param {Stance} rolled */
function stance(rolled) {
  const face = rolled.rolls.at(-1);
  const signed = new Intl.NumberFormat(language, { signDisplay: "always" });
  return [
    played(face ? die(face) : icon("swords"), rolled),
    rolled.modifiers.map((modifier) => played(signed.format(modifier.value), modifier)),
  ];
}

/**
 * @param {Battle} battle
 * @param {Playback} playback
 * @param {number} index
 */
function step(battle, { steps, current, go }, index) {
  const { order, shot, text, number, arrows } = steps[index];
  const shown = index === current;
  const label = [
    h(`span.number.${arrows.at(-1)?.kind}`, {}, number),
    h("span", {}, stressed(text)),
  ];
  return h(
    "li.step",
    { class: shown && "current" },
    h(
      "div.spread",
      {},
      button(label, () => go(shown ? -1 : index), { class: "plain", "aria-current": shown }),
      why({ ...order, text, also: shot && [shot.rule] }),
    ),
    shown &&
      h("div.row", { key: battle.view.revision, ref: reveal }, objections(battle, steps[index])),
  );
}

/**
 * The real table has woods and hills that the map lacks.
 * @param {Battle} battle
 * @param {import("./playback.js").Step} step
 */
function objections(battle, { order: { unit, target }, shot }) {
  if (!battle.canReplan) return h("p.hint", {}, t("orders.tooLate"));
  return [
    shot &&
      button(t("orders.cantSee"), () => battle.forbid({ unit, target: shot.target, shot: true })),
    target && button(t("orders.cantReach"), () => battle.forbid({ unit, target })),
    button(t("orders.leaveAlone"), () => battle.forbid({ unit })),
  ];
}

const reveal = whenDrawn((element) => element.parentElement?.scrollIntoView({ block: "nearest" }));
