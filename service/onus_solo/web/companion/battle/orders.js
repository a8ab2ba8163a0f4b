/** What the AI does this turn: its cards, its stance, and each unit's order. */

import { h, whenDrawn } from "../lib/html.js";
import { die, icon } from "../lib/icons.js";
import { hasMap, isOnTable, nameOf, unitOf } from "../lib/units.js";
import { button } from "../parts/controls.js";
import { isLasting } from "../parts/notices.js";
import { engagedWith } from "../parts/unit.js";
import { language, listed, t } from "../phrases/index.js";
import { sentence, stressed, why } from "../sheets/why.js";
import { attackButtons, runButton } from "./attacks.js";
import { briefing } from "./briefing.js";
import { arrivals, lastingWarnings, lastTurn, stakes } from "./scenario.js";
import { stepCard } from "./step.js";

/** @typedef {import("./battle.js").Battle} Battle */
/** @typedef {import("../lib/html.js").Content} Content */

/**
 * @typedef {object} Playback
 * @property {import("./playback.js").Step[]} steps
 * @property {number} current -1 for the whole turn.
 * @property {(index: number) => void} go
 */

const FATES_SPELT_OUT = 3;

/**
 * Until a turn's first questions are answered, the orders on show would be the last turn's.
 * @param {Guidance} guide
 */
export const isOpening = (guide) => guide.stage === "ai_orders" && !guide.so_far;

/**
 * @param {Battle} battle
 * @param {Playback} playback
 */
export function ordersPane(battle, playback) {
  const parts = [turnOf(battle, playback), stakes(battle)];
  return [
    lastTurn(battle),
    lastingWarnings(battle),
    arrivals(battle, battle.guide.arrivals),
    // With no map, the objectives may yet need marking at the end.
    battle.view.outcome && !hasMap(battle.board) ? parts.toReversed() : parts,
  ];
}

/**
 * @param {Battle} battle
 * @param {Playback} playback
 */
function turnOf(battle, playback) {
  const { decision, guide } = battle;
  const step = guide.stage === "ai_orders" && guide.step && stepCard(battle, guide.step);
  const answer = decision?.turn ?? decision?.briefing;
  if (isOpening(guide)) return step;
  const yours = guide.stage === "player" && yourTurn(battle);
  if (!decision || !answer) return [yours, setUp(battle)];
  return [
    !decision.turn && yours && [yours, h("h3", {}, t("orders.last"))],
    arrivals(battle, answer.arrivals),
    h(
      "div.box.summary",
      {},
      answer.orders.map((card) => played(icon(card.icon), card)),
      answer.orders.length === 0 && answer.stance && h("p", {}, t("orders.none")),
      guide.so_far?.morale_tests.map((test) => played(icon("flag"), test)),
      answer.stance && stance(answer.stance),
    ),
    warnings(answer.warnings),
    fates(answer.cards ?? []),
    step,
    guide.so_far && carriedOut(guide.so_far),
    decision.briefing && briefing(battle, decision.briefing),
    playback.steps.length > 0 &&
      h(
        "ol.box.list",
        { "aria-label": t("tab.orders") },
        playback.steps.map((_, index) => order(battle, playback, index)),
      ),
    idle(battle, [...answer.waiting, ...(guide.so_far?.waiting ?? [])]),
    decision.turn && yours,
  ];
}

/** @param {Battle} battle */
const yourTurn = (battle) =>
  h(
    "div.box.stack.yours",
    {},
    h("p.lead", {}, t(hasMap(battle.board) ? "orders.yoursOnMap" : "orders.yours")),
    !hasMap(battle.board) && attackButtons(battle),
    battle.board.units
      .filter((unit) => unit.side === "player" && unit.status === "fleeing" && isOnTable(unit))
      .map((unit) => yourFlight(battle, unit)),
  );

/**
 * @param {Battle} battle
 * @param {Unit} unit
 */
function yourFlight(battle, unit) {
  const said = h("p", {}, t("orders.yoursFlees", { name: nameOf(battle.board, unit.id) }));
  if (unit.at) return [said, runButton(battle, unit)];
  const isFree = !engagedWith(battle.board, unit).length;
  return [
    said,
    h(
      "div.halves",
      {},
      button(t("orders.ranClear"), () => battle.disengage(unit), { off: isFree }),
      button(t("orders.ranOff"), () => battle.edit(battle.seen(unit), { status: "gone" })),
    ),
  ];
}

