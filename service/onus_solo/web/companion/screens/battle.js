/** A battle: the map if it has one, the orders, the combats and the armies. */

import { armiesPane } from "../battle/armies.js";
import { combatPane } from "../battle/combat.js";
import { openMenu } from "../battle/menu.js";
import { isOpening, ordersPane } from "../battle/orders.js";
import { arrowsOn, sceneOf, stepsOf } from "../battle/playback.js";
import { refusals } from "../battle/refusals.js";
import { groundStrip } from "../battle/scenario.js";
import { Selection } from "../battle/selection.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { hasMap, unitOf } from "../lib/units.js";
import { Editor } from "../map/editor.js";
import { map } from "../map/map.js";
import { button, iconButton, REPEATS } from "../parts/controls.js";
import { dismissNotice, notices } from "../parts/notices.js";
import { isSheetOpen } from "../parts/overlay.js";
import { t, word } from "../phrases/index.js";
import { openUnit } from "../sheets/unit.js";
import { sentence } from "../sheets/why.js";

/** @typedef {import("../battle/battle.js").Battle} Battle */
/** @typedef {import("../battle/orders.js").Playback} Playback */
/** @typedef {keyof typeof TAB_ICONS} Tab */

const TAB_ICONS = { orders: "flag", combat: "swords", armies: "infantry" };
/** As in the stylesheet. */
const ALL_PANES = matchMedia("(min-width: 70rem)");
const TABS = /** @type {Tab[]} */ (Object.keys(TAB_ICONS));

export class BattleScreen {
  /** @type {Tab} */
  tab = "orders";
  #stage = "";
  #step = { turn: 0, index: -1 };
  /** On a phone: whether the map has the pane's room too. */
  #tall = false;

  /** @param {Battle} battle */
  constructor(battle) {
    this.battle = battle;
    this.editor = new Editor({
      board: () => battle.board,
      rules: () => battle.view.rules,
      revision: () => battle.view.revision,
      place(id, to, { from, revision, target }) {
        const unit = unitOf(battle.board, id);
        return (
          unit && battle.move({ revision, unit: { ...unit, at: from } }, { to, charge: target })
        );
      },
    });
    this.selection = new Selection(battle, this.editor);
  }

  view() {
    const { battle } = this;
    const mapped = hasMap(battle.board);
    this.#followTheStage(mapped);
    const playback = this.#playback();
    // A unit that has just died keeps its strip, so that nothing slides under the finger.
    const selected = mapped ? unitOf(battle.board, this.editor.selected) : undefined;
    const { outcome } = battle.view;
    // The dock comes before the panes for the keyboard, and is drawn below them.
    return [
      this.#bar(),
      h(
        "main.battle",
        {
          class: mapped && ["mapped", this.#tall && "tall"],
          "aria-busy": battle.outbox.writes.length > 0,
          "data-revision": battle.view.revision,
        },
        mapped && map(this.editor, this.#scene(playback, selected), this.#tallButton()),
        h(
          "div.side",
          {},
          h(
            "div.strip",
            {},
            selected
              ? this.selection.view(selected)
              : mapped && (groundStrip(battle, this.editor) ?? stepBar(playback)),
          ),
          this.#dock(mapped),
          h("div.panes", {}, this.#panes(mapped, playback)),
          outcome && h("div.outcome", { role: "status" }, sentence(outcome)),
          !isSheetOpen() && notices(refusals(battle)),
        ),
      ),
    ];
  }

  /**
   * Shows the pane in which there is now something to do, whichever device has brought that about.
   * @param {boolean} mapped
   */
  #followTheStage(mapped) {
    const { guide, view } = this.battle;
    const stage = `${view.turn} ${guide.stage}`;
    // The combat that has ended a battle stays in view.
    if (stage === this.#stage || (guide.stage === "over" && guide.combats.length)) return;
    const hasCombats = guide.combats.some(({ status }) => status === "open");
    if (guide.stage === "ai_orders" || guide.stage === "over") this.tab = "orders";
    else if (guide.stage === "ai_combat" && !mapped) this.tab = "combat";
    else if (guide.stage === "player" && !hasCombats) this.tab = "orders";
    this.#stage = stage;
  }

  /**
   * Without a map, a wide screen has room for all three.
   * @param {boolean} mapped
   * @param {Playback} playback
   */
  #panes(mapped, playback) {
    const { battle, tab } = this;
    const panes = {
      orders: () => ordersPane(battle, playback),
      combat: () => combatPane(battle),
      armies: () => armiesPane(battle),
    };
    return (mapped ? [tab] : TABS).map((name) =>
      h(
        `section.pane.stack.${name}`,
        {
          key: name === "armies" ? name : `${name} ${this.#stage}`, // a new one starts at the top
          class: name === tab && "current",
          "aria-labelledby": `${name}-title`,
          tabindex: 0,
        },
        h("h2", { id: `${name}-title` }, t(`tab.${name}`)),
        panes[name](),
      ),
    );
  }

  /** @returns {Playback} */
  #playback() {
    const { turn } = this.battle.view;
    const isShown = this.tab === "orders" && !isOpening(this.battle.guide);
    const steps = isShown ? stepsOf(this.battle.decision) : [];
    const current = this.#step.turn === turn ? Math.min(this.#step.index, steps.length - 1) : -1;
    const go = (/** @type {number} */ index) => {
      this.#step = { turn, index: index < steps.length ? index : -1 };
      this.editor.lookAfresh();
    };
    return { steps, current, go };
  }

  /**
   * @param {Playback} playback
   * @param {Unit | undefined} selected
   * @returns {import("../map/map.js").Scene}
   */
  #scene({ steps, current, go }, selected) {
    const { battle } = this;
    const { score } = battle.view;
    if (current >= 0) return { ...sceneOf(steps[current]), score, leave: () => go(-1) };
    return {
      score,
      arrows: arrowsOn(steps, battle.board),
      options: selected && this.selection.optionsOf(selected),
      refused: battle.outbox.refused.flatMap(({ write, verdict }) =>
        verdict ? write.body.move : [],
      ),
      open: (id) => openUnit(battle, id),
    };
  }

