/** The table, its cards, and the arrows of the AI's orders. */

import { h, whenDrawn } from "../lib/html.js";
import { nameOf, tagOf } from "../lib/units.js";
import { iconButton, REPEATS } from "../parts/controls.js";
import { describe } from "../parts/unit.js";
import { t } from "../phrases/index.js";
import { UD } from "./camera.js";
import { card } from "./card.js";
import { onScreen, TURN_DEGREES, ZOOM_STEP } from "./editor.js";
import { bearing, beside, distance, step } from "./geometry.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("./editor.js").Placed} Placed */
/** @typedef {import("./geometry.js").Point} Point */

/**
 * @typedef {object} Arrow
 * @property {"move" | "charge" | "shot"} kind
 * @property {number} number
 * @property {Unit} unit
 * @property {Position} from
 * @property {Point} to
 */

/**
 * @typedef {object} Scene
 * @property {Board} [board] Shown in place of the editor's own, and not to be edited.
 * @property {Arrow[]} [arrows]
 * @property {SessionOptions} [options] Those of the selected card.
 * @property {{unit: string, to?: Position}[]} [refused] Moves that wait for the player's word.
 * @property {Point[]} [focus] What to keep in view; else every card.
 * @property {(id: string) => unknown} [open] For Enter on a card.
 * @property {() => unknown} [leave] For a touch on a board that is not to be edited.
 */

const BADGE_UD = 0.6;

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
  const frame =
    editor.frame ??
    editor.frameFor(focus ?? [...cards.map((unit) => unit.at), ...arrows.map((a) => a.from)]);
  const selected = !scene.board && cards.find((unit) => unit.id === editor.selected);
  const stop = selected || cards.find((unit) => unit.side === "player") || cards[0];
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
        viewBox: `${frame.x} ${frame.y} ${frame.width} ${frame.height}`,
        ref: withoutFlings,
        onpointerdown: scene.board ? scene.leave : editor.press.bind(editor),
        onpointermove: editor.touched && editor.drag.bind(editor),
        onpointerup: editor.release.bind(editor),
        onpointercancel: editor.release.bind(editor),
        onwheel: (/** @type {WheelEvent} */ event) => {
          event.preventDefault();
          editor.zoom(svg(), event.deltaY < 0 ? 1.12 : 1 / 1.12, onScreen(event));
        },
      },
      ground(editor),
      layer(scene.options?.reach?.map((area) => reach(editor, area))),
      layer(moves.map((arrow) => [ghost(editor, arrow.unit, arrow.from), shaft(editor, arrow)])),
      h("g", {}, selected && handle(editor, selected)),
      h(
        "g",
        {},
        cards.map((unit) => piece(editor, unit, scene, unit === stop)),
      ),
      layer([
        shots.map((arrow) => shaft(editor, arrow)),
        badges(editor, arrows, scene.board),
        scene.options?.shots.map(({ target }) => outline(target, "in-sight")),
        scene.options?.charges.map(({ target }) => outline(target, "in-reach")),
        scene.refused?.map(({ unit, to }) => to && outline(unit, "refused", to)),
      ]),
      selected && ghost(editor, selected, selected.at, "rect.ring"),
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
    h("p.keys", { id: "map-keys" }, t("map.keys")),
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

/**
 * Chrome takes a quick drag for a fling, whatever `touch-action` says, and swallows the next tap.
 */
const withoutFlings = whenDrawn((table) =>
  table.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false }),
);

const svg = () => /** @type {SVGSVGElement} */ (document.querySelector("svg#table"));

/** @param {Editor} editor */
function ruler({ held, table }) {
  if (!held) return [h("span.square"), "1 UD"];
  return t("map.moved", { ud: Math.round((10 * distance(held.from, held.at)) / table.ud) / 10 });
}

/** @param {Editor} editor */
function ground({ tableFrame }) {
  const pattern = (/** @type {string} */ id, /** @type {number} */ side, /** @type {string} */ d) =>
    h(
      "pattern",
      { id, width: side, height: side, patternUnits: "userSpaceOnUse" },
      h("path", { d }),
    );
  return [
    h(
      "defs",
      {},
      pattern("grid", UD, `M0 ${UD}V0H${UD}`),
      pattern("broken", 24, "M0 24 24 0"),
      pattern("fleeing", 24, "M0 24 24 0M0 0l24 24"),
    ),
    h("rect.felt", tableFrame),
    h("rect", { ...tableFrame, fill: "url(#grid)" }),
  ];
}

/**
 * @param {Editor} editor
 * @param {Position} at
 */
function placing(editor, at) {
  const { x, y } = editor.drawn(at);
  return `translate(${x} ${y}) rotate(${at.facing})`;
}

