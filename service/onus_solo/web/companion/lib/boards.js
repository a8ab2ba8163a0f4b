/** One board as another: in other lengths, or with and without its cards' places. */

import { hasMap, PER_UD, tableOf } from "./units.js";

/** @typedef {import("../map/geometry.js").Point} Point */

/** @param {number} length Without the dust that sums of tenths leave. */
export const exact = (length) => Math.round(length * 1e6) / 1e6;

/**
 * @param {Board} board
 * @param {string} unit
 * @returns {Board}
 */
export function measuredIn(board, unit) {
  const factor = PER_UD[unit] / PER_UD[board.length_unit];
  const length = (/** @type {number} */ value) => exact(value * factor);
  /** @type {<P extends Point>(at: P) => P} */
  const point = (at) => ({ ...at, x: length(at.x), y: length(at.y) });
  /** @type {(size: {width: number, depth: number}) => {width: number, depth: number}} */
  const sized = ({ width, depth }) => ({ width: length(width), depth: length(depth) });
  return {
    ...board,
    ...sized(tableOf(board)),
    length_unit: unit,
    terrain: board.terrain?.map((each) => ({ ...each, outline: each.outline.map(point) })),
    objectives: board.objectives?.map((each) => ({
      ...each,
      at: point(each.at),
      radius: length(each.radius),
    })),
    units: board.units.map((each) => ({
      ...each,
      at: each.at && point(each.at),
      size: each.size && sized(each.size),
      standing_orders: each.standing_orders?.map((order) =>
        typeof order.to === "object" ? { ...order, to: point(order.to) } : order,
      ),
    })),
  };
}

/**
 * For a battle with no map. Each place is kept where no rule reads it, for the diagram.
 * @param {Board} board
 * @returns {Board}
 */
export const withoutPlaces = (board) => ({
  ...board,
  units: board.units.map(({ at, ...unit }) => ({ ...unit, meta: at && { deployed: at } })),
});

/**
 * Where a unit stands, or with no map, where it was deployed. Any client may write in `meta`.
 * @param {Unit} unit
 */
export function placeOf({ at, meta }) {
  const kept = /** @type {Position | undefined} */ (meta?.deployed);
  return at ?? ([kept?.x, kept?.y, kept?.facing].every(Number.isFinite) ? kept : undefined);
}

/**
 * @param {Board} board
 * @returns {Board}
 */
export const withPlaces = (board) => ({
  ...board,
  units: board.units.map((unit) => ({ ...unit, at: placeOf(unit) })),
});

/**
 * Whether there is anything to lay out by measure.
 * @param {Board} board
 */
export const hasLayout = (board) =>
  hasMap(board) ||
  Boolean(board.terrain?.length || board.objectives?.length || board.units.some(placeOf));

/**
 * Less the standing orders that name an objective or enemies that the board no longer has.
 * @param {Board} board
 * @returns {Board}
 */
export function withoutLooseOrders(board) {
  const isUnit = (/** @type {string} */ id) => board.units.some((unit) => unit.id === id);
  const stands = (/** @type {StandingOrder} */ { to, targets }) =>
    targets?.length !== 0 &&
    (typeof to !== "string" || board.objectives?.some(({ id }) => id === to));
  const units = board.units.map((unit) => {
    const orders = unit.standing_orders
      ?.map((order) => ({ ...order, targets: order.targets?.filter(isUnit) }))
      .filter(stands);
    return { ...unit, standing_orders: orders?.length ? orders : undefined };
  });
  return { ...board, units };
}
