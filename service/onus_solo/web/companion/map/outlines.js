/** The arithmetic of a feature's outline. */

import { distance } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

const HAIR = 1e-6;
const SHARES = [0.5, 0.3, 0.7, 0.15, 0.85];

/**
 * @param {Point[]} corners
 * @returns {[Point, Point][]}
 */
export const edgesOf = (corners) =>
  corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]]);

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} [share] Of the way from `a`.
 */
export const between = (a, b, share = 0.5) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** @type {(centre: Point, radius: number) => Point[]} */
export const squareRound = ({ x, y }, radius) =>
  [-radius, radius].flatMap((dy) => [dy, -dy].map((dx) => ({ x: x + dx, y: y + dy })));

/** @param {Point[]} corners Above zero if they go anticlockwise. */
export const signedArea = (corners) =>
  edgesOf(corners).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0) / 2;

/** @param {Point[]} corners */
export const areaOf = (corners) => Math.abs(signedArea(corners));

/**
 * Less each corner that repeats the next, as in a file that ends an outline where it began.
 * @param {Point[]} corners
 */
export const distinct = (corners) =>
  edgesOf(corners).flatMap(([a, b]) => (distance(a, b) > HAIR ? a : []));

/** @type {(edge: [Point, Point], point: Point) => number} */
export const sideOf = ([a, b], { x, y }) =>
  Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));

/** @type {(edge: [Point, Point], point: Point) => boolean} */
const passes = ([a, b], point) => distance(a, point) + distance(point, b) - distance(a, b) < HAIR;

/** @type {(one: [Point, Point], other: [Point, Point]) => boolean} */
const straddles = (one, [a, b]) => sideOf(one, a) * sideOf(one, b) < 0;

/** @type {(one: [Point, Point], other: [Point, Point]) => boolean} */
export const crosses = (one, other) => straddles(one, other) && straddles(other, one);

/**
 * The edges that cross or touch another, so that a finger is told at once. The service checks too.
 * @param {Point[]} corners
 */
export function crossedEdges(corners) {
  if (corners.length < 3) return [];
  const edges = edgesOf(distinct(corners));
  if (edges.length < 3) return edgesOf(corners);
  /** @type {(one: [Point, Point], other: [Point, Point]) => boolean} */
  const touches = (one, other) => other.some((end) => !one.includes(end) && passes(one, end));
  return edges.filter((one) =>
    edges.some((other) => touches(one, other) || touches(other, one) || crosses(one, other)),
  );
}

/**
 * The part of an outline that lies on the table.
 * @param {Point[]} corners
 * @param {{width: number, depth: number}} table
 */
export function clipped(corners, { width, depth }) {
  /** @type {((point: Point) => number)[]} How far inside each edge of the table. */
  const insides = [({ x }) => x, ({ x }) => width - x, ({ y }) => y, ({ y }) => depth - y];
  return insides.reduce(
    (kept, inside) =>
      edgesOf(kept).flatMap(([a, b]) => {
        const [from, to] = [inside(a), inside(b)];
        return [from >= 0 ? a : [], from * to < 0 ? between(a, b, from / (from - to)) : []].flat();
      }),
    corners,
  );
}

/**
 * Places for a name, the best first. Each is inside, even where the outline is concave.
 * @param {Point[]} corners
 */
export function placesWithin(corners) {
  const heights = corners.map(({ y }) => y);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const stretches = SHARES.flatMap((share) => widestAt(corners, low + share * (high - low)));
  const widest = Math.max(...stretches.map((stretch) => distance(...stretch)));
  const isNarrow = (/** @type {[Point, Point]} */ stretch) =>
    Number(distance(...stretch) < 0.7 * widest);
  stretches.sort((a, b) => isNarrow(a) - isNarrow(b));
  return SHARES.flatMap((share) => stretches.map((stretch) => between(...stretch, share)));
}

/** @type {(corners: Point[], y: number) => Point[]} Where a level line crosses it, from the left. */
const cutsAt = (corners, y) =>
  edgesOf(corners)
    .filter(([a, b]) => a.y > y !== b.y > y)
    .map(([a, b]) => between(a, b, (y - a.y) / (b.y - a.y)))
    .sort((a, b) => a.x - b.x);

/**
 * The widest stretch of a level line that lies inside, if any does.
 * @param {Point[]} corners
 * @param {number} y
 */
const widestAt = (corners, y) =>
  edgesOf(cutsAt(corners, y))
    .filter((_, at) => at % 2 === 0)
    .sort((a, b) => distance(...b) - distance(...a))
    .slice(0, 1);
