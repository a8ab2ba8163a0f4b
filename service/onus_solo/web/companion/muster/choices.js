/** How the player likes to play. A new battle and a scenario both ask, and share the answers. */

import { h } from "../lib/html.js";
import { choice } from "../parts/controls.js";
import { t } from "../phrases/index.js";
import { changePlan } from "./plan.js";

/** @typedef {import("./plan.js").Plan} Plan */

/** @param {Plan} chosen */
export const mapChoice = (chosen) => [
  choice(
    t("muster.map"),
    [
      [false, t("muster.noMap")],
      [true, t("muster.withMap")],
    ],
    chosen.map,
    (map) => changePlan({ map }),
  ),
  h("p.hint", {}, t(chosen.map ? "muster.withMapHint" : "muster.noMapHint")),
];

/** @param {Plan} chosen */
export const rulerChoice = (chosen) =>
  choice(
    t("muster.ruler"),
    [
      ["cm", t("muster.centimetres")],
      ["in", t("muster.inches")],
    ],
    chosen.unit,
    (unit) => changePlan({ unit }),
  );
