/** Moving cards and the view by touch, mouse and keyboard. `map.js` draws what this holds. */

import { lengthOf } from "../api/catalog.js";
import { act } from "../lib/paint.js";
import { isOnTable, isToCome, unitOf } from "../lib/units.js";
import { panned, zoomed } from "./camera.js";
import { bearing, beside, distance, intoContact, onTable, snap } from "./geometry.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./geometry.js").Point} Point */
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

/**
 * @typedef {object} Grip What a finger has hold of, other than a card.
 * @property {(to: Point) => void} move
 * @property {() => unknown} drop
 * @property {() => void} cancel
 */

/**
 * @typedef {object} Tool It changes the ground.
 * @property {(target: Element, at: Point) => Grip | undefined} grip
 * @property {(target: Element, at: Point) => boolean} tap Says whether it had a use for the tap.
 * @property {(by: Point) => unknown} nudge
 */

/**
 * @typedef {object} Gesture
 * @property {"move" | "turn" | "pan"} kind
 * @property {Element} target
 * @property {Point} start
 * @property {boolean} moved
 * @property {Point} offset From the finger to the card's centre.
 * @property {Grip} [grip]
 */

export class Editor extends Viewport {
  /** @type {Tool | undefined} */
  tool;
  /** @type {Lifted & {id: string, at: Position} | undefined} A card on its way. */
  held;
  /** @type {Gesture | undefined} */
  #gesture;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #resting = 0;

  /**
   * @param {object} owner
   * @param {() => Board} owner.board
   * @param {() => Partial<Rules>} owner.rules
   * @param {() => number} [owner.revision]
   * @param {(id: string, at: Position, lifted: Lifted) => unknown} [owner.place] Else none moves.
   */
  constructor(owner) {
    super(owner);
    this.owner = owner;
  }

  get touched() {
    return this.#fingers.size > 0;
  }

  /**
   * In play, a unit that is yet to come can't be picked up.
   * @param {Board} board
   */
  cards(board = this.owner.board()) {
    const isInPlay = this.owner.place && !this.tool;
    const placed = /** @type {Placed[]} */ (
      board.units.filter((unit) => unit.at && (isOnTable(unit) || (isToCome(unit) && !isInPlay)))
    );
    return placed.map((unit) => (unit.id === this.held?.id ? { ...unit, at: this.held.at } : unit));
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {number} factor
   * @param {Point} [about]
   */
  zoom(svg, factor, about) {
    this.frame = zoomed(shown(svg), factor, this.tableFrame, about && inDrawing(svg, about));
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
    if (this.touched) this.#letGo();
    this.drop();
    const svg = /** @type {SVGSVGElement} */ (event.currentTarget);
    const target = /** @type {Element} */ (event.target);
    const start = onScreen(event);
    svg.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, start);
    const [id, isAlone] = [unitAt(target), this.#fingers.size === 1];
    const at = isAlone && this.owner.place && unitOf(this.owner.board(), id)?.at;
    const finger = this.#onTable(svg, start);
    if (!at) {
      const grip = isAlone ? this.tool?.grip(target, finger) : undefined;
      this.#gesture = { kind: "pan", target, start, offset: start, moved: !isAlone, grip };
      return;
    }
    const offset = { x: at.x - finger.x, y: at.y - finger.y };
    const kind = target.closest(".handle") ? "turn" : "move";
    this.#gesture = { kind, target, start, offset, moved: false };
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
    const finger = this.#onTable(svg, now);
    if (gesture.grip) return gesture.grip.move(finger);
    if (gesture.kind === "pan") return this.#slide(svg, event.pointerId, last, now);
    this.#hold((at, from) => {
      if (gesture.kind === "turn")
        return { ...at, facing: 5 * Math.round(bearing(at, finger) / 5) };
      const loose = { ...from, x: finger.x + gesture.offset.x, y: finger.y + gesture.offset.y };
      return event.altKey ? loose : this.#near(snap, loose);
    });
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    const gesture = this.#gesture;
    if (event.type === "pointercancel") return this.#letGo();
    if (gesture?.kind !== "pan") return this.drop();
    if (gesture.moved) return gesture.grip?.drop();
    return this.#tap(/** @type {SVGSVGElement} */ (event.currentTarget), gesture);
  }

  #letGo() {
    this.held = undefined;
    this.#gesture?.grip?.cancel();
  }

  /**
   * Features and objectives overlap, so each tap picks the next one down.
   * @param {SVGSVGElement} svg
   * @param {Gesture} gesture
   */
  #tap(svg, { target, start }) {
    if (this.tool?.tap(target, this.#onTable(svg, start))) return;
    const under = document.elementsFromPoint(start.x, start.y);
    const keys = [...new Set(under.map(groundAt).filter(Boolean))];
    this.selected = under.map(unitAt).find(Boolean) ?? keys[keys.indexOf(this.selected) + 1] ?? "";
  }

  /**
   * @param {KeyboardEvent} event
   * @param {SVGSVGElement} svg
   */
  key(event, svg) {
    // With a tool, Tab goes on to the handles and buttons of what is in hand.
    const leaves = event.key === "Escape" || (event.key === "Tab" && !this.tool);
    if (leaves) this.selected = "";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const [arrow, pan] = [ARROW_KEYS[event.key], PAN_KEYS[key]];
    const length = (event.shiftKey ? 1 : NUDGE_UD) * this.table.ud;
    if (arrow && !unitAt(/** @type {Element} */ (event.target))) {
      this.tool?.nudge({ x: arrow[0] * length, y: arrow[1] * length });
    } else if (arrow) {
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
    return this.owner.place?.(held.id, at, held);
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
    if (!from || !this.owner.place) return;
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
    return this.undrawn(inDrawing(svg, pixel));
  }
}

/** @param {Element} target */
const unitAt = (target) => target.closest("[data-unit]")?.getAttribute("data-unit") ?? "";

/** @param {Element} target */
const groundAt = (target) => target.closest("[data-ground]")?.getAttribute("data-ground") ?? "";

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
 * The map is one stop for Tab, so its cards and its ground are gone through by a key of their own.
 * @param {SVGSVGElement} svg
 * @param {number} way
 */
function focusNeighbour(svg, way) {
  const cards = /** @type {SVGElement[]} */ (
    [".piece", "[data-ground]"].flatMap((kind) => [...svg.querySelectorAll(kind)])
  );
  const at = cards.findIndex((card) => card.contains(document.activeElement));
  cards.at((at + way) % cards.length)?.focus();
}
