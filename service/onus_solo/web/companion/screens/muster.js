/** Planning a new battle. */

import { h } from "../lib/html.js";
import { PER_UD } from "../lib/units.js";
import { opponent, ownArmy, totals } from "../muster/army.js";
import { begin, boardOf, changePlan, plan } from "../muster/plan.js";
import { button, choice, field, form } from "../parts/controls.js";
import { goTo, topBar } from "../parts/frame.js";
import { t, word } from "../phrases/index.js";
import { editHouseRules, whoRolls } from "../sheets/settings.js";

/** @typedef {import("../muster/plan.js").Plan} Plan */

export function musterScreen() {
  const chosen = plan();
  return [
    topBar(t("home.new"), "#"),
    h(
      "main.page.muster",
      {},
      ownArmy(chosen),
      h("div.stack.sections", {}, opponent(chosen), manner(chosen)),
    ),
  ];
}

/** @param {Plan} chosen */
function manner(chosen) {
  const sum = totals(chosen.army);
  const next = () => {
    if (!chosen.map) return begin(chosen, boardOf(chosen));
    changePlan({ board: boardOf(chosen) });
    return goTo("#deploy");
  };
  return form(
    next,
    h("h2", {}, t("muster.manner")),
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
    whoRolls(chosen.ask, (ask) => changePlan({ ask })),
    choice(
      t("muster.first"),
      [
        [undefined, t("muster.firstByDie")],
        ["player", word("side", "player")],
        ["ai", word("side", "ai")],
      ],
      chosen.first,
      (first) => changePlan({ first }),
    ),
    measures(chosen, sum.units),
    button(t("settings.title"), () =>
      editHouseRules(chosen.rules, (rules) => changePlan({ rules })),
    ),
    h(
      "div.foot",
      {},
      h("p", {}, t("muster.total", sum)),
      h(
        "button.primary",
        { type: "submit", disabled: !sum.units },
        t(chosen.map ? "muster.deploy" : "muster.setUp"),
      ),
    ),
  );
}

/**
 * @param {Plan} chosen
 * @param {number} units
 */
function measures(chosen, units) {
  /**
   * @param {"width" | "depth" | "leadership" | "line"} name
   * @param {{min: number, max: number, step?: string}} bounds
   * @param {number} [scale]
   */
  const number = (name, { min, max, step }, scale = 1) =>
    field(t(`muster.${name}`, { unit: word("length", chosen.unit) }), {
      type: "number",
      value: Math.round(100 * scale * (chosen[name] ?? 0)) / 100 || "",
      required: name !== "line",
      placeholder: name === "line" && t("muster.lineAll"),
      min: min * scale,
      max: max * scale,
      step,
      onchange: (/** @type {import("../parts/controls.js").Typed} */ { currentTarget }) =>
        changePlan({ [name]: currentTarget.valueAsNumber / scale || undefined }),
    });
  const side = { min: 6, max: 500, step: "any" };
  return [
    choice(
      t("muster.ruler"),
      [
        ["cm", t("muster.centimetres")],
        ["in", t("muster.inches")],
      ],
      chosen.unit,
      (unit) => changePlan({ unit }),
    ),
    h(
      "div.halves",
      {},
      number("width", side, PER_UD[chosen.unit]),
      number("depth", side, PER_UD[chosen.unit]),
      number("leadership", { min: 1, max: 150 }),
      !chosen.map && number("line", { min: 1, max: Math.max(1, units) }),
    ),
  ];
}
