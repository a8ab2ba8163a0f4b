/** A turn on the map: all its arrows at once, or one order at a time. */

import { unitOf, withUnit } from "../lib/units.js";
import { distance } from "../map/geometry.js";
import { t } from "../phrases/index.js";

/** @typedef {import("../map/arrows.js").Arrow} Arrow */

/**
 * @typedef {object} Step One unit's order, with its shot.
 * @property {Activation} order
 * @property {Shot} [shot]
 * @property {string} text
 * @property {number} number
 * @property {Board} board As the step leaves it.
 * @property {Arrow[]} arrows
 */

/**
 * @param {Decision | undefined} decision
 * @returns {Step[]}
 */
export function stepsOf(decision) {
  if (!decision?.turn || !decision.board_before) return [];
  const { activations, shots, arrivals = [] } = decision.turn;
  let board = decision.board_before;
  for (const { unit, to } of arrivals)
    board = withUnit(board, unit, { at: to, arrives: undefined });
  return activations.map((order, index) => {
    const [unit, number] = [unitOf(board, order.unit), index + 1];
    const shot = shots.find((one) => one.unit === order.unit);
    board = withUnit(board, order.unit, { at: order.to });
    const stands = shot && unit?.at && distance(unit.at, order.to) === 0;
    const arrows = [
      arrow(
        order.action === "charge" ? "charge" : "move",
        number,
        stands ? undefined : unit,
        order.to,
      ),
      arrow("shot", number, unitOf(board, order.unit), unitOf(board, shot?.target)?.at),
    ].flat();
    return { order, shot, text: textOf(order, shot), number, board, arrows };
  });
}

/**
 * @param {Activation} order
 * @param {Shot | undefined} shot
 */
function textOf(order, shot) {
  if (shot) return `${order.text} ${shot.then ?? shot.text}`;
  return order.action === "shoot" ? `${order.text} ${t("orders.noShot")}` : order.text;
}

/**
 * @param {Arrow["kind"]} kind
 * @param {number} number
 * @param {Unit | undefined} unit
 * @param {Position | undefined} to
 * @returns {Arrow[]}
 */
const arrow = (kind, number, unit, to) =>
  unit?.at && to ? [{ kind, number, unit, from: unit.at, to }] : [];

/**
 * The arrows that still tell the truth about this board.
 * @param {Step[]} steps
 * @param {Board} board
 */
export function arrowsOn(steps, board) {
  const stays = (/** @type {Step} */ one, /** @type {string | undefined} */ id) => {
    const [then, now] = [unitOf(one.board, id)?.at, unitOf(board, id)?.at];
    return then && now && distance(then, now) === 0;
  };
  return steps
    .filter((one) => stays(one, one.order.unit))
    .flatMap((one) =>
      one.arrows.filter(({ kind }) => kind !== "shot" || stays(one, one.shot?.target)),
    );
}

/**
 * One order close up: where the unit starts and ends, and its target.
 * @param {Step} step
 * @returns {import("../map/map.js").Scene}
 */
export function sceneOf({ order, board, arrows }) {
  const points = [...arrows.flatMap(({ from, to }) => [from, to]), unitOf(board, order.target)?.at];
  return { board, arrows, focus: points.flatMap((point) => point ?? []) };
}
