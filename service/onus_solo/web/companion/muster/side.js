/** One side of the plan: its army, how many of each card it fields, and its General. */

import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { button, choice, select } from "../parts/controls.js";
import { goTo } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t } from "../phrases/index.js";
import { armyOf, labelOf, restoreArmy, totals } from "./armies.js";
import { addButton, cardList } from "./cards.js";
import {
  changeLineup,
  changePlan,
  fieldCopy,
  fielded,
  generalOf,
  isDrawn,
  lineupOf,
  MOST_UNITS,
  plan,
} from "./plan.js";
import { armyWords, shelf } from "./shelf.js";

/** @typedef {import("./armies.js").Army} Army */
/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("./plan.js").Side} Side */

/**
 * @param {Plan} chosen
 * @param {Side} side
 */
export function sideSection(chosen, side) {
  const found = armyOf(chosen[side]);
  const army = found?.deleted ? undefined : found;
  const label = army
    ? [
        isDrawn(chosen, side) ? armyWords(army) : h("strong", {}, army.name),
        h("span.change", {}, t("muster.change")),
      ]
    : [h("strong", {}, t("muster.choose")), icon("next")];
  return h(
    `section.stack.${side}`,
    {},
    h("h2", {}, t(`muster.side.${side}`)),
    !army && missing(found),
    button(label, () => chooseArmy(side), { class: "chosen" }),
    army && side === "ai" && drawnOrExact(chosen),
    army && (isDrawn(chosen, side) ? editLink(army, side) : lineup(chosen, side, army)),
  );
}

/** @param {Army | undefined} army */
const missing = (army) =>
  h(
    "div.warning.spread",
    {},
    h("p", {}, army ? t("army.deleted", { name: army.name }) : t("army.gone")),
    army && button(t("army.restore"), () => restoreArmy(army)),
  );

/** @param {Plan} chosen */
const drawnOrExact = ({ exact }) => [
  choice(
    t("muster.aiFields"),
    [
      [false, t("muster.drawn")],
      [true, t("muster.exact")],
    ],
    exact,
    (value) => changePlan({ exact: value }),
  ),
  !exact && h("p.hint", {}, t("muster.drawnHint")),
];

/**
 * @param {Army} army
 * @param {Side} side
 */
const editLink = ({ id }, side) => h("a.button", { href: `#army/${id}/${side}` }, t("muster.edit"));

/**
 * @param {Plan} chosen
 * @param {Side} side
 * @param {Army} army
 */
function lineup(chosen, side, army) {
  const cards = fielded(chosen, side);
  const editing = { army, follow: (/** @type {Army} */ copy) => fieldCopy(side, copy) };
  /** @type {[string, string][]} */
  const leaders = cards.filter((card) => card.copies).map((one) => [one.key, labelOf(cards, one)]);
  /** @type {[string, string][]} */
  const byDie = side === "ai" ? [["", t("muster.firstByDie")]] : [];
  return [
    cards.length > 0 && allOrNone(chosen, side, army),
    cardList(editing, cards, MOST_UNITS, ({ key }, count) =>
      changeLineup(side, ({ counts }) => ({ counts: { ...counts, [key]: count } })),
    ),
    side === "ai" && h("p.sum", {}, t("muster.aiTotal", totals(cards))),
    h("div.halves", {}, addButton(editing), editLink(army, side)),
    leaders.length > 0 &&
      select(t(`muster.general.${side}`), [...byDie, ...leaders], {
        value: generalOf(chosen, side) ?? "",
        onchange: (/** @type {import("../parts/controls.js").Typed} */ event) =>
          changeLineup(side, () => ({ general: event.currentTarget.value })),
      }),
  ];
}

/**
 * So that a few cards are soon picked from a large collection.
 * @param {Plan} chosen
 * @param {Side} side
 * @param {Army} army
 */
function allOrNone(chosen, side, army) {
  const recount = (/** @type {0 | 1} */ share) => {
    const put = (/** @type {Record<string, number> | undefined} */ counts) =>
      changeLineup(side, () => ({ counts }), army.id);
    put(Object.fromEntries(army.cards.map((card) => [card.key, share * card.copies])));
    const remedy = { label: t("common.undo"), action: () => put(lineupOf(chosen, side).counts) };
    notify(t("muster.recounted", totals(fielded(plan(), side))), { remedy });
  };
  return h(
    "div.spread.counting",
    {},
    h("p.hint", {}, t("muster.fieldHint")),
    button(t("muster.all"), () => recount(1), { class: "quiet" }),
    button(t("muster.none"), () => recount(0), { class: "quiet" }),
  );
}

/** @param {Side} side */
function chooseArmy(side) {
  const use = (/** @type {Army} */ army) => {
    changePlan({ [side]: army.id });
    closeSheet();
  };
  const row = (/** @type {Army} */ army) => {
    const isChosen = army.id === plan()[side];
    const label = [armyWords(army), isChosen && icon("check")];
    return button(label, () => use(army), { class: "plain army", "aria-current": isChosen });
  };
  const made = (/** @type {Army} */ army) => {
    use(army);
    return goTo(`#army/${army.id}/${side}`);
  };
  openSheet(() => ({
    title: t(`muster.side.${side}`),
    body: shelf({ heading: "h3", row, made, imported: use }),
  }));
}
