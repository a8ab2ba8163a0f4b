/** Armies from and to spreadsheets. The files come through `call`, since a link carries no key. */

import { call, Refusal } from "../api/http.js";
import { download } from "../lib/files.js";
import { h } from "../lib/html.js";
import { button, filePicker } from "../parts/controls.js";
import { notify } from "../parts/notices.js";
import { explain, shortened } from "../parts/trouble.js";
import { language, t } from "../phrases/index.js";
import { addArmy, keyed, poolOf, totals } from "./armies.js";

/** @typedef {import("./armies.js").Army} Army */

const MEDIA = {
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  csv: "text/csv",
};
/** @typedef {keyof typeof MEDIA} Format */

// The last three can't be read. Greyed out, they would not get the answer that says what to do.
const OFFERED = [".xlsx,.xlsm,.csv,.tsv,.txt", ...Object.values(MEDIA), ".xls,.ods,.numbers"];

/** @param {(army: Army) => unknown} [use] */
export function importButton(use) {
  return filePicker(t("muster.import"), OFFERED.join(), async (file) => {
    /** @type {RosterImport | undefined} */
    const read = await call("POST", "v1/rosters/import", { body: file }).catch(tellTheLimit);
    if (!read) return;
    const { pool, warnings } = read;
    const army = addArmy(file.name.replace(/\.\w+$/, ""), keyed(pool));
    use?.(army);
    const details = shortened(warnings.map((warning) => warning.text));
    notify(t("muster.imported", { name: army.name, ...totals(pool) }), { details });
  });
}

/**
 * A small workbook may be too large once unpacked, so "too large" alone would be a riddle.
 * @param {unknown} error
 */
function tellTheLimit(error) {
  if (!(error instanceof Refusal && error.status === 413 && error.message)) throw error;
  notify(explain(error), { details: [error.message], error: true });
}

/** @param {Army} army */
export function exportButtons({ name, cards }) {
  const save = (/** @type {Format} */ format) => async () => {
    const options = { body: { pool: poolOf(cards) }, headers: { Accept: MEDIA[format] } };
    const sheet = await call("POST", "v1/rosters/export", { ...options, asFile: true });
    download(sheet, `${name}.${format}`);
  };
  const off = !cards.length;
  return [
    button(t("army.export"), save("xlsx"), { off }),
    button(t("army.exportCsv"), save("csv"), { off }),
  ];
}

export function templateButtons() {
  const save = (/** @type {Format} */ format) => async () => {
    const address = `v1/rosters/template.${format}?lang=${language}`;
    download(await call("GET", address, { asFile: true }), `${t("muster.templateName")}.${format}`);
  };
  return h(
    "div.halves",
    {},
    button(t("muster.template"), save("xlsx"), { class: "quiet" }),
    button(t("muster.templateCsv"), save("csv"), { class: "quiet" }),
  );
}
