/** Moving cards and the view by touch, mouse and keyboard. `map.js` draws what this holds. */

import { cardSize, lengthOf } from "../api/catalog.js";
import { act } from "../lib/paint.js";
import { isOnTable, tableOf, unitOf } from "../lib/units.js";
import { frameAround, panned, UD, zoomed } from "./camera.js";
import { bearing, beside, distance, intoContact, onTable, snap } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./camera.js").Frame} Frame */
/** @typedef {Unit & {at: Position}} Placed */

/** A finger rolls as it lifts, and a mouse does not. */
const TAP_PIXELS = { finger: 14, mouse: 5 };
const PAN_SHARE = 0.15;
export const ZOOM_STEP = 1.5;
const NUDGE_UD = 0.25;
const KEYS_REST_MS = 500;
export const TURN_DEGREES = 15;

/** @type {Record<string, [number, number]>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, [number, number]>} */
const PAN_KEYS = { a: [-1, 0], d: [1, 0], w: [0, -1], s: [0, 1] };

/** @typedef {{from: Position, revision: number, target?: string}} Lifted As the move began. */

export class Editor {
  selected = "";
  /** @type {Frame | undefined} Unset, the view follows the cards. */
  frame;
  /** @type {Lifted & {id: string, at: Position} | undefined} A card on its way. */
  held;
  /** @type {{kind: "move" | "turn" | "pan", start: Point, grip: Point, moved: boolean} | undefined} */
  #gesture;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #resting = 0;

  /**
   * @param {object} owner
   * @param {() => Board} owner.board
   * @param {() => Partial<Rules>} owner.rules
   * @param {() => number} [owner.revision]
   * @param {(id: string, at: Position, lifted: Lifted) => unknown} owner.place
   */
  constructor(owner) {
    this.owner = owner;
  }

  get touched() {
    return this.#fingers.size > 0;
  }

  get table() {
    return tableOf(this.owner.board());
  }

  /** @returns {Frame} */
  get tableFrame() {
    const { width, depth } = this.table;
    return { x: 0, y: 0, width: this.scaled(width), height: this.scaled(depth) };
  }

  /** @param {number} length */
  scaled(length) {
    return (length * UD) / this.table.ud;
  }

  /** @param {Point} point A place on the table, as a place in the drawing. */
  drawn(point) {
    return { x: this.scaled(point.x), y: this.scaled(this.table.depth - point.y) };
  }

  /** @param {Unit} unit */
  sizeOf(unit) {
    const { width, depth } = cardSize(this.owner.rules());
    return unit.size ?? { width: width * this.table.ud, depth: depth * this.table.ud };
  }

  /** @param {Board} board */
  cards(board = this.owner.board()) {
    const placed = /** @type {Placed[]} */ (board.units.filter((u) => u.at && isOnTable(u)));
    return placed.map((unit) => (unit.id === this.held?.id ? { ...unit, at: this.held.at } : unit));
  }

