/** Line icons on a 24 by 24 grid. */

import { h } from "./html.js";

/** @type {Record<string, string>} */
const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  left: "M5 4v5h5M5 9a8 8 0 1 1-1 5",
  right: "M19 4v5h-5M19 9a8 8 0 1 0 1 5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  tall: "M12 3v18M8 7l4-4 4 4M8 17l4 4 4-4",
  check: "M5 13l5 5L19 7",
  contact: "M4 4h16M12 20V9M7 13l5-5 5 5",
  swords: "M4 4l13 13M20 4 7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  general: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.3-5.6-3.3-5.6 3.3 1.4-6.3L3 9.6 9.3 9z",
  infantry: "M12 3l7 2v7c0 4-3 7-7 9-4-2-7-5-7-9V5zM12 8v8M9 12h6",
  cavalry: "M7 21c0-4 3-6 4-9l-5 2-2-3 6-6V3l3 1c5 1 6 8 5 17z",
  elephant: "M3 19v-9c0-3 2-5 5-5h8c3 0 5 2 5 5v9h-4v-4h-5v4H8v-6H6v4M10 5c2 2 2 6-1 6",
  ranged: "M6 3c9 2 13 6 15 15L6 3M4 20 17 7",
  feet: "M7 4h6v8l7 4v4H6zM6 17h6",
  heart: "M12 20C1 12 5 2 12 8c7-6 11 4 0 12z",
  flag: "M6 21V4h12l-3 4 3 4H6",
  hill: "M2 19 9 6l5 9 3-4 5 8z",
  ruler: "M3 8h18v8H3zM7.5 8v4M12 8v3M16.5 8v4",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  keep: "M6 3h12v18l-6-5-6 5z",
  card: "M7 3h10a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H7a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM12 9l2 3-2 3-2-3z",
};

/** @param {string} name One of `ICONS`; an icon that a newer server names is shown as a card. */
export const pathOf = (name) => ICONS[name] ?? ICONS.card;

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: pathOf(name) }));

/** Each face's pips, as cells of a 3 by 3 grid. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {number} face */
export function die(face) {
  const pips = Array.from(PIPS[face - 1], Number).map((cell) =>
    h("circle", { cx: 6.5 + (cell % 3) * 5.5, cy: 6.5 + Math.floor(cell / 3) * 5.5, r: 2 }),
  );
  return h(
    "svg.die",
    { viewBox: "0 0 24 24", role: "img", "aria-label": face },
    h("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    pips,
  );
}
