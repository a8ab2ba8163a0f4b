/** The form for the numbers printed on a unit card. */

import { h } from "../lib/html.js";
import { KINDS } from "../lib/units.js";
import { checkbox, field, form, select, submitButton } from "../parts/controls.js";
import { notify } from "../parts/notices.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { MOST_TRAITS, tickedTraits, traitBoxes } from "../parts/traits.js";
import { t, word } from "../phrases/index.js";

const BONUS = { min: -10, max: 30 };
const NUMBER = { min: 0, max: 30 };
const RANGE = { ...NUMBER, step: "any" };

/**
 * @param {Profile | undefined} card
 * @param {(card: Profile) => unknown} save
 * @param {import("../lib/html.js").Content} [extra] More buttons.
 */
export function editProfile(card, save, extra) {
  let shoots = Boolean(card?.ranged);
  const submit = (/** @type {FormData} */ data) => {
    const typed = { ...read(data), traits: tickedTraits(card, data) };
    if (typed.ranged && typed.ranged.long < typed.ranged.short) {
      return notify(t("profile.rangeOrder"), { error: true });
    }
    if (typed.traits && typed.traits.length > MOST_TRAITS) {
      return notify(t("traits.tooMany", { most: MOST_TRAITS }), { error: true });
    }
    closeSheet();
    return save(typed);
  };
  openSheet(() => ({
    title: t(card ? "profile.edit" : "profile.new"),
    body: form(
      submit,
      field(t("profile.name"), { name: "name", value: card?.name, required: true, maxlength: 80 }),
      select(
        t("profile.kind"),
        KINDS.map((kind) => [kind, word("kind", kind)]),
        { name: "kind", value: card?.kind ?? "infantry" },
      ),
      h(
        "div.numbers",
        {},
        number("hit", card?.melee.hit, BONUS),
        number("wound", card?.melee.wound, BONUS),
        number("defense", card?.defense, NUMBER),
        number("armor", card?.armor, NUMBER),
        number("life", card?.life, { min: 1, max: 100 }),
        number("move", card?.move, { ...RANGE, max: 12 }),
        number("morale", card?.morale ?? 7, NUMBER),
        number("points", card?.points ?? 0, { min: 0, max: 100_000 }),
      ),
      checkbox(t("profile.shoots"), {
        name: "shoots",
        checked: shoots,
        onchange: () => {
          shoots = !shoots;
        },
      }),
      shoots && rangedFields(card?.ranged),
      checkbox(t("profile.skirmisher"), { name: "skirmisher", checked: card?.skirmisher }),
      checkbox(t("profile.mercenary"), { name: "mercenary", checked: card?.mercenary }),
      traitBoxes(card),
      h("div.foot", {}, extra, submitButton(t("common.save"))),
    ),
  }));
}

/** @param {Profile["ranged"]} ranged */
const rangedFields = (ranged) =>
  h(
    "div.stack",
    { key: "ranged" },
    h(
      "div.numbers",
      {},
      number("rangedHit", ranged?.hit, BONUS),
      number("rangedWound", ranged?.wound, BONUS),
      number("short", ranged?.short, RANGE),
      number("long", ranged?.long, RANGE),
    ),
    checkbox(t("profile.javelin"), { name: "javelin", checked: ranged?.javelin }),
  );

/**
 * @param {string} name
 * @param {number | undefined} value
 * @param {object} bounds
 */
const number = (name, value, bounds) =>
  field(word("profile", name), { name, value, type: "number", required: true, ...bounds });

/**
 * @param {FormData} data
 * @returns {Profile}
 */
function read(data) {
  const figure = (/** @type {string} */ name) => Number(data.get(name));
  const ranged = {
    hit: figure("rangedHit"),
    wound: figure("rangedWound"),
    short: figure("short"),
    long: figure("long"),
    javelin: data.has("javelin"),
  };
  return {
    name: String(data.get("name")).trim(),
    kind: /** @type {Profile["kind"]} */ (data.get("kind")),
    melee: { hit: figure("hit"), wound: figure("wound") },
    ranged: data.has("shoots") ? ranged : undefined,
    defense: figure("defense"),
    armor: figure("armor"),
    life: figure("life"),
    move: figure("move"),
    morale: figure("morale"),
    points: figure("points"),
    skirmisher: data.has("skirmisher"),
    mercenary: data.has("mercenary"),
  };
}
