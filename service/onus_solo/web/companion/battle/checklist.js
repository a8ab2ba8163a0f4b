/** A briefing, to tick off with a ruler in hand. Ticking a charge also records the contact. */

import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { nameOf, unitOf } from "../lib/units.js";
import { button } from "../parts/controls.js";
import { listed, t } from "../phrases/index.js";
import { why } from "../sheets/why.js";

/** @typedef {import("./battle.js").Battle} Battle */
/** @typedef {import("./device.js").Tick} Tick */

const TARGETS_SHOWN = 8;

/**
 * What has been ticked in this briefing, by entry.
 * @param {Battle} battle
 * @param {SessionBriefing} answer
 */
export function ticksOf(battle, answer) {
  const { ticks } = battle.notes.get();
  return ticks?.of === fingerprint(answer) ? ticks.entries : {};
}

/**
 * The same in either language, and different for a turn played again with other dice.
 * @param {SessionBriefing} answer
 */
const fingerprint = ({ turn, briefing }) =>
  [turn, ...briefing.map(({ unit, action, order }) => `${unit} ${action} ${order}`)].join();

/**
 * @param {Battle} battle
 * @param {SessionBriefing} answer
 */
export function checklist(battle, answer) {
  if (!answer.briefing.length) return undefined;
  const ticks = ticksOf(battle, answer);
  const done = Object.values(ticks).flatMap((tick) => tick ?? []);
  const played = answer.orders.filter((card) => !card.unplayed);
  const left = (/** @type {string | undefined} */ id) =>
    played.reduce((sum, card) => sum + (card.order === id ? card.capacity : 0), 0) -
    done.filter(({ order }) => order === id).length;
  const cards = [...new Set(played.map((card) => card.order))];
  const acted = answer.briefing.filter((_, index) => ticks[index]).map((entry) => entry.unit);
  const items = answer.briefing.map((entry, index) => {
    const order = [entry.order, entry.or_order].find((id) => left(id) > 0);
    const mark = (/** @type {Tick | undefined} */ tick) => {
      battle.notes.put({
        ticks: { of: fingerprint(answer), entries: { ...ticks, [index]: tick } },
      });
      return record(battle, entry, tick, ticks[index]);
    };
    return item(battle, entry, ticks[index], acted.includes(entry.unit) ? undefined : order, mark);
  });
  const count = cards.reduce((sum, id) => sum + left(id), 0);
  return [
    h("p.tally", {}, h("strong", {}, t("checklist.left", { count })), ` ${t("checklist.how")}`),
    h("ol.box.list", { "aria-label": t("tab.orders") }, items),
  ];
}

/**
 * @param {Battle} battle
 * @param {BriefingEntry} entry
 * @param {Tick | undefined} tick
 * @param {Tick | undefined} undone
 */
function record(battle, entry, tick, undone) {
  // A unit may have been taken out of the game since the briefing.
  if (!unitOf(battle.board, entry.unit)) return undefined;
  if (entry.action === "disengage" && tick) return battle.edit(entry.unit, { engaged_with: [] });
  const target = (tick ?? undone)?.target;
  if (entry.action !== "charge" || !target || !unitOf(battle.board, target)) return undefined;
  const side = entry.flank_only.includes(target) ? "flank" : "front";
  return battle.engage(entry.unit, target, tick && side);
}

/**
 * @param {Battle} battle
 * @param {BriefingEntry} entry
 * @param {Tick | undefined} tick
 * @param {string | undefined} order The card that would serve, if one is left.
 * @param {(tick: Tick | undefined) => unknown} mark
 */
function item(battle, entry, tick, order, mark) {
  const name = (/** @type {string} */ id) => nameOf(battle.board, id);
  const box = button(icon("check"), () => mark(tick || !order ? undefined : { order }), {
    class: "tick",
    role: "checkbox",
    "aria-checked": Boolean(tick),
    "aria-label": t("checklist.done", { name: name(entry.unit) }),
    off: !tick && !order,
  });
  const verb = entry.action === "charge" ? "checklist.charged" : "checklist.shot";
  return h(
    "li.entry",
    { class: !order && "spent" },
    box,
    h(
      "div.words",
      {},
      h("h3", {}, name(entry.unit)),
      tick?.target && h("small", {}, t(verb, { name: name(tick.target) })),
    ),
    why(entry),
    order && particulars(entry, name, (target) => mark({ order, target })),
  );
}

/**
 * @param {BriefingEntry} entry
 * @param {(id: string) => string} name
 * @param {(target: string) => unknown} aim
 */
function particulars(entry, name, aim) {
  const { action, targets, flank_only: flankOnly, forbidden } = entry;
  const aimed = action === "charge" || action === "shoot" ? targets : [];
  const buttons = aimed.map((target, index) => {
    const note = flankOnly.includes(target) && h("small", {}, t("checklist.flankOnly"));
    return button([h("small", {}, index + 1), name(target), note], () => aim(target));
  });
  const rest = buttons.splice(TARGETS_SHOWN);
  return h(
    "div.stack",
    {},
    h("p", {}, `${entry.condition} `, h("strong", {}, entry.instruction)),
    buttons.length > 0 &&
      h("div.row.targets", { role: "group", "aria-label": t("checklist.targets") }, buttons),
    rest.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("checklist.moreTargets", { count: rest.length })),
        h("div.row.targets", {}, rest),
      ),
    forbidden.length > 0 &&
      h("small", {}, t("checklist.never", { names: listed(forbidden.map(name)) })),
    h("p", {}, h("strong", {}, `${t("checklist.otherwise")} `), entry.otherwise),
  );
}
