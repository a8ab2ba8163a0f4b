/** Picking, typing, importing and keeping the two armies. */

import { catalog } from "../api/catalog.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { glyphOf } from "../lib/units.js";
import {
  button,
  field,
  filePicker,
  form,
  select,
  stepper,
  submitButton,
} from "../parts/controls.js";
import { notify } from "../parts/notices.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { traitNames } from "../parts/traits.js";
import { shortened } from "../parts/trouble.js";
import { numbers } from "../parts/unit.js";
import { language, t } from "../phrases/index.js";
import { editProfile } from "../sheets/profile.js";
import { armies, armyOf, fielded, forgetArmy, importArmy, isKept, keepArmy } from "./armies.js";
import { changePlan, generalsCard, plan } from "./plan.js";

/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("./armies.js").Army} Army */
/** @typedef {import("../parts/controls.js").Typed} Typed */

const MOST_UNITS = 150;

/** @param {PoolCard[]} army */
export const totals = (army) => ({
  units: army.reduce((sum, card) => sum + card.copies, 0),
  points: army.reduce((sum, card) => sum + card.copies * card.points, 0),
});

/** @returns {[string, string][]} */
const armyOptions = () => armies().map(({ id, name }) => [id, name]);

/** @param {Army | undefined} army */
const takeUp = (army) => changePlan({ source: army?.id ?? "", army: army ? fielded(army) : [] });

/** @param {Plan} chosen */
export function ownArmy(chosen) {
  const { army, source } = chosen;
  const inPlay = army.filter((card) => card.copies);
  const add = (/** @type {Profile} */ card) =>
    changePlan({ army: [...plan().army, { ...card, copies: 1 }] });
  return h(
    "section.stack.player",
    {},
    h("h2", {}, t("muster.yours")),
    select(t("muster.source"), [...armyOptions(), ["", t("muster.blank")]], {
      value: source,
      onchange: (/** @type {Typed} */ event) => takeUp(armyOf(event.currentTarget.value)),
    }),
    army.length > 0 &&
      h(
        "ul.box.list",
        {},
        army.map((_, index) => cardRow(army, index)),
      ),
    h(
      "div.halves",
      {},
      button(t("muster.type"), () => editProfile(undefined, add)),
      spreadsheetPicker(t("muster.import"), takeUp),
      button(t("muster.keep"), () => askName(chosen), { off: !inPlay.length }),
      isKept(source) &&
        button(t("muster.forget"), () => {
          forgetArmy(source);
          changePlan({ source: "", army });
        }),
    ),
    inPlay.length > 0 &&
      select(
        t("muster.general"),
        [...new Set(inPlay.map((card) => card.name ?? ""))].map((name) => [name, name]),
        {
          value: generalsCard(chosen)?.name,
          onchange: (/** @type {Typed} */ event) =>
            changePlan({ general: event.currentTarget.value }),
        },
      ),
  );
}

/** @param {Plan} chosen */
export function opponent(chosen) {
  const choose = (/** @type {string} */ id) => changePlan({ opponent: id });
  return h(
    "section.stack",
    {},
    h("h2", {}, t("muster.opponent")),
    select(t("muster.drawsFrom"), armyOptions(), {
      value: (armyOf(chosen.opponent) ?? armies()[0]).id,
      onchange: (/** @type {Typed} */ event) => choose(event.currentTarget.value),
    }),
    spreadsheetPicker(t("muster.importOpponent"), (army) => choose(army.id)),
    h(
      "p.hint",
      {},
      `${catalog().rosters.note} `,
      h(
        "a",
        { href: `v1/rosters/template.csv?lang=${language}`, download: "" },
        t("muster.template"),
      ),
    ),
  );
}

/**
 * @param {PoolCard[]} army
 * @param {number} index
 */
function cardRow(army, index) {
  const card = army[index];
  const name = card.name ?? "";
  const put = (/** @type {PoolCard[]} */ ...cards) =>
    changePlan({ army: army.toSpliced(index, 1, ...cards) });
  const remove = button(t("muster.remove"), () => {
    put();
    closeSheet();
  });
  const traits = traitNames(card);
  const label = [
    h("span.badge", {}, icon(glyphOf(card))),
    h(
      "span.words",
      {},
      h("strong", {}, name),
      h("small", {}, numbers(card), traits && h("span.mark", {}, traits)),
    ),
  ];
  const edit = () => editProfile(card, (typed) => put({ ...card, ...typed }), remove);
  return h(
    "li.unit",
    {},
    button(label, edit, { class: "plain" }),
    stepper(
      { less: t("muster.fewer", { name }), more: t("muster.more", { name }) },
      card.copies,
      Math.max(card.copies, card.copies + MOST_UNITS - totals(army).units),
      (copies) => put({ ...card, copies }),
    ),
  );
}

/**
 * @param {string} label
 * @param {(army: Army) => void} use
 */
function spreadsheetPicker(label, use) {
  return filePicker(label, ".csv,.tsv,.txt,text/csv", async (file) => {
    const { army, warnings } = await importArmy(file);
    use(army);
    const details = shortened(warnings.map((warning) => warning.text));
    notify(t("muster.imported", { name: army.name, ...totals(army.pool) }), { details });
  });
}

/** @param {Plan} chosen */
function askName({ source, army }) {
  const keep = (/** @type {FormData} */ data) => {
    const { id, name } = keepArmy(String(data.get("name")).trim(), army);
    changePlan({ source: id, army });
    closeSheet();
    notify(t("muster.kept", { name }));
  };
  const value = isKept(source) ? armyOf(source)?.name : "";
  openSheet(() => ({
    title: t("muster.keep"),
    body: form(
      keep,
      field(t("muster.armyName"), { name: "name", value, required: true, maxlength: 80 }),
      submitButton(t("common.save")),
    ),
  }));
}
