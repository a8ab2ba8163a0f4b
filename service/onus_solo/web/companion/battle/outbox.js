/**
 * A battle's writes, sent one at a time. Each is kept on the device until the server has answered
 * it, under one `Idempotency-Key`, so a reload or a lost reply neither loses nor repeats it. One
 * that the server refuses is kept too, until the player has been told which tap it was.
 */

import { call, Refusal } from "../api/http.js";
import { act, repaint } from "../lib/paint.js";
import { difference, isEmpty } from "../lib/patch.js";
import { randomId } from "../lib/storage.js";
import { unitOf } from "../lib/units.js";
import { isLasting, notify } from "../parts/notices.js";
import { language } from "../phrases/index.js";
import { notesOf } from "./device.js";

/**
 * @typedef {"wound" | "heal" | "unit" | "reply" | "turn" | "endTurn" | "replan" | "combat" | "undo"
 *   | "redo" | "settings" | "table"} Tap
 */

/**
 * @typedef {object} Write
 * @property {string} key
 * @property {string} method
 * @property {string} path Under the session's own.
 * @property {any} [body]
 * @property {[Tap, string?]} [tap] What to call it, and the name that goes in that phrase.
 * @property {number} [revision] The one that the player saw. Left out, any will do.
 * @property {{id: string, before?: object}} [unit] With the fields that it changes, as they were.
 * @property {object} [before] The same, of the game's own fields and its `rules`.
 */

/**
 * @typedef {object} Refused
 * @property {Write} write
 * @property {Partial<Problem> & {status: number}} [problem]
 * @property {string} [verdict] On a move that the rules do not allow.
 * @property {string} [moment] When that was.
 */

export class Outbox {
  /** @type {Write[]} */
  writes;
  /** Whether the server wants a key that the player has not given. */
  isLocked = false;
  /** @type {Promise<void> | undefined} */
  #sending;

  /** @param {import("./session.js").Session} battle */
  constructor(battle) {
    this.battle = battle;
    this.notes = notesOf(battle.id);
    this.writes = this.notes.get().outbox ?? [];
  }

  get refused() {
    const all = this.notes.get().refused ?? [];
    return all.filter(({ verdict, moment }) => !verdict || moment === this.battle.moment);
  }

  /** @param {Refused} told */
  dismiss(told) {
    this.notes.put({ refused: this.refused.filter(({ write }) => write.key !== told.write.key) });
  }

  /** @param {Omit<Write, "key">} write */
  add(write) {
    const keyed = { ...write, key: randomId() };
    this.writes.push(keyed);
    this.#keep(keyed);
    return this.flush();
  }

  /** Settles when every write has been answered, or the key is wanted. */
  flush() {
    this.isLocked = false;
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }

  async #sendAll() {
    while (this.writes.length && !this.isLocked) await act(() => this.#deliver(this.writes[0]));
    void this.battle.catchUp();
  }

  /** @param {Write} write */
  async #deliver(write) {
    try {
      await this.#send(write);
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Refusal({ status: 500 });
      this.isLocked = refusal.status === 401;
      if (this.isLocked) return;
      await this.battle.refresh(Infinity).catch(() => {});
      if (!(refusal.status === 412 && this.#rebase(write)))
        this.#refuse({ write, problem: refusal.problem });
      if (refusal !== error) throw error;
    }
  }

  /** @param {Write} write */
  async #send(write) {
    const { battle } = this;
    const { key, method, path, body, revision } = write;
    const headers = { "Idempotency-Key": key, ...(revision && { "If-Match": `"${revision}"` }) };
    const spoken = language;
    const address = `${[battle.path, path].filter(Boolean).join("/")}?include=guide`;
    const answer = await call(method, address, { body, headers, tries: Infinity });
    if (answer.legal === false)
      return this.#refuse({ write, verdict: answer.text, moment: battle.moment });
    // The taps behind this one were made on a screen that already showed it.
    for (const other of this.writes) {
      if (other === write || other.revision !== answer.revision - 1) continue;
      other.revision = answer.revision;
      this.#keep(other);
    }
    if (answer.guide) battle.show(answer, spoken);
    else await battle.refresh(Infinity);
    this.#drop(write);
    /** @type {Notice[]} */
    const warnings = answer.guide ? answer.warnings : [];
    const [text, ...details] = warnings.filter((one) => !isLasting(one)).map((one) => one.text);
    if (text) notify(text, { details, error: true });
  }

  /**
   * Another device wrote first. A change still stands if nobody has touched its fields.
   * @param {Write} write
   */
  #rebase(write) {
    const { view } = this.battle;
    const [now, before] = write.unit
      ? [unitOf(view.board, write.unit.id), write.unit.before]
      : [view, write.before];
    if (!now || !before || view.revision === write.revision || !isEmpty(difference(now, before)))
      return false;
    write.revision = view.revision;
    this.#keep(write);
    return true;
  }

  /** @param {Refused} refused */
  #refuse(refused) {
    // An undo or a turn that waits behind it was asked for on a board that had it.
    const behind = this.writes.filter((other) => other !== refused.write && needsAllBefore(other));
    const all = [refused, ...behind.map((write) => ({ write, problem: { status: 424 } }))];
    const isNew = (/** @type {Refused} */ old) => all.every(({ write }) => !supersedes(write, old));
    this.notes.put({ refused: [...this.refused.filter(isNew), ...all] });
    for (const { write } of all) this.#drop(write);
  }

  /**
   * Another tab may have writes of its own in the same list, so only this one is touched.
   * @param {Write} write
   */
  #keep(write) {
    const outbox = this.notes.get().outbox ?? [];
    const index = outbox.findIndex(({ key }) => key === write.key);
    this.notes.put({ outbox: index < 0 ? [...outbox, write] : outbox.with(index, write) });
  }

  /** @param {Write} write */
  #drop(write) {
    this.writes = this.writes.filter((other) => other !== write);
    this.notes.put({ outbox: this.notes.get().outbox?.filter(({ key }) => key !== write.key) });
    repaint();
  }
}

/** @param {Write} write */
const needsAllBefore = (write) => Boolean(write.revision) && !write.unit && !write.before;

/**
 * Only the latest verdict on a card's move matters.
 * @param {Omit<Write, "key"> & {key?: string}} write
 * @param {Refused} old
 */
export const supersedes = (write, old) =>
  old.write.key === write.key ||
  Boolean(old.verdict && write.path === "move" && old.write.unit?.id === write.unit?.id);
