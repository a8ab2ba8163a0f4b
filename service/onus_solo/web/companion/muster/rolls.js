/** The player's own dice for a set-up. They wait on the device until the battle starts. */

import { call, Refusal } from "../api/http.js";
import { randomId, remembered } from "../lib/storage.js";

/** @typedef {{name: string, text: string, face: number}} Roll */

/**
 * @typedef {object} Rolling
 * @property {string} [seed] With it, the AI draws the same army each time that it is asked.
 * @property {Roll[]} rolls In the order asked.
 * @property {string} [at] The screen on which they are being asked.
 */

export const rolling = remembered("rolls", /** @type {Rolling} */ ({ rolls: [] }));

/**
 * @param {{table: object}} request
 * @param {Roll[]} rolls
 */
export function withRolls(request, rolls) {
  rolling.update((old) => ({ seed: randomId(), ...old }));
  /** @type {Record<string, number[]>} */
  const faces = {};
  for (const { name, face } of rolls) faces[name] = [...(faces[name] ?? []), face];
  const state = { seed: rolling.get().seed };
  return { ...request, state, table: { ...request.table, rolls: faces } };
}

/**
 * Tries the set-up without starting a battle, so that even the last die can be corrected. A roll
 * after the first `settled` counts only if it is still asked for.
 * @param {{table: object}} request
 * @param {Roll[]} given
 * @param {number} settled
 * @returns {Promise<{rolls: Roll[], spare: Roll[], need?: InputNeededProblem["need"]}>}
 */
export async function rehearse(request, given, settled) {
  const [rolls, spare] = [given.slice(0, settled), given.slice(settled)];
  for (;;) {
    const need = await needOf(withRolls(request, rolls));
    const index = spare.findIndex((roll) => roll.name === need?.name);
    if (!need || index < 0) return { rolls, spare, need };
    rolls.push({ ...spare.splice(index, 1)[0], text: need.text });
  }
}

/** @param {object} body */
async function needOf(body) {
  try {
    await call("POST", "v1/setup", { body });
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal && error.kind === "input-needed")) throw error;
    return /** @type {InputNeededProblem} */ (error.problem).need;
  }
}