/**
 * @param {Editor} editor
 * @param {Placed} unit
 * @param {Scene} scene
 * @param {boolean} isTabStop
 */
function piece(editor, unit, { board, open }, isTabStop) {
  const { width, depth } = editor.sizeOf(unit);
  const name = nameOf(editor.owner.board(), unit.id);
  const editing = {
    role: "button",
    tabindex: isTabStop ? 0 : -1,
    onfocus: () => {
      editor.selected = unit.id;
    },
    onblur: () => editor.drop(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      editor.selected = unit.id;
      if (event.key !== "Enter" && event.key !== " ") return editor.key(event, svg());
      event.preventDefault();
      return open?.(unit.id);
    },
  };
  return h(
    `g.piece.${unit.side}`,
    {
      key: unit.id,
      "data-unit": unit.id,
      transform: placing(editor, unit.at),
      ...(board ? { role: "img" } : editing),
    },
    h("title", {}, `${name}, ${describe(unit)}`),
    card(unit, tagOf(editor.owner.board(), unit), editor.scaled(width), editor.scaled(depth)),
  );
}

/**
 * @param {Editor} editor
 * @param {Unit} unit
 * @param {Position} at
 * @param {string} [selector]
 */
function ghost(editor, unit, at, selector = "rect.ghost") {
  const size = editor.sizeOf(unit);
  const [width, height] = [editor.scaled(size.width), editor.scaled(size.depth)];
  const box = { x: -width / 2, y: -height / 2, width, height, rx: 6 };
  return h(selector, { ...box, transform: placing(editor, at) });
}

/**
 * The knob that turns the selected card. It lies under the cards, so that it hides none.
 * @param {Editor} editor
 * @param {Placed} unit
 */
function handle(editor, unit) {
  const front = -editor.scaled(editor.sizeOf(unit).depth) / 2;
  const knob = front - 0.9 * UD;
  return [
    editor.held && ghost(editor, unit, editor.held.from),
    h(
      "g.handle",
      { "data-unit": unit.id, transform: placing(editor, unit.at) },
      h("path", { d: `M0 ${front}V${knob}` }),
      h("circle.reach", { cy: knob, r: 0.5 * UD }),
      h("circle", { cy: knob, r: 0.2 * UD }),
    ),
  ];
}

/**
 * An arrow stops at the edge of the card that it points to, so that the name stays readable.
 * @param {Editor} editor
 * @param {Arrow} arrow
 */
function shaft(editor, arrow) {
  const start = tailOf(editor, arrow);
  const length = editor.scaled(distance(start, arrow.to) - editor.sizeOf(arrow.unit).depth / 2);
  return h(
    `g.${arrow.kind}`,
    { transform: placing(editor, start) },
    length > 0.7 * UD && [
      h("path.line", { d: `M0 0V${28 - length}` }),
      h("path.head", { d: `M0 ${-length}l22 36h-44z` }),
    ],
  );
}

/**
 * @param {Editor} editor
 * @param {NonNullable<SessionOptions["reach"]>[0]} area
 */
function reach(editor, { movement, outline }) {
  const points = outline.map((point) => Object.values(editor.drawn(point)).join());
  return h(`polygon.reach.${movement}`, { points: points.join(" ") });
}

/**
 * One number for each order, near its arrow's tail, and clear of the cards and the other numbers.
 * @param {Editor} editor
 * @param {Arrow[]} arrows
 * @param {Board | undefined} board
 */
function badges(editor, arrows, board) {
  const { table } = editor;
  /** @type {import("./geometry.js").Rectangle[]} */
  const taken = editor.rectangles(board);
  const size = { width: BADGE_UD * table.ud, depth: BADGE_UD * table.ud };
  return arrows
    .filter((arrow, at) => arrow.number !== arrows[at - 1]?.number)
    .map((arrow) => {
      const place = beside({ ...tailOf(editor, arrow), ...size }, taken, table);
      taken.push({ ...place, ...size });
      const { x, y } = editor.drawn(place);
      return [h("circle", { cx: x, cy: y, r: 28 }), h("text", { x, y: y + 13 }, arrow.number)];
    });
}

/**
 * Where an arrow starts, facing along it: clear of a shooter, and behind a card that barely moves.
 * @param {Editor} editor
 * @param {Arrow} arrow
 */
function tailOf(editor, { kind, unit, from, to }) {
  const { depth } = editor.sizeOf(unit);
  const length = distance(from, to);
  const heading = { ...from, facing: length ? bearing(from, to) : from.facing };
  const ahead = kind === "shot" ? 0.75 * depth : Math.min(0, length - 0.8 * depth);
  return { ...heading, ...step(heading, ahead) };
}
