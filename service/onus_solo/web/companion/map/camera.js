/** Which part of the table is in view. The drawing has 100 units to a UD, and y runs down it. */

import { clamp } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Frame */

export const UD = 100;

const MARGIN = 1.3 * UD;
const CLOSEST = 3 * UD;
const SMALLEST_FIT = { width: 8 * UD, height: 6 * UD };

/**
 * @param {Point[]} points
 * @returns {Frame}
 */
export function frameAround(points) {
  const span = (/** @type {number[]} */ values, /** @type {number} */ least) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const length = Math.max(least, high - low + 2 * MARGIN);
    return [(low + high - length) / 2, length];
  };
  const [x, width] = span(
    points.map((point) => point.x),
    SMALLEST_FIT.width,
  );
  const [y, height] = span(
    points.map((point) => point.y),
    SMALLEST_FIT.height,
  );
  return { x, y, width, height };
}

/**
 * @param {Frame} frame
 * @param {number} factor Above 1 is closer.
 * @param {Frame} table
 * @param {Point} [about] The point that stays where it is; else the middle.
 * @returns {Frame}
 */
export function zoomed(frame, factor, table, about = middle(frame)) {
  const furthest = 1.5 * Math.max(table.width, table.height, SMALLEST_FIT.width);
  const scale = clamp(frame.width / factor, CLOSEST, furthest) / frame.width;
  return {
    x: about.x + (frame.x - about.x) * scale,
    y: about.y + (frame.y - about.y) * scale,
    width: frame.width * scale,
    height: frame.height * scale,
  };
}

/**
 * The middle of the view stays over the table, so that nobody gets lost.
 * @param {Frame} frame
 * @param {Point} by
 * @param {Frame} table
 * @returns {Frame}
 */
export function panned(frame, by, table) {
  const { x, y } = middle(frame);
  return {
    ...frame,
    x: clamp(x + by.x, 0, table.width) - frame.width / 2,
    y: clamp(y + by.y, 0, table.height) - frame.height / 2,
  };
}

/** @param {Frame} frame */
const middle = (frame) => ({ x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 });
