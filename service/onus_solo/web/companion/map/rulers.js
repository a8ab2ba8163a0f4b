/** What makes the map a diagram: a ruler along two edges, and the measures of what is picked. */

import { isFeature } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { unitOf } from "../lib/units.js";
import { lengthWords } from "../parts/ground.js";
import { lettering } from "./labels.js";
import { clipped } from "./outlines.js";

/** @typedef {import("./editor.js").Editor} Editor */

const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];
const PIXELS = { betweenMarks: 30, mark: 5 };

/** @param {Editor} editor */
export function rulers(editor) {
  const { pickedGround: picked, table } = editor;
  const at =
    picked && !isFeature(picked) ? picked.at : unitOf(editor.owner.board(), editor.selected)?.at;
  return h(
    "g.labels.rulers",
    { "aria-hidden": true, ...lettering(editor) },
    marks(editor),
    at && offsets(editor, at),
    picked &&
      isFeature(picked) &&
      clipped(picked.outline, table).map((corner, index) => {
        const { x, y } = editor.drawn(corner);
        return [
          h("circle", { cx: x, cy: y, r: 9 * editor.pixel }),
          h("text.corner", { x, y }, index + 1),
        ];
      }),
  );
}

/** @param {Editor} editor */
function marks(editor) {
  const { table, pixel, tableFrame } = editor;
  const step = STEPS.find((one) => editor.scaled(one) > PIXELS.betweenMarks * pixel) ?? Infinity;
  const along = (/** @type {number} */ length) =>
    Array.from({ length: Math.floor(length / step) }, (_, count) => (count + 1) * step);
  const mark = PIXELS.mark * pixel;
  return [
    along(table.width).map((length) => {
      const [x, y] = [editor.scaled(length), tableFrame.height];
      return [
        h("path", { d: `M${x} ${y}v${mark}` }),
        h("text", { x, y: y + mark, dy: "0.7em" }, length),
      ];
    }),
    along(table.depth).map((length) => {
      const { y } = editor.drawn({ x: 0, y: length });
      return [h("path", { d: `M0 ${y}h${-mark}` }), h("text.left", { x: -1.3 * mark, y }, length)];
    }),
  ];
}

/**
 * The two lines along which a tape finds a place.
 * @param {Editor} editor
 * @param {import("./geometry.js").Point} at
 */
function offsets(editor, at) {
  const { x, y } = editor.drawn(at);
  const [board, foot] = [editor.owner.board(), editor.tableFrame.height];
  return [
    h("path.ring.route", { d: `M0 ${y}H${x}V${foot}` }),
    h("text.offset", { x: x / 2, y, dy: "-0.8em" }, lengthWords(board, at.x)),
    h("text.offset", { x, y: (y + foot) / 2 }, lengthWords(board, at.y)),
  ];
}
