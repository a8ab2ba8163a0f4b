/** One unit card, drawn about its centre with its front at the top. */

import { h } from "../lib/html.js";
import { pathOf } from "../lib/icons.js";
import { glyphOf } from "../lib/units.js";
import { normal } from "./geometry.js";

/** The face is laid out at this size, and scaled to the card. */
const FACE = { width: 176, depth: 126 };
const LETTERS_A_LINE = 11;
/** Marks the figure as life left, not wounds. The second code keeps it from being an emoji. */
const HEART = "\u2665\ufe0e";

/**
 * @param {import("./editor.js").Placed} unit
 * @param {string} tag
 * @param {number} width
 * @param {number} depth
 */
export function card(unit, tag, width, depth) {
  const box = { x: -width / 2, y: -depth / 2, width, height: depth, rx: 6 };
  const scale = Math.min(width / FACE.width, depth / FACE.depth);
  const upsideDown = normal(unit.at.facing + 90) > 180;
  const [front, tip] = [-depth / 2, 15 * scale];
  return [
    h("rect.body", box),
    unit.status !== "steady" && h("rect", { ...box, fill: `url(#${unit.status})` }),
    h("path.front", { d: `M${-width / 2} ${front}h${width}v${0.8 * tip}h${-width}z` }),
    h(
      "g",
      { transform: `scale(${scale}) translate(0 5) rotate(${upsideDown ? 180 : 0})` },
      face(unit, tag),
    ),
  ];
}

/**
 * @param {Unit} unit
 * @param {string} tag
 */
function face(unit, tag) {
  const lines = wrapped(unit.name || unit.id);
  const glyph = (/** @type {string} */ name, /** @type {number} */ x) =>
    h(`path.glyph.${name}`, { d: pathOf(name), transform: `translate(${x} 18) scale(1.35)` });
  return [
    lines.map((line, index) =>
      h(
        "text.name",
        {
          y: lines.length === 1 ? -8 : -24 + 29 * index,
          textLength: line.length > LETTERS_A_LINE ? 164 : undefined,
          lengthAdjust: "spacingAndGlyphs",
        },
        line,
      ),
    ),
    glyph(unit.general ? "general" : glyphOf(unit), -84),
    h("text.id", { x: -46, y: 44 }, tag),
    h(
      "text.life",
      { x: 82, y: 45, class: unit.wounds > 0 && "hurt" },
      `${HEART}${unit.life - unit.wounds}/${unit.life}`,
    ),
  ];
}

/**
 * A name as one or two short lines.
 * @param {string} name
 */
function wrapped(name) {
  const [first, ...words] = name.split(" ");
  let top = first;
  while (words.length && `${top} ${words[0]}`.length <= LETTERS_A_LINE) top += ` ${words.shift()}`;
  return [top, words.join(" ")].filter(Boolean).map((line) => {
    const letters = Array.from(line);
    return letters.length > 15 ? `${letters.slice(0, 14).join("")}…` : line;
  });
}
