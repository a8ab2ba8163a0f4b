/** The forms of the ground: which terrain to draw, a feature's properties, and an objective's. */

import { catalog } from "../api/catalog.js";
import { FORD, groundName, kindName, kindOf, lookOf, propertiesOf } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { KINDS, tableOf } from "../lib/units.js";
import { swatch } from "../map/ground.js";
import { LONGEST_NAME } from "../muster/armies.js";
import { button, checkbox, field, form, select, submitButton } from "../parts/controls.js";
import { effectsOf, houseNote, MOST_COVER } from "../parts/ground.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t, word } from "../phrases/index.js";
import { refuses } from "./shaper.js";

/** @typedef {import("../lib/ground.js").Terrain} Terrain */
/** @typedef {import("../map/geometry.js").Point} Point */

const FURTHEST = 10_000;

/** @returns {Terrain[]} */
const offered = () =>
  catalog().terrain.kinds.flatMap(({ id }) =>
    id === FORD.kind ? [{ kind: id }, FORD] : { kind: id },
  );

/** @param {(terrain: Terrain) => unknown} draw */
export function chooseTerrain(draw) {
  const row = (/** @type {Terrain} */ terrain) => {
    const words = h(
      "span.words",
      {},
      h("strong", {}, kindName(terrain)),
      h("small", {}, effectsOf(terrain)),
    );
    const choose = () => {
      closeSheet();
      return draw(terrain);
    };
    return h("li.spread", {}, button([swatch(terrain), words], choose, { class: "plain" }));
  };
  openSheet(() => ({
    title: t("table.whichTerrain"),
    body: [h("ul.box.list", {}, offered().map(row)), houseNote()],
  }));
}

/**
 * @param {Board} board
 * @param {Feature} feature
 * @param {(feature: Feature) => unknown} save
 */
export function editFeature(board, feature, save) {
  /** @type {Terrain} Another kind brings its own properties. */
  let shown = feature;
  const onchange = (/** @type {import("../parts/controls.js").Typed} */ { currentTarget }) => {
    shown = offered().find((one) => lookOf(one) === currentTarget.value) ?? shown;
  };
  const submit = (/** @type {FormData} */ data) => {
    const outline = feature.outline.map((_, index) => typedPoint(data, `corner${index}`));
    if (refuses(outline, "table.crossedTyped")) return undefined;
    closeSheet();
    const { kind } = shown;
    return save({
      id: feature.id,
      kind,
      name: typedName(data),
      outline,
      ...ownProperties(kind, data),
    });
  };
  const corners = feature.outline.map((corner, index) =>
    pointFields(board, `corner${index}`, corner, t("handle.corner", { number: index + 1 }), true),
  );
  openSheet(() => ({
    title: groundName(feature),
    body: form(
      submit,
      h(
        "div.halves",
        {},
        nameField(feature),
        select(
          t("profile.kind"),
          offered().map((one) => [lookOf(one), kindName(one)]),
          { value: lookOf(shown), onchange },
        ),
      ),
      h("div.stack", { key: lookOf(shown) }, propertyFields(shown)),
      houseNote(),
      h("details", {}, h("summary", {}, t("table.corners")), h("div.stack", {}, corners)),
      h("div.foot", {}, submitButton(t("common.save"))),
    ),
  }));
}

/** @param {Terrain} terrain */
function propertyFields(terrain) {
  const has = propertiesOf(terrain);
  const closed = KINDS.map((kind) =>
    checkbox(word("kind", kind), {
      name: "closed_to",
      value: kind,
      checked: has.closed_to.includes(kind),
    }),
  );
  return [
    h(
      "div.halves",
      {},
      number(t("terrain.moveCost"), "move_cost", has.move_cost, { min: 1, max: 10, step: "any" }),
      number(t("terrain.cover"), "cover", has.cover, { min: 0, max: MOST_COVER }),
      checkbox(t("terrain.blocksSight"), { name: "blocks_sight", checked: has.blocks_sight }),
      checkbox(t("terrain.highGround"), { name: "high_ground", checked: has.high_ground }),
    ),
    h(
      "fieldset.choice",
      {},
      h("legend", {}, t("terrain.closedTo")),
      h("div.row.ticks", {}, closed),
    ),
  ];
}

/**
 * Only what differs from its kind, so that the rest follows the house defaults.
 * @param {string} kind
 * @param {FormData} data
 */
function ownProperties(kind, data) {
  const typed = {
    move_cost: Number(data.get("move_cost")),
    closed_to: data.getAll("closed_to"),
    blocks_sight: data.has("blocks_sight"),
    cover: Number(data.get("cover")),
    high_ground: data.has("high_ground"),
  };
  const differs = (/** @type {[string, unknown]} */ [name, value]) =>
    String(value) !== String(Reflect.get(kindOf(kind), name));
  return Object.fromEntries(Object.entries(typed).filter(differs));
}

/**
 * @param {Board} board
 * @param {Objective} objective
 * @param {(objective: Objective) => unknown} save
 */
export function editObjective(board, objective, save) {
  const submit = (/** @type {FormData} */ data) => {
    closeSheet();
    const [radius, points] = ["radius", "points"].map((name) => Number(data.get(name)));
    return save({
      ...objective,
      name: typedName(data),
      at: typedPoint(data, "at"),
      radius,
      points,
    });
  };
  const radius = t("objective.radius", { unit: word("length", board.length_unit) });
  openSheet(() => ({
    title: groundName(objective),
    body: form(
      submit,
      nameField(objective),
      h(
        "div.halves",
        {},
        number(t("profile.points"), "points", objective.points, { min: 0, max: 100_000 }),
        number(radius, "radius", objective.radius, { min: 0.1, max: FURTHEST, step: "any" }),
      ),
      pointFields(board, "at", objective.at, t("objective.centre")),
      submitButton(t("common.save")),
    ),
  }));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {number} value
 * @param {{min: number, max: number, step?: string}} bounds
 */
const number = (label, name, value, bounds) =>
  field(label, { name, value: String(value), type: "number", required: true, ...bounds });

/** @param {{name?: string}} ground */
const nameField = ({ name: value }) =>
  field(t("profile.name"), { name: "name", value, maxlength: LONGEST_NAME, autocomplete: "off" });

/** @param {FormData} data */
const typedName = (data) => String(data.get("name")).trim() || undefined;

/**
 * @param {Board} board
 * @param {string} name
 * @param {Point} at
 * @param {string} legend
 */
export function pointFields(board, name, at, legend, mayOverhang = false) {
  const { width, depth } = tableOf(board);
  const unit = word("length", board.length_unit);
  const fields = /** @type {const} */ (["x", "y"]).map((axis) => {
    const [min, max] = mayOverhang ? [-FURTHEST, FURTHEST] : [0, axis === "x" ? width : depth];
    return number(t(`measure.${axis}`, { unit }), `${name}.${axis}`, at[axis], {
      min,
      max,
      step: "any",
    });
  });
  return h("fieldset.choice", {}, h("legend", {}, legend), h("div.halves", {}, fields));
}

/**
 * @param {FormData} data
 * @param {string} name
 */
export const typedPoint = (data, name) => ({
  x: Number(data.get(`${name}.x`)),
  y: Number(data.get(`${name}.y`)),
});
