/** One battle on the server, as this tab sees it, and all that the player can do to it. */

import { call, Refusal } from "../api/http.js";
import { act, repaint } from "../lib/paint.js";
import { hasMap, isOnTable, unitOf, withUnit } from "../lib/units.js";
import { engagedWith } from "../parts/unit.js";
import { language } from "../phrases/index.js";
import { forget, notesOf, remember } from "./device.js";
import { Outbox } from "./outbox.js";

const POLL_MS = 4000;

export class Battle {
  /** @type {SessionView} */
  view = /** @type {any} */ (undefined);
  /** @type {Fight[]} The melees on the board as it is now. */
  melees = [];
  /** @type {Refusal | undefined} Why the battle can no longer be shown. */
  failure;
  open = true;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.path = `v1/sessions/${encodeURIComponent(id)}`;
    this.notes = notesOf(id);
    this.outbox = new Outbox(this);
  }

  /**
   * Loads the battle, sends what a reload interrupted, and follows other tabs and devices.
   * @param {AbortSignal} left
   */
  async join(left) {
    await this.refresh(3);
    if (left.aborted) return;
    const look = () => {
      if (!document.hidden && !this.failure && !this.outbox.writes.length) {
        this.refresh(1).catch(() => {});
      }
    };
    const timer = setInterval(look, POLL_MS);
    addEventListener("storage", look, { signal: left });
    document.addEventListener("visibilitychange", look, { signal: left });
    left.addEventListener("abort", () => {
      this.open = false;
      clearInterval(timer);
    });
    void act(() => this.outbox.flush());
  }

  /** @param {number} tries */
  async refresh(tries) {
    const headers = this.view && { "If-None-Match": `"${this.view.revision}"` };
    try {
      const view = await call("GET", this.path, { headers, tries });
      if (view) this.show(view);
    } catch (error) {
      if (error instanceof Refusal && [401, 404].includes(error.status)) this.failure = error;
      if (this.failure?.kind === "unknown-session") forget(this.id);
      throw error;
    }
  }

  /** @param {SessionView} view */
  show(view) {
    if (this.view && view.revision < this.view.revision) return;
    this.view = view;
    const left = view.board.units.filter(isOnTable);
    const ai = left.filter((unit) => unit.side === "ai").length;
    remember({ id: this.id, turn: view.turn - 1, player: left.length - ai, ai, at: Date.now() });
    void this.#listMelees();
    repaint();
  }

  async #listMelees() {
    const { view } = this;
    const answer = await call("POST", `${this.path}/melee`, { body: {} }).catch(() => undefined);
    if (view === this.view) this.melees = answer?.melees ?? this.melees;
    repaint();
  }

  /** The stored board, with the changes that are still on their way to it. */
  get board() {
    return this.outbox.writes.reduce(
      (board, { unit, body }) => (unit ? withUnit(board, unit.id, body) : board),
      this.view.board,
    );
  }

  /** The last turn or briefing. */
  get decision() {
    return this.view.decisions.find((decision) => !decision.event);
  }

  /** Whether a write other than a change to a unit is on its way. */
  get deciding() {
    return this.outbox.writes.some((write) => !write.unit);
  }

  /** Whether the turn can still be made again: nothing has happened since. */
  get canReplan() {
    const { can_replace: can, decisions } = this.view;
    return can && decisions.at(-1) === this.decision && !this.outbox.writes.length;
  }

  /** What is the player's own. A device that was never told does as the last turn did. */
  get ask() {
    return this.notes.get().ask ?? this.decision?.table.ask ?? [];
  }

  /** @param {{name: string, value: boolean}[]} [facts] */
  playTurn(facts) {
    const mapped = hasMap(this.view.board);
    // With a real deck, each event is a question, best asked as its melee comes up.
    const events = mapped && !this.ask.includes("cards") ? "now" : "later";
    return this.#post(mapped ? "turn" : "briefing", { table: { ask: this.ask, facts }, events });
  }

  /** @param {{unit: string, target?: string, shot?: boolean}} forbidden */
  forbid(forbidden) {
    return this.#post("turn", { replace: true, table: { forbid: [forbidden] } });
  }

  /** @param {Combat} combat */
  pickEvent(combat) {
    return this.#post("event", { combat, table: { ask: this.ask } });
  }

  /** Puts the last turn into the page's language, where that costs the player nothing. */
  async reword() {
    const { decision } = this;
    if (decision && decision.lang !== language && this.canReplan && !this.view.can_redo) {
      await this.#post(decision.turn ? "turn" : "briefing", { replace: true, lang: language });
    } else this.show(await call("GET", this.path));
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    return this.#post(way, undefined);
  }

  /** @param {Partial<Rules>} rules */
  setRules(rules) {
    return this.outbox.add({ method: "PUT", path: "rules", body: rules });
  }

  /**
   * @param {string} id
   * @param {Partial<Unit>} change
   */
  edit(id, change) {
    const unit = unitOf(this.board, id) ?? {};
    const before = Object.fromEntries(Object.keys(change).map((k) => [k, Reflect.get(unit, k)]));
    const path = `units/${id}`;
    return this.outbox.add({ method: "PATCH", path, body: change, unit: { id, before } });
  }

  /**
   * @param {string} id
   * @param {string} enemy
   * @param {Engagement["side"] | undefined} side The enemy's side that it touches; none ends it.
   */
  engage(id, enemy, side) {
    const unit = unitOf(this.board, id);
    if (!unit) return undefined;
    /** @type {Engagement[]} */
    const others = engagedWith(this.board, unit)
      .filter((foe) => foe.id !== enemy)
      .map(
        (foe) =>
          unit.engaged_with.find((e) => e.unit === foe.id) ?? { unit: foe.id, side: "front" },
      );
    return this.edit(id, { engaged_with: side ? [...others, { unit: enemy, side }] : others });
  }

  /**
   * @param {string} path
   * @param {object | undefined} body
   */
  #post(path, body) {
    return this.outbox.add({ method: "POST", path, body });
  }
}
