/** What is drawn over the map while the ground is changed: a new outline, and the handles. */

import { isFeature, lookOf } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { unitOf } from "../lib/units.js";
import { distance } from "../map/geometry.js";
import { byKeys } from "../map/map.js";
import { between, crossedEdges, edgesOf } from "../map/outlines.js";
import { t } from "../phrases/index.js";
import { MOST, WHOLE } from "./shaper.js";

/** @typedef {import("./shaper.js").Shaper} Shaper */
/** @typedef {import("../map/geometry.js").Point} Point */

const PIXELS = { reach: 16, knob: 7, shortestEdge: 44 };

/** @param {Shaper} shaper */
export function handles(shaper) {
  const { editor, sketch } = shaper;
  const picked = editor.pickedGround;
  if (sketch) return sketched(shaper, sketch);
  if (!picked) return destinations(shaper);
  if (isFeature(picked)) return reshaping(shaper, picked);
  const { x, y } = editor.drawn(picked.at);
  return [
    h("circle.grip", { cx: x, cy: y, r: editor.scaled(picked.radius) }),
    knob(shaper, { part: "rim", index: 0 }, { x: picked.at.x + picked.radius, y: picked.at.y }),
  ];
}

/**
 * @param {Shaper} shaper
 * @param {import("./shaper.js").Sketch} sketch
 */
function sketched(shaper, sketch) {
  const { outline } = sketch;
  const points = shaper.editor.points(outline);
  return h(
    "g.sketch",
    { "aria-hidden": true },
    h("polygon", { points, fill: `url(#terrain-${lookOf(sketch)})` }),
    h("polyline.ring", { points }),
    crossings(shaper, outline),
    outline.map((at, index) =>
      h(
        "g.knob",
        { "data-handle": `corner ${index}`, class: index === 0 && "active" },
        dot(shaper, at),
      ),
    ),
  );
}

/**
 * @param {Shaper} shaper
 * @param {Feature} feature
 */
function reshaping(shaper, feature) {
  const { editor } = shaper;
  const { outline } = feature;
  const hasRoom = (/** @type {[Point, Point]} */ edge) =>
    outline.length < MOST.corners &&
    editor.scaled(distance(...edge)) > PIXELS.shortestEdge * editor.pixel;
  return [
    h("polygon.grip", { points: editor.points(outline) }),
    crossings(shaper, outline),
    h(
      "g",
      { "aria-hidden": true },
      edgesOf(outline).map(
        (edge, index) =>
          hasRoom(edge) &&
          h("g.knob.edge", { "data-handle": `edge ${index}` }, dot(shaper, between(...edge), 0.65)),
      ),
    ),
    h(
      "g",
      {},
      outline.map((at, index) =>
        knob(shaper, { part: "corner", index }, at, () =>
          outline.length < MOST.corners ? shaper.splitEdge(feature, index) : undefined,
        ),
      ),
    ),
  ];
}

/**
 * Where the standing orders of the card in hand send it.
 * @param {Shaper} shaper
 */
function destinations(shaper) {
  const { editor } = shaper;
  const board = editor.owner.board();
  const unit = unitOf(board, editor.selected);
  const stops = (unit?.standing_orders ?? []).map(({ to }) =>
    typeof to === "string" ? board.objectives?.find(({ id }) => id === to)?.at : to,
  );
  const route = [unit?.at, ...stops].flatMap((at) => at ?? []);
  return [
    route.length > 1 && h("polyline.ring.route", { points: editor.points(route) }),
    unit?.standing_orders?.map(
      ({ to }, index) => typeof to === "object" && knob(shaper, { part: "order", index }, to),
    ),
  ];
}

/**
 * @param {Shaper} shaper
 * @param {Point[]} outline
 */
const crossings = ({ editor }, outline) =>
  crossedEdges(outline).map((edge) => h("polyline.ring.crossed", { points: editor.points(edge) }));

/**
 * @param {Shaper} shaper
 * @param {{part: "corner" | "rim" | "order", index: number}} handle
 * @param {Point} at
 * @param {() => unknown} [enter]
 */
function knob(shaper, handle, at, enter) {
  const { editor, active } = shaper;
  const { part, index } = handle;
  const label = t(`handle.${part}`, { number: index + 1 });
  const onfocus = () => {
    shaper.active = handle;
  };
  const keys = byKeys(editor, editor.selected, true, enter);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    shaper.active = event.key === "Tab" ? WHOLE : handle;
    const feature = event.key === "Delete" && shaper.withSpareCorner;
    return feature ? shaper.removeCorner(feature) : keys.onkeydown(event);
  };
  return h(
    "g.knob",
    {
      ...keys,
      onkeydown,
      onfocus,
      "aria-label": label,
      "data-handle": `${part} ${index}`,
      class: part === active.part && index === active.index && "active",
    },
    dot(shaper, at),
  );
}

/**
 * It keeps its size on the screen, and a finger need not be exact.
 * @param {Shaper} shaper
 * @param {Point} at
 */
function dot({ editor }, at, scale = 1) {
  const { x: cx, y: cy } = editor.drawn(at);
  const pixel = scale * editor.pixel;
  return [
    h("circle.reach", { cx, cy, r: PIXELS.reach * pixel }),
    h("circle", { cx, cy, r: PIXELS.knob * pixel }),
  ];
}
