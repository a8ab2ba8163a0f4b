/** The forms of a scenario's turns: the last one, each unit's arrival, and its standing orders. */

import { groundName } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { isLost, nameOf, tableOf, unitOf } from "../lib/units.js";
import {
  button,
  checkbox,
  field,
  form,
  iconButton,
  select,
  submitButton,
} from "../parts/controls.js";
import { standingOrders } from "../parts/ground.js";
import { notify } from "../parts/notices.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t, word } from "../phrases/index.js";
import { pointFields, typedPoint } from "./ground-sheets.js";

/** @typedef {import("../parts/controls.js").Typed} Typed */
/** @typedef {{key: string, order: StandingOrder}} Row Its key begins the names of its fields. */

const LAST_TURN = 1000;
const MOST_ORDERS = 8;
/** No id has a colon. */
const A_POINT = ":point";

/**
 * @param {Board} board
 * @param {Unit} unit
 */
export function unitWords(board, unit) {
  const said = [
    unit.arrives && t("unit.arrives", { turn: unit.arrives }),
    standingOrders(board, unit),
  ];
  return h(
    "span.words",
    {},
    h("strong", {}, nameOf(board, unit.id)),
    h("small", {}, said.filter(Boolean).join(" · ") || t("standing.none")),
  );
}

/** @param {import("./workbench.js").Workbench} bench */
export function openSchedule(bench) {
  const { table } = bench;
  const limit = {
    type: "number",
    min: 0,
    max: LAST_TURN,
    placeholder: t("schedule.noLimit"),
    // It is kept at once, so the sheet has nothing to ask about as it closes.
    oninput: (/** @type {Event} */ event) => event.stopPropagation(),
    onchange: (/** @type {Typed} */ { currentTarget: input }) =>
      input.validity.valid
        ? table.limitTurns(input.valueAsNumber || 0)
        : notify(t("form.whole", { least: 0, most: LAST_TURN }), { error: true }),
  };
  const army = (/** @type {"ai" | "player"} */ side) => {
    const rows = bench.board.units
      .filter((unit) => unit.side === side && !isLost(unit))
      .map((unit) =>
        h(
          "li.spread",
          { key: unit.id },
          button([unitWords(bench.board, unit), icon("next")], () => bench.editOrders(unit.id), {
            class: "plain army",
          }),
        ),
      );
    return [
      h("h3", {}, t(`muster.side.${side}`)),
      rows.length ? h("ul.box.list", {}, rows) : h("p.hint", {}, t("schedule.notDrawn")),
    ];
  };
  openSheet(() => ({
    title: t("schedule.title"),
    body: [
      field(t("schedule.limit"), { ...limit, value: table.rules().turn_limit || "" }),
      h("p.hint", {}, t("schedule.limitHint")),
      army("ai"),
      army("player"),
    ],
  }));
}

/**
 * @param {Board} board
 * @param {string} id
 * @param {(wanted: Partial<Unit>) => unknown} save
 */
export function editOrders(board, id, save) {
  const unit = unitOf(board, id);
  if (!unit) return;
  let made = 0;
  const rowOf = (/** @type {StandingOrder} */ order) => ({ key: `order${made++}`, order });
  let rows = (unit.standing_orders ?? []).map(rowOf);
  const submit = (/** @type {FormData} */ data) => {
    closeSheet();
    const orders = rows.map((row) => typedOrder(row, data));
    const arrives = Number(data.get("arrives")) || undefined;
    return save({ arrives, standing_orders: orders.length ? orders : undefined });
  };
  const fieldset = (/** @type {Row} */ row, /** @type {number} */ index) => {
    const number = index + 1;
    const remove = () => {
      rows = rows.filter((other) => other !== row);
    };
    return h(
      "fieldset.box.stack.given-order",
      { key: row.key },
      h("legend", {}, t("standing.number", { number })),
      orderFields(board, unit, row, iconButton("bin", t("standing.remove", { number }), remove)),
    );
  };
  openSheet(() => ({
    title: nameOf(board, id),
    body: form(
      submit,
      turnField(t("standing.arrives"), "arrives", unit.arrives, t("standing.atStart")),
      h("h3", {}, t("standing.title")),
      h("p.hint", {}, word("standing.hint", unit.side)),
      rows.map(fieldset),
      button(t("standing.add"), () => rows.push(rowOf({ do: "hold" })), {
        off: rows.length >= MOST_ORDERS,
      }),
      h("div.foot", {}, submitButton(t("common.save"))),
    ),
  }));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {number | undefined} value
 * @param {string} placeholder
 */
const turnField = (label, name, value, placeholder) =>
  field(label, { name, value, placeholder, type: "number", min: 2, max: LAST_TURN });

/**
 * @param {Board} board
 * @param {Unit} unit
 * @param {Row} row
 * @param {import("../lib/html.js").Content} remover
 */
function orderFields(board, unit, row, remover) {
  const { key, order } = row;
  const onchange = (/** @type {Typed} */ { currentTarget: { value } }) => {
    row.order = { ...order, do: value, to: order.to ?? board.objectives?.[0]?.id };
  };
  return [
    h(
      "div.deed",
      {},
      select(
        t("standing.deed"),
        ["hold", "go", "attack"].map((deed) => [deed, word("standing.do", deed)]),
        { value: order.do, onchange },
      ),
      turnField(t("standing.untilTurn"), `${key}.until`, order.until, t("standing.always")),
      remover,
    ),
    order.do === "go" && destination(board, row),
    order.do === "attack" && targets(board, unit, row),
  ];
}

/**
 * @param {Board} board
 * @param {Row} row
 */
function destination(board, row) {
  const { to } = row.order;
  const { width, depth } = tableOf(board);
  /** @type {[string, string][]} */
  const objectives = (board.objectives ?? []).map((each) => [each.id, groundName(each)]);
  const onchange = (/** @type {Typed} */ { currentTarget: { value } }) => {
    row.order = { ...row.order, to: value === A_POINT ? undefined : value };
  };
  return [
    select(t("standing.where"), [...objectives, [A_POINT, t("standing.aPoint")]], {
      value: typeof to === "string" ? to : A_POINT,
      onchange,
    }),
    typeof to !== "string" &&
      pointFields(
        board,
        `${row.key}.to`,
        to ?? { x: width / 2, y: depth / 2 },
        t("standing.dragIt"),
      ),
  ];
}

/**
 * @param {Board} board
 * @param {Unit} unit
 * @param {Row} row
 */
function targets(board, unit, { key, order }) {
  const boxes = board.units
    .filter((other) => other.side !== unit.side && !isLost(other))
    .map(({ id }) =>
      checkbox(nameOf(board, id), {
        name: `${key}.target`,
        value: id,
        checked: order.targets?.includes(id),
      }),
    );
  return h(
    "fieldset.choice",
    {},
    h("legend", {}, t("standing.targets")),
    h("div.halves", {}, boxes),
  );
}

/**
 * @param {Row} row
 * @param {FormData} data
 * @returns {StandingOrder}
 */
function typedOrder({ key, order }, data) {
  const ticked = data.getAll(`${key}.target`).map(String);
  const place = typeof order.to === "string" ? order.to : typedPoint(data, `${key}.to`);
  return {
    do: order.do,
    to: order.do === "go" ? place : undefined,
    targets: ticked.length ? ticked : undefined,
    until: Number(data.get(`${key}.until`)) || undefined,
  };
}
