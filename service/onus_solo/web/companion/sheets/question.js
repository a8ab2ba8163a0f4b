/** A question about the real table, as large buttons. The last tap needed sends the reply. */

import { catalog, localName } from "../api/catalog.js";
import { h } from "../lib/html.js";
import { die, icon } from "../lib/icons.js";
import { nameOf } from "../lib/units.js";
import { button } from "../parts/controls.js";
import { listed, t } from "../phrases/index.js";

/** @typedef {import("../api/questions.js").Question} Question */

/**
 * @param {Question} question
 * @param {{board: Board, rules?: Partial<Rules>}} game
 * @returns {import("../parts/overlay.js").Sheet}
 */
export function questionSheet(question, game) {
  const { need, so_far: soFar } = question.problem;
  const cards = soFar.orders.map((order) => order.name);
  const { count } = need;
  const card = Math.min(count, question.picked.length + 1);
  const back = () => (question.picked.length ? question.picked.pop() : question.settle("back"));
  return {
    key: `question ${question.number} ${need.name}`,
    title: need.text,
    dismiss: () => question.settle("cancel"),
    body: [
      cards.length > 0 && h("p.hint", {}, t("question.soFar", { cards: listed(cards) })),
      count > 1 && h("p.lead", { role: "status" }, t("question.count", { card, count })),
      h(`div.answers.${need.reply}`, {}, answers(question, game)),
      button(t("question.back"), back, {
        class: "quiet",
        off: !question.number && !question.picked.length,
      }),
    ],
  };
}

/**
 * @param {Question} question
 * @param {{board: Board, rules?: Partial<Rules>}} game
 */
function answers(question, { board, rules }) {
  const { reply, options, name } = question.problem.need;
  const offer = (/** @type {any} */ label, /** @type {unknown} */ item) =>
    button(label, () => pick(question, item), { off: question.settled });
  switch (reply) {
    case "face":
      return options.map((face) => offer(die(Number(face)), face));
    case "order": {
      const { orders } = rules?.cards ?? catalog().cards;
      return orders
        .filter((card) => options.includes(card.id))
        .map((card) => {
          const times = question.picked.filter(({ order }) => order === card.id).length;
          const tally = times > 0 && h("span.count", {}, times);
          return offer([icon(card.icon), h("span", {}, localName(card)), tally], {
            order: card.id,
          });
        });
    }
    case "usable":
      return [
        offer(t("question.usable"), { usable: true }),
        offer(t("question.unusable"), { usable: false }),
      ];
    case "units":
      return unitAnswers(question, board);
    default:
      return [
        offer(t("common.yes"), { name, value: true }),
        offer(t("common.no"), { name, value: false }),
      ];
  }
}

/**
 * @param {Question} question
 * @param {unknown} item
 */
function pick(question, item) {
  question.picked.push(item);
  if (question.picked.length >= question.problem.need.count) question.settle(question.picked);
}

/**
 * Any number of units, so the player says when that is all. One unit alone is a yes or a no.
 * @param {Question} question
 * @param {Board} board
 */
function unitAnswers(question, board) {
  const { options, name } = question.problem.need;
  const { picked } = question;
  const send = () => question.settle([{ name, value: question.picked }]);
  const toggle = (/** @type {string} */ id) => {
    question.picked = picked.includes(id) ? picked.filter((one) => one !== id) : [...picked, id];
    if (options.length === 1) send();
  };
  return [
    options
      .map(String)
      .map((id) => button(nameOf(board, id), () => toggle(id), { on: picked.includes(id) })),
    button(t(picked.length ? "question.those" : "question.none"), send, { class: "primary" }),
  ];
}
