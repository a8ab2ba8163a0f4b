/** A deployment with its measurements: all that it takes to lay out a real table. */

import { withPlaces } from "../lib/boards.js";
import { groundName, isFeature, keyOf } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { isLost, nameOf, tableOf } from "../lib/units.js";
import { Editor } from "../map/editor.js";
import { normal } from "../map/geometry.js";
import { swatch } from "../map/ground.js";
import { map } from "../map/map.js";
import { clipped } from "../map/outlines.js";
import { rulers } from "../map/rulers.js";
import { button } from "../parts/controls.js";
import { topBar } from "../parts/frame.js";
import { factsOf, houseNote, lengthWords, placeWords, tenths } from "../parts/ground.js";
import { language, t, word } from "../phrases/index.js";

/** @typedef {import("../lib/html.js").Content} Content */

/** Room for the rulers' figures, as a share of the table's width. */
const MARGIN = 0.05;

/**
 * @param {() => {board: Board, rules: Partial<Rules>}} read
 * @param {string} back
 * @param {string} [onwards] What the button at the foot says, if it has one.
 */
export function diagramScreen(read, back, onwards) {
  let board = read().board;
  const editor = new Editor({ board: () => board, rules: () => read().rules });
  let listed = "";
  return () => {
    board = deployed(read().board);
    // What is tapped on the map is brought into view in the list.
    if (editor.selected !== listed) queueMicrotask(revealCurrent);
    listed = editor.selected;
    const { width, depth } = tableOf(board);
    const size = { width: lengthWords(board, width), depth: lengthWords(board, depth) };
    const focus = [
      { x: -MARGIN * width, y: 0 },
      { x: width, y: depth },
    ];
    return [
      topBar(t("diagram.title"), back),
      h(
        "main.battle.mapped.diagram",
        {},
        map(editor, { focus, marks: () => rulers(editor) }),
        h(
          "div.side",
          {},
          h(
            "section.pane.stack.current",
            { "aria-label": t("diagram.title"), tabindex: 0 },
            h("p", {}, h("strong", {}, t("diagram.table", size)), ` ${t("diagram.how")}`),
            groundList(editor, t("table.addTerrain"), board.terrain),
            board.terrain && houseNote(),
            groundList(editor, t("stakes.objectives"), board.objectives),
            army(editor, "player"),
            army(editor, "ai"),
          ),
          onwards && h("div.foot", {}, h("a.button.primary", { href: back }, onwards)),
        ),
      ),
    ];
  };
}

/**
 * With no map, it shows where the units began, and so the lost ones too.
 * @param {Board} board
 */
function deployed(board) {
  const asAtFirst = (/** @type {Unit} */ unit) =>
    unit.at ? unit : { ...unit, wounds: isLost(unit) ? 0 : unit.wounds, status: "steady" };
  return withPlaces({ ...board, units: board.units.map(asAtFirst) });
}

const revealCurrent = () =>
  document.querySelector(".pane [aria-current=true]")?.scrollIntoView({ block: "nearest" });

/**
 * @param {Editor} editor
 * @param {string} id
 * @param {Content} label
 */
function picker(editor, id, label) {
  const isOn = editor.selected === id;
  const toggle = () => {
    editor.selected = isOn ? "" : id;
  };
  return button(label, toggle, { class: "plain", "aria-current": isOn });
}

/**
 * @param {Editor} editor
 * @param {string} title
 * @param {import("../lib/ground.js").Ground[]} [all]
 */
function groundList(editor, title, all = []) {
  const board = editor.owner.board();
  const corner = (
    /** @type {import("../map/geometry.js").Point} */ { x, y },
    /** @type {number} */ at,
  ) => h("span", {}, h("b", {}, at + 1), t("measure.pair", { x: tenths(x), y: tenths(y) }));
  const row = (/** @type {import("../lib/ground.js").Ground} */ each) => {
    const where = isFeature(each)
      ? h("span.corners", {}, clipped(each.outline, editor.table).map(corner))
      : t("diagram.circle", {
          place: placeWords(board, each.at),
          radius: lengthWords(board, each.radius),
        });
    const words = h(
      "span.words",
      {},
      h("strong", {}, groundName(each)),
      h("small", {}, factsOf(each)),
      where,
    );
    const emblem = isFeature(each) ? swatch(each) : icon("flag");
    return h("li.spread", { key: keyOf(each) }, picker(editor, keyOf(each), [emblem, words]));
  };
  return all.length > 0 && [h("h2", {}, title), h("ul.box.list", {}, all.map(row))];
}

/**
 * Rank by rank from its front, and from left to right, as it would be laid out.
 * @param {Editor} editor
 * @param {"player" | "ai"} side
 */
function army(editor, side) {
  const board = editor.owner.board();
  const [forwards, unit] = [side === "ai" ? 1 : -1, word("length", board.length_unit)];
  const cards = editor
    .cards()
    .filter((card) => card.side === side)
    .sort((a, b) => forwards * (a.at.y - b.at.y) || a.at.x - b.at.x);
  const row = (/** @type {import("../map/editor.js").Placed} */ { id, at, general, arrives }) => {
    const marks = [general && t("unit.general"), arrives && t("unit.arrives", { turn: arrives })];
    const said = marks.filter(Boolean).join(" · ");
    const name = h("span.words", {}, nameOf(board, id), said && h("small", {}, said));
    return h(
      "tr",
      { key: id },
      h("th", { scope: "row" }, picker(editor, id, name)),
      [at.x, at.y].map((length) => h("td", {}, tenths(length).toLocaleString(language))),
      h("td", {}, `${normal(Math.round(at.facing))}°`),
    );
  };
  const heads = [
    t("diagram.unit"),
    t("measure.x", { unit }),
    t("measure.y", { unit }),
    t("diagram.facing"),
  ];
  return (
    cards.length > 0 && [
      h("h2", {}, t(`muster.side.${side}`)),
      h(
        "table.measures",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            heads.map((head) => h("th", { scope: "col" }, head)),
          ),
        ),
        h("tbody", {}, cards.map(row)),
      ),
    ]
  );
}
