/** A plan as a board: its ground, its units, and with a map where each stands. */

import { cardSize } from "../api/catalog.js";
import { measuredIn, withoutLooseOrders } from "../lib/boards.js";
import { PER_UD, unitOf, unscathed } from "../lib/units.js";
import {
  changeLineup,
  changePlan,
  fielded,
  generalOf,
  isDrawn,
  lineupOf,
  plan,
  SIDES,
} from "./plan.js";

/** @typedef {import("../map/geometry.js").Point} Point */
/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("./plan.js").Side} Side */

const FRONT_UD = 3;
const GAP_UD = 0.25;

/**
 * A unit's name among the places. Unlike its id, it outlasts a change to the rest of the army.
 * @param {string} key Its card's.
 * @param {number} copy
 */
export const slotOf = (key, copy) => `${key}.${copy}`;

/**
 * @param {Plan} chosen
 * @param {Side} side
 */
export const isPlaced = (chosen, side) =>
  chosen.map && (side === "player" || (chosen.exact && chosen.placesAi));

/**
 * @param {Plan} chosen
 * @param {Side} side
 */
function unitsOf(chosen, side) {
  const general = generalOf(chosen, side);
  return fielded(chosen, side)
    .flatMap(({ key, copies, ...profile }) =>
      Array.from({ length: copies }, (_, copy) => ({
        slot: slotOf(key, copy),
        card: { ...profile, general: key === general && copy === 0 },
      })),
    )
    .map((unit, index) => ({ ...unit, id: `${side[0]}${index + 1}` }));
}

/**
 * @param {Plan} chosen
 * @param {number} [front] From a side's edge to its front rank, in UD.
 * @returns {Board}
 */
export function boardOf(chosen, front = FRONT_UD) {
  const { width, depth } = chosen;
  // A table that is made smaller keeps what has to be on it.
  const kept = (/** @type {Point} */ { x, y }) => ({
    x: Math.min(x, width),
    y: Math.min(y, depth),
  });
  const units = SIDES.filter((side) => !isDrawn(chosen, side)).flatMap((side) => {
    const places = isPlaced(chosen, side) ? placesOf(chosen, side, front) : undefined;
    const [{ orders = {} }, enemies] = [lineupOf(chosen, side), enemiesOf(chosen, side)];
    const onBoard = (/** @type {StandingOrder} */ { to, targets, ...order }) => ({
      ...order,
      to: typeof to === "object" ? kept(to) : to,
      targets: targets && enemies.filter(({ slot }) => targets.includes(slot)).map(({ id }) => id),
    });
    return unitsOf(chosen, side).map(({ id, slot, card }) => ({
      ...card,
      arrives: orders[slot]?.arrives,
      standing_orders: orders[slot]?.standing_orders?.map(onBoard),
      id,
      side,
      ...unscathed(),
      at: places && seenBy(side, places[slot], chosen),
    }));
  });
  const board = {
    length_unit: "ud",
    width,
    depth,
    ai_leadership: chosen.leadership,
    units,
    terrain: chosen.terrain,
    objectives: chosen.objectives?.map((each) => ({ ...each, at: kept(each.at) })),
  };
  return measuredIn(withoutLooseOrders(board), chosen.unit);
}

/**
 * @param {Plan} chosen
 * @param {Side} side
 */
function enemiesOf(chosen, side) {
  const other = side === "ai" ? "player" : "ai";
  return isDrawn(chosen, other) ? [] : unitsOf(chosen, other);
}

/**
 * Takes into the plan its board's ground, and its units' arrivals and standing orders.
 * @param {Board} changed
 */
export function keepScenarioRules(changed) {
  const [chosen, board] = [plan(), measuredIn(changed, "ud")];
  changePlan({ terrain: board.terrain, objectives: board.objectives });
  for (const side of SIDES.filter((one) => !isDrawn(chosen, one))) {
    const enemies = enemiesOf(chosen, side);
    const inPlan = (/** @type {StandingOrder} */ { targets, ...order }) => ({
      ...order,
      targets: targets && enemies.filter(({ id }) => targets.includes(id)).map(({ slot }) => slot),
    });
    const orders = unitsOf(chosen, side).flatMap(({ id, slot }) => {
      const { arrives, standing_orders: given } = unitOf(board, id) ?? {};
      return arrives || given ? [[slot, { arrives, standing_orders: given?.map(inPlan) }]] : [];
    });
    changeLineup(side, () => ({ orders: Object.fromEntries(orders) }));
  }
}

/**
 * Moves one card, and fixes the others where they stand, so that a later one shifts none of them.
 * @param {string} id
 * @param {Position} at On the board.
 */
