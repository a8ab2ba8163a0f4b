/** Lists of unit cards: the server's, and those kept on this device. */

import { catalog } from "../api/catalog.js";
import { call } from "../api/http.js";
import { remembered } from "../lib/storage.js";

/** @typedef {{id: string, name: string, pool: PoolCard[]}} Army */

const SAMPLE_KINDS = 6;

const kept = remembered("armies", /** @type {Army[]} */ ([]));

/** @returns {Army[]} */
export const armies = () => [...catalog().rosters.rosters, ...kept.get()];

/** @param {string} id */
export const armyOf = (id) => armies().find((army) => army.id === id);

/** @param {string} id */
export const isKept = (id) => kept.get().some((army) => army.id === id);

/**
 * An army kept under a name already in use replaces the old one.
 * @param {string} name
 * @param {PoolCard[]} pool
 */
export function keepArmy(name, pool) {
  const army = { id: `kept:${name}`, name, pool };
  kept.update((all) => [...all.filter(({ id }) => id !== army.id), army]);
  return army;
}

/** @param {string} id */
export const forgetArmy = (id) => kept.update((all) => all.filter((army) => army.id !== id));

/** @param {File} file */
export async function importArmy(file) {
  /** @type {RosterImport} */
  const { pool, warnings } = await call("POST", "v1/rosters/import", { body: file });
  return { army: keepArmy(file.name.replace(/\.\w+$/, ""), pool), warnings };
}

/**
 * The cards to field from a list. A built-in one is a whole collection, so it gives a sample.
 * @param {Army} army
 */
export function fielded({ id, pool }) {
  if (isKept(id)) return pool;
  const sample = pool.filter((card) => !card.mercenary).slice(0, SAMPLE_KINDS);
  return pool.map((card) => ({ ...card, copies: sample.includes(card) ? 1 : 0 }));
}
