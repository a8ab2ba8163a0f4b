/** The table, layer by layer, and the ways to take hold of what is on it. */

import { groundOf, keyOf } from "../lib/ground.js";
import { h, whenDrawn } from "../lib/html.js";
import { repaint } from "../lib/paint.js";
import { isToCome } from "../lib/units.js";
import { iconButton, REPEATS } from "../parts/controls.js";
import { t } from "../phrases/index.js";
import { badges, shaft } from "./arrows.js";
import { onScreen, TURN_DEGREES, ZOOM_STEP } from "./editor.js";
import { distance } from "./geometry.js";
import { ground, pickedOutline } from "./ground.js";
import { clipped, squareRound } from "./outlines.js";
import { ghost, handle, piece, toCome, turnDue } from "./pieces.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("./arrows.js").Arrow} Arrow */
/** @typedef {import("./geometry.js").Point} Point */

/**
 * @typedef {object} Scene
 * @property {Board} [board] Shown in place of the editor's own, and not to be edited.
 * @property {Arrow[]} [arrows]
 * @property {SessionOptions} [options] Those of the selected card.
 * @property {{unit: string, to?: Position}[]} [refused] Moves that wait for the player's word.
 * @property {Point[]} [focus] What to keep in view; else every card and objective.
 * @property {string} [keys] What more the keyboard does here.
 * @property {Score} [score] For who holds each objective.
 * @property {() => import("../lib/html.js").Content} [marks] Drawn over all else.
 * @property {(id: string) => unknown} [open] For Enter on a card, a feature or an objective.
 * @property {() => unknown} [leave] For a touch on a board that is not to be edited.
 */

/**
 * @param {Editor} editor
 * @param {Scene} scene
 * @param {import("../lib/html.js").Content} [extra] One more button for the view.
 */
export function map(editor, scene, extra) {
  const { arrows = [], focus } = scene;
  const cards = editor.cards(scene.board);
  const moves = arrows.filter(({ kind }) => kind !== "shot");
  const shots = arrows.filter(({ kind }) => kind === "shot");
  const { objectives = [], units } = editor.owner.board();
  const inPlay = [
    ...cards.map(({ at }) => at),
    ...units.filter(isToCome).flatMap(({ at }) => (at ? squareRound(at, editor.table.ud) : [])),
    ...objectives.flatMap(({ at, radius }) => clipped(squareRound(at, radius), editor.table)),
    ...arrows.map((a) => a.from),
  ];
  editor.shown = editor.frame ?? editor.frameFor(focus ?? inPlay);
  const selected = !scene.board && cards.find((unit) => unit.id === editor.selected);
  const stop = selected || cards.find((unit) => unit.side === "player") || cards[0];
  const [first] = groundOf(editor.owner.board());
  const stopId = editor.pickedGround ? editor.selected : (stop?.id ?? (first && keyOf(first)));
  /** @param {string} id */
  const reached = (id) =>
    scene.board ? { role: "img" } : byKeys(editor, id, id === stopId, scene.open);
  const outline = (
    /** @type {string} */ id,
    /** @type {string} */ kind,
    /** @type {Position | undefined} */ at = undefined,
  ) => {
    const unit = cards.find((one) => one.id === id);
    return unit && ghost(editor, unit, at ?? unit.at, `rect.${kind}`);
  };
  return h(
    "div.map",
    {},
    h(
      "svg",
      {
        id: "table",
        role: "group",
        "aria-label": t("map.label"),
        "aria-describedby": "map-keys",
        ...framing(editor),
        onpointerdown: scene.board ? scene.leave : editor.press.bind(editor),
        onpointermove: editor.touched && editor.drag.bind(editor),
        onpointerup: editor.release.bind(editor),
        onpointercancel: editor.release.bind(editor),
        onwheel: (/** @type {WheelEvent} */ event) => {
          event.preventDefault();
          editor.zoom(svg(), event.deltaY < 0 ? 1.12 : 1 / 1.12, onScreen(event));
        },
      },
      ground(editor, scene.score, (each) => reached(keyOf(each))),
      layer(toCome(editor, cards, scene.board)),
      layer(scene.options?.reach?.map((area) => reach(editor, area))),
      layer(moves.map((arrow) => [ghost(editor, arrow.unit, arrow.from), shaft(editor, arrow)])),
      h("g", {}, selected && editor.owner.place && handle(editor, selected)),
      h(
        "g",
        {},
        cards.map((unit) => piece(editor, unit, reached(unit.id))),
      ),
      layer([
        cards.map((unit) => turnDue(editor, unit)),
        shots.map((arrow) => shaft(editor, arrow)),
        badges(editor, arrows, scene.board),
        scene.options?.shots.map(({ target }) => outline(target, "in-sight")),
        scene.options?.charges.map(({ target }) => outline(target, "in-reach")),
        scene.refused?.map(({ unit, to }) => to && outline(unit, "refused", to)),
      ]),
      selected && ghost(editor, selected, selected.at, "rect.ring"),
      pickedOutline(editor),
      scene.marks?.(),
    ),
    h(
      "div.zoom",
      {},
      iconButton("plus", t("map.zoomIn"), () => editor.zoom(svg(), ZOOM_STEP), REPEATS),
      iconButton("minus", t("map.zoomOut"), () => editor.zoom(svg(), 1 / ZOOM_STEP), REPEATS),
      iconButton("fit", t("map.fit"), () => {
        editor.frame = undefined;
      }),
      extra,
    ),
    h("p.scale", {}, ruler(editor)),
    h("p.keys", { id: "map-keys" }, t("map.keys"), scene.keys && ` · ${scene.keys}`),
  );
}

