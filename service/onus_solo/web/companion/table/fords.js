/** A ford opens only a gap in the water. This finds one that lies on top, and cuts its gap. */

import { lookOf } from "../lib/ground.js";
import { freeId } from "../lib/units.js";
import { remainsOf } from "./cutting.js";

/** @typedef {import("../map/geometry.js").Point} Point */

/**
 * Each closed water that a ford spans from bank to bank, with the pieces on either side.
 * @param {Board} board
 */
export function spannedWater({ terrain = [] }) {
  const [fords, waters] = ["ford", "water"].map((look) =>
    terrain.filter((each) => lookOf(each) === look),
  );
  return fords.flatMap((ford) =>
    waters.flatMap((water) => {
      if (areApart(water.outline, ford.outline)) return [];
      const pieces = remainsOf(water.outline, ford.outline);
      return pieces.length > 1 ? { water, pieces } : [];
    }),
  );
}

/**
 * Each piece is what the water was, but only the largest keeps its id and its name.
 * @param {Board} board
 * @param {ReturnType<typeof spannedWater>[0]} spanned
 * @returns {Board}
 */
export function withGap(board, { water, pieces: [largest, ...others] }) {
  const terrain = (board.terrain ?? []).map((each) =>
    each.id === water.id ? { ...water, outline: largest } : each,
  );
  for (const outline of others)
    terrain.push({ ...water, id: freeId("t", terrain), name: undefined, outline });
  return { ...board, terrain };
}

/** @type {(one: Point[], other: Point[]) => boolean} A quick look, since every paint asks. */
const areApart = (one, other) =>
  /** @type {const} */ (["x", "y"]).some((axis) => {
    const [own, others] = [one, other].map((corners) => corners.map((at) => at[axis]));
    return Math.max(...own) < Math.min(...others) || Math.max(...others) < Math.min(...own);
  });