  /** @param {Point[]} points */
  frameFor(points) {
    return points.length ? frameAround(points.map((point) => this.drawn(point))) : this.tableFrame;
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {number} factor
   * @param {Point} [about]
   */
  zoom(svg, factor, about) {
    this.frame = zoomed(shown(svg), factor, this.tableFrame, about && inDrawing(svg, about));
  }

  lookAfresh() {
    this.selected = "";
    this.frame = undefined;
  }

  /** @param {number} degrees */
  turn(degrees) {
    this.#nudge((at) => ({ ...at, facing: at.facing + degrees }));
  }

  closeIn() {
    this.#nudge((at) => this.#near(intoContact, at));
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button) return;
    // A second finger makes it a pinch, whatever the first has begun.
    if (this.touched) this.held = undefined;
    this.drop();
    const svg = /** @type {SVGSVGElement} */ (event.currentTarget);
    const target = /** @type {Element} */ (event.target);
    const start = onScreen(event);
    svg.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, start);
    const id = target.closest("[data-unit]")?.getAttribute("data-unit");
    const at = this.#fingers.size === 1 && id && unitOf(this.owner.board(), id)?.at;
    if (!at) {
      this.#gesture = { kind: "pan", start, grip: start, moved: this.#fingers.size > 1 };
      return;
    }
    const finger = this.#onTable(svg, start);
    const grip = { x: at.x - finger.x, y: at.y - finger.y };
    this.#gesture = {
      kind: target.closest(".handle") ? "turn" : "move",
      start,
      grip,
      moved: false,
    };
    this.selected = id;
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const [gesture, last] = [this.#gesture, this.#fingers.get(event.pointerId)];
    if (!gesture || !last) return;
    const svg = /** @type {SVGSVGElement} */ (event.currentTarget);
    const now = onScreen(event);
    gesture.moved ||=
      distance(now, gesture.start) > TAP_PIXELS[event.pointerType === "mouse" ? "mouse" : "finger"];
    if (!gesture.moved) return;
    this.#fingers.set(event.pointerId, now);
    this.frame ??= shown(svg);
    if (gesture.kind === "pan") return this.#slide(svg, event.pointerId, last, now);
    const finger = this.#onTable(svg, now);
    this.#hold((at, from) => {
      if (gesture.kind === "turn")
        return { ...at, facing: 5 * Math.round(bearing(at, finger) / 5) };
      const loose = { ...from, x: finger.x + gesture.grip.x, y: finger.y + gesture.grip.y };
      return event.altKey ? loose : this.#near(snap, loose);
    });
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") this.held = undefined;
    if (this.#gesture?.kind === "pan" && !this.#gesture.moved) this.selected = "";
    return this.drop();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {SVGSVGElement} svg
   */
  key(event, svg) {
    if (event.key === "Tab" || event.key === "Escape") this.selected = "";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const [arrow, pan] = [ARROW_KEYS[event.key], PAN_KEYS[key]];
    const length = (event.shiftKey ? 1 : NUDGE_UD) * this.table.ud;
    if (arrow) {
      this.#nudge((at) => ({ ...at, x: at.x + arrow[0] * length, y: at.y + arrow[1] * length }));
    } else if (pan) {
      const by = PAN_SHARE * shown(svg).width;
      this.frame = panned(shown(svg), { x: pan[0] * by, y: pan[1] * by }, this.tableFrame);
    } else if (key === "q" || key === "e") this.turn(key === "q" ? -TURN_DEGREES : TURN_DEGREES);
    else if (key === "n" || key === "p") focusNeighbour(svg, key === "n" ? 1 : -1);
    else if (key === "+" || key === "-") this.zoom(svg, key === "+" ? ZOOM_STEP : 1 / ZOOM_STEP);
    else if (key === "c") this.closeIn();
    else return;
    event.preventDefault();
  }

  /** Puts down the card that is held, if any, where it hides no other. */
  drop() {
    clearTimeout(this.#resting);
    const { held } = this;
    const cards = this.rectangles();
    const card = cards.find(({ id }) => id === held?.id);
    this.held = undefined;
    if (!held || !card) return undefined;
    const at = beside(
      card,
      cards.filter((other) => other !== card),
      this.table,
    );
    return this.owner.place(held.id, at, held);
  }

  /** @param {Board} [board] */
  rectangles(board) {
    return this.cards(board).map((unit) => ({ ...unit, ...unit.at, ...this.sizeOf(unit) }));
  }

  /**
   * A run of key presses is one move, and so one step to undo.
   * @param {(at: Position) => Position} change
   */
  #nudge(change) {
    this.#hold(change);
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => act(() => this.drop()), KEYS_REST_MS);
  }

  /** @param {(at: Position, from: Position) => import("./geometry.js").Place} change */
  #hold(change) {
    const { selected: id, held } = this;
    const from = held?.id === id ? held.from : unitOf(this.owner.board(), id)?.at;
    if (!from) return;
    const to = change(held?.at ?? from, from);
    const revision = held?.revision ?? this.owner.revision?.() ?? 0;
    this.held = { id, from, revision, at: onTable(to, this.table), target: to.target };
  }

  /**
   * @param {typeof snap} find
   * @param {Position} at
   */
  #near(find, at) {
    const cards = this.rectangles();
    const card = cards.find(({ id }) => id === this.selected);
    if (!card) return at;
    const enemies = cards.filter((other) => other.side !== card.side);
    const friends = cards.filter((other) => other.side === card.side && other !== card);
    const { ud } = this.table;
    const section = lengthOf(this.owner.rules(), "section") * ud;
    return find({ ...card, ...at }, { enemies, friends }, ud, section) ?? at;
  }

  /**
   * One finger pans; two pinch.
   * @param {SVGSVGElement} svg
   * @param {number} finger
   * @param {Point} last
   * @param {Point} now
   */
  #slide(svg, finger, last, now) {
    const other = [...this.#fingers].find(([id]) => id !== finger)?.[1];
    if (other) return this.zoom(svg, distance(now, other) / (distance(last, other) || 1), other);
    const [from, to] = [inDrawing(svg, last), inDrawing(svg, now)];
    this.frame = panned(shown(svg), { x: from.x - to.x, y: from.y - to.y }, this.tableFrame);
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {Point} pixel
   */
  #onTable(svg, pixel) {
    const { x, y } = inDrawing(svg, pixel);
    const { ud, depth } = this.table;
    return { x: (x * ud) / UD, y: depth - (y * ud) / UD };
  }
}

/** @param {MouseEvent} event */
export const onScreen = (event) => ({ x: event.clientX, y: event.clientY });

/**
 * @param {SVGSVGElement} svg
 * @param {Point} pixel
 */
const inDrawing = (svg, pixel) =>
  new DOMPoint(pixel.x, pixel.y).matrixTransform(svg.getScreenCTM()?.inverse());

/** @param {SVGSVGElement} svg */
function shown(svg) {
  const { x, y, width, height } = svg.viewBox.baseVal;
  return { x, y, width, height };
}

/**
 * The map is one stop for Tab, so its cards are gone through by a key of their own.
 * @param {SVGSVGElement} svg
 * @param {number} way
 */
function focusNeighbour(svg, way) {
  const cards = /** @type {SVGElement[]} */ ([...svg.querySelectorAll(".piece")]);
  const at = cards.findIndex((card) => card.contains(document.activeElement));
  cards.at((at + way) % cards.length)?.focus();
}
