/** The scenarios to choose from: the historical battles, and those on this device. */

import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { filePicker } from "../parts/controls.js";
import { topBar } from "../parts/frame.js";
import { language, t } from "../phrases/index.js";
import { translated } from "../scenarios/file.js";
import { keptScenarios, scenarioAddress } from "../scenarios/kept.js";
import { openFile } from "../scenarios/opening.js";
import { builtInScenarios } from "../scenarios/source.js";

export async function scenariosScreen() {
  const { scenarios, note } = await builtInScenarios();
  return () => {
    const kept = keptScenarios()
      .map(({ id, file }) => ({ ...translated(file), id }))
      .sort((a, b) => a.name.localeCompare(b.name, language, { numeric: true }));
    return [
      topBar(t("scenarios.title"), "#"),
      h(
        "main.page.stack.library",
        {},
        h("h2", {}, t("scenarios.builtIn")),
        h("ul.box.list", {}, scenarios.map(row)),
        h("p.hint", {}, note),
        h("h2", {}, t("shelf.kept")),
        kept.length ? h("ul.box.list", {}, kept.map(row)) : h("p.hint", {}, t("scenarios.none")),
        filePicker(t("scenarios.open"), ".json,application/json", (file) =>
          openFile(file, "scenario"),
        ),
      ),
    ];
  };
}

/** @param {{id: string, name: string, text?: string, armies: {name: string}[]}} scenario */
const row = ({ id, name, text, armies: [near, far] }) =>
  h(
    "li.spread",
    { key: id },
    h(
      "a.army",
      { href: scenarioAddress(id) },
      h(
        "span.words",
        {},
        h("strong", {}, name || t("home.unnamed")),
        h("small", {}, t("muster.usualName", { player: near.name, ai: far.name })),
        text && h("small.excerpt", {}, text),
      ),
      icon("next"),
    ),
  );
