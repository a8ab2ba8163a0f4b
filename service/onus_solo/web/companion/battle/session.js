/** One battle on the server, as this tab sees it: with the writes that are still on their way. */

import { follow } from "../api/changes.js";
import { call, Refusal } from "../api/http.js";
import { act, repaint } from "../lib/paint.js";
import { patched } from "../lib/patch.js";
import { isLost } from "../lib/units.js";
import { language } from "../phrases/index.js";
import { forget, notesOf, remember } from "./device.js";
import { Outbox } from "./outbox.js";

/** @typedef {import("./outbox.js").Write} Write */

export class Session {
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
   * @param {Session["view"]} view
   * @param {string} spoken The language that it was asked for in.
   */
  show(view, spoken) {
    if (this.view && view.revision < this.view.revision) return;
    [this.view, this.#spoken] = [view, spoken];
    const { name, score, outcome } = view;
    const left = view.board.units.filter((unit) => !isLost(unit));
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
    const whole = this.outbox.writes.findLastIndex(({ path }) => path === "board");
    const board = /** @type {Board} */ (this.outbox.writes[whole]?.body ?? this.view.board);
    const writes = this.outbox.writes.slice(whole + 1);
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

  /** The turn that is being played, as a scenario counts them. */
  get turn() {
    return this.view.turn_under_way ?? this.view.turn;
  }

  /** Whether a write is on its way whose result the page can't foresee. */
  get isDeciding() {
    return this.outbox.writes.some(
      ({ unit, path, body }) =>
        !(unit || path === "board" || body?.tick || ["mark", "reopen"].includes(body?.do)),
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
