/** Armies from and to spreadsheets. The files come through `call`, since a link carries no key. */

import { call } from "../api/http.js";
import { download } from "../lib/files.js";
import { button, filePicker } from "../parts/controls.js";
import { notify } from "../parts/notices.js";
import { shortened } from "../parts/trouble.js";
import { language, t } from "../phrases/index.js";
import { addArmy, keyed, poolOf, totals } from "./armies.js";

/** @typedef {import("./armies.js").Army} Army */

/** @param {(army: Army) => unknown} [use] */
export function importButton(use) {
  return filePicker(t("muster.import"), ".csv,.tsv,.txt,text/csv", async (file) => {
    /** @type {RosterImport} */
    const { pool, warnings } = await call("POST", "v1/rosters/import", { body: file });
    const army = addArmy(file.name.replace(/\.\w+$/, ""), keyed(pool));
    use?.(army);
    const details = shortened(warnings.map((warning) => warning.text));
    notify(t("muster.imported", { name: army.name, ...totals(pool) }), { details });
  });
}

/** @param {Army} army */
export function exportButton({ name, cards }) {
  const save = async () => {
    const body = { pool: poolOf(cards) };
    download(await call("POST", "v1/rosters/export", { body, asFile: true }), `${name}.csv`);
  };
  return button(t("army.export"), save, { off: !cards.length });
}

export function templateButton() {
  const save = async () => {
    const sheet = await call("GET", `v1/rosters/template.csv?lang=${language}`, { asFile: true });
    download(sheet, `${t("muster.templateName")}.csv`);
  };
  return button(t("muster.template"), save, { class: "quiet" });
}
