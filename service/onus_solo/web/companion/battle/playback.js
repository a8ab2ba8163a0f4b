/** A turn on the map: all its arrows at once, or one order at a time. */

import { unitOf, withUnit } from "../lib/units.js";
import { distance } from "../map/geometry.js";

/** @typedef {import("../map/map.js").Arrow} Arrow */

/**
 * @typedef {object} Step
 * @property {Activation | Shot} order
 * @property {number} number A shot has the number of its unit's activation.
 * @property {Board} board As the step leaves it.
 * @property {Arrow} [arrow]
 */

/**
 * @param {Decision | undefined} decision
 * @returns {Step[]}
 */
export function stepsOf(decision) {
  if (!decision?.turn || !decision.board_before) return [];
  const { activations, shots } = decision.turn;
  let board = decision.board_before;
  const moves = activations.map((order, index) => {
    const unit = unitOf(board, order.unit);
    board = withUnit(board, order.unit, { at: order.to });
    const kind = order.action === "charge" ? "charge" : "move";
    return step(order, index + 1, board, kind, unit, order.to);
  });
  const fire = shots.map((order) => {
    const number = activations.findIndex(({ unit }) => unit === order.unit) + 1;
    const target = unitOf(board, order.target)?.at;
    return step(order, number, board, "shot", unitOf(board, order.unit), target);
  });
  return [...moves, ...fire];
}

/**
 * @param {Activation | Shot} order
 * @param {number} number
 * @param {Board} board
 * @param {Arrow["kind"]} kind
 * @param {Unit | undefined} unit
 * @param {Position | undefined} to
 * @returns {Step}
 */
function step(order, number, board, kind, unit, to) {
  return {
    order,
    number,
    board,
    arrow: unit?.at && to && { kind, number, unit, from: unit.at, to },
  };
}

/**
 * The arrows that still tell the truth about this board. A unit that shoots has one number.
 * @param {Step[]} steps
 * @param {Board} board
 */
export function arrowsOn(steps, board) {
  const stays = (/** @type {Step} */ one, /** @type {string | undefined} */ id) => {
    const [then, now] = [unitOf(one.board, id)?.at, unitOf(board, id)?.at];
    return then && now && distance(then, now) === 0;
  };
  const arrows = steps
    .filter((one) => stays(one, one.order.unit))
    .filter((one) => one.arrow?.kind !== "shot" || stays(one, one.order.target))
    .flatMap(({ arrow }) => arrow ?? []);
  const shooters = arrows.filter(({ kind }) => kind === "shot").map(({ unit }) => unit.id);
  return arrows.filter(({ from, to, unit }) => distance(from, to) || !shooters.includes(unit.id));
}

/**
 * One order close up: where the unit starts and ends, and its target.
 * @param {Step} step
 * @returns {import("../map/map.js").Scene}
 */
export function sceneOf({ order, board, arrow }) {
  const points = [arrow?.from, arrow?.to, unitOf(board, order.target)?.at];
  return { board, arrows: arrow && [arrow], focus: points.flatMap((point) => point ?? []) };
}