export function place(id, at) {
  const chosen = plan();
  for (const side of SIDES) {
    const unit = unitsOf(chosen, side).find((one) => one.id === id);
    if (!unit) continue;
    const moved = seenBy(side, scaled(at, 1 / PER_UD[chosen.unit]), chosen);
    const now = { ...placesOf(chosen, side, FRONT_UD), [unit.slot]: moved };
    // A unit that is left out for now keeps its place, until another takes it.
    const waiting = Object.entries(lineupOf(chosen, side).places ?? {}).filter(([, old]) =>
      isFree(old, Object.values(now), chosen),
    );
    changeLineup(side, () => ({ places: { ...Object.fromEntries(waiting), ...now } }));
  }
}

/**
 * @param {Position} at
 * @param {number} factor
 */
const scaled = ({ x, y, facing }, factor) => ({ x: x * factor, y: y * factor, facing });

/**
 * From the table's own directions to a side's, and back.
 * @param {Side} side
 * @param {Position} at
 * @param {Plan} chosen
 */
const seenBy = (side, at, { depth }) =>
  side === "ai" ? { x: at.x, y: Math.max(0, depth - at.y), facing: (at.facing + 180) % 360 } : at;

/**
 * Where the player put each unit. The others stand in ranks about the middle, clear of those.
 * @param {Plan} chosen
 * @param {Side} side
 * @param {number} front
 */
function placesOf(chosen, side, front) {
  const kept = lineupOf(chosen, side).places ?? {};
  const slots = unitsOf(chosen, side).map((unit) => unit.slot);
  /** @type {Record<string, Position>} */
  const places = {};
  for (const slot of slots) {
    const at = kept[slot];
    if (at && isOnTheTable(at, chosen)) places[slot] = withinEdges(at, chosen);
  }
  const { usual, spare } = ranks(slots.length, chosen, front);
  for (const [index, slot] of slots.entries()) {
    const free = (/** @type {Position} */ at) => isFree(at, Object.values(places), chosen);
    places[slot] ??= [usual[index], ...spare].find(free) ?? usual[index];
  }
  return places;
}

/**
 * A table made smaller may leave a place beyond its edge. A change of ruler moves it by a hair.
 * @param {Position} at
 * @param {Plan} chosen
 */
const isOnTheTable = ({ x, y }, { width, depth }) => x < width + GAP_UD && y < depth + GAP_UD;

/**
 * @param {Position} at
 * @param {Plan} chosen
 */
const withinEdges = ({ x, y, facing }, { width, depth }) => ({
  x: Math.min(x, width),
  y: Math.min(y, depth),
  facing,
});

/**
 * @param {Position} at
 * @param {Position[]} taken
 * @param {Plan} chosen
 */
function isFree(at, taken, { rules }) {
  const { width, depth } = cardSize(rules);
  const span = (/** @type {Position} */ { facing }) => {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => Math.abs(of((facing * Math.PI) / 180)));
    return { x: width * cos + depth * sin, y: width * sin + depth * cos };
  };
  const own = span(at);
  return taken.every((other) => {
    const theirs = span(other);
    const apart = (/** @type {"x" | "y"} */ way) =>
      2 * Math.abs(at[way] - other[way]) >= own[way] + theirs[way];
    return apart("x") || apart("y");
  });
}

/**
 * Each unit's usual place, and every other in those ranks and behind them, the middle first.
 * @param {number} count
 * @param {Plan} chosen
 * @param {number} front
 */
function ranks(count, { width, depth, rules }, front) {
  const card = cardSize(rules);
  const [across, back] = [card.width + GAP_UD, card.depth + GAP_UD];
  const abreast = Math.max(1, Math.floor(width / across));
  const first = Math.max(front - card.depth / 2, (Math.ceil(count / abreast) - 0.5) * back);
  /** @type {(rank: number, files: number) => Position[]} */
  const row = (rank, files) =>
    Array.from({ length: files }, (_, file) => ({
      x: width / 2 + (file - (files - 1) / 2) * across,
      y: Math.min(depth, first - rank * back),
      facing: 0,
    }));
  const offCentre = (/** @type {Position} */ at) => Math.abs(at.x - width / 2);
  const rows = Array.from({ length: Math.ceil(first / back) }, (_, rank) => rank);
  return {
    usual: rows.flatMap((rank) => row(rank, Math.min(abreast, count - rank * abreast))),
    spare: rows.flatMap((rank) => row(rank, abreast).sort((a, b) => offCentre(a) - offCentre(b))),
  };
}
