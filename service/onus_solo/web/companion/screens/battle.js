/** A battle: the map if it has one, the orders, the combats and the armies. */

import { combatPane, shotsOf } from "../battle/combat.js";
import { openMenu } from "../battle/menu.js";
import { ordersPane } from "../battle/orders.js";
import { arrowsOn, sceneOf, stepsOf } from "../battle/playback.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { repaint } from "../lib/paint.js";
import { hasMap, isOnTable, unitOf } from "../lib/units.js";
import { Editor } from "../map/editor.js";
import { map, turnButtons } from "../map/map.js";
import { button, iconButton } from "../parts/controls.js";
import { dismissNotice, notices } from "../parts/notices.js";
import { isSheetOpen } from "../parts/overlay.js";
import { unitRow } from "../parts/unit.js";
import { t, word } from "../phrases/index.js";
import { openUnit } from "../sheets/unit.js";
import { sentence } from "../sheets/why.js";

/** @typedef {import("../battle/battle.js").Battle} Battle */
/** @typedef {import("../battle/orders.js").Playback} Playback */
/** @typedef {keyof typeof TAB_ICONS} Tab */

const TAB_ICONS = { orders: "flag", combat: "swords", armies: "infantry" };
const TABS = /** @type {Tab[]} */ (Object.keys(TAB_ICONS));
/** The server answers faster than a finger can tap twice. */
const DOUBLE_TAP_MS = 600;

export class BattleScreen {
  /** @type {Tab} */
  tab = "orders";
  #step = { turn: 0, index: -1 };
  #justTapped = false;
  /** On a phone: whether the map has the pane's room too. */
  #tall = false;

  /** @param {Battle} battle */
  constructor(battle) {
    this.battle = battle;
    this.editor = new Editor({
      board: () => battle.board,
      rules: () => battle.view.rules,
      place: (id, at) => battle.edit(id, { at, engaged_with: [] }),
    });
  }

