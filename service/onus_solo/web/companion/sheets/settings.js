/** Whose dice and deck, and the house settings, built from what the server lists. */

import { catalog, unquoted } from "../api/catalog.js";
import { h } from "../lib/html.js";
import {
  button,
  checkbox,
  choice,
  field,
  form,
  select,
  sourceTag,
  submitButton,
} from "../parts/controls.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t, word } from "../phrases/index.js";

/**
 * @param {string[]} ask
 * @param {(ask: string[]) => unknown} change
 */
export function whoRolls(ask, change) {
  return /** @type {const} */ (["rolls", "cards"]).map((thing) => {
    const others = ask.filter((one) => one !== thing);
    return choice(
      t(`own.${thing}`),
      [
        [false, t(`own.${thing}App`)],
        [true, t(`own.${thing}Mine`)],
      ],
      ask.includes(thing),
      (mine) => change(mine ? [...others, thing] : others),
    );
  });
}

/**
 * @param {Partial<Rules>} rules
 * @param {(rules: Partial<Rules>) => unknown} save
 */
export function editHouseRules(rules, save) {
  const { settings } = catalog().rules;
  let shown = rules;
  let resets = 0;
  const reset = () => {
    shown = {};
    resets += 1;
  };
  const submit = (/** @type {FormData} */ data) => {
    closeSheet();
    const chosen = settings.map((setting) => [setting.name, read(setting, data, rules)]);
    return save({ ...Object.fromEntries(chosen), cards: rules.cards });
  };
  const inputs = (/** @type {boolean} */ house) =>
    settings
      .filter((setting) => (setting.source === "house") === house)
      .map((setting) =>
        h(
          "div.setting",
          { key: `${setting.name} ${resets}` },
          input(setting, Reflect.get(shown, setting.name) ?? setting.default),
          h("p.hint", {}, sourceTag(setting.source), ` ${unquoted(setting.text)}`),
        ),
      );
  openSheet(() => ({
    title: t("settings.title"),
    body: form(
      submit,
      inputs(true),
      h("h3", {}, t("settings.baseGame")),
      inputs(false),
      h("div.foot", {}, button(t("settings.reset"), reset), submitButton(t("common.save"))),
    ),
  }));
}

/**
 * @param {Setting} setting
 * @param {any} value
 */
function input({ name, title, type, unit, options, minimum, maximum }, value) {
  if (type === "boolean") return checkbox(title, { name, checked: value });
  if (type === "number" || type === "integer") {
    const bounds = { min: minimum, max: maximum, step: type === "integer" ? 1 : "any" };
    const label = unit ? `${title} (${word("length", unit)})` : title;
    return field(label, { name, value, type: "number", required: true, ...bounds });
  }
  if (type === "choice") {
    return select(
      title,
      options.map((option) => [option.value, option.label]),
      { name, value },
    );
  }
  const boxes = options.map((option) =>
    checkbox(option.label, { name, value: option.value, checked: value.includes(option.value) }),
  );
  return h("fieldset.choice", {}, h("legend", {}, title), boxes);
}

/**
 * @param {Setting} setting
 * @param {FormData} data
 * @param {Partial<Rules>} rules A list that has the same items as there keeps their order.
 */
function read({ name, default: usual }, data, rules) {
  if (typeof usual === "boolean") return data.has(name);
  if (typeof usual === "number") return Number(data.get(name));
  if (!Array.isArray(usual)) return data.get(name);
  const ticked = data.getAll(name);
  const kept = (Reflect.get(rules, name) ?? []).filter((/** @type {string} */ one) =>
    ticked.includes(one),
  );
  return [...new Set([...kept, ...ticked])];
}
