/** The names on the map. Each takes the first of its places that is clear of cards and names. */

import { groundName, holderOf } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { isLost } from "../lib/units.js";
import { worth } from "../parts/ground.js";
import { word } from "../phrases/index.js";
import { UD } from "./camera.js";
import { clamp } from "./geometry.js";
import { clipped, placesWithin } from "./outlines.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {Point & {width: number, height: number}} Box About its centre, in the drawing. */

const PIXELS = 10;
/** Of a letter and of a line, as shares of the font's size. */
const LETTER = 0.62;
const LINE = 1.15;

/**
 * For words that stay readable however far out the view is.
 * @param {Editor} editor
 */
export function lettering({ pixel }, pixels = PIXELS) {
  const size = clamp(0.3 * UD, pixels * pixel, 1.6 * pixels * pixel);
  return { "font-size": size, "stroke-width": size / 4 };
}

/**
 * A name that has no room is left out, until the view is closer. A tap tells it anyway.
 * @param {Editor} editor
 * @param {Score | undefined} score
 */
export function labels(editor, score) {
  const { terrain = [], objectives = [], units } = editor.owner.board();
  const { "font-size": size } = lettering(editor);
  const taken = units.flatMap((unit) =>
    unit.at && !isLost(unit) ? boxOf(editor, unit, unit.at) : [],
  );
  /** @type {(lines: string[], kind: string, places: (box: Omit<Box, "x" | "y">) => Point[]) => any} */
  const write = (lines, kind, places) => {
    const width = LETTER * size * Math.max(...lines.map((line) => line.length));
    const shape = { width, height: LINE * size * lines.length };
    const box = places(shape)
      .map((at) => onTheTable({ ...at, ...shape }, editor.tableFrame))
      .find((one) => taken.every((other) => !overlap(one, other)));
    if (!box) return undefined;
    taken.push(box);
    return lines.map((line, at) => {
      const y = box.y + LINE * size * (at - (lines.length - 1) / 2);
      return h("text", { x: box.x, y, class: kind }, line);
    });
  };
  const ofObjective = (/** @type {Objective} */ objective) => {
    const holder = holderOf(score, objective);
    const stake = [worth(objective), holder && word("side", holder)].filter(Boolean).join(" · ");
    const places = (/** @type {Omit<Box, "x" | "y">} */ shape) => around(editor, objective, shape);
    return write([groundName(objective), stake], "", places) ?? write([stake], "", places);
  };
  const ofFeature = (/** @type {Feature} */ { name, outline }) =>
    name &&
    write([name], "place", () =>
      placesWithin(clipped(outline, editor.table)).map((at) => editor.drawn(at)),
    );
  return h(
    "g.labels",
    { "aria-hidden": true, ...lettering(editor) },
    objectives.map(ofObjective),
    terrain.map(ofFeature),
  );
}

/**
 * @param {Editor} editor
 * @param {Objective} objective
 * @param {Omit<Box, "x" | "y">} shape
 */
function around(editor, { at, radius }, { width, height }) {
  const { x, y } = editor.drawn(at);
  const [across, along] = [width, height].map((length) => editor.scaled(radius) + length / 2);
  const ways = [0, -1, 1].flatMap((side) => [-1, 1, 0].map((end) => ({ side, end })));
  return ways
    .filter(({ side, end }) => side || end)
    .map(({ side, end }) => ({ x: x + side * across * (end ? 0.6 : 1), y: y + end * along }));
}

/**
 * @param {Editor} editor
 * @param {Unit} unit
 * @param {Position} at
 * @returns {Box}
 */
function boxOf(editor, unit, at) {
  const { width, depth } = editor.sizeOf(unit);
  const [cos, sin] = [Math.cos, Math.sin].map((of) => Math.abs(of((at.facing * Math.PI) / 180)));
  return {
    ...editor.drawn(at),
    width: editor.scaled(width * cos + depth * sin),
    height: editor.scaled(width * sin + depth * cos),
  };
}

/**
 * @param {Box} box
 * @param {{width: number, height: number}} table
 */
const onTheTable = (box, { width, height }) => ({
  ...box,
  x: clamp(box.x, box.width / 2, width - box.width / 2),
  y: clamp(box.y, box.height / 2, height - box.height / 2),
});

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