  view() {
    const { battle, tab } = this;
    const mapped = hasMap(battle.board);
    const playback = this.#playback();
    const panes = {
      orders: () => ordersPane(battle, playback),
      combat: () => combatPane(battle),
      armies: () => armiesPane(battle),
    };
    // Without a map, a wide screen has room for all three.
    const shown = (mapped ? [tab] : TABS).map((name) =>
      h(
        `section.pane.stack.${name}`,
        {
          key: name === "orders" ? `turn ${battle.view.turn}` : name,
          class: name === tab && "current",
          "aria-labelledby": `${name}-title`,
          tabindex: 0,
        },
        h("h2", { id: `${name}-title` }, t(`tab.${name}`)),
        panes[name](),
      ),
    );
    return [
      this.#bar(),
      h(
        "main.battle",
        {
          class: mapped && ["mapped", this.#tall && "tall"],
          "aria-busy": battle.outbox.writes.length > 0,
        },
        mapped && map(this.editor, this.#scene(playback), this.#tallButton()),
        h(
          "div.side",
          {},
          h("div.strip", {}, outcome(battle), mapped && (this.#selection() ?? stepBar(playback))),
          h("div.panes", {}, shown),
          !isSheetOpen() && notices(),
          this.#dock(),
        ),
      ),
    ];
  }

  /** @returns {Playback} */
  #playback() {
    const { turn } = this.battle.view;
    const steps = this.tab === "orders" ? stepsOf(this.battle.decision) : [];
    const current = this.#step.turn === turn ? Math.min(this.#step.index, steps.length - 1) : -1;
    const go = (/** @type {number} */ index) => {
      this.#step = { turn, index: index < steps.length ? index : -1 };
      this.editor.lookAfresh();
    };
    return { steps, current, go };
  }

  /**
   * @param {Playback} playback
   * @returns {import("../map/map.js").Scene}
   */
  #scene({ steps, current, go }) {
    if (current >= 0) return { ...sceneOf(steps[current]), leave: () => go(-1) };
    const { battle } = this;
    return { arrows: arrowsOn(steps, battle.board), open: (id) => openUnit(battle, id) };
  }

  #tallButton() {
    const toggle = () => {
      this.#tall = !this.#tall;
    };
    return iconButton("tall", t("map.tall"), toggle, { on: this.#tall, class: "round grow" });
  }

  #bar() {
    const { battle } = this;
    const { turn, can_undo: canUndo, can_redo: canRedo } = battle.view;
    const travel = (/** @type {"undo" | "redo"} */ way, /** @type {boolean} */ can) => {
      const go = () => Promise.all([this.editor.drop(), battle.travel(way)]);
      return iconButton(way, t(`battle.${way}`), go, { off: !can || battle.deciding });
    };
    return h(
      "header.bar",
      {},
      iconButton("menu", t("menu.title"), () => openMenu(battle)),
      h(
        "h1",
        { "aria-live": "polite" },
        turn > 1 ? t("battle.turn", { turn: turn - 1 }) : t("battle.setUp"),
      ),
      travel("undo", canUndo),
      travel("redo", canRedo),
    );
  }

  #selection() {
    const { battle, editor } = this;
    const unit = unitOf(battle.board, editor.selected);
    if (!unit || !isOnTable(unit)) return undefined;
    const toggle = (/** @type {Unit["status"]} */ status) => {
      const on = unit.status === status;
      const change = () => battle.edit(unit.id, { status: on ? "steady" : status });
      return button(word("status", status), change, { on });
    };
    return h(
      "div.selection",
      {},
      unitRow(battle, unit.id, openUnit),
      h(
        "div.tools",
        {},
        toggle("broken"),
        toggle("fleeing"),
        turnButtons(editor),
        iconButton("contact", t("map.contact"), () => editor.closeIn()),
      ),
    );
  }

  #dock() {
    const { battle } = this;
    const combats = battle.melees.length + shotsOf(battle).length;
    const tabs = TABS.map((name) => {
      const count = name === "combat" && combats > 0 && h("span.count", {}, combats);
      const open = () => {
        this.tab = name;
        this.#tall = false;
        this.editor.selected = "";
      };
      const label = [icon(TAB_ICONS[name]), t(`tab.${name}`), count];
      return button(label, open, { class: "tab", "aria-current": name === this.tab });
    });
    return h(
      "nav.dock",
      {},
      tabs,
      battle.view.outcome
        ? h("a.button.primary", { href: "#muster" }, t("home.new"))
        : button(t("battle.play"), () => this.#play(), {
            class: "primary",
            off: battle.deciding || this.#justTapped,
          }),
    );
  }

  #play() {
    this.#justTapped = true;
    setTimeout(() => {
      this.#justTapped = false;
      repaint();
    }, DOUBLE_TAP_MS);
    dismissNotice();
    this.tab = "orders";
    this.#step.index = -1;
    const placing = this.editor.drop();
    this.editor.lookAfresh();
    return Promise.all([placing, this.battle.playTurn()]);
  }
}

/** @param {Playback} playback */
function stepBar({ steps, current, go }) {
  const count = steps.length;
  if (!count) return undefined;
  const label = current < 0 ? t("step.start") : t("step.of", { step: current + 1, count });
  return h(
    "div.spread.steps",
    {},
    iconButton("back", t("step.previous"), () => go(current - 1), { off: current < 0 }),
    h("p", { "aria-live": "polite" }, h("strong", {}, label), h("span", {}, steps[current]?.text)),
    iconButton("next", t("step.next"), () => go(current + 1)),
  );
}

/** @param {Battle} battle */
const outcome = ({ view }) =>
  view.outcome && h("div.outcome", { role: "status" }, sentence(view.outcome));

/** @param {Battle} battle */
function armiesPane(battle) {
  return /** @type {const} */ (["ai", "player"]).map((side) => {
    const units = battle.board.units.filter((unit) => unit.side === side);
    const tally = { left: units.filter(isOnTable).length, all: units.length };
    return [
      h(
        "div.spread",
        {},
        h("h3", {}, t(`armies.${side}`, tally)),
        h("small", {}, t("armies.wounds")),
      ),
      h(
        "div.box.list",
        {},
        units.map((unit) => unitRow(battle, unit.id, openUnit)),
      ),
    ];
  });
}
