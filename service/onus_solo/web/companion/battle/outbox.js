/**
 * A battle's writes, sent one at a time. Each is kept on the device until the server has answered
 * it, under one `Idempotency-Key`, so a reload or a lost reply neither loses nor repeats it. Each
 * carries `If-Match`, so it never lands on a battle that its player has not seen.
 */

import { call, Refusal } from "../api/http.js";
import { converse } from "../api/questions.js";
import { act } from "../lib/paint.js";
import { randomId } from "../lib/storage.js";
import { unitOf } from "../lib/units.js";
import { notesOf } from "./device.js";

/**
 * @typedef {object} Write
 * @property {string} key
 * @property {string} method
 * @property {string} path Under the session's own.
 * @property {any} body
 * @property {import("../api/questions.js").Reply[]} [replies]
 * @property {number} [revision] Fixed when it is first sent.
 * @property {{id: string, before: object}} [unit] For a change to a unit: the fields as they were.
 */

export class Outbox {
  /** @type {Write[]} */
  writes;
  #sending = false;

  /** @param {import("./battle.js").Battle} battle */
  constructor(battle) {
    this.battle = battle;
    this.notes = notesOf(battle.id);
    this.writes = this.notes.get().outbox ?? [];
  }

  /** @param {Omit<Write, "key">} write */
  add(write) {
    const keyed = { ...write, key: randomId() };
    this.writes.push(keyed);
    this.#keep(keyed);
    return this.flush();
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.writes.length && this.battle.open) await act(() => this.#deliver(this.writes[0]));
    this.#sending = false;
  }

  /** @param {Write} write */
  async #deliver(write) {
    try {
      const answer = await this.#send(write);
      if ("decisions" in answer) this.battle.show(answer);
      else await this.battle.refresh(Infinity);
      this.#drop(write);
    } catch (error) {
      if (error instanceof Refusal && error.status === 412 && (await this.#rebased(write))) return;
      // A decision that waits behind this write was asked for on a board that had it.
      for (const other of this.writes) if (other === write || !other.unit) this.#drop(other);
      throw error;
    }
  }

  /** @param {Write} write */
  #send(write) {
    write.revision ??= this.battle.view.revision;
    this.#keep(write);
    const headers = { "Idempotency-Key": write.key, "If-Match": `"${write.revision}"` };
    const path = `${this.battle.path}/${write.path}`;
    return converse(
      (body) => call(write.method, path, { body, headers, tries: Infinity }),
      write.body,
      write.replies,
      (replies) => this.#keep(Object.assign(write, { replies })),
    );
  }

  /**
   * Another device wrote first. A change to a unit still stands if nobody touched those fields.
   * @param {Write} write
   */
  async #rebased(write) {
    const { unit, revision } = write;
    for (const waiting of this.writes) waiting.revision ??= revision;
    await this.battle.refresh(Infinity).catch(() => {});
    const { view } = this.battle;
    const now = unitOf(view.board, unit?.id);
    write.revision = view.revision;
    const untouched = now && JSON.stringify({ ...now, ...unit?.before }) === JSON.stringify(now);
    return untouched && view.revision !== revision;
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
  }
}
