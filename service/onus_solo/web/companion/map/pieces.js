/** The cards in their places on the table, and the marks that go with one. */

import { h } from "../lib/html.js";
import { isToCome, nameOf, tagOf } from "../lib/units.js";
import { describe } from "../parts/unit.js";
import { t } from "../phrases/index.js";
import { UD } from "./camera.js";
import { card } from "./card.js";
import { lettering } from "./labels.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("./editor.js").Placed} Placed */

/**
 * @param {Editor} editor
 * @param {Position} at
 */
export function placing(editor, at) {
  const { x, y } = editor.drawn(at);
  return `translate(${x} ${y}) rotate(${at.facing})`;
}

/**
 * Where each unit that can't be picked up yet will come on.
 * @param {Editor} editor
 * @param {Placed[]} cards
 * @param {Board} board
 */
export const toCome = (editor, cards, board = editor.owner.board()) =>
  board.units
    .filter((unit) => isToCome(unit) && cards.every(({ id }) => id !== unit.id))
    .map(
      ({ at, ...unit }) =>
        at && [
          ghost(editor, unit, at, `rect.awaited.${unit.side}`),
          turnDue(editor, { ...unit, at }),
        ],
    );

/**
 * @param {Editor} editor
 * @param {Placed} unit
 */
export function turnDue(editor, { at, arrives }) {
  const { x, y } = editor.drawn(at);
  return (
    arrives &&
    h("g.labels", lettering(editor, 9), h("text", { x, y }, t("map.arrives", { turn: arrives })))
  );
}

/**
 * @param {Editor} editor
 * @param {Placed} unit
 * @param {import("../lib/html.js").Props} reached
 */
export function piece(editor, unit, reached) {
  const { width, depth } = editor.sizeOf(unit);
  const name = nameOf(editor.owner.board(), unit.id);
  return h(
    `g.piece.${unit.side}`,
    {
      key: unit.id,
      "data-unit": unit.id,
      transform: placing(editor, unit.at),
      class: unit.arrives && "to-come",
      ...reached,
    },
    h("title", {}, `${name}, ${describe(unit)}`),
    card(unit, tagOf(editor.owner.board(), unit), editor.scaled(width), editor.scaled(depth)),
  );
}

/**
 * @param {Editor} editor
 * @param {Unit} unit
 * @param {Position} at
 * @param {string} [selector]
 */
export function ghost(editor, unit, at, selector = "rect.ghost") {
  const size = editor.sizeOf(unit);
  const [width, height] = [editor.scaled(size.width), editor.scaled(size.depth)];
  const box = { x: -width / 2, y: -height / 2, width, height, rx: 6 };
  return h(selector, { ...box, transform: placing(editor, at) });
}

/**
 * The knob that turns the selected card. It lies under the cards, so that it hides none.
 * @param {Editor} editor
 * @param {Placed} unit
 */
export function handle(editor, unit) {
  const front = -editor.scaled(editor.sizeOf(unit).depth) / 2;
  const knob = front - 0.9 * UD;
  return [
    editor.held && ghost(editor, unit, editor.held.from),
    h(
      "g.handle",
      { "data-unit": unit.id, transform: placing(editor, unit.at) },
      h("path", { d: `M0 ${front}V${knob}` }),
      h("circle.reach", { cy: knob, r: 0.5 * UD }),
      h("circle", { cy: knob, r: 0.2 * UD }),
    ),
  ];
}
