/** Reading a board's terrain and objectives, which together are its ground. */

import { catalog } from "../api/catalog.js";
import { t } from "../phrases/index.js";

/** @typedef {Omit<Feature, "id" | "outline">} Terrain What a feature is, wherever it lies. */
/** @typedef {Feature | Objective} Ground */

/** @type {Terrain} */
export const FORD = { kind: "water", closed_to: [] };

/** @param {string} kind One that a newer server names is shown as the first. */
export function kindOf(kind) {
  const { kinds } = catalog().terrain;
  return kinds.find(({ id }) => id === kind) ?? kinds[0];
}

/**
 * Its own properties, and its kind's for the rest.
 * @param {Terrain} feature
 */
export function propertiesOf(feature) {
  const usual = kindOf(feature.kind);
  return {
    move_cost: feature.move_cost ?? usual.move_cost,
    closed_to: feature.closed_to ?? usual.closed_to,
    blocks_sight: feature.blocks_sight ?? usual.blocks_sight,
    cover: feature.cover ?? usual.cover,
    high_ground: feature.high_ground ?? usual.high_ground,
  };
}

/** @param {Terrain} feature */
export const lookOf = (feature) =>
  feature.kind === FORD.kind && feature.closed_to?.length === 0 ? "ford" : kindOf(feature.kind).id;

/** @param {Terrain} feature */
export const kindName = (feature) =>
  lookOf(feature) === "ford" ? t("terrain.ford") : kindOf(feature.kind).name;

/** @param {Ground} ground */
export const isFeature = (ground) => "outline" in ground;

/** @param {Ground} ground */
export const groundName = (ground) =>
  ground.name || (isFeature(ground) ? kindName(ground) : ground.id);

/**
 * A feature and an objective may have the same id.
 * @param {Ground} ground
 */
export const keyOf = (ground) => `${isFeature(ground) ? "terrain" : "objective"}/${ground.id}`;

/**
 * @param {Board} board
 * @returns {Ground[]}
 */
export const groundOf = ({ terrain = [], objectives = [] }) => [...terrain, ...objectives];

/**
 * With this feature or objective in the place of the one with its id, or else added.
 * @param {Board} board
 * @param {Ground} ground
 */
export function withGround(board, ground) {
  const all = groundOf(board);
  const at = all.findIndex((other) => keyOf(other) === keyOf(ground));
  return onGround(board, at < 0 ? [...all, ground] : all.with(at, ground));
}

/**
 * @param {Board} board
 * @param {Ground} ground
 */
export const withoutGround = (board, ground) =>
  onGround(
    board,
    groundOf(board).filter((other) => keyOf(other) !== keyOf(ground)),
  );

/**
 * @param {Board} board
 * @param {Ground[]} all
 * @returns {Board}
 */
function onGround(board, all) {
  const [terrain, objectives] = [all.filter(isFeature), all.filter((each) => "radius" in each)];
  return {
    ...board,
    terrain: terrain.length ? terrain : undefined,
    objectives: objectives.length ? objectives : undefined,
  };
}

/**
 * @param {Score | undefined} score
 * @param {Objective} objective
 */
export const holderOf = (score, { id }) =>
  score?.held?.find(({ objective }) => objective === id)?.by;