  #tallButton() {
    const toggle = () => {
      this.#tall = !this.#tall;
    };
    return iconButton("tall", t("map.tall"), toggle, { on: this.#tall, class: "round grow" });
  }

  #bar() {
    const { battle } = this;
    const { can_undo: canUndo, can_redo: canRedo, score } = battle.view;
    const { writes } = battle.outbox;
    const travel = (/** @type {"undo" | "redo"} */ way, /** @type {boolean} */ can) => {
      const go = () => Promise.all([this.editor.drop(), battle.travel(way)]);
      const off = !(can || (way === "undo" && writes.length));
      return iconButton(way, t(`battle.${way}`), go, { off, ...REPEATS });
    };
    return h(
      "header.bar",
      {},
      iconButton("menu", t("menu.title"), () => openMenu(battle)),
      h(
        "div.words",
        {},
        h("h1", { "aria-live": "polite" }, title(battle)),
        h("small.score", {}, t("battle.score", { ai: score.ai, player: score.player })),
      ),
      travel("undo", canUndo),
      travel("redo", canRedo),
    );
  }

  /** @param {Tab} tab */
  #open(tab) {
    this.tab = tab;
    this.#tall = false;
    this.editor.selected = "";
  }

  /** @param {boolean} mapped */
  #dock(mapped) {
    const open = this.battle.guide.combats.filter(({ status }) => status === "open").length;
    const tabs = TABS.map((name) => {
      const count = name === "combat" && open > 0 && h("span.count", {}, open);
      const label = [icon(TAB_ICONS[name]), t(`tab.${name}`), count];
      return button(label, () => this.#open(name), {
        class: "tab",
        "aria-current": name === this.tab,
      });
    });
    return h("nav.dock", {}, tabs, this.#next(open > 0 && (mapped || !ALL_PANES.matches)));
  }

  /**
   * The one button that moves the battle on.
   * @param {boolean} hasUnseenCombats
   */
  #next(hasUnseenCombats) {
    const { battle, tab } = this;
    const { stage } = battle.guide;
    const another = battle.view.meta?.scenario ? "#scenarios" : "#muster";
    if (stage === "over") return h("a.button.primary", { href: another }, t("home.new"));
    const next = (
      /** @type {Parameters<t>[0]} */ phrase,
      /** @type {() => unknown} */ action,
      off = battle.isDeciding,
    ) => button(t(phrase), action, { class: "primary", off });
    if (stage === "ai_orders")
      return next(
        tab === "orders" ? "battle.reply" : "battle.toOrders",
        () => this.#open("orders"),
        tab === "orders",
      );
    if (hasUnseenCombats && tab !== "combat")
      return next("battle.toCombat", () => this.#open("combat"), false);
    if (stage === "ai_combat") return next("battle.endTurn", () => battle.handTo("player"));
    const { turn, rules } = battle.view;
    if (rules.turn_limit && turn > rules.turn_limit)
      return next("battle.end", () => Promise.all([this.editor.drop(), battle.handTo("ai")]));
    return next("battle.play", () => this.#play());
  }

  #play() {
    dismissNotice();
    this.tab = "orders";
    this.#step.index = -1;
    const placing = this.editor.drop();
    this.editor.lookAfresh();
    return Promise.all([placing, this.battle.playTurn()]);
  }
}

/** @param {Battle} battle */
function title({ view, guide, turn }) {
  if (view.outcome) return word("battle.won", view.outcome.winner);
  const last = view.rules.turn_limit;
  if (last) return t(guide.stage === "player" ? "battle.yoursOf" : "battle.turnOf", { turn, last });
  if (guide.stage === "player") return t("battle.yours");
  const hasBegun = guide.stage !== "ai_to_play" && !isOpening(guide);
  return t("battle.turn", { turn: view.turn - Number(hasBegun) });
}

/** @param {Playback} playback */
function stepBar({ steps, current, go }) {
  const count = steps.length;
  if (!count) return undefined;
  const label = current < 0 ? t("step.start") : t("step.of", { step: current + 1, count });
  return h(
    "div.spread.steps",
    {},
    iconButton("back", t("step.previous"), () => go(current - 1), { off: current < 0, ...REPEATS }),
    h("p", { "aria-live": "polite" }, h("strong", {}, label), h("span", {}, steps[current]?.text)),
    iconButton("next", t("step.next"), () => go(current + 1), REPEATS),
  );
}
