/** Terrain, objectives and a scenario's orders, in words. */

import { catalog } from "../api/catalog.js";
import { placeOf } from "../lib/boards.js";
import { groundName, holderOf, isFeature, kindName, propertiesOf } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { KINDS, nameOf } from "../lib/units.js";
import { normal } from "../map/geometry.js";
import { language, listed, t, word } from "../phrases/index.js";
import { sourceTag } from "./controls.js";

/** @typedef {import("../lib/ground.js").Ground} Ground */
/** @typedef {import("../map/geometry.js").Point} Point */

export const MOST_COVER = 6;

/** @param {import("../lib/ground.js").Terrain} feature */
export function effectsOf(feature) {
  const { move_cost: cost, closed_to: closed, cover, ...more } = propertiesOf(feature);
  const isShut = KINDS.every((kind) => closed.includes(kind));
  const kinds = listed(closed.map((kind) => word("kind", kind).toLowerCase()));
  const effects = [
    isShut ? t("terrain.shut") : closed.length > 0 && t("terrain.closed", { kinds }),
    !isShut && cost > 1 && t("terrain.slow", { cost }),
    more.blocks_sight && t("terrain.blocksSight"),
    cover > 0 && t("terrain.covers", { cover }),
    more.high_ground && t("terrain.highGround"),
  ];
  return effects.filter(Boolean).join(" · ") || t("terrain.plain");
}

/**
 * @param {Objective} objective
 * @param {Score} [score]
 */
export function worth(objective, score) {
  const holder = holderOf(score, objective);
  const points = t("objective.worth", { points: objective.points });
  return holder ? `${points} · ${word("objective.held", holder)}` : points;
}

/**
 * @param {Ground} ground
 * @param {Score} [score]
 */
export function factsOf(ground, score) {
  if (!isFeature(ground)) return worth(ground, score);
  return ground.name ? `${kindName(ground)} · ${effectsOf(ground)}` : effectsOf(ground);
}

/**
 * @param {Ground} ground
 * @param {Score} [score]
 */
export const describeGround = (ground, score) => `${groundName(ground)}: ${factsOf(ground, score)}`;

/**
 * @param {Ground} ground
 * @param {Score} [score]
 */
export const groundWords = (ground, score) =>
  h("span.words", {}, h("strong", {}, groundName(ground)), h("small", {}, factsOf(ground, score)));

export const houseNote = () => h("p.hint", {}, sourceTag("house"), ` ${catalog().terrain.note}`);

/**
 * As finely as a ruler is read.
 * @param {number} length
 */
export const tenths = (length) => Math.round(10 * length) / 10 || 0;

/**
 * @param {Board} board
 * @param {number} length
 */
export const lengthWords = (board, length) =>
  `${tenths(length).toLocaleString(language)}\u00a0${word("length", board.length_unit)}`;

/**
 * @param {Board} board
 * @param {Point | Position} at
 */
export function placeWords(board, at) {
  const point = t("measure.point", { x: lengthWords(board, at.x), y: lengthWords(board, at.y) });
  if (!("facing" in at)) return point;
  const degrees = normal(Math.round(at.facing));
  return `${point}, ${word("facing", String(degrees), t("facing.other", { degrees }))}`;
}

/**
 * @param {Board} board
 * @param {Unit} unit
 */
export function whereItComes(board, unit) {
  const at = placeOf(unit);
  return at ? t("arrival.at", { place: placeWords(board, at) }) : word("arrival.edge", unit.side);
}

/**
 * @param {Board} board
 * @param {Unit} unit One that is yet to come.
 */
export const whenItComes = (board, unit) =>
  `${t("unit.arrives", { turn: unit.arrives ?? 0 })}. ${whereItComes(board, unit)}`;

/**
 * @param {Board} board
 * @param {Unit} unit
 */
export const standingOrders = (board, unit) =>
  (unit.standing_orders ?? [])
    .map((order) => {
      const deed = orderWords(board, order);
      return order.until ? t("standing.until", { deed, turn: order.until }) : deed;
    })
    .join(t("standing.then"))
    .replace(/^./, (first) => first.toUpperCase());

/**
 * @param {Board} board
 * @param {StandingOrder} order
 */
function orderWords(board, { do: deed, to, targets }) {
  if (targets)
    return t("standing.attackThese", { names: listed(targets.map((id) => nameOf(board, id))) });
  if (typeof to === "object") return t("standing.goToPoint", { place: placeWords(board, to) });
  const objective = board.objectives?.find(({ id }) => id === to);
  return objective
    ? t("standing.goTo", { name: groundName(objective) })
    : word("standing.do", deed).toLowerCase();
}
