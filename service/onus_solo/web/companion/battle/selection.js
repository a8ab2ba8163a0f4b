/** The card that is picked up on the map: where it can go, and whom it can charge or shoot. */

import { call } from "../api/http.js";
import { h } from "../lib/html.js";
import { repaint } from "../lib/paint.js";
import { isOnTable, nameOf } from "../lib/units.js";
import { turnButtons } from "../map/map.js";
import { button, iconButton } from "../parts/controls.js";
import { unitRow } from "../parts/unit.js";
import { language, t, word } from "../phrases/index.js";
import { openUnit } from "../sheets/unit.js";
import { runButton, shotOf } from "./attacks.js";

/** @typedef {import("./battle.js").Battle} Battle */

export class Selection {
  #asked = "";
  /** @type {SessionOptions | undefined} */
  #options;

  /**
   * @param {Battle} battle
   * @param {import("../map/editor.js").Editor} editor
   */
  constructor(battle, editor) {
    this.battle = battle;
    this.editor = editor;
  }

  /**
   * Asked for when it is first wanted, and again after each change to the battle.
   * @param {Unit} unit
   */
  optionsOf(unit) {
    const { id } = unit;
    if (!isOnTable(unit)) return undefined;
    const asking = `${id} ${this.battle.view.revision} ${language}`;
    if (asking !== this.#asked) {
      this.#asked = asking;
      this.#fetch(id, asking).catch(() => {});
    }
    return this.#options?.unit === id ? this.#options : undefined;
  }

  /**
   * A unit that has moved goes on from where it began, but shoots from where it is.
   * @param {string} unit
   * @param {string} asking
   */
  async #fetch(unit, asking) {
    const { path, guide } = this.battle;
    const ask = (/** @type {object} */ more) =>
      call("POST", `${path}/options`, { body: { unit, ...more } });
    const [moving, standing] = await Promise.all([
      ask({ from_start: true, include: ["reach"] }),
      guide.moved.includes(unit) ? ask({}) : undefined,
    ]);
    if (asking === this.#asked) this.#options = { ...moving, shots: (standing ?? moving).shots };
    repaint();
  }

  /** @param {Unit} unit */
  view(unit) {
    const { battle, editor } = this;
    const toggle = (/** @type {Unit["status"]} */ status) => {
      const on = unit.status === status;
      return button(
        word("status", status),
        () => battle.edit(battle.seen(unit), { status: on ? "steady" : status }),
        { on },
      );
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
      h("div.attacks", {}, this.#attacks(unit)),
    );
  }

  /** @param {Unit} unit */
  #attacks(unit) {
    const { battle } = this;
    const options = this.optionsOf(unit);
    if (!options) return undefined;
    const off = battle.outbox.writes.length > 0 || options.revision !== battle.view.revision;
    const name = (/** @type {string} */ id) => ({ name: nameOf(battle.board, id) });
    const isItsTurn = battle.guide.stage === (unit.side === "ai" ? "ai_combat" : "player");
    const shoot = (/** @type {SessionOptions["shots"][0]} */ { target }) =>
      battle.fight(shotOf(unit, target), "add");
    const buttons = [
      options.flees && runButton(battle, unit),
      ...options.charges.map(({ target, to }) =>
        button(
          t("map.charge", name(target)),
          () => battle.move(battle.seen(unit), { charge: target, to }),
          { off },
        ),
      ),
      ...options.shots.map((shot) => {
        const { unit: own, enemy } = shotOf(unit, shot.target);
        const on = battle.guide.combats.some(
          ({ combat }) =>
            combat.kind === "shooting" && combat.unit === own && combat.enemy === enemy,
        );
        return button(t("map.shoot", name(shot.target)), () => shoot(shot), {
          off: off || on || !isItsTurn,
          on,
        });
      }),
    ].filter(Boolean);
    return buttons.length ? buttons : h("small", {}, t("map.noAttack"));
  }
}
