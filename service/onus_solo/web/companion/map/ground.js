/** What lies under the cards: the felt, the terrain and the objectives. */

import { holderOf, keyOf, lookOf } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { pathOf } from "../lib/icons.js";
import { describeGround } from "../parts/ground.js";
import { UD } from "./camera.js";
import { labels } from "./labels.js";
import { areaOf } from "./outlines.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("../lib/ground.js").Ground} Ground */
/** @typedef {(ground: Ground) => import("../lib/html.js").Props} Reached How the keys reach it. */

/** @type {Record<string, string>} Each on a tile of one UD, so that none needs its colour. */
const TEXTURES = {
  wood: "M25 6l17 32H8zM25 38v10M75 54l17 32H58zM75 86v10",
  hill: "M4 38q21-38 42 0M54 88q21-38 42 0",
  rough: "M18 20h1M62 12h1M42 44h1M86 40h1M14 66h1M66 70h1M36 90h1M90 90h1",
  water:
    "M0 17q12.5-14 25 0t25 0 25 0 25 0M0 50q12.5-14 25 0t25 0 25 0 25 0M0 83q12.5-14 25 0t25 0 25 0 25 0",
  ford: "M12 25h26M62 75h26",
  impassable: "M0 0l100 100M50 0l50 50M0 50l50 50M100 0 0 100M50 0 0 50M100 50l-50 50",
};

/**
 * @param {Editor} editor
 * @param {Score | undefined} score
 * @param {Reached} reached
 */
export function ground(editor, score, reached) {
  const { terrain = [], objectives = [] } = editor.owner.board();
  const { tableFrame } = editor;
  /** @type {(each: Ground) => import("../lib/html.js").Props} */
  const common = (each) => ({ key: keyOf(each), "data-ground": keyOf(each), ...reached(each) });
  const title = (/** @type {Ground} */ each) => h("title", {}, describeGround(each, score));
  // Fords lie lowest, since one opens no water that it overlaps. Then the largest, to hide none.
  const isFord = (/** @type {Feature} */ each) => Number(lookOf(each) === "ford");
  const lowestFirst = terrain.toSorted(
    (a, b) => isFord(b) - isFord(a) || areaOf(b.outline) - areaOf(a.outline),
  );
  return [
    h("defs", {}, patterns(), h("clipPath", { id: "edges" }, h("rect", tableFrame))),
    h("rect.felt", tableFrame),
    h(
      "g",
      { "clip-path": "url(#edges)" },
      lowestFirst.map((each) => h("g.feature", common(each), title(each), area(editor, each))),
    ),
    h("rect.squares", { ...tableFrame, fill: "url(#grid)" }),
    h(
      "g",
      {},
      objectives.map((each) =>
        h(
          "g.objective",
          { ...common(each), class: holderOf(score, each) },
          title(each),
          disc(editor, each),
        ),
      ),
    ),
    labels(editor, score),
  ];
}

function patterns() {
  /** @type {(id: string, side: number, d: string) => import("../lib/html.js").Content} */
  const pattern = (id, side, d) =>
    h(
      "pattern",
      { id, width: side, height: side, patternUnits: "userSpaceOnUse" },
      id.startsWith("terrain") && h("rect", { width: side, height: side }),
      h("path", { d }),
    );
  return [
    pattern("grid", UD, `M0 ${UD}V0H${UD}`),
    pattern("broken", 24, "M0 24 24 0"),
    pattern("fleeing", 24, "M0 24 24 0M0 0l24 24"),
    Object.entries(TEXTURES).map(([look, d]) => pattern(`terrain-${look}`, UD, d)),
  ];
}

/**
 * @param {Editor} editor
 * @param {Feature} feature
 */
function area(editor, feature) {
  const look = lookOf(feature);
  return h(`polygon.area.${look}`, {
    points: editor.points(feature.outline),
    fill: `url(#terrain-${look})`,
  });
}

/**
 * A sample of a kind of terrain. Its pattern is the map's, which must be on the screen too.
 * @param {import("../lib/ground.js").Terrain} feature
 */
export function swatch(feature) {
  const look = lookOf(feature);
  return h(
    "svg.swatch",
    { viewBox: "0 0 200 200", "aria-hidden": true },
    h(`rect.area.${look}`, { x: 5, y: 5, width: 190, height: 190, fill: `url(#terrain-${look})` }),
  );
}

/**
 * @param {Editor} editor
 * @param {Objective} objective
 */
function disc(editor, { at, radius }) {
  const { x, y } = editor.drawn(at);
  const scale = Math.max(3, 0.8 * editor.pixel);
  return [
    h("circle", { cx: x, cy: y, r: editor.scaled(radius) }),
    h("path", {
      d: pathOf("flag"),
      transform: `translate(${x} ${y}) scale(${scale}) translate(-12 -12)`,
    }),
  ];
}

/**
 * The outline of what is picked, over the cards.
 * @param {Editor} editor
 */
export function pickedOutline(editor) {
  const { pickedGround: picked } = editor;
  if (!picked) return undefined;
  if ("outline" in picked) return h("polygon.ring", { points: editor.points(picked.outline) });
  const { x, y } = editor.drawn(picked.at);
  return h("circle.ring", { cx: x, cy: y, r: editor.scaled(picked.radius) });
}
