/** Naming an army. */

import { isTaken, LONGEST_NAME } from "../muster/armies.js";
import { field, form, submitButton } from "../parts/controls.js";
import { dismissNotice, notify } from "../parts/notices.js";
import { closeSheet, focused, openSheet } from "../parts/overlay.js";
import { t } from "../phrases/index.js";

/**
 * @param {string} title
 * @param {(name: string) => unknown} use
 * @param {import("../muster/armies.js").Army} [army] The one that is being renamed.
 */
export function askName(title, use, army) {
  const submit = (/** @type {FormData} */ data) => {
    const name = String(data.get("name")).trim();
    if (isTaken(name, army)) return notify(t("army.nameTaken", { name }), { error: true });
    dismissNotice();
    closeSheet();
    return use(name);
  };
  const input = { name: "name", required: true, maxlength: LONGEST_NAME, autocomplete: "off" };
  openSheet(() => ({
    title,
    body: form(
      submit,
      field(t("muster.armyName"), { ...input, value: army?.name, ref: focused }),
      submitButton(t("common.save")),
    ),
  }));
}
