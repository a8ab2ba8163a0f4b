/** Drawing, moving and reshaping the ground, by touch, mouse and keyboard. `handles.js` draws it. */

import { exact, withoutLooseOrders } from "../lib/boards.js";
import { groundName, isFeature, keyOf, withGround, withoutGround } from "../lib/ground.js";
import { remembered } from "../lib/storage.js";
import { freeId, unitOf, withUnit } from "../lib/units.js";
import { clamp, distance } from "../map/geometry.js";
import { between, clipped, crossedEdges, edgesOf, squareRound } from "../map/outlines.js";
import { dismissNotice, notify } from "../parts/notices.js";
import { t } from "../phrases/index.js";

/** @typedef {import("../lib/ground.js").Ground} Ground */
/** @typedef {import("../map/geometry.js").Point} Point */
/** @typedef {(board: Board) => Board} Change */
/** @typedef {import("../lib/ground.js").Terrain & {outline: Point[]}} Sketch */

/**
 * What a finger can take hold of. `corner`, `edge` and `order` have an index.
 * @typedef {{part: "whole" | "corner" | "edge" | "rim" | "order", index: number}} Handle
 */

export const MOST = { features: 60, corners: 64, objectives: 20 };

/** @type {Handle} */
export const WHOLE = { part: "whole", index: 0 };

const STEPS_PER_UD = 10;
const PULL_PIXELS = 10;
const OVERHANG_UD = 1;
const LEAST_RADIUS_UD = 0.5;
const NEW_OBJECTIVE = { radiusUd: 2, points: 100 };
const SQUARE_UD = 2;

export class Shaper {
  /** @type {Change | undefined} What the finger that is down would do, if it let go. */
  dragging;
  /** The handle that the arrow keys move, and what it belongs to. */
  #active = { of: "", ...WHOLE };
  #sketch;

  /**
   * @param {import("../map/editor.js").Editor} editor
   * @param {string} name Of the table, under which an unfinished outline outlasts a reload.
   * @param {(change: Change) => unknown} commit
   */
  constructor(editor, name, commit) {
    this.editor = editor;
    this.commit = commit;
    this.#sketch = remembered(`sketch.${name}`, /** @type {Sketch | null} */ (null));
  }

  /** The feature that is being drawn. It is kept in UD, since the ruler may change meanwhile. */
  get sketch() {
    const kept = this.#sketch.get();
    return kept && { ...kept, outline: scaled(kept.outline, this.editor.table.ud) };
  }

  set sketch(sketch) {
    const { ud } = this.editor.table;
    this.#sketch.set(sketch && { ...sketch, outline: scaled(sketch.outline, 1 / ud) });
  }

  /** @returns {Handle} */
  get active() {
    return this.#active.of === this.editor.selected ? this.#active : WHOLE;
  }

  set active({ part, index }) {
    this.#active = { of: this.editor.selected, part, index };
  }

  /** The feature in hand, if its active handle is a corner that it can do without. */
  get withSpareCorner() {
    const picked = this.editor.pickedGround;
    const isSpare = picked && isFeature(picked) && picked.outline.length > 3;
    return isSpare && this.active.part === "corner" ? picked : undefined;
  }

  /** @param {import("../lib/ground.js").Terrain} terrain */
  begin(terrain) {
    this.editor.selected = "";
    this.sketch = { ...terrain, outline: [] };
  }

  /** For those who can't tap the map: it is then reshaped with the keys, or by typing. */
  drawSquare() {
    const { middle, table } = this.editor;
    this.#redraw(() => squareRound(this.#onGrid(middle), SQUARE_UD * table.ud));
    return this.finish();
  }

  takeBackCorner() {
    this.#redraw((outline) => outline.slice(0, -1));
  }

  finish() {
    const { sketch } = this;
    if (!sketch || refuses(sketch.outline, "table.crossedSketch")) return undefined;
    this.sketch = null;
    return this.#add({ id: freeId("t", this.editor.owner.board().terrain ?? []), ...sketch });
  }

