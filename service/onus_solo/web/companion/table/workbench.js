/** The table as it is set out: of a planned battle, a scenario, or a battle that is under way. */

import { atItsEdge } from "../battle/armies.js";
import { isFeature, withGround } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { hasMap, nameOf, unitOf, withUnit } from "../lib/units.js";
import { Editor } from "../map/editor.js";
import { map, turnButtons } from "../map/map.js";
import { button, iconButton, REPEATS } from "../parts/controls.js";
import { groundWords } from "../parts/ground.js";
import { notify } from "../parts/notices.js";
import { shortened } from "../parts/trouble.js";
import { t } from "../phrases/index.js";
import { spannedWater, withGap } from "./fords.js";
import { chooseTerrain, editFeature, editObjective } from "./ground-sheets.js";
import { handles } from "./handles.js";
import { editOrders, openSchedule, unitWords } from "./order-sheets.js";
import { MOST, Shaper } from "./shaper.js";

/** @typedef {import("./shaper.js").Change} Change */
/** @typedef {import("../lib/html.js").Content} Content */

/**
 * @typedef {object} Table Whatever keeps the board. Each change is kept at once.
 * @property {string} name Tells it from every other table on this device.
 * @property {() => Board} board
 * @property {() => Partial<Rules>} rules
 * @property {(change: Change) => unknown} change
 * @property {(id: string, at: Position) => unknown} place
 * @property {(turns: number) => unknown} limitTurns
 * @property {() => (() => unknown) | undefined} undoer
 * @property {(board: Board, rules: Partial<Rules>) => string[]} warnings
 * @property {() => Score} [score]
 */

