/** An army's cards as a list. Every change is saved at once. */

import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { glyphOf } from "../lib/units.js";
import { button, stepper } from "../parts/controls.js";
import { notify } from "../parts/notices.js";
import { closeSheet } from "../parts/overlay.js";
import { traitNames } from "../parts/traits.js";
import { numbers } from "../parts/unit.js";
import { t } from "../phrases/index.js";
import { editProfile } from "../sheets/profile.js";
import { changeArmy, copyArmy, labelOf, MOST_CARDS, newKey, totals } from "./armies.js";

/** @typedef {import("./armies.js").Army} Army */
/** @typedef {import("./armies.js").Card} Card */

/**
 * @typedef {object} Editing
 * @property {Army} army
 * @property {(copy: Army) => unknown} follow Told when a change has made the player's own copy.
 */

/**
 * @param {Editing} editing
 * @param {(cards: Card[]) => Card[]} change
 * @returns {Army} The army that was changed.
 */
export function changeCards({ army, follow }, change) {
  const own = army.builtIn ? copyArmy(army) : army;
  if (own !== army) {
    follow(own);
    notify(t("army.copied", { name: own.name }));
  }
  changeArmy(own, ({ cards }) => ({ cards: change(cards) }));
  return own;
}

/**
 * Changes only these fields, so that another tab's change to the card stands. If that tab has
 * removed the card, it is back.
 * @param {Editing} editing
 * @param {Card} card
 * @param {Partial<Card>} change
 */
export const changeCard = (editing, card, change) =>
  changeCards(editing, (cards) =>
    (cards.some(({ key }) => key === card.key) ? cards : [...cards, card]).map((one) =>
      one.key === card.key ? { ...one, ...change } : one,
    ),
  );

/** @param {Editing} editing */
export function addButton(editing) {
  const add = (/** @type {Profile} */ card) =>
    changeCards(editing, (cards) => [...cards, { ...card, copies: 1, key: newKey() }]);
  const { cards } = editing.army;
  const open = () =>
    Math.max(totals(cards).units, cards.length) < MOST_CARDS
      ? editProfile(undefined, add)
      : notify(t("army.full", { most: MOST_CARDS }), { error: true });
  return button(t("muster.type"), open);
}

/**
 * @param {Editing} editing
 * @param {number} index
 */
function edit(editing, index) {
  const card = editing.army.cards[index];
  const save = (/** @type {Profile} */ typed) => {
    const changes = Object.entries(typed).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(card, name)),
    );
    if (changes.length) changeCard(editing, card, Object.fromEntries(changes));
  };
  const without = (/** @type {Card[]} */ cards) => cards.filter(({ key }) => key !== card.key);
  const remove = () => {
    closeSheet();
    const own = changeCards(editing, without);
    const action = () =>
      changeArmy(own, ({ cards }) => ({ cards: without(cards).toSpliced(index, 0, card) }));
    const said = t("army.cardRemoved", { name: labelOf(editing.army.cards, card), army: own.name });
    notify(said, { remedy: { label: t("common.undo"), action } });
  };
  editProfile(card, save, button(t("muster.remove"), remove));
}

/**
 * @param {Editing} editing
 * @param {Card[]} cards The army's, in its order, with `copies` as the number to show.
 * @param {number} most In all.
 * @param {(card: Card, copies: number) => unknown} count
 */
export function cardList(editing, cards, most, count) {
  if (!cards.length) return h("p.box.hint", {}, t("army.empty"));
  const room = Math.max(0, most - totals(cards).units);
  const rows = cards.map((card, index) => {
    const name = labelOf(cards, card);
    const traits = traitNames(card);
    const label = [
      h("span.badge", {}, icon(glyphOf(card))),
      h(
        "span.words",
        {},
        h("strong", {}, name),
        h("small", {}, numbers(card), traits && h("span.mark", {}, traits)),
      ),
    ];
    return h(
      "li.unit",
      { key: card.key },
      button(label, () => edit(editing, index), { class: "plain" }),
      stepper(
        { less: t("muster.fewer", { name }), more: t("muster.more", { name }) },
        card.copies,
        card.copies + room,
        (copies) => count(card, copies),
      ),
    );
  });
  return h("ul.box.list.cards", {}, rows);
}
