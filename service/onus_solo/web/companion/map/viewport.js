/** A board as it is on the screen: its scale, the part in view, and what is picked. */

import { cardSize } from "../api/catalog.js";
import { groundOf, keyOf } from "../lib/ground.js";
import { tableOf } from "../lib/units.js";
import { frameAround, UD } from "./camera.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./camera.js").Frame} Frame */

export class Viewport {
  /** Of the drawing on the screen, in pixels. */
  size = { width: innerWidth, height: innerHeight / 2 };
  /** One thing is in hand at a time: a card's id, or the key of a feature or an objective. */
  selected = "";
  /** @type {Frame | undefined} Unset, the view follows the cards. */
  frame;
  /** @type {Frame | undefined} The one that was last drawn. */
  shown;

  /** @param {{board: () => Board, rules: () => Partial<Rules>}} owner */
  constructor(owner) {
    this.owner = owner;
  }

  get table() {
    return tableOf(this.owner.board());
  }

  /** @returns {Frame} */
  get tableFrame() {
    const { width, depth } = this.table;
    return { x: 0, y: 0, width: this.scaled(width), height: this.scaled(depth) };
  }

  /** How long one pixel of the screen is in the drawing. */
  get pixel() {
    const { width, height } = this.shown ?? this.tableFrame;
    return Math.max(width / this.size.width, height / this.size.height);
  }

  /** The place on the table that is in the middle of the view. */
  get middle() {
    const { x, y, width, height } = this.shown ?? this.tableFrame;
    return this.undrawn({ x: x + width / 2, y: y + height / 2 });
  }

  get pickedGround() {
    return groundOf(this.owner.board()).find((each) => keyOf(each) === this.selected);
  }

  /** @param {number} length */
  scaled(length) {
    return (length * UD) / this.table.ud;
  }

  /** @param {Point} point A place on the table, as a place in the drawing. */
  drawn(point) {
    return { x: this.scaled(point.x), y: this.scaled(this.table.depth - point.y) };
  }

  /** @param {Point[]} corners For a polygon. */
  points(corners) {
    return corners.map((corner) => Object.values(this.drawn(corner)).join()).join(" ");
  }

  /** @param {Unit} unit */
  sizeOf(unit) {
    const { width, depth } = cardSize(this.owner.rules());
    return unit.size ?? { width: width * this.table.ud, depth: depth * this.table.ud };
  }

  /** @param {Point} point The reverse of `drawn`. */
  undrawn({ x, y }) {
    const { ud, depth } = this.table;
    return { x: (x * ud) / UD, y: depth - (y * ud) / UD };
  }

  /** @param {Point[]} points */
  frameFor(points) {
    return points.length ? frameAround(points.map((point) => this.drawn(point))) : this.tableFrame;
  }

  lookAfresh() {
    this.selected = "";
    this.frame = undefined;
  }
}
