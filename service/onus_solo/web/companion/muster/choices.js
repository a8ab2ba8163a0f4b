/** How the player likes to play. A new battle and a scenario both ask, and share the answers. */

import { catalog } from "../api/catalog.js";
import { h } from "../lib/html.js";
import { choice } from "../parts/controls.js";
import { t, word } from "../phrases/index.js";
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

const WITHOUT_A_MAP = ["easy", "booklet"];
const SHARES = [0.75, 1, 1.25, 1.5];

/**
 * A level that looks ahead is kept in the plan, for the next battle that has a map.
 * @param {Plan} chosen
 * @param {boolean} isMapped
 */
export const levelOf = ({ rules: { level = "booklet" } }, isMapped) =>
  isMapped || WITHOUT_A_MAP.includes(level) ? level : "booklet";

/**
 * @param {Plan} chosen
 * @param {boolean} isMapped
 */
export function levelChoice(chosen, isMapped) {
  const setting = catalog().rules.settings.find(({ name }) => name === "level");
  const offered = setting?.options.filter(({ value }) => isMapped || WITHOUT_A_MAP.includes(value));
  const level = levelOf(chosen, isMapped);
  return [
    choice(
      setting?.title ?? "",
      (offered ?? []).map(({ value, label }) => [/** @type {typeof level} */ (value), label]),
      level,
      (picked) => changePlan({ rules: { ...chosen.rules, level: picked } }),
    ),
    h("p.hint", {}, word("level", level), !isMapped && ` ${t("level.needsMap")}`),
  ];
}

/** @param {Plan} chosen */
export const shareChoice = ({ rules }) =>
  choice(
    t("level.share"),
    SHARES.map((share) => [share, `${100 * share}%`]),
    rules.points_share ?? 1,
    (points_share) => changePlan({ rules: { ...rules, points_share } }),
  );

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