  addObjective() {
    const id = freeId("o", this.editor.owner.board().objectives ?? []);
    return this.#add({
      id,
      name: t("objective.numbered", { number: id.slice(1) }),
      at: this.#onGrid(this.editor.middle),
      radius: NEW_OBJECTIVE.radiusUd * this.editor.table.ud,
      points: NEW_OBJECTIVE.points,
    });
  }

  /** @param {Ground} ground */
  remove(ground) {
    this.editor.selected = "";
    const { units } = this.editor.owner.board();
    const orders = isFeature(ground) ? [] : units.flatMap((unit) => unit.standing_orders ?? []);
    const isNamed = orders.some(({ to }) => to === ground.id);
    notify(t(isNamed ? "table.removedOrders" : "table.removed", { name: groundName(ground) }));
    return this.commit((board) => withoutLooseOrders(withoutGround(board, ground)));
  }

  /** @param {Feature} feature */
  removeCorner(feature) {
    const outline = feature.outline.toSpliced(this.active.index, 1);
    this.active = WHOLE;
    return this.#reshape({ ...feature, outline });
  }

  /**
   * @param {Feature} feature
   * @param {number} edge
   */
  splitEdge(feature, edge) {
    const corner = between(...edgesOf(feature.outline)[edge]);
    this.active = { part: "corner", index: edge + 1 };
    return this.#reshape({ ...feature, outline: feature.outline.toSpliced(edge + 1, 0, corner) });
  }

  /**
   * @param {Element} target
   * @param {Point} at
   */
  tap(target, at) {
    const [handle, { sketch }, picked] = [handleAt(target), this, this.editor.pickedGround];
    if (!sketch) {
      this.active = handle ?? WHOLE;
      if (handle?.part === "edge" && picked && isFeature(picked))
        this.splitEdge(picked, handle.index);
      return Boolean(handle);
    }
    const { length } = sketch.outline;
    if (handle?.index === 0 && length > 2) this.finish();
    else if (length === MOST.corners) notify(t("table.mostCorners", { most: length }));
    else if (!handle) this.#redraw((outline) => [...outline, this.#corner(at)]);
    return true;
  }

  /**
   * Ground is dragged only once it is picked, so that a finger can still pan over it.
   * @param {Element} target
   * @param {Point} from
   * @returns {import("../map/editor.js").Grip | undefined}
   */
  grip(target, from) {
    const handle = handleAt(target) ?? (target.matches(".grip") ? WHOLE : undefined);
    const { sketch } = this;
    if (!handle) return undefined;
    if (sketch) {
      const move = (/** @type {Point} */ to) =>
        this.#redraw((outline) => outline.with(handle.index, this.#corner(to)));
      const cancel = () => this.#redraw(() => sketch.outline);
      return { move, cancel, drop: () => {} };
    }
    const moved = this.#mover(handle);
    const cancel = () => {
      this.dragging = undefined;
    };
    return {
      move: (to) => {
        this.dragging = moved?.(this.#rounded({ x: to.x - from.x, y: to.y - from.y }), true);
      },
      drop: () => {
        const change = this.dragging;
        cancel();
        this.active = handle.part === "edge" ? { part: "corner", index: handle.index + 1 } : handle;
        return change && this.#settle(change);
      },
      cancel,
    };
  }

  /** @param {Point} by */
  nudge(by) {
    const change = this.#mover(this.active)?.(by, false);
    return change && this.#settle(change);
  }

  /**
   * What dragging this handle of the thing in hand does, from where that thing is now.
   * @param {Handle} handle
   * @returns {((by: Point, snaps: boolean) => Change) | undefined}
   */
  #mover({ part, index }) {
    const { pickedGround: picked, selected, owner } = this.editor;
    const orders = unitOf(owner.board(), selected)?.standing_orders;
    const point = orders?.[index]?.to;
    if (part === "order" && orders && typeof point === "object") {
      return (by) => (board) => {
        const order = { ...orders[index], to: this.#onGrid(plus(point, by)) };
        return withUnit(board, selected, { standing_orders: orders.with(index, order) });
      };
    }
    if (!picked) return undefined;
    return (by, snaps) => {
      const moved = isFeature(picked)
        ? { ...picked, outline: this.#outlineAfter(picked.outline, { part, index }, by, snaps) }
        : this.#objectiveAfter(picked, part, by);
      return (board) => withGround(board, moved);
    };
  }

  /**
   * @param {Point[]} outline
   * @param {Handle} handle
   * @param {Point} by
   * @param {boolean} snaps
   */
  #outlineAfter(outline, { part, index }, by, snaps) {
    const corner = (/** @type {Point} */ at) => (snaps ? this.#corner(plus(at, by)) : plus(at, by));
    if (part === "corner") return outline.with(index, corner(outline[index]));
    if (part === "edge")
      return outline.toSpliced(index + 1, 0, corner(between(...edgesOf(outline)[index])));
    return outline.map((at) => plus(at, by));
  }

  /**
   * @param {Objective} objective
   * @param {Handle["part"]} part
   * @param {Point} by
   */
  #objectiveAfter(objective, part, by) {
    const least = LEAST_RADIUS_UD * this.editor.table.ud;
    return part === "rim"
      ? { ...objective, radius: Math.max(least, exact(objective.radius + by.x)) }
      : { ...objective, at: this.#within(plus(objective.at, by), 0) };
  }

  /** @param {Change} change One that may have reshaped the feature in hand. */
  #settle(change) {
    const { owner, selected, table } = this.editor;
    const feature = change(owner.board()).terrain?.find((each) => keyOf(each) === selected);
    if (!feature) return this.commit(change);
    // Wholly off the table, it could never be picked again.
    if (clipped(feature.outline, table).length < 3)
      return notify(t("table.offTable"), { error: true });
    return this.#reshape(feature);
  }

  /** @param {Feature} feature */
  #reshape(feature) {
    if (!refuses(feature.outline, "table.crossed"))
      return this.commit((board) => withGround(board, feature));
    this.active = WHOLE;
    return undefined;
  }

  /** @param {Ground} ground */
  #add(ground) {
    this.editor.selected = keyOf(ground);
    this.active = WHOLE;
    return this.commit((board) => withGround(board, ground));
  }

  /** @param {(outline: Point[]) => Point[]} change */
  #redraw(change) {
    const { sketch } = this;
    this.sketch = sketch && { ...sketch, outline: change(sketch.outline) };
  }

  /**
   * It is drawn to a corner of another feature, so that a ford meets its river with no gap.
   * @param {Point} at
   */
  #corner(at) {
    const { editor } = this;
    const pull = (PULL_PIXELS * editor.pixel) / editor.scaled(1);
    const [nearest] = (editor.owner.board().terrain ?? [])
      .filter((other) => keyOf(other) !== editor.selected)
      .flatMap(({ outline }) => outline.filter((corner) => distance(corner, at) < pull))
      .sort((a, b) => distance(a, at) - distance(b, at));
    return nearest ? { ...nearest } : this.#within(this.#rounded(at), OVERHANG_UD);
  }

  /** @param {Point} at */
  #onGrid(at) {
    return this.#within(this.#rounded(at), 0);
  }

  /** @param {Point} at */
  #rounded({ x, y }) {
    const step = this.editor.table.ud / STEPS_PER_UD;
    return { x: exact(step * Math.round(x / step)), y: exact(step * Math.round(y / step)) };
  }

  /**
   * @param {Point} at
   * @param {number} overhang In UD.
   */
  #within({ x, y }, overhang) {
    const { width, depth, ud } = this.editor.table;
    const over = overhang * ud;
    return { x: clamp(x, -over, width + over), y: clamp(y, -over, depth + over) };
  }
}

/**
 * Says what is wrong with an outline, if anything is.
 * @param {Point[]} outline
 * @param {import("../phrases/index.js").Phrase} phrase
 */
export function refuses(outline, phrase) {
  const isCrossed = crossedEdges(outline).length > 0;
  if (isCrossed) notify(t(phrase), { error: true });
  else dismissNotice();
  return isCrossed;
}

/** @param {Element} target */
function handleAt(target) {
  const [part, index] =
    target.closest("[data-handle]")?.getAttribute("data-handle")?.split(" ") ?? [];
  return part ? /** @type {Handle} */ ({ part, index: Number(index) }) : undefined;
}

/** @type {(a: Point, b: Point) => Point} */
const plus = (a, b) => ({ x: exact(a.x + b.x), y: exact(a.y + b.y) });

/** @type {(outline: Point[], factor: number) => Point[]} */
const scaled = (outline, factor) =>
  outline.map(({ x, y }) => ({ x: exact(x * factor), y: exact(y * factor) }));
