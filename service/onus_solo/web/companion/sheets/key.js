/** Asking for the server's key. */

import { apiKey } from "../api/http.js";
import { h } from "../lib/html.js";
import { field, form, submitButton } from "../parts/controls.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t } from "../phrases/index.js";

/** What a header can carry. */
const PRINTABLE = "[ -~]+";

/** @type {Promise<boolean> | undefined} Requests refused together share one sheet. */
let asking;

export function askForKey() {
  asking ??= new Promise((resolve) => {
    const refused = Boolean(apiKey.get());
    const finish = (/** @type {string} */ key) => {
      apiKey.set(key);
      asking = undefined;
      closeSheet();
      resolve(Boolean(key));
    };
    openSheet(() => ({
      title: t("key.title"),
      dismiss: () => finish(""),
      body: form(
        (data) => finish(String(data.get("key")).trim()),
        h("p", {}, t(refused ? "key.refused" : "key.wanted")),
        field(t("key.label"), {
          name: "key",
          type: "password",
          required: true,
          pattern: PRINTABLE,
        }),
        submitButton(t("key.use")),
      ),
    }));
  });
  return asking;
}
