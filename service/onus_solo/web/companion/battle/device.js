/** What this device keeps about each battle. The battle itself is on the server. */

import { remembered } from "../lib/storage.js";

/**
 * @typedef {object} Recent A battle in this device's list, as it was last seen.
 * @property {string} id
 * @property {number} turn
 * @property {number} player How many units each side has left.
 * @property {number} ai
 * @property {number} at
 * @property {string} [name]
 * @property {SessionView["score"]} [score]
 * @property {string} [winner] Once it is over: `ai`, `player` or `draw`.
 */

/** @typedef {{order: string, target?: string}} Tick */

/**
 * @typedef {object} Notes The first three are read from release 1.0.0, and no longer written.
 * @property {Pick<SetupAnswer, "steps" | "warnings"> & {first: string}} [setup]
 * @property {{of: string, entries: Record<number, Tick | undefined>}} [ticks]
 * @property {string[]} [ask] Whether the dice and the deck are the player's own.
 * @property {import("./outbox.js").Write[]} [outbox]
 * @property {import("./outbox.js").Refused[]} [refused]
 */

export const recent = remembered("battles", /** @type {Recent[]} */ ([]));

/** @param {string} id */
export function notesOf(id) {
  const notes = remembered(`battle.${id}`, /** @type {Notes} */ ({}));
  const put = (/** @type {Notes} */ change) => notes.update((old) => ({ ...old, ...change }));
  return { ...notes, put };
}

/** @param {Recent} battle */
export function remember(battle) {
  recent.update((all) => [battle, ...all.filter(({ id }) => id !== battle.id)]);
}

/** @param {string} id */
export function forget(id) {
  notesOf(id).set({});
  recent.update((all) => all.filter((battle) => battle.id !== id));
}

/**
 * The id is a secret, so it goes after the `#`, which a browser sends to nobody.
 * @param {string} id
 * @param {"table" | "diagram" | "about"} [part]
 */
export const addressOf = (id, part) => `#battle/${id}${part ? `/${part}` : ""}`;
