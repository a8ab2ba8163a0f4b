/** Opening a saved battle or a scenario. To a player both are "a battle in a file". */

import { call, Refusal } from "../api/http.js";
import { addressOf } from "../battle/device.js";
import { textOf } from "../lib/files.js";
import { goTo } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { shortened } from "../parts/trouble.js";
import { t } from "../phrases/index.js";
import { addScenario, scenarioAddress } from "./kept.js";

/** @type {(error: unknown) => error is Refusal} */
const isRefused = (error) =>
  error instanceof Refusal && [400, 413, 415, 422].includes(error.status);

/**
 * @param {File} file
 * @param {"battle" | "scenario"} expected What it is taken for, if it looks like neither.
 */
export async function openFile(file, expected) {
  const text = await textOf(file);
  const isBattle =
    /"board"\s*:/.test(text) || (expected === "battle" && !/"armies"\s*:/.test(text));
  return isBattle ? openBattle(file) : openScenario(file, text);
}

/** @param {File} file */
async function openBattle(file) {
  try {
    const { id } = await call("POST", "v1/sessions/import", { body: file });
    await goTo(addressOf(id));
  } catch (error) {
    if (!isRefused(error) || error.status === 413) throw error;
    // The server's details name fields of the file, which no player has ever seen.
    notify(t("home.notABattle", { name: file.name }), { error: true });
  }
}

/**
 * The service reads the text, so that it can name the place of each fault. It may repair none,
 * since the page keeps the file as it is.
 * @param {File} file
 * @param {string} text
 */
async function openScenario(file, text) {
  try {
    const headers = { "Content-Type": "application/json", Prefer: "handling=strict" };
    await call("POST", "v1/scenarios", { body: new Blob([text]), headers });
  } catch (error) {
    if (!isRefused(error)) throw error;
    const faults = error.problem.errors?.map(({ pointer, detail }) => `${detail} (${pointer})`);
    const details = shortened(faults ?? [error.message || t("problem.413")]);
    return notify(t("scenario.refused", { name: file.name }), { details, error: true });
  }
  return goTo(scenarioAddress(addScenario(JSON.parse(text))));
}
