/** Cutting one outline out of another. */

import { distance } from "../map/geometry.js";
import {
  areaOf,
  between,
  crosses,
  distinct,
  edgesOf,
  sideOf,
  signedArea,
} from "../map/outlines.js";

/** @typedef {import("../map/geometry.js").Point} Point */
/** @typedef {{at: Point, edges: [Point, Point][]}} Crossing Of one edge of each outline. */

/** The hole is this much wider, so as to be past a bank that it is drawn along, and on no grid. */
const CLEARANCE = { x: Math.PI / 1000, y: Math.E / 1000 };
const CRUMB = 0.05;

/**
 * The pieces of an outline that lie outside a hole, the largest first; none if the two don't cross.
 * Each follows the outline while it is outside, and the hole's edge while it is not.
 * @param {Point[]} outline
 * @param {Point[]} hole
 */
export function remainsOf(outline, hole) {
  const sides = [anticlockwise(outline), widened(anticlockwise(hole)).toReversed()].map(edgesOf);
  const crossings = sides[0].flatMap((one) =>
    sides[1].filter((other) => crosses(one, other)).map((other) => crossingOf(one, other)),
  );
  const rings = sides.map((edges) => edges.flatMap((edge) => stopsOn(edge, crossings)));
  const turns = new Set(crossings.map(({ at }) => at));
  const exits = new Set(
    crossings.filter(({ edges: [own, rim] }) => sideOf(rim, own[1]) > 0).map(({ at }) => at),
  );
  const pieces = [];
  for (const start of exits) {
    const piece = [];
    let [at, side] = [start, 0];
    do {
      piece.push(rounded(at));
      exits.delete(at);
      at = rings[side][(rings[side].indexOf(at) + 1) % rings[side].length];
      if (turns.has(at)) side = 1 - side;
    } while (at !== start);
    pieces.push(distinct(piece));
  }
  return pieces.filter((piece) => areaOf(piece) > CRUMB).sort((a, b) => areaOf(b) - areaOf(a));
}

/** @param {Point[]} corners */
const anticlockwise = (corners) =>
  distinct(signedArea(corners) > 0 ? corners : corners.toReversed());

/** @param {Point[]} corners Going anticlockwise. */
function widened(corners) {
  const outwards = edgesOf(corners).map(([a, b]) => {
    const length = distance(a, b);
    return { x: (CLEARANCE.x * (b.y - a.y)) / length, y: (CLEARANCE.y * (a.x - b.x)) / length };
  });
  return corners.map(({ x, y }, index) => {
    const [before, after] = [outwards[(index || corners.length) - 1], outwards[index]];
    return { x: x + before.x + after.x, y: y + before.y + after.y };
  });
}

/** @type {(one: [Point, Point], other: [Point, Point]) => Crossing} */
function crossingOf(one, other) {
  const [from, to] = one.map((end) => signedArea([...other, end]));
  return { at: between(...one, from / (from - to)), edges: [one, other] };
}

/** @type {(edge: [Point, Point], crossings: Crossing[]) => Point[]} Its start, then its crossings. */
const stopsOn = (edge, crossings) => [
  edge[0],
  ...crossings
    .filter(({ edges }) => edges.includes(edge))
    .map(({ at }) => at)
    .sort((a, b) => distance(edge[0], a) - distance(edge[0], b)),
];

/** @param {Point} at */
const rounded = ({ x, y }) => ({ x: Math.round(100 * x) / 100, y: Math.round(100 * y) / 100 });
