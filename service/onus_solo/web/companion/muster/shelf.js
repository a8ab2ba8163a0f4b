/** All the armies as a list, and the ways to add one. */

import { catalog } from "../api/catalog.js";
import { h } from "../lib/html.js";
import { button } from "../parts/controls.js";
import { t } from "../phrases/index.js";
import { askName } from "../sheets/name.js";
import { addArmy, builtInArmies, keptArmies, totals } from "./armies.js";
import { importButton, templateButtons } from "./spreadsheets.js";

/** @typedef {import("./armies.js").Army} Army */

/** @param {Army} army */
export const armyWords = ({ name, cards }) =>
  h("span.words", {}, h("strong", {}, name), h("small", {}, t("army.totals", totals(cards))));

/**
 * @param {object} uses
 * @param {string} uses.heading The tag that its headings take.
 * @param {(army: Army) => import("../lib/html.js").Content} uses.row
 * @param {(army: Army) => unknown} uses.made
 * @param {(army: Army) => unknown} [uses.imported]
 */
export function shelf({ heading, row, made, imported }) {
  const list = (/** @type {Army[]} */ some) =>
    h(
      "ul.box.list",
      {},
      some.map((army) => h("li.spread", { key: army.id }, row(army))),
    );
  const make = () => askName(t("army.new"), (name) => made(addArmy(name, [])));
  const kept = keptArmies();
  // A sheet would take a chosen file for typing, and ask before it closes.
  const oninput = (/** @type {Event} */ event) => event.stopPropagation();
  return [
    h(heading, {}, t("shelf.kept")),
    kept.length ? list(kept) : h("p.hint", {}, t("shelf.none")),
    h("div.halves", { oninput }, button(t("army.new"), make), importButton(imported)),
    templateButtons(),
    h(heading, {}, t("shelf.builtIn")),
    list(builtInArmies()),
    h("p.hint", {}, catalog().rosters.note),
  ];
}
