/** The panel that both tabletops show: its tabs, and the running of its commands one at a time. */

import { createElement as h, render } from "../../companion/vendor/preact.js";
import { decide, lookUp } from "../tabletop.js";
import { BattleTab } from "./battle-tab.js";
import { CardTab } from "./card-tab.js";
import { storedConnection } from "./connection.js";
import { ignoreSecondClick } from "./controls.js";
import { PHRASES } from "./phrases.js";
import { SettingsTab } from "./settings-tab.js";
import { tableOf } from "./table.js";
import { UnitsTab } from "./units-tab.js";

/** @import { Phrase } from "./phrases.js" */
/** @import { Table } from "./table.js" */
/** @import { Fields, Tabletop, Wire } from "./types.js" */

/** @typedef {{panel: Panel, table: Table}} TabProps */

const TABS = { battle: BattleTab, units: UnitsTab, card: CardTab, settings: SettingsTab };
const PATIENCE_SECONDS = 60;

export class Panel {
  element = document.createElement("div");
  /** Whether the AI has been asked something, and has yet to answer. */
  isThinking = false;
  /** @type {Wire["RostersAnswer"] | undefined} */
  rosters;

  /** @type {keyof typeof TABS} */
  #tab = "battle";
  /** @type {Table | Phrase | undefined} */
  #shown;
  /** @type {{text: string, isError: boolean} | undefined} */
  #notice;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #looks = 0;

  /** @param {Tabletop} tabletop */
  constructor(tabletop) {
    this.tabletop = tabletop;
    this.connection = storedConnection(tabletop);
    this.element.className = "onus-panel";
    this.element.addEventListener("click", ignoreSecondClick, { capture: true });
  }

  /** @param {Phrase} phrase @param {Fields} [values] */
  say(phrase, values = {}) {
    const text = PHRASES[this.connection.lang][phrase];
    return text.replace(/{(\w+)}/g, (_, name) => String(values[name]));
  }

  /** @param {string} text */
  tell(text, isError = false) {
    this.#notice = { text, isError };
    this.#draw();
  }

  /** @param {keyof typeof TABS} tab */
  open(tab) {
    [this.#tab, this.#notice] = [tab, undefined];
    this.#draw();
    if (tab === "card" && !this.rosters) this.loadRosters().catch((error) => this.#fail(error));
  }

  async loadRosters() {
    this.rosters = await lookUp("rosters", this.connection);
    this.#draw();
  }

  /** @param {string} route @param {Fields} request */
  decide(route, request) {
    const options = { ...this.connection, seconds: PATIENCE_SECONDS };
    return decide(route, { ...request, lang: options.lang }, options);
  }

  async look() {
    const scene = await this.tabletop.look();
    if (typeof scene === "string") throw new Error(this.say(scene));
    return tableOf(scene, this.tabletop);
  }

  /** Shows the scene as it is now. */
  async refresh() {
    const number = ++this.#looks;
    try {
      const scene = await this.tabletop.look();
      if (number !== this.#looks) return;
      this.#shown = typeof scene === "string" ? scene : tableOf(scene, this.tabletop);
      this.#draw();
    } catch (error) {
      if (number === this.#looks) this.#fail(error);
    }
  }

  /** Each command sees what the last one left. @param {(table: Table) => unknown} command */
  run(command) {
    this.#notice = undefined;
    this.#queue = this.#queue
      .then(async () => command(await this.look()))
      .catch((error) => this.#fail(error))
      .then(() => this.refresh());
    return this.#queue;
  }

  /** A command for the AI, unless one is under way. @param {(table: Table) => unknown} command */
  async think(command) {
    if (this.isThinking) return;
    this.isThinking = true;
    const done = this.run(command);
    this.#draw();
    await done;
    this.isThinking = false;
    this.#draw();
  }

  /** Owlbear Rodeo rejects with `{error}`. @param {any} failure */
  #fail(failure) {
    this.tell(String((failure?.error ?? failure)?.message ?? failure), true);
  }

  #draw() {
    const [table, notice] = [this.#shown, this.#notice];
    this.element.lang = this.connection.lang;
    const news = h(
      "footer",
      { "aria-live": "polite" },
      notice && h("p", { role: notice.isError ? "alert" : "status" }, notice.text),
    );
    if (typeof table !== "object") {
      return render([h("section", {}, table && h("p", {}, this.say(table))), news], this.element);
    }
    const names = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));
    const buttons = names.map((name) =>
      h(
        "button",
        { type: "button", "aria-current": name === this.#tab, onClick: () => this.open(name) },
        this.say(`tab.${name}`),
      ),
    );
    // Every tab stays drawn, so that what was typed in it is not lost.
    const tabs = names.map((name) =>
      h("section", { hidden: name !== this.#tab }, h(TABS[name], { panel: this, table })),
    );
    render([h("nav", {}, buttons), tabs, news], this.element);
  }
}
