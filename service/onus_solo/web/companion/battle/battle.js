/** One battle on the server, as this tab sees it, and all that the player can do to it. */

import { follow } from "../api/changes.js";
import { call, Refusal } from "../api/http.js";
import { act, repaint } from "../lib/paint.js";
import { difference, isEmpty, patched, replacedBy } from "../lib/patch.js";
import { isOnTable, nameOf } from "../lib/units.js";
import { engagedWith } from "../parts/unit.js";
import { language } from "../phrases/index.js";
import { forget, notesOf, remember } from "./device.js";
import { Outbox, supersedes } from "./outbox.js";

/** @typedef {import("./outbox.js").Write} Write */
/** @typedef {{revision: number, unit: Unit}} Seen A unit as it was when a form or a drag began. */

export class Battle {
  /** @type {SessionView & {guide: Guidance}} */
  view = /** @type {any} */ (undefined);
  /** @type {Refusal | undefined} Why the battle can no longer be shown. */
  failure;
  #spoken = "";
  #heard = 0;
  #left = new AbortController().signal;
  /** @type {Promise<void> | undefined} */
  #catchingUp;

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
    this.#left = left;
    await this.refresh(3);
    void act(() => this.outbox.flush());
    void follow(this.path, left, (revision) => {
      this.#heard = revision;
      return this.catchUp();
    });
  }

  /** Reads the battle if it has changed. Not while writes wait: they would be shown twice. */
  catchUp() {
    const isBehind = () => this.#heard > this.view.revision || this.#spoken !== language;
    const isFree = () => !(this.outbox.writes.length || this.outbox.isLocked || this.failure);
    const read = async () => {
      while (isBehind() && isFree()) {
        this.#heard = 0;
        await this.refresh(Infinity, () => !this.outbox.writes.length);
      }
    };
    this.#catchingUp ??= read()
      .catch(() => {})
      .finally(() => {
        this.#catchingUp = undefined;
      });
    return this.#catchingUp;
  }

  /**
   * @param {number} tries
   * @param {() => boolean} [isWanted] Asked when the answer comes.
   */
  async refresh(tries, isWanted = () => true) {
    const spoken = language;
    const headers =
      this.#spoken === spoken ? { "If-None-Match": `"${this.view.revision}"` } : undefined;
    try {
      const view = await call("GET", `${this.path}?include=guide`, {
        headers,
        tries,
        signal: this.#left,
      });
      if (view && isWanted()) this.show(view, spoken);
      else if (view) this.#heard = Math.max(this.#heard, view.revision);
    } catch (error) {
      if (error instanceof Refusal && error.status === 401) this.outbox.isLocked = true;
      if (error instanceof Refusal && error.kind === "unknown-session") {
        this.failure = error;
        forget(this.id);
      }
      repaint();
      throw error;
    }
  }

  /**
   * @param {Battle["view"]} view
   * @param {string} spoken The language that it was asked for in.
   */
  show(view, spoken) {
    if (this.view && view.revision < this.view.revision) return;
    [this.view, this.#spoken] = [view, spoken];
    const { name, score, outcome } = view;
    const left = view.board.units.filter(isOnTable);
    const ai = left.filter((unit) => unit.side === "ai").length;
    const tally = {
      turn: view.turn - 1,
      player: left.length - ai,
      ai,
      score,
      winner: outcome?.winner,
    };
    remember({ id: this.id, name, at: Date.now(), ...tally });
    repaint();
  }

  /** The stored board, with the changes that are still on their way to it. */
  get board() {
    const { board } = this.view;
    const { writes } = this.outbox;
    if (!writes.length) return board;
    const afterwards = (/** @type {Unit} */ unit) =>
      writes.filter((write) => write.unit?.id === unit.id).reduce(foreseen, unit);
    return { ...board, units: board.units.map(afterwards) };
  }

  /** What a verdict on a move holds for: this side's turn, and the language that it is in. */
  get moment() {
    return `${this.view.turn} ${this.guide.stage} ${language}`;
  }

  get guide() {
    return this.view.guide;
  }

  /** The last turn or briefing. */
  get decision() {
    return this.view.decisions.find((decision) => !decision.event);
  }

  /** Whether a write is on its way whose result the page can't foresee. */
  get isDeciding() {
    return this.outbox.writes.some(
      ({ unit, body }) => !(unit || body?.tick || ["mark", "reopen"].includes(body?.do)),
    );
  }

  /** What is the player's own. A game that has never said does as its last turn did. */
  get ask() {
    const waiting = this.outbox.writes.findLast((write) => write.body?.ask)?.body.ask;
    return waiting ?? this.view.ask ?? this.notes.get().ask ?? this.decision?.table.ask ?? [];
  }

  /**
   * The options ticked so far, or chosen a moment ago.
   * @param {GuideStep} step
   * @returns {string[]}
   */
  chosenAt(step) {
    let { chosen } = step;
    for (const { body } of this.outbox.writes.filter(
      (write) => write.body?.reply?.step === step.id,
    )) {
      const others = body.tick ? chosen.filter((id) => !body.reply.choose.includes(id)) : [];
      chosen = body.tick === "off" ? others : [...others, ...body.reply.choose];
    }
    return chosen;
  }

  playTurn() {
    // Release 1.0.0 kept this on the device.
    if (!this.view.ask && this.notes.get().ask) void this.describe({ ask: this.ask });
    return this.#asSeen({ method: "POST", path: "guide", body: {}, tap: ["turn"] });
  }

  endTurn() {
    return this.#asSeen({
      method: "PATCH",
      path: "",
      body: { to_play: "player" },
      tap: ["endTurn"],
    });
  }

  /**
   * @param {GuideStep} step Its id keeps the reply off any other, so no revision is needed.
   * @param {string[]} choose
   * @param {"on" | "off"} [tick] Only ticks or unticks them.
   */
  reply(step, choose, tick) {
    const body = { reply: { step: step.id, choose }, tick };
    return this.outbox.add({ method: "POST", path: "guide", body, tap: ["reply", step.text] });
  }

  /** @param {{unit: string, target?: string, shot?: boolean}} body */
  forbid(body) {
    return this.#asSeen({
      method: "POST",
      path: "guide/replan",
      body,
      tap: ["replan", this.#name(body.unit)],
    });
  }

  /**
   * @param {Combat} combat
   * @param {CombatAction["do"]} action
   */
  fight(combat, action) {
    const body = { combat, do: action };
    return this.#asSeen({
      method: "POST",
      path: "guide/combats",
      body,
      tap: ["combat", this.#name(combat.unit)],
    });
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    return this.#asSeen({ method: "POST", path: way, tap: [way] });
  }

  /** @param {{name?: string, ask?: string[]}} body */
  describe(body) {
    return this.outbox.add({ method: "PATCH", path: "", body, tap: ["settings"] });
  }

  /**
   * @param {SessionView} opened As it was when the form was opened.
   * @param {Partial<Rules>} rules
   */
  changeRules(opened, rules) {
    const body = difference(opened.rules, rules);
    if (isEmpty(body)) return undefined;
    const seen = { revision: opened.revision, before: { rules: replacedBy(opened.rules, body) } };
    return this.outbox.add({ method: "PATCH", path: "rules", body, tap: ["settings"], ...seen });
  }

  /**
   * @param {string} id
   * @param {1 | -1} add
   */
  wound(id, add) {
    /** @type {Write["tap"]} */
    const tap = [add > 0 ? "wound" : "heal", this.#name(id)];
    return this.outbox.add({
      method: "POST",
      path: `units/${id}/wounds`,
      body: { add },
      unit: { id },
      tap,
    });
  }

  /**
   * @param {Unit} unit
   * @returns {Seen}
   */
  seen(unit) {
    return { revision: this.view.revision, unit };
  }

  /**
   * @param {Seen} seen
   * @param {Partial<Unit>} wanted
   */
  edit({ revision, unit }, wanted) {
    const body = difference(unit, wanted);
    if (isEmpty(body)) return undefined;
    return this.#ofUnit({ revision, unit }, body, {
      method: "PATCH",
      path: `units/${unit.id}`,
      body,
    });
  }

  /**
   * The service checks it, from where the unit stood as this side's turn began.
   * @param {Seen} seen
   * @param {{to?: Position, charge?: string, flee?: boolean}} move
   */
  move(seen, move) {
    const body = { move: { unit: seen.unit.id, ...move }, from_start: !move.flee };
    const write = { method: "POST", path: "move", body, unit: seen.unit };
    for (const old of this.outbox.refused) if (supersedes(write, old)) this.outbox.dismiss(old);
    return this.#ofUnit(seen, { at: null }, write);
  }

  /**
   * The real table has the last word.
   * @param {string} id
   * @param {Position} at
   */
  place(id, at) {
    const body = { at, engaged_with: [] };
    return this.outbox.add({
      method: "PATCH",
      path: `units/${id}`,
      body,
      unit: { id },
      tap: ["unit", this.#name(id)],
    });
  }

  /**
   * @param {Unit} unit
   * @param {string} enemy
   * @param {Engagement["side"] | undefined} side The enemy's side that it touches; none ends it.
   * @param {Partial<Unit>} [more]
   */
  engage(unit, enemy, side, more) {
    /** @type {Engagement[]} */
    const others = engagedWith(this.board, unit)
      .filter((foe) => foe.id !== enemy)
      .map(
        (foe) =>
          unit.engaged_with.find((e) => e.unit === foe.id) ?? { unit: foe.id, side: "front" },
      );
    // It is sent even where this unit's own list stays as it is: the enemy's may not.
    const body = { engaged_with: side ? [...others, { unit: enemy, side }] : others, ...more };
    return this.#ofUnit(this.seen(unit), body, { method: "PATCH", path: `units/${unit.id}`, body });
  }

  /** @param {Unit} unit */
  disengage(unit) {
    const body = { engaged_with: [] };
    return this.#ofUnit(this.seen(unit), body, { method: "PATCH", path: `units/${unit.id}`, body });
  }

  /** @param {Partial<Unit>} body */
  addUnit(body) {
    return this.outbox.add({ method: "POST", path: "units", body, tap: ["unit", body.name] });
  }

  /** @param {string} id */
  removeUnit(id) {
    return this.outbox.add({
      method: "DELETE",
      path: `units/${id}`,
      tap: ["unit", this.#name(id)],
    });
  }

  /** @param {string} id */
  #name(id) {
    return nameOf(this.board, id);
  }

  /**
   * @param {Seen} seen
   * @param {object} fields
   * @param {Omit<Write, "key">} write
   */
  #ofUnit({ revision, unit }, fields, write) {
    const before = { id: unit.id, before: replacedBy(unit, fields) };
    return this.outbox.add({
      ...write,
      revision,
      unit: before,
      tap: ["unit", this.#name(unit.id)],
    });
  }

  /**
   * For a write that makes sense only on the battle that the player is looking at.
   * @param {Omit<Write, "key">} write
   */
  #asSeen(write) {
    return this.outbox.add({ ...write, revision: this.view.revision });
  }
}

/**
 * @param {Unit} unit
 * @param {Write} write
 * @returns {Unit}
 */
function foreseen(unit, { method, body }) {
  if (method === "PATCH") return patched(unit, body);
  if (body.move) return { ...unit, at: body.move.to ?? unit.at };
  return {
    ...unit,
    wounds: Math.max(0, Math.min(unit.life, Math.min(unit.wounds, unit.life) + body.add)),
  };
}
