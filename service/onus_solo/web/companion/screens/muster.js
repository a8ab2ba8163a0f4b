/** Planning a new battle. */

import { h } from "../lib/html.js";
import { PER_UD } from "../lib/units.js";
import { LONGEST_NAME, totals } from "../muster/armies.js";
import { levelChoice, mapChoice, rulerChoice, shareChoice } from "../muster/choices.js";
import { boardOf, isPlaced, keepScenarioRules } from "../muster/layout.js";
import { changePlan, fielded, plan, usualName } from "../muster/plan.js";
import { sideSection } from "../muster/side.js";
import { begin, ifSound } from "../muster/start.js";
import { button, choice, field, form, submitButton } from "../parts/controls.js";
import { goTo, topBar } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { t, word } from "../phrases/index.js";
import { editHouseRules, whoRolls } from "../sheets/settings.js";

/** @typedef {import("../muster/plan.js").Plan} Plan */
/** @typedef {import("../parts/controls.js").Typed} Typed */

export function musterScreen() {
  const chosen = plan();
  const sum = totals(fielded(chosen, "player"));
  const deploy = isPlaced(chosen, "ai") ? "muster.deployBoth" : "muster.deploy";
  // A phone's keyboard is put away with Enter, which must not start the battle.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (matchMedia("(pointer: coarse)").matches) event.target.blur();
  };
  return [
    topBar(t("home.new"), "#"),
    h(
      "main.muster",
      { onkeydown },
      form(
        () => (chosen.map ? ifSound(() => goTo("#deploy")) : begin()),
        h(
          "div.page",
          {},
          sideSection(chosen, "player"),
          h("div.stack.sections", {}, sideSection(chosen, "ai"), manner(chosen, sum.units)),
        ),
        h(
          "div.foot",
          {},
          h("p", {}, t("muster.total", sum)),
          submitButton(t(chosen.map ? deploy : "muster.setUp")),
        ),
      ),
    ),
  ];
}

/**
 * @param {Plan} chosen
 * @param {number} units
 */
function manner(chosen, units) {
  return h(
    "section.stack",
    {},
    h("h2", {}, t("muster.manner")),
    field(t("muster.name"), {
      value: chosen.name,
      placeholder: usualName(chosen),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      oninput: (/** @type {Typed} */ event) => changePlan({ name: event.currentTarget.value }),
    }),
    mapChoice(chosen),
    chosen.map &&
      chosen.exact &&
      choice(
        t("muster.aiPlaces"),
        [
          [false, t("muster.firstByDie")],
          [true, t("muster.placedByMe")],
        ],
        chosen.placesAi,
        (placesAi) => changePlan({ placesAi }),
      ),
    levelChoice(chosen, chosen.map),
    !chosen.exact && shareChoice(chosen),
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
    measures(chosen, units),
    ground(chosen),
    button(t("settings.title"), () =>
      editHouseRules(chosen.rules, (rules) => changePlan({ rules })),
    ),
  );
}

/**
 * What was set out stays for the next battle, so it is said here, and is cleared with a tap.
 * @param {Plan} chosen
 */
function ground(chosen) {
  const board = boardOf(chosen);
  const counts = {
    terrain: board.terrain?.length,
    objectives: board.objectives?.length,
    orders: board.units.filter((unit) => unit.arrives || unit.standing_orders).length,
    limit: chosen.rules.turn_limit,
  };
  const said = /** @type {const} */ (["terrain", "objectives", "orders", "limit"]).flatMap(
    (name) => (counts[name] ? t(`muster.count.${name}`, { count: counts[name] }) : []),
  );
  const clear = () => {
    const { terrain, objectives, lineups, rules } = chosen;
    const units = board.units.map(({ arrives, standing_orders, ...unit }) => unit);
    keepScenarioRules({ ...board, terrain: undefined, objectives: undefined, units });
    changePlan({ rules: { ...rules, turn_limit: 0 } });
    const action = () => changePlan({ terrain, objectives, lineups, rules });
    notify(t("muster.cleared"), { remedy: { label: t("common.undo"), action } });
  };
  return [
    button(t("muster.ground"), () => ifSound(() => goTo(chosen.map ? "#deploy" : "#ground"))),
    said.length > 0 &&
      h(
        "div.spread",
        {},
        h("p.hint", {}, said.join(" · ")),
        button(t("muster.clear"), clear, { class: "quiet why" }),
      ),
  ];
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
      key: `${name} ${scale}`,
      type: "number",
      value: Math.round(100 * scale * (chosen[name] ?? 0)) / 100 || "",
      required: name !== "line",
      placeholder: name === "line" && t("muster.lineAll"),
      min: min * scale,
      max: max * scale,
      step,
      onchange: (/** @type {Typed} */ { currentTarget: input }) =>
        input.validity.valid && changePlan({ [name]: input.valueAsNumber / scale || undefined }),
    });
  const side = { min: 6, max: 500, step: "any" };
  return [
    rulerChoice(chosen),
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