/**
 * The whole table, only to be looked at.
 * @param {Editor} editor
 * @param {string} label
 */
export function preview(editor, label) {
  editor.shown = editor.tableFrame;
  return h(
    "svg.preview",
    { role: "img", "aria-label": label, ...framing(editor) },
    ground(editor, undefined, () => ({})),
    editor.cards().map((unit) => [piece(editor, unit, {}), turnDue(editor, unit)]),
  );
}

/**
 * The buttons that do for a thumb what the keys do.
 * @param {Editor} editor
 */
export const turnButtons = (editor) => [
  iconButton("left", t("map.turnLeft"), () => editor.turn(-TURN_DEGREES), REPEATS),
  iconButton("right", t("map.turnRight"), () => editor.turn(TURN_DEGREES), REPEATS),
];

/** @param {import("../lib/html.js").Content} marks */
const layer = (marks) => h("g.arrows", { "aria-hidden": true }, marks);

/** @type {WeakMap<Editor, (table: Element | null) => void>} One `ref` for each editor. */
const watchers = new WeakMap();

/** @param {Editor} editor */
function framing(editor) {
  if (!watchers.has(editor))
    watchers.set(
      editor,
      whenDrawn((table) => watch(table, editor)),
    );
  const { x, y, width, height } = editor.shown ?? editor.tableFrame;
  return { viewBox: `${x} ${y} ${width} ${height}`, ref: watchers.get(editor) };
}

/**
 * @param {Element} table
 * @param {Editor} editor
 */
function watch(table, editor) {
  // Chrome takes a quick drag for a fling, whatever `touch-action` says, and swallows the next tap.
  table.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  const measure = () => {
    const { width, height } = table.getBoundingClientRect();
    if (width && height) editor.size = { width, height };
    repaint();
  };
  new ResizeObserver(measure).observe(table);
}

const svg = () => /** @type {SVGSVGElement} */ (document.querySelector("svg#table"));

/** @param {Editor} editor */
function ruler({ held, table }) {
  if (!held) return [h("span.square"), "1 UD"];
  return t("map.moved", { ud: Math.round((10 * distance(held.from, held.at)) / table.ud) / 10 });
}

/**
 * What lets the keyboard take a thing on the table in hand.
 * @param {Editor} editor
 * @param {string} id
 * @param {boolean} isTabStop
 * @param {(id: string) => unknown} [open]
 */
export function byKeys(editor, id, isTabStop, open) {
  return {
    role: "button",
    tabindex: isTabStop ? 0 : -1,
    // A touch has made its own choice, which may be of something underneath.
    onfocus: (/** @type {{target: Element}} */ { target }) => {
      if (target.matches(":focus-visible")) editor.selected = id;
    },
    onblur: () => editor.drop(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      editor.selected = id;
      if (event.key !== "Enter" && event.key !== " ") return editor.key(event, svg());
      event.preventDefault();
      return open?.(id);
    },
  };
}

/**
 * @param {Editor} editor
 * @param {NonNullable<SessionOptions["reach"]>[0]} area
 */
function reach(editor, { movement, outline }) {
  return h(`polygon.reach.${movement}`, { points: editor.points(outline) });
}
