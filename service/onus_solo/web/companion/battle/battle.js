/** All that the player can do to a battle. */

import { difference, isEmpty, replacedBy } from "../lib/patch.js";
import { nameOf } from "../lib/units.js";
import { engagedWith } from "../parts/unit.js";
import { supersedes } from "./outbox.js";
import { Session } from "./session.js";

/** @typedef {import("./outbox.js").Write} Write */
/** @typedef {{revision: number, unit: Unit}} Seen A unit as it was when a form or a drag began. */

export class Battle extends Session {
  playTurn() {
    // Release 1.0.0 kept this on the device.
    if (!this.view.ask && this.notes.get().ask) void this.describe({ ask: this.ask });
    return this.#asSeen({ method: "POST", path: "guide", body: {}, tap: ["turn"] });
  }

  /** @param {"player" | "ai"} side Whose turn it then is. */
  handTo(side) {
    return this.#asSeen({
      method: "PATCH",
      path: "",
      body: { to_play: side },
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
   * The whole board is sent, so it waits for any write whose result the page can't foresee.
   * @param {(board: Board) => Board} change
   */
  async changeBoard(change) {
    if (this.outbox.writes.some(({ method }) => method === "POST")) await this.outbox.flush();
    return this.#asSeen({ method: "PUT", path: "board", body: change(this.board), tap: ["table"] });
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
