/** Deleting a battle for good. */

import { call } from "../api/http.js";
import { confirm } from "../parts/overlay.js";
import { t } from "../phrases/index.js";
import { forget } from "./device.js";

/**
 * @param {string} id
 * @param {() => unknown} then
 */
export function askToDelete(id, then) {
  const words = {
    title: t("menu.delete"),
    text: t("menu.deleteWarning"),
    yes: t("menu.deleteNow"),
  };
  confirm(words, async () => {
    await call("DELETE", `v1/sessions/${id}`).catch((error) => {
      if (error.status !== 404) throw error;
    });
    forget(id);
    await then();
  });
}
