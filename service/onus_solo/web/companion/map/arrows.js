/** The arrows of the AI's orders, and their numbers. */

import { h } from "../lib/html.js";
import { UD } from "./camera.js";
import { bearing, beside, distance, step } from "./geometry.js";
import { placing } from "./pieces.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("./geometry.js").Point} Point */

/**
 * @typedef {object} Arrow
 * @property {"move" | "charge" | "shot"} kind
 * @property {number} number
 * @property {Unit} unit
 * @property {Position} from
 * @property {Point} to
 */

const BADGE_UD = 0.6;

/**
 * An arrow stops at the edge of the card that it points to, so that the name stays readable.
 * @param {Editor} editor
 * @param {Arrow} arrow
 */
export function shaft(editor, arrow) {
  const start = tailOf(editor, arrow);
  const length = editor.scaled(distance(start, arrow.to) - editor.sizeOf(arrow.unit).depth / 2);
  return h(
    `g.${arrow.kind}`,
    { transform: placing(editor, start) },
    length > 0.7 * UD && [
      h("path.line", { d: `M0 0V${28 - length}` }),
      h("path.head", { d: `M0 ${-length}l22 36h-44z` }),
    ],
  );
}

/**
 * One number for each order, near its arrow's tail, and clear of the cards and the other numbers.
 * @param {Editor} editor
 * @param {Arrow[]} arrows
 * @param {Board | undefined} board
 */
export function badges(editor, arrows, board) {
  const { table } = editor;
  /** @type {import("./geometry.js").Rectangle[]} */
  const taken = editor.rectangles(board);
  const size = { width: BADGE_UD * table.ud, depth: BADGE_UD * table.ud };
  return arrows
    .filter((arrow, at) => arrow.number !== arrows[at - 1]?.number)
    .map((arrow) => {
      const place = beside({ ...tailOf(editor, arrow), ...size }, taken, table);
      taken.push({ ...place, ...size });
      const { x, y } = editor.drawn(place);
      return [h("circle", { cx: x, cy: y, r: 28 }), h("text", { x, y: y + 13 }, arrow.number)];
    });
}

/**
 * Where an arrow starts, facing along it: clear of a shooter, and behind a card that barely moves.
 * @param {Editor} editor
 * @param {Arrow} arrow
 */
function tailOf(editor, { kind, unit, from, to }) {
  const { depth } = editor.sizeOf(unit);
  const length = distance(from, to);
  const heading = { ...from, facing: length ? bearing(from, to) : from.facing };
  const ahead = kind === "shot" ? 0.75 * depth : Math.min(0, length - 0.8 * depth);
  return { ...heading, ...step(heading, ahead) };
}
