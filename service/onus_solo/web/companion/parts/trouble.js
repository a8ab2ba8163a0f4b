/** Whatever goes wrong, in a player's words. */

import { Refusal } from "../api/http.js";
import { t, word } from "../phrases/index.js";
import { notify } from "./notices.js";

const MOST_DETAILS = 4;

/** @param {Refusal} refusal */
export function explain({ kind, status }) {
  return word("problem", kind, word("problem", String(status), t("problem.other")));
}

/** @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refusal)) {
    notify(t("problem.page"), { error: true });
    reportError(error);
    return;
  }
  const faults = error.problem.errors?.map((fault) => fault.detail);
  const details = faults ?? (error.status === 400 ? [error.message] : []);
  notify(explain(error), { details: shortened(details), error: true });
}

/** @param {string[]} details */
export function shortened(details) {
  const count = details.length - MOST_DETAILS;
  return count > 0 ? [...details.slice(0, MOST_DETAILS), t("common.more", { count })] : details;
}
