/** Correcting the table of a battle that is under way. */

import { addressOf } from "../battle/device.js";
import { refusals } from "../battle/refusals.js";
import { h } from "../lib/html.js";
import { topBar } from "../parts/frame.js";
import { t } from "../phrases/index.js";
import { tableOfBattle } from "../table/tables.js";
import { Workbench } from "../table/workbench.js";

/** @param {import("../battle/battle.js").Battle} battle */
export function tableScreen(battle) {
  const bench = new Workbench(tableOfBattle(battle));
  const back = addressOf(battle.id);
  return () => [
    topBar(t("table.edit"), back, bench.undoButton()),
    bench.view(h("a.button.primary", { href: back }, t("common.done"))),
    h("div.notices", { role: "status" }, refusals(battle)),
  ];
}
