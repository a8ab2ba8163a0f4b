/** What this device keeps about each battle. The battle itself is on the server. */

import { remembered } from "../lib/storage.js";

/** @typedef {{id: string, turn: number, player: number, ai: number, at: number}} Recent */
/** @typedef {{order: string, target?: string}} Tick */

/**
 * @typedef {object} Notes
 * @property {Pick<SetupAnswer, "steps" | "warnings"> & {first: string}} [setup]
 * @property {{of: string, entries: Record<number, Tick | undefined>}} [ticks]
 * @property {string[]} [ask] Whether the dice and the deck are the player's own.
 * @property {import("./outbox.js").Write[]} [outbox]
 */

const MOST_RECENT = 12;

export const recent = remembered("battles", /** @type {Recent[]} */ ([]));

/** @param {string} id */
export function notesOf(id) {
  const notes = remembered(`battle.${id}`, /** @type {Notes} */ ({}));
  const put = (/** @type {Notes} */ change) => notes.update((old) => ({ ...old, ...change }));
  return { ...notes, put };
}

/** @param {Recent} battle */
export function remember(battle) {
  const others = recent.get().filter(({ id }) => id !== battle.id);
  for (const { id } of others.splice(MOST_RECENT - 1)) notesOf(id).set({});
  recent.set([battle, ...others]);
}

/** @param {string} id */
export function forget(id) {
  notesOf(id).set({});
  recent.update((all) => all.filter((battle) => battle.id !== id));
}

/**
 * The id is a secret, so it goes after the `#`, which a browser sends to nobody.
 * @param {string} id
 */
export const addressOf = (id) => `#battle/${id}`;
