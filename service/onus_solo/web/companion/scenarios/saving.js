/** Saving a set-up as a scenario, and handing a scenario over as a file. */

import { call } from "../api/http.js";
import { download } from "../lib/files.js";
import { h } from "../lib/html.js";
import { field, form, select, submitButton } from "../parts/controls.js";
import { goTo } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { closeSheets, openSheet } from "../parts/overlay.js";
import { t } from "../phrases/index.js";
import { headingOf, scenarioOf, withHeading } from "./file.js";
import { addScenario, scenarioAddress } from "./kept.js";

const LONGEST = { name: 80, text: 4000 };

/** @param {import("../battle/battle.js").Battle} battle */
export function saveBattleAsScenario({ board, view }) {
  // Any client may write in `meta`.
  const named = [view.meta?.armies].flat().filter((name) => typeof name === "string");
  const armies = named.length === 2 ? named : [t("scenario.near"), t("scenario.far")];
  const file = scenarioOf(board, view.rules, view.name ?? "", armies);
  saveScenario(file, view.turn > 1 ? t("scenario.asItStands") : undefined);
}

/**
 * @param {Scenario} file
 * @param {string} [hint]
 */
export function saveScenario(file, hint) {
  editHeading(file, t("scenario.save"), hint, (named) => {
    const address = scenarioAddress(addScenario(named));
    const remedy = { label: t("scenario.show"), action: () => goTo(address) };
    notify(t("scenario.saved", { name: named.name }), { remedy });
  });
}

/**
 * The form stays open unless the service can open the result.
 * @param {Scenario} file
 * @param {string} title
 * @param {string | undefined} hint
 * @param {(file: Scenario) => unknown} save
 */
export function editHeading(file, title, hint, save) {
  const { name, text, armies, first } = headingOf(file);
  const submit = async (/** @type {FormData} */ data) => {
    const typed = (/** @type {string} */ key) => String(data.get(key)).trim();
    const named = withHeading(file, {
      name: typed("name"),
      text: typed("text"),
      armies: [typed("near"), typed("far")],
      first: Number(data.get("first")),
    });
    await call("POST", "v1/scenarios", { body: named });
    closeSheets();
    return save(named);
  };
  const input = { required: true, maxlength: LONGEST.name, autocomplete: "off" };
  const sides = /** @type {const} */ (["near", "far"]);
  openSheet(() => ({
    title,
    body: form(
      submit,
      hint && h("p.warning", {}, hint),
      field(t("profile.name"), { ...input, name: "name", value: name }),
      h(
        "div.halves",
        {},
        sides.map((side, at) =>
          field(t(`scenario.${side}`), { ...input, name: side, value: armies[at] }),
        ),
      ),
      select(
        t("muster.first"),
        sides.map((side, at) => [String(at), t(`scenario.${side}`)]),
        { name: "first", value: String(first) },
      ),
      h(
        "label.field",
        {},
        h("span", {}, t("scenario.account")),
        h("textarea", { name: "text", defaultValue: text, rows: 4, maxlength: LONGEST.text }),
      ),
      submitButton(t("common.save")),
    ),
  }));
}

/**
 * Indented, since it is meant to be changed by hand too.
 * @param {Scenario} file
 */
export function downloadScenario(file) {
  const content = new Blob([`${JSON.stringify(file, undefined, 2)}\n`], {
    type: "application/json",
  });
  download(content, `${file.name || "scenario"}.json`);
}
