/** The scenarios on this device. Each is kept as its file, apart from the others. */

import { namesAfter, randomId, remembered } from "../lib/storage.js";

/** @param {string} id */
const stored = (id) => remembered(`scenario.${id}`, /** @type {Scenario | null} */ (null));

/** @param {string} id */
export const keptScenario = (id) => stored(id).get();

/**
 * @param {string} id
 * @param {Scenario | null} file
 */
export const keepScenario = (id, file) => stored(id).set(file);

export const keptScenarios = () =>
  namesAfter("scenario.").flatMap((id) => {
    const file = keptScenario(id);
    return file ? { id, file } : [];
  });

/**
 * The same file twice is kept once.
 * @param {Scenario} file
 */
export function addScenario(file) {
  const twin = keptScenarios().find((kept) => JSON.stringify(kept.file) === JSON.stringify(file));
  const id = twin?.id ?? randomId().slice(0, 12);
  keepScenario(id, file);
  return id;
}

/** @param {string} id */
export const scenarioAddress = (id) => `#scenario/${id}`;
