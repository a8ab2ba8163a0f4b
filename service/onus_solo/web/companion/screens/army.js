/** One army: its cards, its name, and its file. */

import { h } from "../lib/html.js";
import {
  armyOf,
  changeArmy,
  copyArmy,
  deleteArmy,
  MOST_CARDS,
  restoreArmy,
  totals,
} from "../muster/armies.js";
import { addButton, cardList, changeCard } from "../muster/cards.js";
import { changePlan, fieldCopy, plan, SIDES } from "../muster/plan.js";
import { exportButtons } from "../muster/spreadsheets.js";
import { button } from "../parts/controls.js";
import { goTo, topBar } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { sheetsClosed } from "../parts/overlay.js";
import { t } from "../phrases/index.js";
import { askName } from "../sheets/name.js";

/** @typedef {import("../muster/armies.js").Army} Army */

/**
 * @param {string} id
 * @param {import("../muster/plan.js").Side} [side] The side of the plan that it was opened from.
 */
export function armyScreen(id, side) {
  const back = side ? "#muster" : "#armies";
  /** The screen stays, so that nothing moves under a finger; only its address changes. */
  const follow = async (/** @type {Army} */ copy) => {
    if (side && plan()[side] === id) fieldCopy(side, copy);
    id = copy.id;
    await sheetsClosed();
    history.replaceState(null, "", ["#army", id, side].filter(Boolean).join("/"));
  };
  return () => {
    const army = armyOf(id);
    const editing = army && !army.deleted && { army, follow };
    return [
      topBar(army?.name ?? t("shelf.title"), back),
      h(
        "main.page.stack.library.one",
        { class: side ?? "player" },
        editing ? [cards(editing), actions(editing, back), !side && uses(army)] : missing(army),
      ),
    ];
  };
}

/** @param {import("../muster/cards.js").Editing} editing */
function cards(editing) {
  const { army } = editing;
  return [
    army.cards.length > 0 && h("p.hint", {}, t("army.countHint")),
    cardList(editing, army.cards, MOST_CARDS, (card, copies) =>
      changeCard(editing, card, { copies }),
    ),
    army.cards.length > 0 && h("p.sum", {}, t("army.totals", totals(army.cards))),
    addButton(editing),
    h("p.hint", {}, t(army.builtIn ? "army.builtInHint" : "army.savedHint")),
  ];
}

/**
 * @param {import("../muster/cards.js").Editing} editing
 * @param {string} back
 */
function actions({ army, follow }, back) {
  const rename = () =>
    askName(t("army.rename"), (name) => changeArmy(army, () => ({ name })), army);
  const copy = () => {
    const made = copyArmy(army);
    notify(t("army.copied", { name: made.name }));
    return follow(made);
  };
  const remove = () => {
    deleteArmy(army);
    const remedy = { label: t("common.undo"), action: () => restoreArmy(army) };
    // A change of screen clears the news, so this comes after it.
    const tell = () => notify(t("army.deleted", { name: army.name }), { remedy });
    addEventListener("hashchange", tell, { once: true });
    location.replace(back);
  };
  return h(
    "div.halves",
    {},
    exportButtons(army),
    !army.builtIn && button(t("army.rename"), rename),
    button(t("army.copy"), copy),
    !army.builtIn && button(t("army.delete"), remove),
  );
}

/** @param {Army} army */
const uses = ({ id, cards }) =>
  cards.length > 0 &&
  h(
    "div.halves",
    {},
    SIDES.map((side) => {
      const use = () => {
        changePlan({ [side]: id });
        return goTo("#muster");
      };
      return button(t(`army.use.${side}`), use, { class: "primary" });
    }),
  );

/** @param {Army | undefined} army */
const missing = (army) => [
  h("p.warning", {}, army ? t("army.deleted", { name: army.name }) : t("army.gone")),
  army && button(t("army.restore"), () => restoreArmy(army)),
];