export class Workbench {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    /** The editor asks for these many times in each paint, so they are read once for it. */
    this.kept = { board: table.board(), rules: table.rules() };
    /** With the drag that is under way. */
    this.board = this.kept.board;
    this.editor = new Editor({
      board: () => this.board,
      rules: () => this.kept.rules,
      place: (id, at) => this.#afterwards(table.place(id, at)),
    });
    this.shaper = new Shaper(this.editor, table.name, (change) => this.change(change));
    this.editor.tool = this.shaper;
  }

  /** @param {Change} change */
  change(change) {
    return this.#afterwards(this.table.change(change));
  }

  /** @param {unknown} result */
  #afterwards(result) {
    const board = this.table.board();
    this.kept = { board, rules: this.table.rules() };
    this.board = this.shaper.dragging?.(board) ?? board;
    return result;
  }

  undoButton() {
    const undo = () => Promise.all([this.editor.drop(), this.table.undoer()?.()]);
    const off = !(this.table.undoer() || this.editor.held);
    return iconButton("undo", t("table.undo"), undo, { off, ...REPEATS });
  }

  /**
   * @param {Content} foot The screen's own buttons.
   * @param {boolean} [isCloseUp] On the cards and the player's half, and not the whole table.
   */
  view(foot, isCloseUp) {
    const { editor, shaper, table } = this;
    if (!editor.held) this.#afterwards(undefined);
    const { sketch } = shaper;
    const warnings = shortened(table.warnings(this.kept.board, this.kept.rules));
    const { width, depth } = editor.table;
    const ownHalf = [0, depth / 2].map((y) => ({ x: width / 2, y }));
    const corners = [0, 1].map((share) => ({ x: share * width, y: share * depth }));
    const scene = {
      focus: isCloseUp && !sketch ? [...ownHalf, ...editor.cards().map(({ at }) => at)] : corners,
      score: table.score?.(),
      marks: () => handles(shaper),
      open: () => this.#open(),
      keys: t("table.keys"),
    };
    return h(
      "main.deploy",
      { class: sketch && "sketching" },
      map(editor, scene),
      h(
        "div.stack",
        {},
        h(
          "div.cautions",
          { role: "status", tabindex: warnings.length ? 0 : undefined },
          this.#gapButton(),
          warnings.map((text) => h("p.warning", {}, text)),
        ),
        h("div.spread.in-hand", {}, sketch ? sketchHint(sketch) : this.#inHand()),
        h("div.kit", {}, sketch ? this.#sketchButtons(sketch) : this.#addButtons()),
        foot,
      ),
    );
  }

  /** @param {string} id */
  editOrders(id) {
    editOrders(this.board, id, (wanted) =>
      this.change((board) => {
        // A map is lost if a unit without a place comes on to it.
        const unit = unitOf(board, id);
        const needsPlace = unit && !unit.at && !wanted.arrives && hasMap(board);
        const place = needsPlace && { at: atItsEdge(board, this.kept.rules, unit.side) };
        return withUnit(board, id, { ...wanted, ...place });
      }),
    );
  }

  #gapButton() {
    const [spanned] = spannedWater(this.kept.board);
    const cut = () => this.change((board) => withGap(board, spanned));
    return spanned && button(t("table.cutGap"), cut, { class: "primary" });
  }

  #open() {
    const { pickedGround: picked, selected } = this.editor;
    const save = (/** @type {import("../lib/ground.js").Ground} */ ground) =>
      this.change((board) => withGround(board, ground));
    if (!picked) this.editOrders(selected);
    else if (isFeature(picked)) editFeature(this.board, picked, save);
    else editObjective(this.board, picked, save);
  }

  #inHand() {
    const { editor, shaper, board } = this;
    const [picked, unit] = [editor.pickedGround, unitOf(board, editor.selected)];
    const tools = (/** @type {Content[]} */ ...buttons) => h("div.row.beside", {}, buttons);
    if (unit) {
      const label = t("standing.edit", { name: nameOf(board, unit.id) });
      return [
        unitWords(board, unit),
        tools(
          turnButtons(editor),
          iconButton("edit", label, () => this.#open()),
        ),
      ];
    }
    if (!picked) return h("p.hint", {}, t(editor.cards().length ? "deploy.hint" : "table.hint"));
    const feature = shaper.withSpareCorner;
    return [
      groundWords(picked, this.table.score?.()),
      tools(
        feature && iconButton("minus", t("table.removeCorner"), () => shaper.removeCorner(feature)),
        iconButton("edit", t("table.properties"), () => this.#open()),
        iconButton("bin", t("table.remove"), () => shaper.remove(picked)),
      ),
    ];
  }

  #addButtons() {
    const { shaper, board } = this;
    /** @type {(list: unknown[] | undefined, most: number, add: () => unknown) => () => unknown} */
    const ifRoom = (list, most, add) => () =>
      (list?.length ?? 0) < most ? add() : notify(t("table.full", { most }), { error: true });
    const draw = () => chooseTerrain((terrain) => shaper.begin(terrain));
    return [
      button([icon("hill"), t("table.addTerrain")], ifRoom(board.terrain, MOST.features, draw)),
      button(
        [icon("flag"), t("table.addObjective")],
        ifRoom(board.objectives, MOST.objectives, () => shaper.addObjective()),
      ),
      button(t("schedule.title"), () => openSchedule(this)),
    ];
  }

  /** @param {import("./shaper.js").Sketch} sketch */
  #sketchButtons({ outline: { length } }) {
    const { shaper } = this;
    const cancel = () => {
      shaper.sketch = null;
    };
    return [
      button(t("common.cancel"), cancel),
      length
        ? button(t("table.takeBack"), () => shaper.takeBackCorner(), REPEATS)
        : button(t("table.square"), () => shaper.drawSquare()),
      button(t("table.finish"), () => shaper.finish(), { class: "primary", off: length < 3 }),
    ];
  }
}

/** @param {import("./shaper.js").Sketch} sketch */
const sketchHint = ({ outline }) =>
  h("p.hint", { role: "status" }, t(outline.length < 3 ? "table.tapCorners" : "table.tapMore"));