/**
 * What to do with the real cards. A long search is told in one line.
 * @param {NonNullable<SessionBriefing["cards"]>} cards
 */
function fates(cards) {
  const under = cards.filter(({ fate }) => fate === "under");
  const isLong = under.length > FATES_SPELT_OUT;
  const lines = cards.filter((card) => !(isLong && under.includes(card))).map((card) => card.text);
  if (isLong) lines.push(t("orders.under", { count: under.length }));
  return (
    lines.length > 0 &&
    h(
      "ul.box.fates",
      { "aria-label": t("orders.deck") },
      lines.map((line) => h("li", {}, line)),
    )
  );
}

/** @param {GuidedOrders} soFar */
function carriedOut({ given, shots }) {
  const once = [...given, ...shots].filter((one, at, all) => one.text !== all[at - 1]?.text);
  const items = once.map((one) => h("li", {}, played(icon("check"), one)));
  return once.length > 0 && h("ol.box.list.given", { "aria-label": t("orders.given") }, items);
}

/**
 * @param {Battle} battle
 * @param {Waiting[]} waiting
 */
function idle(battle, waiting) {
  // The player has to move these, so they are not folded away with the others.
  const fleeing = waiting.filter(({ rule }) => rule === "move.fleeing");
  const others = waiting.filter((one) => !fleeing.includes(one));
  const isAll =
    waiting.length >= battle.board.units.filter((u) => u.side === "ai" && isOnTable(u)).length;
  return [
    fleeing.map((one) => flight(battle, one)),
    others.length > 0 &&
      h(
        "details",
        { open: isAll },
        h("summary", {}, t("orders.waiting", { count: others.length })),
        h("div.box.list", {}, grouped(battle, others)),
      ),
  ];
}

/**
 * @param {Battle} battle
 * @param {Waiting} fleeing
 */
function flight(battle, fleeing) {
  const unit = unitOf(battle.board, fleeing.unit);
  if (!unit || !isOnTable(unit) || unit.status !== "fleeing") return undefined;
  return h("div.box.stack", {}, sentence(fleeing), unit.at && runButton(battle, unit));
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

/** @param {Battle} battle */
function setUp(battle) {
  const { set_up: setup = battle.notes.get().setup, stage } = battle.guide;
  return [
    stage === "ai_to_play" && h("p.box.lead", {}, t("orders.aiIsDue")),
    setup && [
      h("h3", {}, t("battle.setUp")),
      warnings(setup.warnings),
      h(
        "ol.box.list",
        {},
        setup.steps.map((one) => h("li", {}, sentence(one))),
      ),
    ],
  ];
}

/** @param {Notice[]} notices */
const warnings = (notices) =>
  notices.filter((notice) => !isLasting(notice)).map((notice) => h("p.warning", {}, notice.text));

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
function order(battle, { steps, current, go }, index) {
  const { order: given, shot, text, number, arrows } = steps[index];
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
      why({
        ...given,
        text,
        why: [given.why, shot?.why].join(" ").trim(),
        also: shot && [shot.rule],
      }),
    ),
    shown && h("div.row", { ref: reveal }, objections(battle, steps[index])),
  );
}

/**
 * The real table may have what the map lacks.
 * @param {Battle} battle
 * @param {import("./playback.js").Step} step
 */
function objections(battle, { order: { unit, target, action }, shot }) {
  if (!battle.guide.can_replan) return h("p.hint", {}, t("orders.tooLate"));
  const off = battle.outbox.writes.length > 0;
  /** @type {(label: string, forbidden: Parameters<Battle["forbid"]>[0]) => Content} */
  const object = (label, forbidden) => button(label, () => battle.forbid(forbidden), { off });
  // A shooter that can't reach its target has moved as ordered, so only its shot changes.
  return [
    shot
      ? object(t("orders.cantShoot"), { unit, target: shot.target, shot: true })
      : target && action !== "shoot" && object(t("orders.cantReach"), { unit, target }),
    object(t("orders.leaveAlone"), { unit }),
  ];
}

const reveal = whenDrawn((element) => element.parentElement?.scrollIntoView({ block: "nearest" }));
