/** The ruling behind a decision, and whose it is. */

import { catalog, unquoted } from "../api/catalog.js";
import { h } from "../lib/html.js";
import { button, sourceTag } from "../parts/controls.js";
import { openSheet } from "../parts/overlay.js";
import { t } from "../phrases/index.js";

/** @typedef {{rule: string, text: string, why?: string, displaced?: string, also?: string[]}} Ruled */

/** @param {Ruled} decision */
export function why(decision) {
  const open = () =>
    openSheet(() => ({
      title: t("why.title"),
      body: [
        h("blockquote", {}, decision.text),
        decision.why && h("p.reasons", {}, decision.why),
        h("p.hint", {}, t("why.rule")),
        ruling(decision.rule),
        decision.also?.map((id) => [h("p.hint", {}, t("why.also")), ruling(id)]),
        decision.displaced && [h("p.hint", {}, t("why.displaced")), ruling(decision.displaced)],
      ],
    }));
  return button(t("why.button"), open, { class: "quiet why" });
}

/**
 * A decision's sentence, with its "why?".
 * @param {Ruled} decision
 */
export const sentence = (decision) => h("div.spread", {}, h("p", {}, decision.text), why(decision));

/**
 * A sentence with whatever it is about, the words before a colon outside brackets, in bold.
 * @param {string} words
 */
export function stressed(words) {
  const text = words.replace(/(?<=\d) (?=(UD|cm|in|pulg)\b)/g, "\u00a0"); // a length stays on one line
  const colon = text.match(/^(?:[^:(]|\([^)]*\))*:(?= )/)?.[0].length ?? 0;
  return [colon > 0 && h("strong", {}, text.slice(0, colon)), text.slice(colon)];
}

/** @param {string} id */
const rulingOf = (id) => catalog().rules.rulings.find((one) => one.id === id);

/** @param {string} id */
export function rulingBox(id) {
  const found = rulingOf(id);
  return found && h("section.box.stack", {}, explained(found));
}

/** @param {string} id */
function ruling(id) {
  const { sections, terms } = catalog().rules;
  const section = sections.find((one) => one.id === rulingOf(id)?.section);
  return [
    rulingBox(id),
    section &&
      h(
        "details",
        {},
        h("summary", {}, t("why.more")),
        h(
          "div.stack",
          {},
          h("h3", {}, section.title),
          h("p", {}, unquoted(section.text)),
          terms.map(explained),
        ),
      ),
  ];
}

/** @param {Omit<Ruling, "section">} entry */
const explained = ({ title, origin, text, house }) => [
  h("div.spread", {}, h("h3", {}, title), sourceTag(origin)),
  h("p", {}, unquoted(text)),
  house && h("p", {}, h("strong", {}, `${t("why.ours")} `), unquoted(house)),
];
